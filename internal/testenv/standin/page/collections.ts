// window.require, and the collections behind WAWebCollections.
import { downloadManager } from "./downloads";
import { databaseModules } from "./database";
import { keyOf, messageFields } from "./message-fields";
import { Collection, Model, Wid } from "./models";
import { history, messageWithKey } from "./server";
import { chatById, chats, faults, listen, me, newer, people, person, phoneNumber, windowState } from "./state";
import type { Chat, Message, Person } from "./wire";
import { say } from "./words";

class Messages extends Collection {
  override trigger(name: string, ...values: unknown[]): void {
    if (faults.collectionShape !== "silent") super.trigger(name, ...values);
  }

  /** Loads models from the database. Like search hits, they join no chat's own messages. */
  async getMessagesById(keys: string[]): Promise<{ messages: Model[] }> {
    const stored = keys.map(messageWithKey).filter((message) => message !== null);
    return { messages: stored.map((message) => this.put(keyOf(message), messageFields(message))) };
  }
}

/** Holds a message's reactions only once they have been asked for with find. */
class MessageReactions extends Collection {
  override async find(id: unknown): Promise<Model | undefined> {
    const message = sources.get(String(id));
    if (!message) return undefined;
    const model = this.get(id) ?? this.put(id, { id: keyOf(message), reactions: new Collection() });
    syncReactions(model, message);
    return model;
  }
}

const Msg = new Messages();
const Chats = new Collection();
const Contact = new Collection();
const GroupMetadata = new Collection();
const Reactions = new MessageReactions();

const sources = new Map<string, Message>();
/** For each chat, the keys of the messages in Msg by their position. */
const held = new Map<string, { keys: Map<number, string[]>; lowest: number; msgs: Collection }>();

function heldIn(chatId: string): NonNullable<ReturnType<typeof held.get>> {
  const entry = held.get(chatId) ?? { keys: new Map(), lowest: Infinity, msgs: new Collection() };
  held.set(chatId, entry);
  return entry;
}

function syncReactions(model: Model, message: Message): void {
  const groups = model.get("reactions") as Collection;
  for (const group of groups.getModelsArray()) groups.remove(group.get("id"));
  for (const emoji of new Set(message.reactions?.map((reaction) => reaction.emoji))) {
    const from = (message.reactions ?? []).filter((reaction) => reaction.emoji === emoji);
    const senders = new Collection();
    for (const { senderId } of from) {
      senders.put(senderId, { senderUserJid: senderId, reactionText: emoji, parentMsgKey: keyOf(message), timestamp: message.unix * 1000 });
    }
    groups.put(emoji, { id: emoji, aggregateEmoji: emoji, hasReactionByMe: from.some((reaction) => reaction.fromMe), senders });
  }
}

/** Each person is two contacts, and only the @lid one leads to the other. */
function putContact({ id, lid, name, unsaved }: Person): void {
  const fields = { name: unsaved ? undefined : name, pushname: name, isAddressBookContact: unsaved ? 0 : 1, isMe: newer ? undefined : id === me.id };
  Contact.put(id, { id: new Wid(id), ...fields });
  Contact.put(lid, { id: new Wid(lid), ...fields, phoneNumber: new Wid(id) });
}

function getFormattedUser(contact: Model): string {
  const known = person(String(contact.get("id")));
  return known.id === me.id ? say("you") : known.unsaved ? phoneNumber(known) : known.name;
}

/** The values of endOfHistoryTransferType. */
const HISTORY_ENDS = { "phone-offer": 0, start: 1, syncing: 2, "phone-only": 5 };

function putChatModel(chat: Chat): void {
  if (!chat.listed) return;
  const id = new Wid(chat.id);
  const contact = chat.group ? Contact.put(id, { id, name: chat.name }) : Contact.get(id);
  let groupMetadata: Model | undefined;
  if (chat.group) {
    const participants = new Collection();
    for (const member of [me, ...(chat.members ?? [])]) {
      const address = chat.usesLid ? member.lid : member.id;
      participants.put(address, { id: new Wid(address), isAdmin: !!member.admin });
    }
    groupMetadata = GroupMetadata.put(id, { id, subject: chat.name, desc: chat.description, announce: !!chat.blocked, participants });
  }
  Chats.put(id, {
    id, name: chat.group ? chat.name : undefined, formattedTitle: chat.name, isGroup: newer ? undefined : !!chat.group,
    t: chat.last?.unix, unreadCount: chat.unread || (chat.markedUnread ? -1 : 0), archive: !!chat.archived, isLocked: !!chat.locked,
    endOfHistoryTransferType: HISTORY_ENDS[chat.top ?? "start"],
    contact, groupMetadata, msgs: heldIn(chat.id).msgs,
  });
}

