// window.require, and the collections behind WAWebCollections.
import { chatModules, Chats, Contact, GroupMetadata, putChat, putChatState, putContact } from "./chat-models";
import { downloadManager } from "./downloads";
import { databaseModules } from "./database";
import { keyOf, messageFields } from "./message-fields";
import { without } from "./missing";
import { Collection, Model, Wid } from "./models";
import { newChatModules } from "./new-chat";
import { history, messageWithKey } from "./server";
import { chatById, chats, faults, listen, me, newer, people, windowState } from "./state";
import { PollVote, announceVotes } from "./votes";
import type { Chat, Message } from "./wire";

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

const putChatModel = (chat: Chat): void => putChat(chat, heldIn(chat.id).msgs);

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
  putChatState(chat);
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
      { [collectionShape === "no-msg" ? "Messages" : "Msg"]: Msg, Chat: Chats, Contact, GroupMetadata, Reactions, PollVote },
    ...databaseModules,
    WAWebConnModel: { Conn: { pushname: me.name } },
    WAWebSocketModel: { Socket: { state: windowState.offline ? "OPENING" : "CONNECTED" } },
    WAWebChatLockUtils: { lockedChatsAreAccessible: () => !!windowState.chatsUnlocked },
    ...chatModules(Msg),
    ...newChatModules,
    WAWebDownloadManager: { downloadManager },
    WAWebWidFactory: { createWid: (id: string) => new Wid(id) },
    WAWebUserPrefsMeUser: { getMaybeMePnUser: () => new Wid(me.id), getMaybeMeLidUser: () => new Wid(me.lid) },
    WAWebContactGetters: { getIsMe: (contact: Model) => [me.id, me.lid].includes(String(contact.get("id"))) },
  };
  if (!loaded || windowState.state === "loading" || !modules[name] || faults.missing?.includes(name)) throw new Error(`Requiring unknown module "${name}"`);
  return without(name, modules[name]);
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
  listen("draft", putChatState);
  listen("touched", (chat) => (Chats.get(chat.id) ? putChatState(chat) : putChatModel(chat)));
  listen("message", (message) => connected() && arrive(message));
  listen("update", (message) => connected() && putMessage(message, "update"));
  listen("update", (message) => connected() && announceVotes(message));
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
