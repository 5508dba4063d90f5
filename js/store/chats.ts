// The account's chats, from the page's own models. internal/whatsapp/store/chats.go describes the fields.
import { picturePath } from '../read/picture';
import { withoutMarks } from '../read/text';
import {
  type ChatModel, chatModels, chatTitle, codedMention, contactModel, identityFields, isBroadcast, needFields, outdatedChats, page,
  pictureAddress, previewText, savedContacts, stateFields,
} from '../selectors/chat-models';
import { type Message, type Wid, idText, isGroup, keyOf, missingField, noticeTypes, openStore, personOf } from '../selectors/collection';
import { People } from './people';

interface ChatView {
  id: string;
  pageIds: string[];
  aliases: string[];
  name: string;
  kind: 'direct' | 'group' | 'self' | 'broadcast';
  number?: string;
  locked?: boolean;
  listed?: boolean;
  archived?: boolean;
  unread?: number;
  muted?: boolean;
  pinned?: boolean;
  draft?: string;
  lastTs?: number;
  /** Later than lastTs if the last message was written offline and came late. */
  newestTs?: number;
  lastFromMe?: boolean;
}

interface Preview {
  text?: string;
  time?: string;
  author?: string;
  community?: string;
  picture: string | null;
}

/** Takes one of a chat's pageIds. */
export function chatModel(pageId: string): ChatModel {
  const chat = openStore().Chat.get(pageId);
  if (!chat) throw outdatedChats('a chat is not found by its id');
  return chat as ChatModel;
}

function identify(id: Wid, title: string, people: People): ChatView {
  if (isGroup(id) || isBroadcast(id)) {
    return { id: idText(id), pageIds: [], aliases: [idText(id)], name: title, kind: isGroup(id) ? 'group' : 'broadcast' };
  }
  const { id: main, aliases, number, me } = people.of(id);
  // The chat list shows the user's own chat without a "(You)" in its title.
  const name = me && title !== contactModel(id)?.name ? title.replace(/ \([^()]*\)$/, '') : title;
  return { id: main, pageIds: [], aliases, number, name, kind: me ? 'self' : 'direct' };
}

function identifyChat(chat: ChatModel, people: People): ChatView {
  const view = identify(chat.id, withoutMarks(chatTitle(chat)), people);
  view.pageIds.push(idText(chat.id));
  view.locked = chat.isLocked || undefined;
  return view;
}

function checkedModels(fields: readonly string[]): ChatModel[] {
  const chats = chatModels();
  needFields(chats[0], 'chats', fields);
  if (!chats.some((chat) => chat.formattedTitle)) throw outdatedChats('the page holds no chat with a name');
  return chats;
}

/** Only who each chat is, which outlasts most changes of the models. */
export function identifyChats(): ChatView[] {
  const people = new People();
  return checkedModels(identityFields).map((chat) => identifyChat(chat, people));
}

/** One view for each model, in the list's order. Locked and unlisted chats are among them. */
export function readChats(): ChatView[] {
  const [people, isListed, previewMessage] = [new People(), page.isListed(), page.previewMessage()];
  const chats = checkedModels([...identityFields, ...stateFields]);
  // A chat that is found here is later pinned by its id.
  page.openChat();
  const lasts = chats.map((chat) => previewMessage(chat));
  const sample = lasts.find((last) => last);
  if (sample && lasts.every((last) => !last || missingField(last))) throw outdatedChats(`messages have no field "${missingField(sample)}"`);
  const views = chats.map((chat, index): ChatView => {
    const last = lasts[index];
    // Spreading thousands of views would take several times as long.
    return Object.assign(identifyChat(chat, people), {
      listed: isListed(chat) || undefined,
      archived: chat.archive || undefined,
      unread: Math.abs(chat.unreadCount ?? 0) || undefined,
      muted: Boolean(chat.muteExpiration) || undefined,
      pinned: Boolean(chat.pin) || undefined,
      draft: draftOf(chat),
      lastTs: Math.floor(last?.t ?? chat.t ?? 0) || undefined,
      newestTs: Math.floor(chat.msgs.getModelsArray().reduce((newest, { t }) => Math.max(newest, t || 0), chat.t ?? 0)) || undefined,
      lastFromMe: isWritten(last) ? keyOf(last).fromMe : undefined,
    });
  });
  if (!views.some((view) => view.listed)) throw outdatedChats('the page lists none of its chats');
  return views;
}

function draftOf(chat: ChatModel): string | undefined {
  return chat.draftMessage?.text?.trim().replace(codedMention, (_, user: string, server: string) => {
    const store = openStore();
    const contact = store.Contact.get(`${user}@${server}`) as { id: Wid } | undefined;
    return `@${(contact && personOf(store, contact.id).name) || user}`;
  }) || undefined;
}

const isWritten = (message: Message | undefined): message is Message => Boolean(message?.id) && !noticeTypes.has(message?.type ?? '');

/** What the rows of some chats say. The page's wording is slow, so it is left out of readChats. */
export function readPreviews({ pageIds }: { pageIds: string[] }): Preview[] {
  const [store, previewMessage, listTime] = [openStore(), page.previewMessage(), page.listTime()];
  const authorOf = (message: Message): string | undefined => {
    const key = keyOf(message);
    if (key.fromMe) return undefined;
    const person = personOf(store, key.participant ?? message.author ?? key.remote);
    return person.name || message.notifyName || person.id.user;
  };
  return pageIds.map(chatModel).map((chat) => {
    const last = previewMessage(chat);
    const community = chat.groupMetadata?.parentGroup;
    return {
      text: (last && withoutMarks(previewText(last))) || undefined,
      time: last && withoutMarks(String(listTime(Math.max(chat.t ?? 0, last.t)))),
      author: isWritten(last) ? authorOf(last) : undefined,
      community: community && store.Chat.get(community)?.formattedTitle,
      picture: picturePath(pictureAddress(chat.id) ?? ''),
    };
  });
}

export function readContacts(): ChatView[] {
  const [people, contacts] = [new People(), savedContacts()];
  needFields(contacts[0], 'contacts', ['id', 'name']);
  return contacts.map((contact) => identify(contact.id, withoutMarks(contact.name ?? page.contactName()(contact)), people));
}
