// The search box, and what it finds.
import { chatItem, drawCell, preview, ROW_HEIGHT, timestamp } from "./cells";
import { h } from "./dom";
import { Editor } from "./editor";
import { icon } from "./icons";
import { chatWith, report, searchMessages } from "./server";
import { announce, byGeneration, chatById, chats, faults, me, META_AI, newer, people, phoneNumber } from "./state";
import { folded } from "./text";
import type { Item } from "./virtual-list";
import type { Chat, Message, Person } from "./wire";
import { say, type Word } from "./words";

/** A search delivers its sections one after another. Those that are missing have not come yet. */
export interface Search {
  query: string;
  messages?: Message[];
  /** These are the chats and contacts that match by name or number. */
  matches?: Item[];
  commonGroups?: Item[];
}

/** Calls onChange at once for each key, and again as each section arrives. Results outlast an emptied box for a moment. */
export function searchBox(candidates: () => Chat[], onChange: (search?: Search) => void, onEnter: () => void): HTMLElement {
  let timers: number[] = [];
  let typed = "";
  const cancelHolder = h("span");
  const changed = (text: string): void => {
    typed = text;
    timers.forEach(clearTimeout);
    cancelHolder.replaceChildren(...(text ? [cancel] : []));
    const search: Search = { query: text.trim() };
    // The times are those of WhatsApp's client, and searchDelayMs stretches them all.
    const after = (ms: number, step: () => void): number => setTimeout(step, (ms / 525) * (faults.searchDelayMs ?? 0));
    if (!search.query) {
      timers = [after(300, () => onChange())];
      return;
    }
    const deliver = (find: () => Partial<Search>) => (): void => onChange(Object.assign(search, find()));
    timers = [
      after(300, deliver(() => ({ messages: searchMessages(search.query).filter(({ chatId }) => !chatById(chatId).locked) }))),
      after(525, deliver(() => ({ matches: matchingItems(search.query, candidates()) }))),
      after(750, deliver(() => ({ commonGroups: commonGroupItems(search.query, candidates()) }))),
    ];
    onChange(search);
  };
  const field = newer ? inputField(changed, onEnter) : editorField(changed, onEnter);
  const cancel = h("button", { "aria-label": say("cancelSearch"), onclick: field.clear }, icon(byGeneration("ic-close", "x-alt"), 20));
  const box = h(".search", { testid: "chat-list-search-container" },
    h("button", { type: "button", tabindex: 0 }, h("", icon(byGeneration("ic-search", "search-refreshed-thin"), 20))),
    h(".grow", field.element), cancelHolder);
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !typed) return;
    event.stopPropagation();
    field.clear();
  }, true);
  return box;
}

interface Field {
  element: HTMLElement;
  clear: () => void;
}

function inputField(changed: (text: string) => void, onEnter: () => void): Field {
  const element = h("input.block", {
    type: "text", role: "textbox", "data-tab": 3, "aria-label": say("search"), placeholder: say("search"),
    oninput: () => changed(element.value),
  }) as HTMLInputElement;
  element.addEventListener("keydown", (event) => event.key === "Enter" && onEnter());
  return { element, clear: () => changed((element.value = "")) };
}

function editorField(changed: (text: string) => void, onEnter: () => void): Field {
  const editor = new Editor({ attributes: { "data-tab": 3, tabindex: 3 }, placeholder: say("search"), onChange: changed, onEnter });
  return { element: editor.element, clear: () => editor.setText("") };
}

function section(title: Word, items: Item[]): Item[] {
  const header = { key: title, height: ROW_HEIGHT, draw: () => h(".section", { testid: "section-header" }, h("", say(title))) };
  return items.length > 0 ? [header, ...items] : [];
}

function contactItem(contact: Person, query: string): Item {
  return {
    key: `contact ${contact.id}`, height: ROW_HEIGHT, version: () => query,
    draw: () => drawCell({ id: contact.id, name: contact.name, self: contact.id === me.id, query }),
    activate: () => (chatOf(contact)?.locked ? report({ kind: "dangerous", value: "unlock-chats" }) : announce("open", { chat: chatWith(contact.id) })),
  };
}

