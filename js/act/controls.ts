// Everything that Go can point at. Each export is a control, and `go generate` gives it a Go name.
import { Failure } from '../dispatch';
import { archivedEntry, archivedRailButton, chatsRailButton, filterTabs, findIcon, listMenuButton, listRows, listScroller, mainPanel, messageScroller, openChatTitle } from '../read/elements';
import { all, need, one } from '../selector';
import { actions, attachIcons, backIcons, closeIcons, sendIcons } from '../selectors/actions';
import { chatlist, rowMenuIcons } from '../selectors/chatlist';
import { conversation } from '../selectors/conversation';
import { info } from '../selectors/info';
import { media } from '../selectors/media';
import { menu, menuIcons } from '../selectors/menu';
import { message as parts } from '../selectors/message';
import { announcementIcons, window } from '../selectors/window';
import type { ChatRow, Message } from '../types';
import { composerFooter, readComposer, unchanged } from './editor';
import { absent, findMarked, marked, markedAround, present } from './find';
import { fetchButton } from './media';
import { mayLeaveChat } from './leave';
import { leaveNamesake, pinnedPanel } from './pin';
import { isOurPreview } from './preview';
import { cellWithTones, chosenEmojiButton, emojiButton, reactionTray } from './reactions';
import { messageElement } from './rows';

export {
  captionNotice, deleteFileTicked, deleteFileToo, deleteForEveryone, deleteSelected, forwardSelected, ourDialog, recipient, saveEdit, selectionDialog, sendForward,
} from './dialog-controls';

/** What Go passes to a control. Each takes the fields that it needs. */
export interface Fields {
  row: ChatRow;
  message: Message;
  index: number;
  text: string;
  quoting: boolean;
}

export function chatRow({ row: wanted }: Fields): Element {
  mayLeaveChat();
  const found = listRows().find(({ row }) => row.offset === wanted.offset);
  const same = (['name', 'kind', 'avatar', 'lastMessage', 'draft', 'time'] as const).every((field) => found?.row[field] === wanted[field]);
  if (!found || !same) throw new Failure('moved', 'the chat list changed');
  if (!found.row.selected) leaveNamesake(found.row.name);
  return found.element;
}

/** The last check before a message goes: the chat, the exact text, and the quote. */
export function send({ text, quoting }: Fields): Element {
  unchanged({ editor: 'composer', text });
  if (readComposer().quoting !== quoting) throw new Failure('moved', 'the quoted message was changed');
  if (one(window.dialog)) throw new Failure('moved', 'a dialog appeared');
  return marked(actions.send, sendIcons, composerFooter());
}

function menuItem(name: Exclude<keyof typeof menuIcons, 'opener' | 'moreReactions'>): Element {
  return marked(menu[name], menuIcons[name], present(menu.menu));
}

function chatMenuItem(name: Parameters<typeof menuItem>[0]): () => Element {
  return () => {
    pinnedPanel();
    return menuItem(name);
  };
}

/** Only a dialog that we know is closed. The one button of another could agree to anything. */
export function dismissDialog(): Element {
  const dialog = present(window.dialog);
  const known = findIcon(dialog, announcementIcons) && !one(actions.field, dialog);
  return orAbsent(known ? findMarked(actions.close, closeIcons, dialog) : null, absent(actions.close));
}

function orAbsent<E extends Element>(found: E | null | undefined, failure: Failure): E {
  if (!found) throw failure;
  return found;
}

export const filterTab = ({ index }: Fields): Element => orAbsent(filterTabs()[index], absent(chatlist.filterTab));
export const archived = (): Element => orAbsent(archivedEntry(), absent(chatlist.folder));
export const listMenu = (): Element => orAbsent(listMenuButton(), absent(chatlist.header));
export const archivedItem = (): Element => orAbsent(findIcon(present(menu.menu), rowMenuIcons) ? null : menuItem('archivedItem'), absent(menu.archivedItem));
export const leaveArchived = (): Element => (archivedRailButton() && chatsRailButton()) ?? markedAround(actions.back, backIcons, listScroller());
export const markUnreadItem = (): Element => menuItem('markUnreadItem');
export { confirmMute, muteDialog, muteForever, rowItem, rowMenuDialog } from './rowmenu';

export const confirmDialog = (): Element => orAbsent(all(window.dialogButton, present(window.dialog)).at(-1), absent(window.dialogButton));
const menuControl = (): Element => present(menu.menu);
export { menuControl as menu };

