// The page's own message collection: the names of its modules, events, fields and types.
// It is private to WhatsApp. This file is bundled for the main world, and only reads.
import { Failure } from '../dispatch';

export type Listener = (model: Message) => void;

export interface Emitter {
  on(event: string, listener: Listener): unknown;
  /** Always pass the listener: without it, the page's own listeners are removed too. */
  off(event: string, listener: Listener): unknown;
}

interface Collection<Model> extends Emitter {
  length: number;
  get(id: unknown): Model | undefined;
  getModelsArray(): Model[];
}

/** The id of a person or a chat. */
export interface Wid {
  user: string;
  server: string;
}

interface Key {
  id: string;
  fromMe: boolean;
  remote: Wid;
  participant?: Wid;
}

export interface Content {
  type: string;
  /** This is the text of a text message. In most other types it is a thumbnail. */
  body?: string;
  caption?: string;
  isCaptionByUser?: boolean;
  filename?: string;
  mentionedJidList?: Wid[];
  pollName?: string;
  pollOptions?: { name?: string }[];
  eventName?: string;
  loc?: string;
  lat?: number;
  lng?: number;
  vcardFormattedName?: string;
  vcardList?: { displayName?: string }[];
}

export interface Message extends Content {
  id: Key;
  t: number;
  subtype?: string;
  isNewMsg?: boolean;
  author?: Wid;
  notifyName?: string;
  recipients?: Wid[];
  isForwarded?: boolean;
  hasReaction?: boolean;
  latestEditMsgKey?: Key;
  protocolMessageKey?: Key;
  quotedMsg?: Content;
  quotedStanzaID?: string;
  quotedParticipant?: Wid;
}

export interface Chat {
  id: Wid;
  /** The time of its last message. */
  t?: number;
  name?: string;
  formattedTitle?: string;
  groupMetadata?: { subject?: string };
  archive?: boolean;
  /** The chat is under Chat Lock. */
  isLocked?: boolean;
  /** These are its newest messages, with none missing between them. Msg also has search hits and starred messages. */
  msgs: Collection<Message> & { msgLoadState?: { noEarlierMsgs?: boolean } };
}

interface Contact {
  name?: string;
  pushname?: string;
  verifiedName?: string;
  phoneNumber?: Wid;
}

/** One message's reactions, grouped by emoji. */
export type ReactionGroups = Collection<{ aggregateEmoji: string; senders: { length: number } }>;

export interface Store {
  Msg: Collection<Message>;
  Chat: Collection<Chat>;
  Contact: Collection<Contact>;
  Reactions?: Collection<{ reactions: ReactionGroups }> & { find(id: Key): Promise<unknown> };
  /** Each model is one person's vote, and names its poll in parentMsgKey. */
  PollVote?: Emitter;
}

export const addEvent = 'add';
export const changeEvents = ['change:type', 'change:body', 'change:caption', 'change:latestEditMsgKey', 'change:hasReaction'];
/** These events fire on one message's ReactionGroups. */
export const reactionEvents = ['add', 'remove', 'change:senders'];

/** A changed vote is a new model. The user's own reaches the database only after it is added. */
export const voteEvents = ['add', 'change:ack'];
export const pollOf = (vote: unknown): string => String((vote as { parentMsgKey: Key }).parentMsgKey);

export function outdatedStore(what: string): Failure {
  return new Failure('outdated', `${what}; see js/selectors/collection.ts`);
}

export function moduleNamed<Module>(name: string): Module {
  const page = globalThis as { require?: (name: string) => Module | undefined };
  let module: Module | undefined;
  try {
    module = page.require?.(name);
  } catch (error) {
    throw new Failure('absent', `the module ${name} cannot be loaded (${String(error)}); see js/selectors/collection.ts`);
  }
  if (!module) throw new Failure('absent', `the page has no module ${name}; see js/selectors/collection.ts`);
  return module;
}

export function optionalModule<Module>(name: string): Module | undefined {
  try {
    return moduleNamed<Module>(name);
  } catch (error) {
    if (error instanceof Failure) return undefined;
    throw error;
  }
}

