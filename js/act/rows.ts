import { Failure } from '../dispatch';
import { readConversation, readList } from '../read';
import { listScroller, messageRows, messageScroller } from '../read/elements';
import { need } from '../selector';
import { conversation } from '../selectors/conversation';
import type { ConversationView, ListView, Message } from '../types';
import { nextFrame, nextLayout } from './frame';
import { pinnedPanel } from './pin';

export interface Scrolled {
  view: ConversationView;
  /** How far the scroller really went. */
  moved: number;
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

/** Go normally takes the room away much sooner. This limit is for a process that has died. */
const ROOM_LIFETIME_MS = 5000;
let room: Animation | undefined;

/**
 * Makes a short conversation scroll by at least some pixels, or with 0 takes that room away again.
 * The page mounts older rows only after scroll events. An animation leaves the page's markup as it is.
 */
export function setScrollRoom({ pixels }: { pixels: number }): void {
  room?.cancel();
  if (pixels === 0) return;
  pinnedPanel();
  const scroller = messageScroller();
  if (scroller.scrollHeight - scroller.clientHeight >= pixels) return;
  const paddingBottom = `${scroller.clientHeight + pixels}px`;
  room = need(conversation.list, scroller).animate([{ paddingBottom }, { paddingBottom }], ROOM_LIFETIME_MS);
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
