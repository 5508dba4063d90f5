import { Failure } from '../dispatch';
import { type Entry, all, is, one, outdated } from '../selector';
import { actions } from '../selectors/actions';
import { conversation, dropsRowsFrom } from '../selectors/conversation';
import { message as parts } from '../selectors/message';
import type { ConversationView, MessageRow, Mounted } from '../types';
import { type Bubble, isEmptied, readBubble } from './bubble';
import { parseClock } from './clock';
import { type Divider, type Section, dateMessages, parseDivider } from './days';
import { idOf, parseId } from './ids';
import { listDates } from './list';
import { openChatId, openChatTitle, openPanel } from './panel';
import { type Run, attributeRuns } from './runs';
import { scrollOf } from './scroll';
import { labelOf, textNodes } from './text';
import { readTop } from './top';

interface Scan {
  title: string;
  scroller: HTMLElement;
  list: HTMLElement;
  rows: Mounted<MessageRow>[];
}

export function readConversation(): ConversationView {
  const { title, scroller, list, rows } = scanConversation(true);
  const top = readTop(title, scroller, list, rows[0]);
  const mounted = rows.reduce((sum, { row }) => sum + (row.album ?? 1), 0);
  return {
    title, chatId: openChatId(), rows: rows.map(({ row }) => row), scroll: scrollOf(scroller),
    top, startProven: top === 'start' && mounted < dropsRowsFrom, bottom: readBottom(scroller),
  };
}

/** The button goes as soon as the last mounted row is near, so its absence alone does not show the end. */
function readBottom(scroller: HTMLElement): ConversationView['bottom'] {
  if (one(actions.newestMessages, openPanel())) return 'button';
  return one(conversation.newerRows, scroller) ? 'more' : 'end';
}

export function messageRows(): Mounted<MessageRow>[] {
  return scanConversation(true).rows;
}

/** Whether there are messages under root, whatever their markup is called. */
export function showsMessages(root: HTMLElement): boolean {
  return one(conversation.rowTrace, root) !== null || [...textNodes(root)].some((node) => parseClock(node.data) !== null);
}

/** `live` is false for a saved page, whose "Today" is long past. */
export function scanConversation(live: boolean): Scan {
  const panel = openPanel();
  const missing = (entry: Entry): Failure => (showsMessages(panel) ? outdated(entry) : new Failure('absent', 'the chat has not appeared yet'));
  const title = openChatTitle();
  if (title === null) throw missing(conversation.title);
  const scroller = one(conversation.scroller, panel);
  if (!scroller) throw missing(conversation.scroller);
  const list = one(conversation.list, scroller);
  if (!list) throw missing(conversation.list);

  const elements = all(conversation.row, list);
  if (elements.length === 0 && (showsMessages(list) || one(conversation.spinner, scroller))) throw missing(conversation.row);

  const rows: Mounted<MessageRow>[] = [];
  const sections: Section[] = [{ divider: null, bubbles: [] }];
  const runs: Run[] = [];
  const viewportTop = scroller.getBoundingClientRect().top;
  let startsDay = false;
  let run: Run | null = null;
  for (const item of rowsAndDividers(list, new Set(elements), [])) {
    if (!(item instanceof HTMLElement)) {
      sections.push({ divider: item, bubbles: [] });
      startsDay = true;
      continue;
    }
    const id = idOf(item);
    if (!id) continue;
    const parsed = parseId(id);
    const bubble = isEmptied(item) ? null : readBubble(item, id, parsed);
    const continuesRun = bubble !== null && !bubble.startsRun && !startsDay;
    const { top, height } = item.getBoundingClientRect();
    const row: MessageRow = {
      id, bareId: parsed.bare, message: bubble?.message ?? null, y: top - viewportTop, height,
      truncated: bubble?.truncated ?? false, startsDay, continuesRun,
    };
    if (parsed.album !== null) row.album = parsed.album;
    rows.push({ element: item, row });
    startsDay = false;

    if (bubble) sections.at(-1)?.bubbles.push(bubble);
    if (!bubble || bubble.message.type === 'system') run = null;
    else if (run && continuesRun) run.push(bubble);
    else runs.push((run = [bubble]));
  }
  if (elements.length > 0 && rows.length === 0) throw outdated(conversation.row);
  checkUnderstood(runs.flat());
  attributeRuns(runs, title, openChatId());
  dateMessages(sections, live, listDates);
  return { title, scroller, list, rows };
}

function rowsAndDividers(parent: Element, rows: ReadonlySet<Element>, found: (HTMLElement | Divider)[]): (HTMLElement | Divider)[] {
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
    if (rows.has(child)) {
      found.push(child as HTMLElement);
    } else if (!child.firstChild || is(conversation.notDivider, child)) {
      continue;
    } else if (child.firstElementChild) {
      rowsAndDividers(child, rows, found);
    } else {
      const divider = parseDivider(labelOf(child) ?? '');
      if (divider) found.push(divider);
    }
  }
  return found;
}

/** An odd message is only of an unknown type. When all the texts are odd in the same way, the markup has changed. */
function checkUnderstood(bubbles: readonly Bubble[]): void {
  const texts = bubbles.filter(({ message }) => message.type === 'text');
  const unread = bubbles.filter(({ message, element }) => message.type === 'unknown' && message.text === null && one(parts.textTrace, element));
  const typed = bubbles.filter(({ message }) => message.type !== 'unknown');
  if (texts.length === 0 && unread.length > 1) throw outdated(parts.text);
  if (texts.length > 1 && bubbles.every(({ stamp }) => stamp === null)) throw outdated(parts.stamp);
  if (typed.length > 1 && typed.every(({ message }) => message.time === null)) throw outdated(parts.time);
}