export function openChat({ text }: Fields): Element {
  mayLeaveChat();
  return orAbsent(openChatTitle() === text ? mainPanel() : null, absent(conversation.panel));
}

export const messages = (): Element => messageScroller();
export const newestMessages = (): Element => present(actions.newestMessages, pinnedPanel());
export const bubble = ({ message }: Fields): Element => need(menu.bubble, messageElement(message));
export const messageMenu = ({ message }: Fields): Element => marked(menu.opener, menuIcons.opener, messageElement(message));
export const readMore = ({ message }: Fields): Element => present(parts.readMore, messageElement(message));
export const replyItem = chatMenuItem('replyItem');
export const reactItem = chatMenuItem('reactItem');
export const editItem = chatMenuItem('editItem');
export const deleteItem = chatMenuItem('deleteItem');
export const forwardItem = chatMenuItem('forwardItem');
export const downloadItem = chatMenuItem('downloadItem');

export const fetchMedia = ({ message, index }: Fields): Element => orAbsent(fetchButton(message, index), absent(media.fetch));
const documentControl = ({ message }: Fields): Element => need(parts.document, messageElement(message));
export { documentControl as document };
export const viewer = (): Element => present(media.viewer);
export const replyInViewer = (): Element => marked(menu.replyItem, menuIcons.replyItem, present(media.viewer));
export const reactInViewer = (): Element => marked(menu.reactItem, menuIcons.reactItem, present(media.viewer));

export const cancelQuote = (): Element => markedAround(actions.close, closeIcons, present(actions.quote, composerFooter()));
export const attach = (): Element => marked(actions.attach, attachIcons, composerFooter());
export const attachDocument = chatMenuItem('attachDocument');
export const attachPicture = chatMenuItem('attachPicture');
export const sendAttachment = ({ text }: Fields): Element => markedAround(actions.send, sendIcons, unchanged({ editor: 'caption', text }));
/** "Clear caption" has the same icon, and stands after the caption. */
export const closePreview = (): Element => markedAround(actions.close, closeIcons, present(actions.caption), 'before');
export const preview = (): Element => present(actions.caption);
export const ourPreview = (): Element => orAbsent(isOurPreview() ? one(actions.caption) : null, absent(actions.caption));
export const sendOurFile = (fields: Fields): Element => inOurPreview(fields, sendAttachment);
export const closeOurPreview = (fields: Fields): Element => inOurPreview(fields, closePreview);

function inOurPreview(fields: Fields, control: (fields: Fields) => Element): Element {
  if (!isOurPreview()) throw new Failure('moved', 'the user has changed what is attached');
  unchanged({ editor: 'caption', text: fields.text });
  return control(fields);
}

/** The question that closing our preview brings up has two buttons, and the second discards. */
export function confirmDiscard(): Element {
  const buttons = all(window.dialogButton, present(window.dialog));
  return orAbsent(isOurPreview() && buttons.length === 2 ? buttons[1] : null, absent(window.dialogButton));
}

export const reaction = ({ text, message }: Fields): Element => emojiButton(text, message);
export const ownReaction = ({ text, message }: Fields): Element => chosenEmojiButton(text, message);
export const moreReactions = ({ message }: Fields): Element => marked(menu.moreReactions, menuIcons.moreReactions, reactionTray(message));
export const trayOpener = ({ message }: Fields): Element => marked(menu.trayOpener, menuIcons.trayOpener, messageElement(message));
export const quickReactions = ({ message }: Fields): Element => reactionTray(message);
export const reactionInPlaceOfPicker = ({ message }: Fields): Element =>
  orAbsent(findMarked(menu.moreReactions, menuIcons.moreReactions, reactionTray(message)) ? null : one(menu.ownReaction, reactionTray(message)), absent(menu.ownReaction));
export const chosenInTray = ({ message }: Fields): Element => present(menu.ownReaction, reactionTray(message));
export const tray = (): Element => present(menu.tray);
export const tonedCell = ({ text }: Fields): Element => cellWithTones(text);
export const skinTones = (): Element => present(menu.skinTones);
export const emojiPicker = (): Element => present(menu.picker);

export const chatInfo = (): Element => need(info.opener, pinnedPanel());
export const closeInfo = (): Element => marked(actions.close, closeIcons, present(info.drawer));
export const descriptionMore = (): Element => present(parts.readMore, present(info.drawer));
export const allMembers = (): Element => present(info.viewAll, present(info.drawer));
export const closeMembers = (): Element => marked(actions.close, closeIcons, present(window.dialog));
