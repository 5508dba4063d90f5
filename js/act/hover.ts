// Some builds show one bar of buttons for whichever message is under the pointer. It stands outside
// the rows and follows the pointer late, so only the pointer's way tells which message it belongs to.
import { Failure } from '../dispatch';
import { closest, one } from '../selector';
import { conversation } from '../selectors/conversation';
import { menu } from '../selectors/menu';
import type { Message } from '../types';
import { messageElement } from './rows';

let watch = new AbortController();
watch.abort();

/** Call it before the pointer goes to a message. It fails while a bar from before is still there. */
export function watchHover({ message }: { message: Message }): void {
  watch.abort();
  if (one(menu.hoverBar)) throw new Failure('covered', "another message's bar");
  const row = messageElement(message);
  const own = (watch = new AbortController());
  addEventListener('mouseover', ({ target }) => {
    const entered = target instanceof Element ? closest(conversation.row, target) : null;
    if (entered && !row.contains(entered) && !entered.contains(row)) own.abort();
  }, { capture: true, signal: own.signal });
}

/** The bar of the watched message, or null. */
export function hoverBar(): HTMLElement | null {
  const bar = one(menu.hoverBar);
  if (bar && watch.signal.aborted) throw new Failure('moved', 'the pointer was moved to another message');
  return bar;
}
