// The text boxes. Their state is not the DOM, so they change only through input events.
import { Failure } from '../dispatch';
import { editorText, openChatTitle, searchBox } from '../read/elements';
import { closest, need, one } from '../selector';
import { actions } from '../selectors/actions';
import { conversation } from '../selectors/conversation';
import { dialogs } from '../selectors/dialogs';
import { menu } from '../selectors/menu';
import { window } from '../selectors/window';
import { select } from './caret';
import { present } from './find';
import { expect } from './guard';
import { pasteInto } from './paste';
import { pinnedPanel } from './pin';
import { yieldToUser } from './user';

export type Editor = 'composer' | 'caption' | 'search' | 'emojiSearch' | 'edit' | 'recipientSearch';

/** An editor, and the text that the caller last saw in it. */
export interface Seen {
  editor: Editor;
  text: string;
}

export interface ComposerView {
  /** Each mention in it is coded, so that pasting it brings the mention back. */
  text: string;
  /** The text as the user reads it. */
  shown: string;
  /** A notice stands in place of the composer. */
  blocked: boolean;
  /** A message is quoted over the composer. */
  quoting: boolean;
  /** A file is waiting in the preview. */
  attaching: boolean;
}

function editorElement(editor: Editor): HTMLElement {
  if (editor === 'search') return searchBox();
  const panel = pinnedPanel();
  if (editor === 'composer') return need(conversation.composer, panel);
  if (editor === 'edit') return present(dialogs.editBox);
  if (editor === 'recipientSearch') return present(dialogs.recipientSearch, present(window.dialog));
  return editor === 'caption' ? present(actions.caption) : present(menu.pickerSearch, present(menu.picker));
}

function textIn(element: HTMLElement): string {
  return element instanceof HTMLInputElement ? element.value : editorText(element, 'coded');
}

export function unchanged({ editor, text }: Seen): HTMLElement {
  const element = editorElement(editor);
  if (textIn(element) !== text) throw new Failure('moved', 'someone typed in the same box');
  return element;
}

export function composerFooter(): HTMLElement {
  const composer = editorElement('composer');
  return closest(conversation.footer, composer) ?? composer;
}

export function readEditor({ editor }: { editor: Editor }): string {
  return textIn(editorElement(editor));
}

export function readComposer(): ComposerView {
  const panel = pinnedPanel();
  const attaching = one(actions.caption) !== null;
  if (!one(conversation.composer, panel) && (attaching || one(conversation.blocked, panel))) {
    return { text: '', shown: '', blocked: !attaching, quoting: false, attaching };
  }
  const composer = editorElement('composer');
  return { text: textIn(composer), shown: editorText(composer), blocked: false, quoting: one(actions.quote, composerFooter()) !== null, attaching };
}

/** @deprecated `user.ts` sees the keys themselves. Changes while the user types or moves between chats. */
export function readActivity(): string {
  const focused = document.activeElement;
  const writing = focused instanceof HTMLElement && (focused.isContentEditable || focused instanceof HTMLInputElement);
  return JSON.stringify([openChatTitle(), writing && textIn(focused)]);
}

/** @deprecated `user.ts` sees the keys themselves. The open chat's title, if keys would go to a box there that already holds text. */
export function writingIn(): string {
  const focused = document.activeElement;
  const writing = document.hasFocus() && focused instanceof HTMLElement && focused.isContentEditable && textIn(focused) !== '';
  return (writing && openChatTitle()) || '';
}

function caretAtEnd(element: HTMLElement): boolean {
  if (element instanceof HTMLInputElement) return element.selectionStart === element.value.length;
  const selection = getSelection();
  if (!selection?.isCollapsed || !selection.focusNode) return false;
  const rest = document.createRange();
  rest.selectNodeContents(element);
  rest.setStart(selection.focusNode, selection.focusOffset);
  return rest.toString() === '';
}

function readyToType(seen: Seen): HTMLElement {
  const element = unchanged(seen);
  yieldToUser();
  if (document.activeElement !== element || !caretAtEnd(element)) throw new Failure('moved', 'the caret was moved');
  return element;
}

export function focusEditor(seen: Seen): void {
  yieldToUser();
  const element = unchanged(seen);
  if (document.activeElement !== element || !caretAtEnd(element)) select(element, 'end');
}

/** Prepares for Go to type `insert`. */
export function expectText(seen: Seen & { insert: string }): void {
  readyToType(seen);
  expect({
    types: ['beforeinput'],
    claims: (event) => event instanceof InputEvent && event.data === seen.insert,
    holds: (event) => readyToType(seen).contains(event.target as Node),
  });
}

/** A paste keeps line breaks and emoticons as they are, and no pop-up can take it for a choice. */
export function paste(seen: Seen & { insert: string }): void {
  pasteInto(readyToType(seen), seen.insert);
}

export function selectEverything(seen: Seen): void {
  yieldToUser();
  select(unchanged(seen), 'all');
}

function hasSelection(element: HTMLElement): boolean {
  return element instanceof HTMLInputElement ? element.selectionStart !== element.selectionEnd : getSelection()?.isCollapsed === false;
}

/** Prepares for Go to press Backspace on the selection. */
export function expectErase(seen: Seen): void {
  unchanged(seen);
  expect({
    types: ['keydown'],
    claims: (event) => event instanceof KeyboardEvent && event.key === 'Backspace',
    // After a click in the box, the key would take one letter off the text.
    holds: () => document.activeElement === unchanged(seen) && hasSelection(unchanged(seen)),
  });
}
