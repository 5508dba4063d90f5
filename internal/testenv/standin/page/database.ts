// The local database, which has every message of this device. It gives plain records, and adds nothing to Msg.
import { sleep } from "./dom";
import { openViewer } from "./media";
import { keyOf, messageFields } from "./message-fields";
import { without } from "./missing";
import { type Fields, Model, MsgKey, Wid } from "./models";
import { queryDatabase } from "./server";
import { announce, chatById, chats, faults } from "./state";
import type { Message } from "./wire";

/** These are stored as one encrypted value. Decoding it sets every one of them, most to undefined. */
const ENCRYPTED = ["body", "caption", "loc", "lat", "lng", "matchedText", "title", "pollName", "pollOptions", "eventName"];

/** What the page would make of the parameters of the notices that it has loaded. */
export const noticeSentences = new Map<string, string>();

function record(message: Message): Fields {
  const { notifyName: _, ...fields } = messageFields(message);
  if (message.kind === "system") noticeSentences.set(String(keyOf(message)), message.text ?? "");
  return without("record", { ...Object.fromEntries(ENCRYPTED.map((name) => [name, undefined])), viewMode: "VISIBLE", ...fields });
}

function parseKey(text: string): MsgKey {
  const [fromMe, remote = "", id = "", participant] = text.split("_");
  return new MsgKey(fromMe === "true", new Wid(remote), id, participant?.includes("@") ? new Wid(participant) : undefined);
}

async function storedMessages(keys: string[]): Promise<Message[]> {
  const byChat = Map.groupBy(keys.map(parseKey), (key) => String(key.remote));
  const found = await Promise.all([...byChat].map(([chatId, inChat]) => queryDatabase({ chatId, ids: inChat.map(({ id }) => id) })));
  return found.flatMap((messages) => messages ?? []).filter((message) => keys.includes(String(keyOf(message))));
}

/** An anchor that is no MsgKey stands for the chat's end, and one without a chat finds nothing. Neither is an error. */
async function msgFindBefore({ anchor, count = 20 }: { anchor: { remote?: Wid }; count?: number }): Promise<Fields> {
  if (!anchor.remote) return { messages: [], status: 200 };
  const found = await queryDatabase({ chatId: String(anchor.remote), before: anchor instanceof MsgKey ? anchor.id : undefined, count });
  if (faults.recordMicros) await sleep(((found?.length ?? 0) * faults.recordMicros) / 1000);
  return without("found", { messages: found?.map(record) ?? [], status: found ? 200 : 404 });
}

async function msgFindAfter({ anchor, count = 20 }: { anchor: unknown; count?: number }): Promise<Fields> {
  const found = anchor instanceof MsgKey ? await queryDatabase({ chatId: String(anchor.remote), after: anchor.id, count }) : [];
  return without("found", { messages: found?.map(record) ?? [], status: found ? 200 : 404 });
}

/** A deletion stores the message under another id. */
const keepsItsId = ({ kind }: Message): boolean => kind !== "deleted";

function table(rowsOf: (message: Message) => Fields[]): () => Fields {
  const anyOf = async ([column]: string[], keys: string[]): Promise<Fields[]> => {
    if (column !== "parentMsgKey") throw new Error(`the table has no index ${column}`);
    return (await storedMessages(keys)).flatMap((message) => rowsOf(message).map((row) => without("row", { parentMsgKey: String(keyOf(message)), ...row })));
  };
  return () => ({ anyOf });
}

/** Without the message in its context, it goes to the chat's end. */
export async function openChatAt({ chat, msgContext }: { chat: Model; msgContext?: { key?: MsgKey } }): Promise<void> {
  const [message] = msgContext?.key ? await storedMessages([String(msgContext.key)]) : [];
  announce("open", { chat: chatById(String(chat.get("id"))), at: message?.position });
}

export async function mediaViewerModal({ msg }: { msg: Model }): Promise<void> {
  (await storedMessages([String(msg.get("id"))])).forEach(openViewer);
}

export const databaseModules: Record<string, Fields> = {
  WAWebHistorySyncProgressModel: { getHistorySyncProgressModel: () => ({ incomplete: [...chats.values()].some(({ top }) => top === "syncing") }) },
  WAWebHistorySyncProgressGetters: { getInProgress: ({ incomplete }: Fields) => incomplete },
  WAWebChatMessageSearch: { getSearchContext: ({ msgKey }: Fields) => ({ key: msgKey, highlightMsg: true }) },
  WAWebMsgModelFromData: { msgModelFromMsgData: (fields: Fields) => new Model(fields) },
  WAWebMsgKey: { fromString: parseKey },
  WAWebDBMessageFindLocal: { msgFindBefore, msgFindAfter },
  WAWebDBMsgUtils: {
    // These rows are not decoded, and their key is text.
    getMsgsByMsgIdsAndChatId: async (ids: string[], chat: Wid) =>
      (await queryDatabase({ chatId: String(chat), ids }))?.filter(keepsItsId).map((message) => ({ id: String(keyOf(message)), t: message.unix })),
    getMsgByMsgKey: async (key: unknown) => (await storedMessages([String(key)])).map(record)[0] ?? null,
  },
  WAWebPollsVotesSchema: {
    getTable: table(({ votes = [] }) => votes.map(({ senderId, options }) => ({ sender: senderId, selectedOptionLocalIds: new Uint8Array(options).buffer }))),
  },
  WAWebSchemaReactions: {
    getReactionsTable: table(({ reactions = [] }) => reactions.map(({ senderId, emoji }) => ({ senderUserJid: senderId, reactionText: emoji, orphan: 0 }))),
  },
};
