import { Failure } from '../dispatch';
import { readConversation, readList } from '../read';
import { listScroller, messageRows, messageScroller } from '../read/elements';
import { scrollOf } from '../read/scroll';
import { all } from '../selector';
import { conversation, loadsOlderAt } from '../selectors/conversation';
import type { ConversationView, ListView, Message, MessageRow, Scroll } from '../types';
import { nextFrame, nextLayout } from './frame';
import { pinnedPanel } from './pin';

export interface Scrolled {
  view: ConversationView;
  /** How far the scroller really went. */
  moved: number;
  /** The filled rows that were passed at the top. */
  passed?: MessageRow[];
  /** The rows that it started from were unmounted, so `moved` is a guess. */
  lost?: boolean;
}

export async function scrollList({ top }: { top: number }): Promise<ListView> {
  listScroller().scrollTop = top;
  await nextFrame();
  return readList();
}

export function readPinned(): ConversationView {
  pinnedPanel();
  return readConversation();
}

export async function scrollConversation({ by }: { by: number }): Promise<Scrolled> {
  pinnedPanel();
  const scroller = messageScroller();
  const before = scroller.scrollTop;
  if (by !== 0) scroller.scrollTop = before + by;
  const moved = scroller.scrollTop - before;
  await nextLayout();
  return { view: readPinned(), moved };
}

/** Whether the scroller has moved or grown, by the next frame. Reading rows would hold up the chunk that Go waits for. */
export async function hasShifted(known: Scroll): Promise<boolean> {
  const shifted = (): boolean => {
    pinnedPanel();
    const { top, height } = scrollOf(messageScroller());
    return top !== known.top || height !== known.height;
  };
  if (!shifted()) await nextLayout();
  return shifted();
}

/** Rows change their height at the top, so the way back is measured by a row and not in `scrollTop`. */
export async function scrollByWayOfTop({ by }: { by: number }): Promise<Scrolled> {
  pinnedPanel();
  const scroller = messageScroller();
  const edge = scroller.getBoundingClientRect().top;
  const anchor = all(conversation.row, scroller).find((row) => row.getBoundingClientRect().bottom > edge);
  if (!anchor) throw new Failure('absent', 'no message is in view');
  const start = anchor.getBoundingClientRect().top;
  const moved = (): number => start - anchor.getBoundingClientRect().top;
  scroller.scrollTop = loadsOlderAt;
  await nextLayout();
  const passed = readPinned().rows.filter((row) => row.message);
  // Older rows that arrive unmount the newest, so a lost row was below all that is left.
  scroller.scrollTop = anchor.isConnected ? scroller.scrollTop + by - moved() : scroller.scrollHeight;
  await nextLayout();
  return { view: readPinned(), moved: anchor.isConnected ? moved() : by, passed, lost: !anchor.isConnected };
}

/** The id alone is not enough, because ids have been seen to pass from row to row. */
export function messageElement(message: Message): HTMLElement {
  pinnedPanel();
  const found = messageRows().find(({ row }) => row.id === message.id);
  const shown = found?.row.message;
  if (!found || !shown || shown.time !== message.time || shown.text !== message.text || shown.filename !== message.filename) {
    throw new Failure('moved', 'the message left the screen');
  }
  return found.element;
}