/** Fails as absent while the page loads. */
export function openStore(): Store {
  const store = moduleNamed<Store>('WAWebCollections');
  for (const name of ['Msg', 'Chat', 'Contact'] as const) {
    for (const method of ['on', 'off', 'get', 'getModelsArray'] as const) {
      if (typeof store[name]?.[method] !== 'function') throw outdatedStore(`WAWebCollections has no ${name}.${method}`);
    }
  }
  return store;
}

/** Only a page without this module gives null. The bar above the list comes up to 18 s later, and not during a search. */
export function isConnected(): boolean | null {
  const socket = optionalModule<{ Socket?: { state?: unknown; stream?: unknown } }>('WAWebSocketModel')?.Socket;
  return typeof socket?.state === 'string' ? socket.state === 'CONNECTED' && socket.stream !== 'DISCONNECTED' : null;
}

/** After each connection the server first sends what it has kept. The page stores that in bulk, and late. */
export function isDelivering(): boolean {
  return optionalModule<{ Cmd?: { isOfflineDeliveryEnd?: boolean } }>('WAWebCmd')?.Cmd?.isOfflineDeliveryEnd === false;
}

/** The user has entered the Chat Lock code, so the window may be showing locked chats. */
export function chatsAreUnlocked(): boolean {
  return optionalModule<{ lockedChatsAreAccessible?: () => boolean }>('WAWebChatLockUtils')?.lockedChatsAreAccessible?.() === true;
}

/** Reports whether the drawer of archived chats has any, or null if the page does not tell. It hides some, such as empty ones. */
export function hasArchivedChats(chats: Chat[]): boolean | null {
  const isListed = optionalModule<{ getShouldAppearInList?: (chat: Chat) => boolean }>('WAWebFrontendChatGetters')?.getShouldAppearInList;
  if (!isListed || !chats.some((chat) => 'archive' in chat)) return null;
  return chats.some((chat) => chat.archive && isListed(chat));
}

/** The user's own ids, the phone number first. */
export function ownIds(): Wid[] {
  const me = moduleNamed<Record<string, (() => Wid | undefined) | undefined>>('WAWebUserPrefsMeUser');
  const ids = [(me.getMaybeMePnUser ?? me.getMaybeMeUser)?.(), me.getMaybeMeLidUser?.()];
  return ids.filter((id) => id !== undefined && id !== null);
}

export const isGroup = (id: Wid): boolean => id.server === 'g.us';
/** Other servers are statuses, channels, broadcast lists and bots. */
export const isPerson = (id: Wid): boolean => id.server === 'c.us' || id.server === 'lid';
export const idText = (id: Wid): string => `${id.user}@${id.server}`;

export function chatName(chat: Chat | undefined): string {
  return chat?.groupMetadata?.subject || chat?.formattedTitle || chat?.name || '';
}

/** A person can have two contacts. Only the @lid one refers to the one with the phone number. */
export function personOf(store: Store, id: Wid): { id: Wid; name: string } {
  const seen = store.Contact.get(id);
  const known = seen?.phoneNumber ? store.Contact.get(seen.phoneNumber) : undefined;
  const name = known?.name || seen?.name || seen?.verifiedName || seen?.pushname || known?.pushname || '';
  return { id: seen?.phoneNumber ?? id, name };
}

const TEXT = 'chat';
export const DELETED = 'revoked';
export const UNDECRYPTED = 'ciphertext';

/** A deletion gives the message the id of the request to delete it, and keeps the first id apart. */
export function keyOf(message: Message): Key {
  return (message.type === DELETED && message.protocolMessageKey?.id && message.protocolMessageKey) || message.id;
}

/** Types that act on another message and are no entry of their own. */
export const hiddenTypes = new Set(['protocol', 'reaction', 'reaction_enc', 'poll_update', 'event_response', 'keep_in_chat', 'pin_message', 'album', 'debug']);

export const noticeTypes = new Set([
  'gp2', 'e2e_notification', 'notification', 'notification_template', 'group_notification', 'broadcast_notification', 'call_log',
  'pinned_message', 'message_history_notice',
]);

/** The archive's word for each type. Any other is "unknown". */
export const mediaKinds = new Map(Object.entries({
  [TEXT]: '', [DELETED]: '', hsm: '', buttons_response: '', list_response: '', template_button_reply: '',
  image: 'image', video: 'video', ptv: 'video', audio: 'audio', ptt: 'audio', document: 'document', sticker: 'sticker',
  poll_creation: 'poll', event_creation: 'event', location: 'location', vcard: 'contact', multi_vcard: 'contact',
}));

