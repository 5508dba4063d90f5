// Tells what stands above the first row. Paging can end only under `start`, `fetch` or `phone`,
// so whatever is not clearly one of those is `unknown`.
import { all, closest, one } from '../selector';
import { chatlist } from '../selectors/chatlist';
import { conversation, productName, syncIcon, syncingWords, unfinishedWords } from '../selectors/conversation';
import type { ConversationView, MessageRow, Mounted } from '../types';
import { readChatRow } from './chatrow';
import { parseDivider } from './days';
import { hasIcon, iconsIn } from './icons';
import { mainPanel } from './panel';
import { editorText } from './editor-text';
import { labelOf, textNodes, withoutMarks } from './text';

type Top = ConversationView['top'];

export function readTop(title: string, scroller: HTMLElement, list: HTMLElement, first: Mounted<MessageRow> | undefined): Top {
  const notice = noticeAbove(list, scroller);
  if (!first) {
    const empty = notice !== 'unknown' && notice !== 'syncing' && !holdsUnknownText(list) && !isListedWithMessage(title);
    return empty ? (notice ?? 'start') : 'loading';
  }
  if (notice) return notice;
  const ahead = nodesBefore(first.element, list);
  if (ahead.some((node) => node instanceof Element && one(conversation.spinner, node))) return 'loading';
  // A history begins with a date or with the notice about encryption.
  const begins = first.row.startsDay || first.row.message?.type === 'system';
  return begins && !ahead.some(holdsUnknownText) ? 'start' : 'unknown';
}

/** Everything in root that precedes inner, nearest first. */
function nodesBefore(inner: Element, root: Element): Node[] {
  const nodes: Node[] = [];
  for (let level: Element | null = inner; level && level !== root; level = level.parentElement) {
    for (let node = level.previousSibling; node; node = node.previousSibling) nodes.push(node);
  }
  return nodes;
}

/** Returns the kind of the notice, spinner or control above the list, or null if there is none. */
function noticeAbove(list: HTMLElement, scroller: HTMLElement): Top | null {
  const kinds = nodesBefore(list, scroller).map(noticeKind);
  return (['loading', 'syncing', 'unknown', 'fetch', 'phone'] as const).find((kind) => kinds.includes(kind)) ?? null;
}

function noticeKind(notice: Node): Top | null {
  if (!(notice instanceof Element)) return wordsIn(notice).length > 0 ? 'unknown' : null;
  if (!notice.firstChild) return null;
  if (one(conversation.spinner, notice)) return 'loading';
  const text = labelOf(notice);
  if (text === null) return one(conversation.topControl, notice) ? 'unknown' : null;
  if (hasIcon(iconsIn(notice), syncIcon) || syncingWords.test(text)) return 'syncing';
  if (unfinishedWords.test(text)) return 'unknown';
  if (labelOf(one(conversation.fetchOffer, notice)) === text) return 'fetch';
  return labelOf(one(conversation.phoneNotice, notice)) === text && productName.test(text) ? 'phone' : 'unknown';
}

function wordsIn(root: Node): Text[] {
  return (root instanceof Text ? [root] : [...textNodes(root)]).filter(({ data }) => withoutMarks(data).trim() !== '');
}

/** Whether a part of the list has text that is neither a date nor one of the things that go with rows. */
function holdsUnknownText(root: Node): boolean {
  return wordsIn(root).some(({ parentElement: holder }) => {
    if (!holder || closest(conversation.besideRows, holder)) return false;
    return holder.firstElementChild !== null || parseDivider(labelOf(holder) ?? '') === null;
  });
}

/** Whether the chat list shows a last message for the open chat. A contact without a chat has no time, and a draft is no message. */
function isListedWithMessage(title: string): boolean {
  const pane = one(chatlist.scroller);
  const panel = mainPanel();
  const composer = panel && one(conversation.composer, panel);
  const draft = composer && editorText(composer).trim();
  return (pane ? all(chatlist.row, pane) : [])
    .map(readChatRow)
    .some((row) => row.selected && row.name === title && row.time !== null && row.lastMessage !== null && row.lastMessage.trim() !== draft);
}
