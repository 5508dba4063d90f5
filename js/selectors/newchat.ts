// The page's own steps for a number that is typed into "New chat". This file is bundled for the main world.
import { type Chat, type Wid, moduleNamed, outdatedStore } from './collection';

function functionIn<Call>(module: string, name: string): Call {
  const found = moduleNamed<Record<string, unknown>>(module)[name];
  if (typeof found !== 'function') throw outdatedStore(`${module} has no function ${name} (js/selectors/newchat.ts)`);
  return found as Call;
}

/** Asks WhatsApp's server. Only null means that the number has no account. While the socket is down, it never settles. */
export function queryNumber(number: string): Promise<{ wid?: Wid } | null | undefined> {
  return functionIn<typeof queryNumber>('WAWebQueryExistsJob', 'queryPhoneExists')(number);
}

/** The chat is made on this device alone, and is not listed until it has a message or a draft. */
export function findOrCreateChat(id: string): Promise<{ chat?: Chat } | undefined> {
  const wid = functionIn<(id: string) => Wid>('WAWebWidFactory', 'createWid')(id);
  return functionIn<(wid: Wid, origin: string) => Promise<{ chat?: Chat }>>('WAWebFindChatAction', 'findOrCreateLatestChat')(wid, 'newChatFlow');
}
