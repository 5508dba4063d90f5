// Whose the open dialogs are. Ours may be answered and closed, also by another process after ours has died.
// The user's keys must not answer them, so they are held, and entered in the composer afterwards.
import { Failure } from '../dispatch';
import { mainPanel } from '../read/elements';
import { all, one } from '../selector';
import { conversation } from '../selectors/conversation';
import { dialogs } from '../selectors/dialogs';
import { window } from '../selectors/window';
import { pasteInto } from './paste';
import { isUsersInput } from './user';

/** The world that made the claim answers these events. */
const WHOSE = 'dialog-owner';
const RELEASE = 'dialog-released';

let untouched = false;

/** Counts what Escape would close, if any of it comes from a message's menu. */
function layers(): number {
  const bar = one(dialogs.selectionBar);
  return bar || one(dialogs.editBox) ? all(window.dialog).length + (bar ? 1 : 0) : 0;
}

/** Claims the dialogs that open from now on. A click of the user's, or their Escape, ends the claim. */
export function claimDialogs(): void {
  dispatchEvent(new Event(RELEASE));
  if (layers() > 0) throw new Failure('moved', 'the user is selecting messages');
  const claim = new AbortController();
  const options = { capture: true, signal: claim.signal };
  const held: string[] = [];
  const release = (): void => {
    claim.abort();
    untouched = false;
    if (held.length > 0) enter(held.join(''));
  };
  untouched = true;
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
  composer.focus({ preventScroll: true });
  getSelection()?.selectAllChildren(composer.lastElementChild ?? composer);
  getSelection()?.collapseToEnd();
  // The editor would otherwise learn of the caret only after the paste.
  document.dispatchEvent(new Event('selectionchange'));
  pasteInto(composer, text);
}

/** Fails once the user has had a hand in our dialogs, since they may have chosen something else. */
export function needUntouchedDialogs(): void {
  if (!untouched) throw new Failure('moved', 'the user clicked or typed');
}

export function countOurDialogs(): number {
  return dispatchEvent(new Event(WHOSE, { cancelable: true })) ? 0 : layers();
}

/** Ends the claim if nothing of ours is open, and otherwise says how much is. */
export function releaseDialogs(): number {
  const open = countOurDialogs();
  if (open === 0) dispatchEvent(new Event(RELEASE));
  return open;
}
