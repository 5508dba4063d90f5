// Whose the open dialogs are. Ours may be answered and closed, also by another process after ours has died.
// The user's keys must not answer them, so they are held, and entered in the composer afterwards.
import { Failure } from '../dispatch';
import { mainPanel } from '../read/elements';
import { all, one } from '../selector';
import { conversation } from '../selectors/conversation';
import { dialogs } from '../selectors/dialogs';
import { rowmenu } from '../selectors/rowmenu';
import { window } from '../selectors/window';
import { select } from './caret';
import { pasteInto } from './paste';
import { isUsersInput } from './user';

/** The world that made the claim answers these events. */
const WHOSE = 'dialog-owner';
const RELEASE = 'dialog-released';
const TAKE_OVER = 'dialog-taken';
const HAND_OVER = 'dialog-keys';

let untouched = false;

/** Counts what Escape would close, if any of it comes from a message's menu or from Mute. */
function layers(): number {
  const bar = one(dialogs.selectionBar);
  return bar || one(dialogs.editBox) || one(rowmenu.muteForever) ? all(window.dialog).length + (bar ? 1 : 0) : 0;
}

/** Claims the dialogs that open from now on. A click of the user's, or their Escape, ends the claim. */
export function claimDialogs(): void {
  dispatchEvent(new Event(RELEASE));
  if (layers() > 0) throw new Failure('moved', 'the user is selecting messages');
  claim([]);
  untouched = true;
}

function claim(held: string[]): void {
  const own = new AbortController();
  const options = { capture: true, signal: own.signal };
  own.signal.addEventListener('abort', () => (untouched = false));
  const release = (): void => {
    own.abort();
    if (held.length > 0) enter(held.join(''));
  };
  addEventListener(TAKE_OVER, () => {
    own.abort();
    dispatchEvent(new CustomEvent(HAND_OVER, { detail: held.join('') }));
  }, options);
  addEventListener('keydown', (event) => {
    if (!isUsersInput(event)) return;
    untouched = false;
    if (event.key === 'Escape' || event.ctrlKey !== event.altKey || event.metaKey) return release();
    if (layers() === 0 && held.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === 'Backspace') held.pop();
    else if (event.key.length === 1) held.push(event.key);
  }, options);
  addEventListener('pointerdown', (event) => isUsersInput(event) && release(), options);
  addEventListener(WHOSE, (event) => event.preventDefault(), options);
  addEventListener(RELEASE, release, options);
}

function enter(text: string): void {
  const panel = mainPanel();
  const composer = panel && one(conversation.composer, panel);
  if (!composer) return;
  select(composer, 'end');
  pasteInto(composer, text);
}

/** Fails once the user has had a hand in our dialogs, since they may have chosen something else. */
export function needUntouchedDialogs(): void {
  if (!untouched) throw new Failure('moved', 'the user clicked or typed');
}

export function countOurDialogs(): number {
  return dispatchEvent(new Event(WHOSE, { cancelable: true })) ? 0 : layers();
}

/** Ends the claim if nothing of ours is open. Otherwise it says how much is, and takes the claim over: another world would take our Escape for the user's. */
export function releaseDialogs(): number {
  const open = countOurDialogs();
  if (open > 0) addEventListener(HAND_OVER, (event) => claim([...(event as CustomEvent<string>).detail]), { once: true });
  dispatchEvent(new Event(open > 0 ? TAKE_OVER : RELEASE));
  return open;
}