function putMessage(row: Message, how: "new" | "history" | "update"): void {
  const entry = heldIn(row.chatId);
  if (how === (entry.keys.has(row.position) ? "history" : "update")) return;
  const keys = (row.album ?? [row]).map((message) => {
    const key = String(keyOf(message));
    sources.set(key, message);
    const [known, reactions] = [Msg.get(key), Reactions.get(key)];
    if (reactions) syncReactions(reactions, message);
    if (known) known.set(messageFields(message));
    else {
      const model = new Model({ ...messageFields(message), isNewMsg: how === "new" || undefined, senderObj: newer ? undefined : Contact.get(message.senderId) });
      Msg.add(key, entry.msgs.add(key, model));
    }
    return key;
  });
  entry.keys.set(row.position, keys);
  entry.lowest = Math.min(entry.lowest, row.position);
}

/** Drops the messages beyond the depth, so that a long burst does not fill the memory. */
function trim(chat: Chat): void {
  const entry = heldIn(chat.id);
  for (; entry.lowest < chat.count - faults.collectionDepth; entry.lowest++) {
    for (const key of entry.keys.get(entry.lowest) ?? []) {
      for (const collection of [Msg, entry.msgs, Reactions]) collection.remove(key);
      sources.delete(key);
    }
    entry.keys.delete(entry.lowest);
  }
}

function arrive(message: Message): void {
  const chat = chatById(message.chatId);
  if (!Chats.get(chat.id)) putChatModel(chat);
  putMessage(message, "new");
  Chats.get(chat.id)?.set({ t: message.unix, unreadCount: chat.unread ?? 0 });
  trim(chat);
}

/** Only a window that is logged in and active gets messages. A locked or crashed one does too. */
function connected(): boolean {
  return ["ready", "locked", "crashed"].includes(windowState.state ?? "ready");
}

let loaded = false;

function moduleNamed(name: string): unknown {
  const { collectionShape } = loaded ? faults : { collectionShape: undefined };
  const modules: Record<string, unknown> = {
    WAWebCollections: collectionShape !== "no-module" &&
      { [collectionShape === "no-msg" ? "Messages" : "Msg"]: Msg, Chat: Chats, Contact, GroupMetadata, Reactions },
    ...databaseModules,
    WAWebConnModel: { Conn: { pushname: me.name } },
    WAWebFrontendContactGetters: { getFormattedUser },
    WAWebSocketModel: { Socket: { state: windowState.offline ? "OPENING" : "CONNECTED" } },
    WAWebChatLockUtils: { lockedChatsAreAccessible: () => !!windowState.chatsUnlocked },
    WAWebFrontendChatGetters: { getShouldAppearInList: (chat: Model) => !chat.get("isLocked") },
    WAWebDownloadManager: { downloadManager },
    WAWebWidFactory: { createWid: (id: string) => new Wid(id) },
    WAWebUserPrefsMeUser: { getMaybeMePnUser: () => new Wid(me.id), getMaybeMeLidUser: () => new Wid(me.lid) },
    WAWebContactGetters: { getIsMe: (contact: Model) => [me.id, me.lid].includes(String(contact.get("id"))) },
    WAWebApiContact: { getPhoneNumber: (id: Wid) => new Wid(person(String(id)).id), getCurrentLid: (id: Wid) => new Wid(person(String(id)).lid) },
  };
  if (!loaded || windowState.state === "loading" || !modules[name]) throw new Error(`Requiring unknown module "${name}"`);
  return modules[name];
}

export function installRequire(): void {
  Object.assign(window, { require: moduleNamed });
}

export function openModules(): void {
  loaded = true;
}

export function fillCollections(recent: Message[]): void {
  let wasConnected = connected();
  let shape = faults.collectionShape;
  people.forEach(putContact);
  if (wasConnected) {
    chats.forEach(putChatModel);
    for (const message of recent) putMessage(message, "history");
  }
  listen("person", putContact);
  listen("chat", (chat) => connected() && putChatModel(chat));
  listen("message", (message) => connected() && arrive(message));
  listen("update", (message) => connected() && putMessage(message, "update"));
  // The conversation can load a message before its event arrives. That one is left to the event, so that it counts as new.
  listen("history", (messages) => messages.forEach((message) => message.position < chatById(message.chatId).count && putMessage(message, "history")));
  listen("settings", () => {
    if (shape !== faults.collectionShape) {
      for (const [key, message] of sources) {
        Msg.get(key)?.set({ key: undefined, timestamp: undefined, kind: undefined, content: undefined, ...messageFields(message) });
      }
    }
    for (const chat of connected() && !wasConnected ? chats.values() : []) {
      putChatModel(chat);
      history(chat, chat.count - faults.heldAtStart, chat.count).forEach((message) => putMessage(message, "history"));
    }
    [wasConnected, shape] = [connected(), faults.collectionShape];
  });
}