/** The text or caption, never a thumbnail. */
export function textOf(content: Content): string | undefined {
  switch (mediaKinds.get(content.type)) {
    case '': return content.body;
    case 'poll': return [content.pollName, ...(content.pollOptions ?? []).map(({ name }) => `- ${name}`)].join('\n');
    case 'event': return content.eventName;
    case 'location': return content.loc || (content.lat === undefined ? undefined : `${content.lat}, ${content.lng}`);
    case 'contact': return content.vcardFormattedName ?? content.vcardList?.map((card) => card.displayName).join(', ');
    // Without a caption of its own, a document has its name there.
    case 'document': return content.isCaptionByUser || content.caption !== content.filename ? content.caption : undefined;
    default: return content.caption;
  }
}

/** The text has a mention as "@" and the digits of the person's id. This puts the name in their place. */
export function nameMentions(text: string, { mentionedJidList }: Content, nameOf: (id: Wid) => string): string {
  return text.replaceAll(/@(\d+)/g, (mention, digits: string) => {
    const id = mentionedJidList?.find(({ user }) => user === digits);
    return id ? `@${nameOf(id)}` : mention;
  });
}

/** The page stores a notice as parameters, so the sentence is made here. */
export function noticeText({ type, subtype, body }: Message, actor: string, others: string): string {
  switch (`${type}/${subtype}`) {
    case 'gp2/create': return `${actor} created the group`;
    case 'gp2/subject': return `${actor} changed the group name to "${body}"`;
    case 'gp2/description': return `${actor} changed the group description`;
    case 'gp2/picture': return `${actor} changed the group picture`;
    case 'gp2/add': return `${actor} added ${others}`;
    case 'gp2/remove': return `${actor} removed ${others}`;
    case 'gp2/invite': return `${others} joined by link`;
    case 'gp2/leave': return `${others || actor} left`;
    case 'gp2/promote': return `${others} became an admin`;
    case 'gp2/demote': return `${others} is no longer an admin`;
    case 'e2e_notification/encrypt': return 'Messages are end-to-end encrypted';
    default: return `Notice: ${type} ${subtype ?? ''}`.trim();
  }
}

/** This is the year 9000. A greater time cannot be in seconds. */
const LAST_SECOND = 221_877_000_000;

/** Names the first field that a message should have and lacks. */
export function missingField(message: Message): string | undefined {
  const { id, t, type } = message;
  if (typeof id?.id !== 'string' || typeof id.fromMe !== 'boolean' || typeof id.remote?.server !== 'string') return 'id';
  if (!(t >= 1 && t < LAST_SECOND)) return 't';
  if (typeof type !== 'string') return 'type';
  return type === TEXT && typeof message.body !== 'string' ? 'body' : undefined;
}

const SAMPLE_SIZE = 30;
const MIN_TEXT_SAMPLE = 3;

/** One odd message proves nothing. A field that a whole sample lacks has been renamed. */
export function checkShape(store: Store): void {
  const messages = store.Msg.getModelsArray().slice(-SAMPLE_SIZE);
  const texts = messages.filter((message) => message.type === TEXT);
  for (const sample of texts.length >= MIN_TEXT_SAMPLE ? [messages, texts] : [messages]) {
    if (sample[0] && sample.every(missingField)) throw outdatedStore(`messages have no field "${missingField(sample[0])}"`);
  }
  const chats = store.Chat.getModelsArray().slice(0, SAMPLE_SIZE);
  if (chats.length === 0) return;
  if (!chats.some((chat) => typeof chat.id?.server === 'string')) throw outdatedStore('chats have no field "id"');
  if (!chats.some((chat) => typeof chat.msgs?.getModelsArray === 'function')) throw outdatedStore('chats have no field "msgs"');
  if (!chats.some(chatName)) throw outdatedStore('chats have no name');
  if (chats.some((chat) => chat.msgs?.length > 0) && !chats.some((chat) => typeof chat.t === 'number')) throw outdatedStore('chats have no field "t"');
}
