// The bundle for the main world that listens to the page's message collection. It leaves no global,
// so any number of copies can run without disturbing each other.
import { type Dispatch, Failure, dispatcher } from '../dispatch';
import { answerForEditors } from '../read/editor-text';
import { chatName, chatsAreUnlocked, checkShape, hasArchivedChats, isConnected, openStore, ownIds } from '../selectors/collection';
import { awaitArrival, takeArrivals } from '../store/arrivals';
import { identifyChats, readChats, readContacts, readPreviews } from '../store/chats';
import { readGroup } from '../store/groups';
import { jumpToMessage, viewPicture } from '../store/jump';
import { readAfter } from '../store/after';
import { fetchFile, readFile, releaseFile } from '../store/media';
import { findMessage, readHistory } from '../store/messages';
import { createChat, lookUpNumber } from '../store/newchat';
import { answerForChats } from '../store/open';
import { Listener, type Request, type Settings } from '../tap/listener';
import type { Batch, HeldRange } from '../tap/wire';

let listener: Listener | undefined;

/** Go installs the bundle anew after a reload, and must then start over. */
function running(): Listener {
  if (!listener) throw new Failure('moved', 'the page was reloaded');
  return listener;
}

function stop(): void {
  listener?.stop('the tap was stopped');
  listener = undefined;
}

function start(settings: Settings): HeldRange[] {
  stop();
  listener = new Listener(settings);
  return listener.start();
}

function check(): { chats: number; messages: number } {
  const store = openStore();
  checkShape(store);
  ownIds();
  return { chats: store.Chat.length, messages: store.Msg.length };
}

/** Tells what the window does not show. internal/whatsapp/store describes the fields. */
function summarize(): { connected: boolean | null; unlocked: boolean; lockedNames: string[]; hasArchived: boolean | null } {
  const chats = openStore().Chat.getModelsArray();
  return {
    connected: isConnected(),
    unlocked: chatsAreUnlocked(),
    lockedNames: chats.filter((chat) => chat.isLocked).map(chatName),
    hasArchived: hasArchivedChats(chats),
  };
}

/** Lets the guards in the isolated world ask what only this one can see. */
function answerGuards(): void {
  answerForEditors();
  answerForChats();
}

const wait = (): Promise<void> => running().wait();
const take = (request: Request): Promise<Batch> => running().take(request);

export const dispatch: Dispatch = dispatcher({
  answerGuards, check, summarize, start, wait, take, stop,
  identifyChats, readChats, readContacts, readGroup, readPreviews,
  fetchFile, readFile, releaseFile, readAfter,
  createChat, lookUpNumber,
  findMessage, readHistory, jumpToMessage, viewPicture, takeArrivals, awaitArrival,
});
