import { Failure } from '../dispatch';
import { all, closest, is, need, one, outdated } from '../selector';
import { chatlist, rowCountAttribute } from '../selectors/chatlist';
import { lookingWords, search } from '../selectors/search';
import type { ChatRow, ListView, Mounted } from '../types';
import { readChatRow } from './chatrow';
import { type Numbers, parseClock, parseNumbers } from './clock';
import { classifyResults } from './results';
import { scrollOf } from './scroll';
import { archivedEntry, archivedList, filterTabs, listScroller, searchQuery } from './side';
import { labelOf, textNodes } from './text';

interface Scan {
  kind: ListView['kind'];
  root: HTMLElement;
  query: string;
  rows: Mounted<ChatRow>[];
}

export function readList(): ListView {
  const { kind, root, query, rows } = scanList();
  const last = rows.at(-1);
  const declared = Number.parseFloat(last?.element.parentElement?.style.height ?? '');
  return {
    kind,
    rows: rows.map(({ row }) => row),
    extent: declared || (last ? last.row.offset + last.row.height : 0),
    scroll: scrollOf(kind === 'archived' ? listScroller() : root),
    query,
    searching: query !== '' && (one(search.underWay, root) !== null || (rows.length === 0 && lookingWords.test(labelOf(root) ?? ''))),
    filter: Math.max(0, filterTabs().findIndex((tab) => is(chatlist.filterOn, tab))),
    notice: rows.length === 0 ? (labelOf(root) ?? undefined) : undefined,
    hasArchived: archivedEntry() !== null,
  };
}

export function listRows(): Mounted<ChatRow>[] {
  return scanList().rows;
}

/** Reports whether there are chats under root, even if their markup has changed. */
export function showsChats(root: HTMLElement): boolean {
  return one(chatlist.rowTrace, root) !== null || [...textNodes(root)].some(({ data }) => parseClock(data) !== null || parseNumbers(data) !== null);
}

export function scanList(): Scan {
  const pane = need(chatlist.scroller);
  const drawer = archivedList(pane);
  if (drawer && closest(chatlist.sliding, drawer)) throw new Failure('absent', 'the drawer is still moving');
  const root = drawer ?? pane;
  const query = searchQuery();
  const elements = all(chatlist.row, root);
  if (elements.length === 0) {
    // The cell "Not in your contacts" stands outside the list, and is no result.
    const list = one(chatlist.grid, root) ?? root;
    if (showsChats(list)) throw outdated(chatlist.row);
    if (Number(list.getAttribute(rowCountAttribute)) > 0) throw new Failure('absent', 'the list has not appeared yet');
  }
  const rows = elements.map((element) => ({ element, row: readChatRow(element) })).toSorted((a, b) => a.row.offset - b.row.offset);
  const named = rows.some(({ row }) => row.kind === 'chat');
  const kind = drawer ? 'archived' : classifyResults(pane, rows, query.trim()) ? 'search' : 'chats';
  // A search may find nothing but an offer to ask elsewhere.
  if (!named && rows.some(({ element }) => kind !== 'search' || showsChats(element))) throw outdated(chatlist.name);
  return { kind, root, query, rows };
}

/** Returns the dates in the list, which show how the page writes dates. */
export function listDates(): Numbers[] {
  const pane = one(chatlist.scroller);
  return (pane ? all(chatlist.time, pane) : []).map((time) => parseNumbers(time.textContent ?? '')).filter((date) => date !== null);
}
