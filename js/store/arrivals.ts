// Listens for incoming messages in all chats, for as long as Go keeps asking.
import { type Message, addEvent, idText, noticeTypes, openStore } from '../selectors/collection';
import { isShown } from './messages';

interface Arrivals {
  /** Goes up with each message. Go passes it back to hear only of later ones. */
  mark: number;
  chatIds: string[];
}

/** The listener removes itself after this long without a call, because its process may have died. */
const ABANDONED_MS = 30_000;

// It starts from the clock, so that a mark from before a reload is lower than any after it.
let mark = Date.now();
const lastMarks = new Map<string, number>();
const waiting = new Set<() => void>();
let watchdog: number | undefined;

function onAdd(message: Message): void {
  if (!message.isNewMsg || !message.id?.remote || message.id.fromMe || noticeTypes.has(message.type) || !isShown(message)) return;
  lastMarks.set(idText(message.id.remote), ++mark);
  for (const wake of waiting) wake();
}

function listen(): void {
  const { Msg } = openStore();
  if (watchdog === undefined) Msg.on(addEvent, onAdd);
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    Msg.off(addEvent, onAdd);
    watchdog = undefined;
  }, ABANDONED_MS);
}

/** Returns the chats that got a message after a mark. Without a mark it begins to listen. */
export function takeArrivals({ after }: { after: number }): Arrivals {
  listen();
  return { mark, chatIds: [...lastMarks].filter(([, last]) => after > 0 && last > after).map(([id]) => id) };
}

/** A hidden page slows its timers down, so Go keeps the time, and the one here only tidies up. */
export async function awaitArrival({ after }: { after: number }): Promise<void> {
  if (takeArrivals({ after }).chatIds.length > 0) return;
  await new Promise<void>((resolve) => {
    const wake = (): void => {
      waiting.delete(wake);
      resolve();
    };
    waiting.add(wake);
    setTimeout(wake, ABANDONED_MS);
  });
}
