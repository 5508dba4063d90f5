// Tells the kinds of search result apart.
import { one } from '../selector';
import { chatlist } from '../selectors/chatlist';
import { assistantWords, search, sectionWords } from '../selectors/search';
import type { ChatRow, Mounted } from '../types';

type Kind = ChatRow['kind'];

// Headers scroll out of the DOM, so those seen for a query are kept, by offset.
let seen = { query: '', headers: new Map<number, string>() };

function isHeader({ element, row }: Mounted<ChatRow>): boolean {
  return one(search.header, element) !== null || (row.kind === 'other' && row.name !== '' && !one(chatlist.portrait, element) && !one(chatlist.rowTrace, element));
}

/**
 * Gives each row its kind, and reports whether the pane has the layout of a search. It has that layout
 * before the results have replaced the chats, and for a moment after the box is emptied.
 */
export function classifyResults(pane: HTMLElement, rows: readonly Mounted<ChatRow>[], query: string): boolean {
  const [first] = rows;
  if (!first) return query !== '' || one(search.nothingFound, pane) !== null;
  if (query === '' && !(first.row.offset === 0 && isHeader(first))) return false;
  if (seen.query !== query || first.row.offset === 0) seen = { query, headers: new Map() };
  for (const listed of rows) {
    if (!isHeader(listed)) continue;
    listed.row.kind = 'header';
    seen.headers.set(listed.row.offset, listed.row.name);
  }
  const isNoChat = ({ element, row }: Mounted<ChatRow>): boolean => row.kind === 'other' || one(search.messageHit, element) !== null;
  if (seen.headers.size === 0 && !rows.some(isNoChat)) return false;

  const headers = [...seen.headers].toSorted(([a], [b]) => a - b);
  for (const listed of rows) {
    if (listed.row.kind !== 'chat') continue;
    const section = headers.findLastIndex(([offset]) => offset < listed.row.offset);
    listed.row.kind = kindOf(listed, headers[section]?.[1] ?? '', section);
  }
  return true;
}

function kindOf({ element, row }: Mounted<ChatRow>, heading: string, section: number): Kind {
  if (one(search.messageHit, element)) return 'message';
  if (one(search.assistantOffer, element) || assistantWords.test(heading) || (row.time === null && assistantWords.test(row.name))) return 'other';
  for (const [kind, words] of Object.entries(sectionWords)) if (words.test(heading)) return kind as Kind;
  if (!one(chatlist.portrait, element)) return 'message';
  if (row.time === null) return 'contact';
  return section > 0 ? 'shared' : 'chat';
}
