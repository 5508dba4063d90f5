// The user's own keys and clicks. Everything that moves the focus asks here first, so that no
// sentence is split between two boxes.
import { Failure } from '../dispatch';
import { editorText, mainPanel } from '../read/elements';
import { one } from '../selector';
import { conversation } from '../selectors/conversation';
import { select } from './caret';
import { holdKey, isHoldingKeys, releaseKeys } from './switching';

/** The pause that ends someone's typing. */
const IDLE_MS = 1000;
/** Each process has a world of its own. A new watcher sends this event, and the old one answers and stops. */
const TAKE_OVER = 'user-watch';
const HAND_OVER = 'user-last-key';
/** The old watcher's process has died before it gave the focus back. */
const FOCUS_OWED = 'user-focus-owed';

let watching: AbortSignal | null = null;
let lastKeyAt = -Infinity;
let inputs = 0;
let wroteIn: HTMLElement | null = null;
let isOurs: (event: Event) => boolean = () => false;
/** Where the caret was in the user's composer before we moved the focus. */
let borrowed: { panel: HTMLElement; caret: Range | null } | null = null;

/** Says which input comes from Go. */
export function ignoreInput(claims: (event: Event) => boolean): void {
  isOurs = claims;
}

export const isUsersInput = (event: Event): boolean => event.isTrusted && !isOurs(event);

function focusedComposer(): HTMLElement | null {
  const panel = mainPanel();
  const composer = panel && one(conversation.composer, panel);
  return composer === document.activeElement ? composer : null;
}

export function watchUser(): void {
  if (watching && !watching.aborted) return;
  const own = new AbortController();
  const signal = (watching = own.signal);
  // Until an earlier watcher says otherwise, text in the focused box may be a sentence under way.
  const composer = document.hasFocus() ? focusedComposer() : null;
  lastKeyAt = composer && editorText(composer) !== '' ? performance.now() : -Infinity;
  addEventListener(HAND_OVER, (event) => (lastKeyAt = (event as CustomEvent<number>).detail), { signal });
  addEventListener(FOCUS_OWED, borrow, { signal });
  dispatchEvent(new Event(TAKE_OVER));
  addEventListener(TAKE_OVER, () => {
    own.abort();
    releaseKeys();
    if (borrowed?.panel.isConnected) dispatchEvent(new Event(FOCUS_OWED));
    borrowed = null;
    dispatchEvent(new CustomEvent(HAND_OVER, { detail: lastKeyAt }));
  }, { signal });
  for (const type of ['keydown', 'beforeinput', 'paste', 'pointerdown']) addEventListener(type, notice, { capture: true, signal });
  addEventListener('focusout', noteCaret, { capture: true, signal });
}

function mayMoveFocus({ key, ctrlKey, altKey, metaKey }: KeyboardEvent): boolean {
  return key === 'Tab' || key === 'Escape' || ctrlKey || altKey || metaKey;
}

function borrow(): void {
  const panel = mainPanel();
  if (panel && borrowed?.panel !== panel) borrowed = { panel, caret: null };
  noteCaret();
}

function noteCaret(): void {
  const selection = getSelection();
  if (!borrowed || !selection?.rangeCount) return;
  if (one(conversation.composer, borrowed.panel)?.contains(selection.anchorNode)) borrowed.caret = selection.getRangeAt(0).cloneRange();
}

function notice(event: Event): void {
  // A deletion follows a key, which has been counted unless it was ours.
  if (!isUsersInput(event) || (event instanceof InputEvent && !event.inputType.startsWith('insert'))) return;
  inputs++;
  // The browser enters a letter wherever the focus is once its keydown has been handled.
  if (event instanceof KeyboardEvent && event.key.length === 1) refocus();
  // A click of ours that has begun can take the focus again in mid-sentence, so only the user's own move ends the loan.
  if (event.type === 'pointerdown' || (event instanceof KeyboardEvent && mayMoveFocus(event))) borrowed = null;
  if (event.type === 'pointerdown') return releaseKeys();
  if (event instanceof KeyboardEvent) holdKey(event);
  lastKeyAt = performance.now();
  wroteIn = mainPanel();
}

export function isUserTyping(): boolean {
  return watching?.aborted === false && !isHoldingKeys() && performance.now() - lastKeyAt < IDLE_MS;
}

/** Call it before moving the focus. */
export function yieldToUser(): void {
  if (isUserTyping()) throw new Failure('typing', 'the user is typing');
  if (watching && focusedComposer()) borrow();
}

/** Puts the focus back into the composer that it was taken from, if that chat is still open. */
export function returnFocus(): void {
  refocus();
  borrowed = null;
}

function refocus(): void {
  const { panel, caret } = borrowed ?? {};
  // While messages are selected a bar replaces the composer, which comes back without its caret.
  const composer = panel?.isConnected && one(conversation.composer, panel);
  if (!composer || composer === document.activeElement) return;
  if (!caret || !composer.contains(caret.commonAncestorContainer)) return select(composer, 'end');
  composer.focus({ preventScroll: true });
  getSelection()?.setBaseAndExtent(caret.startContainer, caret.startOffset, caret.endContainer, caret.endOffset);
}

/** Changes with each key or click of the user's, and with a reload. */
export function countUserInput(): string {
  return `${performance.timeOrigin} ${inputs}`;
}

export function userWroteInOpenChat(): boolean {
  return wroteIn !== null && wroteIn === mainPanel();
}
