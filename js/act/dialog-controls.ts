// The controls that edit, delete and forward a message. Each checks all that was chosen before it.
import { Failure } from '../dispatch';
import { all, closest, one } from '../selector';
import { actions, sendIcons } from '../selectors/actions';
import { dialogIcons, dialogs } from '../selectors/dialogs';
import { window } from '../selectors/window';
import type { Message } from '../types';
import { countOurDialogs, needUntouchedDialogs } from './dialog-claim';
import { unchanged } from './editor';
import { absent, marked, present } from './find';
import { mayLeaveChat } from './leave';
import { pinnedPanel } from './pin';
import { messageElement } from './rows';

interface Fields {
  message: Message;
  /** The edit box's text, or the name of the chat to forward to. */
  text: string;
}

export function ourDialog(): Element {
  if (countOurDialogs() === 0) throw absent(window.dialog);
  return document.body;
}

function onlyDialog(): HTMLElement {
  needUntouchedDialogs();
  pinnedPanel();
  if (all(window.dialog).length > 1) throw new Failure('moved', 'a dialog appeared');
  return present(window.dialog);
}

export function saveEdit({ text }: Fields): Element {
  unchanged({ editor: 'edit', text });
  return marked(dialogs.saveEdit, dialogIcons.saveEdit, onlyDialog());
}

/** The bar, while this message is ticked and no other. */
function selection({ message }: Fields): HTMLElement {
  needUntouchedDialogs();
  const row = messageElement(message);
  const bar = present(dialogs.selectionBar);
  present(dialogs.tick, pinnedPanel());
  if (all(dialogs.tick, pinnedPanel()).some((tick) => !row.contains(tick))) throw new Failure('moved', 'another message was selected');
  return bar;
}

export const deleteSelected = (fields: Fields): Element => marked(dialogs.deleteSelected, dialogIcons.deleteSelected, selection(fields));
export const forwardSelected = (fields: Fields): Element => marked(dialogs.forwardSelected, dialogIcons.forwardSelected, selection(fields));

export function selectionDialog(fields: Fields): HTMLElement {
  selection(fields);
  return onlyDialog();
}

export const deleteFileToo = (fields: Fields): Element => present(dialogs.deleteFile, selectionDialog(fields));
export const deleteFileTicked = (fields: Fields): Element => present(dialogs.tick, selectionDialog(fields));

/**
 * Without test ids it is the first of three buttons, before "Delete for me" and "Cancel".
 * Where it is not offered there are two.
 */
export function deleteForEveryone(fields: Fields): Element {
  const dialog = selectionDialog(fields);
  if (one(dialogs.tick, dialog)) throw new Failure('moved', 'the file would be deleted from the phone too');
  const buttons = all(window.dialogButton, dialog);
  const unmarked = !one(window.newerMarkup) && !one(dialogs.forMe, dialog) && buttons.length === 3;
  return (unmarked && buttons[0]) || present(dialogs.forEveryone, dialog);
}

const plain = (title: string): string => title.replaceAll(/[\p{Bidi_Control}\uFE0F]/gu, '').replaceAll(/\s+/g, ' ').trim().normalize();
const nameOf = (row: Element): string => plain(one(dialogs.recipientName, row)?.title ?? '');

export const recipientNames = (): string[] => all(dialogs.recipient, onlyDialog()).map(nameOf);

/** The one row with this name. Rows show no ids. */
export function recipient(fields: Fields): Element {
  const [row, namesake] = all(dialogs.recipient, selectionDialog(fields)).filter((offered) => nameOf(offered) === plain(fields.text));
  if (!row || namesake) throw absent(dialogs.recipient);
  return row;
}

export function sendForward(fields: Fields): Element {
  const dialog = selectionDialog(fields);
  // WhatsApp goes on to the target chat.
  mayLeaveChat();
  const [row, other] = all(dialogs.chosenRecipient, dialog);
  if (!row) throw absent(dialogs.chosenRecipient);
  if (other || row !== recipient(fields)) throw new Failure('moved', 'another chat was chosen');
  return marked(actions.send, sendIcons, dialog);
}

/** The one button of the notice that lies over our list of chats. */
export function captionNotice(fields: Fields): Element {
  selection(fields);
  present(dialogs.chosenRecipient);
  const notice = present(dialogs.captionNotice);
  const [button, other] = all(window.dialogButton, closest(window.dialog, notice) ?? notice);
  if (!button || other) throw absent(dialogs.captionNotice);
  return button;
}
