// Everything that Go can point at, by name.
import { Failure } from '../dispatch';
import { archivedEntry, filterTabs, listRows, listScroller, messageScroller } from '../read/elements';
import { all, need, one } from '../selector';
import { actions, attachIcons, backIcons, closeIcons, sendIcons } from '../selectors/actions';
import { chatlist } from '../selectors/chatlist';
import { info } from '../selectors/info';
import { media } from '../selectors/media';
import { menu, menuIcons } from '../selectors/menu';
import { message as parts } from '../selectors/message';
import { window } from '../selectors/window';
import type { ChatRow, Message } from '../types';
import { composerFooter, readComposer, unchanged } from './editor';
import { absent, marked, markedAround, present } from './find';
import { fetchButton } from './media';
import { leaveNamesake, pinnedPanel } from './pin';
import { ownReaction, reaction, reactionTray } from './reactions';
import { messageElement } from './rows';

/** A control's name, and whichever of the other fields it needs. */
export interface Control {
  name: keyof typeof CONTROLS;
  row: ChatRow;
  message: Message;
  index: number;
  text: string;
  quoting: boolean;
}

type Fields = Omit<Control, 'name'>;

function chatRow({ row: wanted }: Fields): Element {
  const found = listRows().find(({ row }) => row.offset === wanted.offset);
  const same = (['name', 'kind', 'avatar', 'lastMessage', 'time'] as const).every((field) => found?.row[field] === wanted[field]);
  if (!found || !same) throw new Failure('moved', 'the chat list changed');
  if (!found.row.selected) leaveNamesake(found.row.name);
  return found.element;
}

/** The last check before a message goes: the chat, the exact text, and the quote. */
function send({ text, quoting }: Fields): Element {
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

/** An announcement has nothing to fill in, and one button or one that closes it. */
function dismissDialog(): Element {
  const dialog = present(window.dialog);
  const [only, another] = all(window.dialogButton, dialog);
  if (one(actions.field, dialog)) throw absent(window.dialogButton);
  return only && !another ? only : marked(actions.close, closeIcons, dialog);
}

function orAbsent(found: Element | null | undefined, failure: Failure): Element {
  if (!found) throw failure;
  return found;
}

const CONTROLS = {
  chatRow,
  filterTab: ({ index }: Fields) => orAbsent(filterTabs()[index], absent(chatlist.filterTab)),
  archived: () => orAbsent(archivedEntry(), absent(chatlist.folder)),
  leaveArchived: () => markedAround(actions.back, backIcons, listScroller()),
  markUnreadItem: () => menuItem('markUnreadItem'),

  dismissDialog,
  confirmDialog: () => orAbsent(all(window.dialogButton, present(window.dialog)).at(-1), absent(window.dialogButton)),
  menu: () => present(menu.menu),

  messages: () => messageScroller(),
  newestMessages: () => present(actions.newestMessages, pinnedPanel()),
  bubble: ({ message }: Fields) => need(menu.bubble, messageElement(message)),
  messageMenu: ({ message }: Fields) => marked(menu.opener, menuIcons.opener, messageElement(message)),
  readMore: ({ message }: Fields) => present(parts.readMore, messageElement(message)),
  replyItem: chatMenuItem('replyItem'),
  reactItem: chatMenuItem('reactItem'),
  downloadItem: chatMenuItem('downloadItem'),

  fetchMedia: ({ message, index }: Fields) => orAbsent(fetchButton(message, index), absent(media.fetch)),
  document: ({ message }: Fields) => need(parts.document, messageElement(message)),
  viewer: () => present(media.viewer),

  send,
  cancelQuote: () => markedAround(actions.close, closeIcons, present(actions.quote, composerFooter())),
  attach: () => marked(actions.attach, attachIcons, composerFooter()),
  attachDocument: chatMenuItem('attachDocument'),
  attachPicture: chatMenuItem('attachPicture'),
  sendAttachment: ({ text }: Fields) => markedAround(actions.send, sendIcons, unchanged({ editor: 'caption', text })),
  closePreview: () => markedAround(actions.close, closeIcons, present(actions.caption)),

  reaction: ({ text }: Fields) => reaction(text),
  ownReaction: ({ text }: Fields) => ownReaction(text),
  moreReactions: () => marked(menu.moreReactions, menuIcons.moreReactions, reactionTray()),
  emojiPicker: () => present(menu.picker),

  chatInfo: () => need(info.opener, pinnedPanel()),
  closeInfo: () => marked(actions.close, closeIcons, present(info.drawer)),
  descriptionMore: () => present(parts.readMore, present(info.drawer)),
  allMembers: () => present(info.viewAll, present(info.drawer)),
  closeMembers: () => marked(actions.close, closeIcons, present(window.dialog)),
};

export function locate(control: Control): Element {
  return CONTROLS[control.name](control);
}