function commonGroupItem(chat: Chat, member: Person): Item {
  return {
    key: `common ${chat.id}`, height: ROW_HEIGHT, version: () => member.id,
    draw: () => drawCell({
      id: chat.id, name: chat.name, detail: chat.last && timestamp(chat.last),
      secondary: h("span", { dir: "auto", title: say("alsoIn", member.name) }, say("alsoIn", member.name)),
    }),
    activate: () => announce("open", { chat }),
  };
}

function messageItem(message: Message): Item {
  const chat = chatById(message.chatId);
  return {
    key: `message ${chat.id} ${message.id}`, height: ROW_HEIGHT,
    draw: () => drawCell({
      id: chat.id, name: chat.name, detail: timestamp(message), secondary: preview(chat, message), testid: `chatlist-message-${message.id}`,
    }),
    activate: () => announce("open", { chat, at: message.position }),
  };
}

/** Choosing this row sends the query to Meta AI. */
function metaAIItem(query: string): Item {
  return {
    key: META_AI, height: ROW_HEIGHT, version: () => query,
    draw: () => drawCell({ id: META_AI, name: query, testid: "meta-ai-search-suggestion" }),
    activate: () => {
      const chat = chatWith(META_AI);
      report({ kind: "send", chatId: chat.id, value: query });
      announce("open", { chat });
    },
  };
}

function numberIn(query: string): string | undefined {
  return /^\+?[\d\s-]{4,}$/.test(query) ? query.replaceAll(/\D/g, "") : undefined;
}

function matcher(query: string): (candidate: { name: string; id: string }) => boolean {
  const terms = folded(query).split(/\s+/);
  const number = numberIn(query);
  return ({ name, id }) => terms.every((term) => folded(name).includes(term)) || (number !== undefined && id.endsWith("@c.us") && id.includes(number));
}

function chatOf(contact: Person): Chat | undefined {
  return [chats.get(contact.id), chats.get(contact.lid)].find((chat) => chat?.listed);
}

/** Somebody whose chat is locked is found as a contact. */
function matchingItems(query: string, candidates: Chat[]): Item[] {
  const matches = matcher(query);
  const contacts = people.filter((contact) => !contact.unsaved && matches(contact) && (chatOf(contact)?.locked || !chatOf(contact)));
  return [
    ...section("chats", candidates.filter(matches).map((chat) => chatItem(chat, query))),
    ...section("contacts", contacts.map((contact) => contactItem(contact, query))),
  ];
}

function commonGroupItems(query: string, candidates: Chat[]): Item[] {
  return section("common", candidates.flatMap((chat) => {
    const member = chat.members?.find(matcher(query));
    return member ? [commonGroupItem(chat, member)] : [];
  }));
}

/** Until the matches come, the list of chats stays as it was, under the heading of the results. */
export function resultItems({ query, messages = [], matches, commonGroups = [] }: Search, unfiltered: Chat[]): Item[] {
  return [
    ...(matches ?? section("chats", unfiltered.map((chat) => chatItem(chat, query)))),
    ...commonGroups,
    ...section("messages", messages.map(messageItem)),
    ...(newer && matches && !numberIn(query) ? section("askAI", [metaAIItem(query)]) : []),
  ];
}

/** The whole number of a stranger gives a cell that stands outside the list. */
export function strangerCell({ query, matches }: Search): HTMLElement | undefined {
  const stranger = matches && people.find((candidate) => candidate.unsaved && !chatOf(candidate) && candidate.id === `${numberIn(query)}@c.us`);
  return stranger && h("", { onmousedown: () => announce("open", { chat: chatWith(stranger.id) }) },
    h(".section", { testid: "section-header" }, say("notInContacts")), drawCell({ id: stranger.id, name: phoneNumber(stranger) }));
}
