// The modules behind "New chat", for a number that the page does not know.
import { Chats, madeChats } from "./chat-models";
import { sleep } from "./dom";
import { type Model, Wid } from "./models";
import { chatWith, lookUp } from "./server";
import { addPerson, announce, faults, newer, people, windowState } from "./state";

const ROUND_TRIP_MS = 80;

async function queryPhoneExists(number: string): Promise<{ wid: Wid; biz: boolean } | null> {
  await (windowState.offline ? new Promise(() => {}) : sleep(ROUND_TRIP_MS));
  if (faults.lookUpFails) throw Object.assign(new Error("rate-overlimit"), { name: "ServerStatusCodeError", status: 429 });
  const found = lookUp(number);
  if (!found) return null;
  if (!people.some(({ id }) => id === found.id)) {
    addPerson(found);
    announce("person", found);
  }
  return { wid: new Wid(newer ? found.lid : found.id), biz: false };
}

async function findOrCreateLatestChat(id: unknown): Promise<{ chat?: Model }> {
  if (!(id instanceof Wid)) throw new TypeError("t.equals is not a function");
  const chat = chatWith(String(id));
  madeChats.add(chat.id);
  announce("chat", chat);
  return { chat: Chats.get(chat.id) };
}

export const newChatModules = { WAWebQueryExistsJob: { queryPhoneExists }, WAWebFindChatAction: { findOrCreateLatestChat } };
