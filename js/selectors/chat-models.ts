// The page's own models of chats, contacts and groups: the names of their modules and fields.
// They are private to WhatsApp. This file is bundled for the main world.
import { Failure } from '../dispatch';
import { type Chat, type Message, type Wid, moduleNamed, openStore } from './collection';

export interface ContactModel {
  id: Wid;
  /** The name in the user's address book. */
  name?: string;
  pushname?: string;
  phoneNumber?: Wid;
}

export interface GroupModel {
  subject?: string;
  desc?: string;
  isUnnamed?: boolean;
  /** The community that the group belongs to. */
  parentGroup?: Wid;
  participants: { getModelsArray(): { id: Wid; isAdmin?: boolean }[] };
}

export interface ChatModel extends Chat {
  /** This is -1 for a chat that is only marked unread. */
  unreadCount?: number;
  pin?: number;
  muteExpiration?: number;
  draftMessage?: { text?: string };
  groupMetadata?: GroupModel;
}

/** Without these, one chat cannot be told from another, nor a locked one from the rest. */
export const identityFields = ['id', 'formattedTitle', 'isLocked'] as const;
export const stateFields = ['t', 'unreadCount', 'archive', 'pin', 'muteExpiration', 'draftMessage'] as const;

/** A draft has each mention as the member's id between two U+200B. */
export const codedMention = /\u200B(\d+)@([a-z.]+)\u200B/g;

export function outdatedChats(what: string): Failure {
  return new Failure('outdated', `${what}; see js/selectors/chat-models.ts`);
}

/** A model declares its fields, so one that is merely empty is still `in` it. */
export function needFields(model: object | undefined, kind: string, fields: readonly string[]): void {
  const lacking = model && fields.find((field) => !(field in model));
  if (lacking) throw outdatedChats(`${kind} have no field "${lacking}"`);
}

/** Looks up a function by its path from a module's exports, and binds it to its owner. */
export function pageFunction<Signature>(module: string, ...path: string[]): Signature {
  let [owner, found]: unknown[] = [undefined, moduleNamed(module)];
  for (const name of path) [owner, found] = [found, (found as Record<string, unknown> | undefined)?.[name]];
  if (typeof found !== 'function') throw outdatedChats(`${[module, ...path].join('.')} is not a function`);
  return found.bind(owner) as Signature;
}

/** The page keeps them in the order of its list. */
export const chatModels = (): ChatModel[] => openStore().Chat.getModelsArray() as ChatModel[];
export const contactModel = (id: Wid): ContactModel | undefined => openStore().Contact.get(id) as ContactModel | undefined;

// Each of these returns one of the page's functions, or fails as outdated.
export const page = {
  isListed: (): ((chat: ChatModel) => boolean) => pageFunction('WAWebFrontendChatGetters', 'getShouldAppearInList'),
  previewMessage: (): ((chat: ChatModel) => Message | undefined) => pageFunction('WAWebFrontendChatGetters', 'getPreviewMessage'),
  phoneOfLid: (): ((id: Wid) => Wid | undefined) => pageFunction('WAWebApiContact', 'getPhoneNumber'),
  lidOfPhone: (): ((id: Wid) => Wid | undefined) => pageFunction('WAWebApiContact', 'getCurrentLid'),
  /** "You", the saved name or else the number, in the interface's language. */
  contactName: (): ((contact: ContactModel) => string) => pageFunction('WAWebFrontendContactGetters', 'getFormattedName'),
  listTime: (): ((seconds: number) => unknown) => pageFunction('WAWebClock', 'Clock', 'relativeStr'),
  openChat: (): (() => ChatModel | undefined) => pageFunction('WAWebCollections', 'Chat', 'getActive'),
};

/** The people in the user's address book who have WhatsApp. */
export function savedContacts(): ContactModel[] {
  return pageFunction<(options: object) => ContactModel[]>('WAWebCollections', 'Contact', 'getFilteredContacts')({ showMe: true });
}

/** A group without a subject is drawn with its members' names. */
export function chatTitle({ groupMetadata: group, formattedTitle }: ChatModel): string {
  if (!group?.isUnnamed) return formattedTitle ?? '';
  return pageFunction<(group: GroupModel, withoutMe: boolean) => string>('WAWebParticipantListUtils', 'calculateUnnamedGroupFullParticipantsList')(group, true);
}

/** The words that a chat's row has for a message. */
export function previewText(msg: Message): string {
  return String(pageFunction<(request: object) => unknown>('WAWebFormatMsgText')({ msg, options: { unformat: true } }) ?? '');
}

/** The page knows only the pictures that it has drawn. */
export function pictureAddress(id: Wid): string | undefined {
  const { ProfilePicThumb } = moduleNamed<{ ProfilePicThumb?: { get(id: Wid): { img?: string } | undefined } }>('WAWebCollections');
  return ProfilePicThumb?.get(id)?.img;
}

/** Does what a click on the chat's row does. The chat appears a moment later. */
export function showChat(chat: ChatModel): void {
  pageFunction<(request: object) => unknown>('WAWebCmd', 'Cmd', 'openChatBottom')({ chat });
}

export const isLid = (id: Wid): boolean => id.server === 'lid';
export const isPhone = (id: Wid): boolean => id.server === 'c.us';
export const isBroadcast = (id: Wid): boolean => id.server === 'broadcast';
