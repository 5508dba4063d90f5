// The search box, and what it finds.
import { chatItem, drawCell, preview, ROW_HEIGHT, timestamp } from "./cells";
import { h } from "./dom";
import { Editor } from "./editor";
import { icon } from "./icons";
import { chatWith, report, searchMessages } from "./server";
import { announce, byGeneration, chatById, chats, faults, me, META_AI, newer, people } from "./state";
import { folded } from "./text";
import type { Item } from "./virtual-list";
import type { Chat, Message, Person } from "./wire";
import { say, type Word } from "./words";

export interface Search {
  query: string;
  messages: Message[];
}

/** Calls onResults late for a query, and at once, with nothing, for an empty box. */
export function searchBox(onResults: (search?: Search) => void, onEnter: () => void): HTMLElement {
  let timer: number | undefined;
  let typed = "";
  const cancelHolder = h("span");
  const changed = (text: string): void => {
    typed = text;
    clearTimeout(timer);
    const query = text.trim();
    cancelHolder.replaceChildren(...(text ? [cancel] : []));
    if (query) timer = setTimeout(() => onResults({ query, messages: searchMessages(query) }), faults.searchDelayMs);
    else onResults();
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
  const header = { key: title, height: 56, draw: () => h(".section", { testid: "section-header" }, h("", say(title))) };
  return items.length > 0 ? [header, ...items] : [];
}

function contactItem(contact: Person, query: string): Item {
  return {
    key: `contact ${contact.id}`, height: ROW_HEIGHT, version: () => query,
    draw: () => drawCell({ id: contact.id, name: contact.name, self: contact.id === me.id, query }),
    activate: () => announce("open", { chat: chatWith(contact.id) }),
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

export function resultItems({ query, messages }: Search, candidates: Chat[]): Item[] {
  const terms = folded(query).split(/\s+/);
  const number = /^\+?[\d\s-]{4,}$/.test(query) ? query.replaceAll(/\D/g, "") : undefined;
  const matches = ({ name, id }: { name: string; id: string }): boolean =>
    terms.every((term) => folded(name).includes(term)) || (number !== undefined && id.endsWith("@c.us") && id.includes(number));
  const hasChat = (contact: Person): boolean => !!(chats.get(contact.id)?.listed || chats.get(contact.lid)?.listed);
  const common = candidates.flatMap((chat) => {
    const member = chat.members?.find(matches);
    return member ? [commonGroupItem(chat, member)] : [];
  });
  return [
    ...section("chats", candidates.filter(matches).map((chat) => chatItem(chat, query))),
    ...section("contacts", people.filter((p) => !p.unsaved && !hasChat(p) && matches(p)).map((p) => contactItem(p, query))),
    ...section("common", common),
    ...section("messages", messages.map(messageItem)),
    ...(newer ? section("askAI", [metaAIItem(query)]) : []),
  ];
}
