// The page's copy of the world, and the events that announce its changes.
import type { Chat, Locale, Message, Person, Settings, Snapshot } from "./wire";

export const META_AI = "13135550002@c.us";

// Set once, from the snapshot, before anything is drawn.
export let epoch: string;
export let newer: boolean;
export let locale: Locale;
export let me: Person;

export let faults: Settings["faults"];
export let windowState: Settings["window"];

export const chats = new Map<string, Chat>();
export const people: Person[] = [];
const peopleById = new Map<string, Person>();

/** The list selects a chat a moment before its conversation is shown. */
export const selection: { chat?: Chat; shown?: Chat } = {};

export function load(snapshot: Snapshot): void {
  ({ epoch, locale, me } = snapshot);
  newer = snapshot.generation === "newer";
  applySettings(snapshot.settings);
  snapshot.people.forEach(addPerson);
  snapshot.chats.forEach(putChat);
}

export function applySettings(settings: Settings): void {
  ({ faults, window: windowState } = settings);
}

export function addPerson(added: Person): void {
  people.push(added);
  peopleById.set(added.id, added).set(added.lid, added);
}

/** Updates a known chat in place. It keeps the draft, because the page's is newer than the server's. */
export function putChat(fresh: Chat): Chat {
  const known = chats.get(fresh.id);
  if (!known) {
    chats.set(fresh.id, fresh);
    return fresh;
  }
  const { draft } = known;
  for (const key of Object.keys(known)) Reflect.deleteProperty(known, key);
  return Object.assign(known, fresh, { draft });
}

export function chatById(id: string): Chat {
  const chat = chats.get(id);
  if (!chat) throw new Error(`no chat has the id ${id}`);
  return chat;
}

export const knownPerson = (id: string): Person | undefined => peopleById.get(id);

export function person(id: string): Person {
  const found = peopleById.get(id);
  if (!found) throw new Error(`nobody has the id ${id}`);
  return found;
}

export function phoneNumber(of: Person): string {
  return of.id.replace(/^(\d+?)(\d{3})(\d{3})(\d{4})@.*/, "+$1 $2 $3 $4").replace(/^(\d+)@.*/, "+$1");
}

export const listOrder = (a: Chat, b: Chat): number => Number(!!b.pinned) - Number(!!a.pinned) || b.rank - a.rank;

export function inListOrder(): Chat[] {
  return [...chats.values()].filter((chat) => chat.listed).toSorted(listOrder);
}

/** Picks the name that a thing has in the generation in use. */
export function byGeneration<T>(inNewer: T, inOlder: T): T {
  return newer ? inNewer : inOlder;
}

export type Folder = "archived" | "locked";

interface Events {
  /** Something that the lists show has changed. */
  list: undefined;
  settings: undefined;
  person: Person;
  chat: Chat;
  draft: Chat;
  /** The page itself has changed a chat's draft or its unread count. */
  touched: Chat;
  message: Message;
  update: Message;
  history: Message[];
  /** Opens a chat, or without one closes the open chat. */
  open: { chat?: Chat; at?: number; by?: Opener };
  /** Opens a drawer over the chat list, or without one closes it. */
  drawer: Folder | null;
  focus: undefined;
  /** The user drops a file with this name on the open chat. */
  drop: string;
  discard: undefined;
  reply: Message;
  /** Messages have been ticked or unticked, or the selection has ended. */
  selecting: undefined;
  sent: undefined;
}

const bus = new EventTarget();

export function announce<Name extends keyof Events>(name: Name, detail?: Events[Name]): void {
  bus.dispatchEvent(new CustomEvent(name, { detail }));
}

export function listen<Name extends keyof Events>(name: Name, handle: (detail: Events[Name]) => void, signal?: AbortSignal): void {
  bus.addEventListener(name, (event) => handle((event as CustomEvent<Events[Name]>).detail), { signal });
}

/** These open a chat at once. */
export type Opener = "user" | "forward";
