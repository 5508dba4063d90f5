// The rows of the chat list, the search results and the archive.
import { type Attributes, type Child, h, wrap } from "./dom";
import { avatar, icon } from "./icons";
import type { Place } from "./layers";
import { withNames } from "./mentions";
import { rowMenu } from "./row-menu";
import { announce, byGeneration, newer, person, selection } from "./state";
import { directionOf, folded, withEmoji } from "./text";
import type { Item } from "./virtual-list";
import type { Chat, Kind, Message } from "./wire";
import { digits, lengthOf, listTimeOf, say, unreadMessages } from "./words";

export const ROW_HEIGHT = 76;
const COMMUNITY_ROW_HEIGHT = 95;

export interface Cell {
  id: string;
  name: string;
  query?: string;
  self?: boolean;
  community?: string;
  detail?: Child;
  secondary?: Child;
  badges?: Child[];
  /** A screen reader reads this before the name. It is not drawn. */
  announcement?: string;
  selected?: boolean;
  testid?: string;
  openMenu?: (at: Place) => void;
}

function highlighted(name: string, query = ""): Child[] {
  const at = query && folded(name).length === name.length ? folded(name).indexOf(folded(query)) : -1;
  if (at < 0) return withEmoji(name);
  const end = at + query.length;
  return [...withEmoji(name.slice(0, at)), h("span.matched", { class: "matched-text" }, name.slice(at, end)), ...withEmoji(name.slice(end))];
}

function titled(name: string, query?: string): HTMLElement {
  return h("span.clipped", { dir: "auto", title: name, style: "min-height: 0px;" }, ...highlighted(name, query));
}

function menuHandlers(openMenu: (at: Place) => void, holder: HTMLElement): Attributes {
  const chevron = h("button", {
    testid: "context-btn", "aria-label": say("contextMenu"), "aria-hidden": true,
    onmousedown: (event) => event.stopPropagation(), onclick: openMenu,
  }, icon(byGeneration("ic-chevron-down-menu", "down"), 20));
  return {
    onmousemove: () => chevron.isConnected || holder.append(chevron),
    onmouseleave: () => chevron.remove(),
    oncontextmenu: (event) => {
      event.preventDefault();
      openMenu(event);
    },
  };
}

export function drawCell(cell: Cell): HTMLElement {
  const name = titled(cell.name, cell.query);
  const title = h(".title", { testid: "cell-frame-title" },
    newer && cell.announcement && h("span.unseen", cell.announcement),
    cell.id.endsWith("@g.us") ? name : h(".inline", h(".inline", name, cell.self && h("span", { dir: "auto" }, say("self")))));
  const detail = h(".detail", { testid: "cell-frame-primary-detail" }, cell.detail);
  const menuHolder = h("span");
  const badges = h(".inline.fixed", { role: "gridcell", "aria-colindex": 1 }, h("span.inline", ...(cell.badges ?? [])), h("span"), menuHolder);
  const primary = { role: "gridcell", "aria-colindex": 2 };
  const secondary = (...more: Child[]): HTMLElement => h(".between.faint", { testid: "cell-frame-secondary" }, h(".clipped", cell.secondary), ...more);
  const body = cell.community
    ? [h(".between.faint", newer ? h(".clipped", { testid: "cell-frame-label" }, titled(cell.community)) : titled(cell.community), detail),
      h("", primary, h(".between", title, badges)), secondary()]
    : [h(".between", primary, title, detail), secondary(badges)];
  const frame = h(cell.selected ? ".cell.selected" : ".cell",
    { testid: cell.testid ?? "cell-frame-container", ...(cell.openMenu && menuHandlers(cell.openMenu, menuHolder)) },
    wrap(3, avatar(cell.id, 49)), h(".grow", ...body));
  const state = { "aria-selected": !!cell.selected, tabindex: cell.selected ? 0 : -1 };
  return newer
    ? h(".full", { role: "gridcell", tabindex: 0 }, h(".full", state, frame))
    : h(".full", h(".full", { role: "row", ...state }, frame));
}

const SYMBOLS: Partial<Record<Kind, string>> = {
  image: "image-refreshed", album: "image-refreshed", video: "video-call-refreshed", voice: "mic-refreshed",
  audio: "headphones", document: "document-refreshed-thin", sticker: "sticker", poll: "poll-refreshed",
  location: "location-refreshed", contact: "person-refreshed", deleted: "status-recalled",
};

/** A message in a few words, for a preview or a quote. */
export function summary(message: Message): string {
  switch (message.kind) {
    case "image": case "album": return message.text ?? say("image");
    case "video": return message.text ?? say("video");
    case "voice": case "audio": return lengthOf(message.seconds);
    case "document": return message.text ?? message.file?.name ?? "";
    case "sticker": case "deleted": case "ciphertext": return say(message.kind);
    default: return message.text ?? "";
  }
}

export function tickName(message: Message, olderPrefix: "msg" | "status"): string {
  if (message.status === "pending") return byGeneration("wds-ic-status-pending", `${olderPrefix}-time`);
  if (message.status === "sent") return byGeneration("wds-ic-delivered", `${olderPrefix}-check`);
  return byGeneration("wds-ic-read", `${olderPrefix}-dblcheck`);
}

function statusLine(text: string, ...before: Child[]): HTMLElement {
  const direction = directionOf(text);
  return h("span.inline", { testid: "last-msg-status", title: `${direction === "rtl" ? "\u202b" : "\u202a"}${text}\u202c` },
    ...before, h("span.clipped", { dir: direction, style: "min-height: 0px;" }, ...withEmoji(text.slice(0, 200))));
}

function draftLine(text: string): HTMLElement {
  return h(".inline", h("span.matched", `${say("draft")}:\u00a0`), h("span.clipped", { dir: "auto", style: "min-height: 0px;" }, ...withEmoji(text)));
}

export function preview(chat: Chat, message: Message): HTMLElement {
  const sender = person(message.senderId);
  const written = message.kind !== "system";
  const named = written && chat.group && !message.fromMe;
  const symbol = SYMBOLS[message.kind];
  return statusLine(summary(message),
    written && message.fromMe && h("", icon(tickName(message, "status"), 16)),
    named && wrap(2, h("span", { dir: "auto" }, sender.unsaved ? `~\u202f${sender.name}` : sender.name)),
    named && h("span", ":\u00a0"),
    symbol && h("", { testid: "chat-msg-symbol" }, icon(symbol, 16)));
}

export function timestamp(message: Message): HTMLElement {
  return h("span", { testid: "chat-list-timestamp" }, h("span", listTimeOf(message.unix)));
}

function chatBadges(chat: Chat): Child[] {
  const unread = chat.unread ?? 0;
  return [
    chat.muted && h("", { "aria-label": say("muted"), testid: "mute-notifications-refreshed" }, icon("mute-notifications-refreshed", 16)),
    chat.pinned && h("", { "aria-label": say("pinned") }, icon("pin-refreshed-thin", 16)),
    (unread > 0 || chat.markedUnread) && h("", { "aria-hidden": byGeneration(true, undefined) },
      h("span.badge", { testid: "icon-unread-count", "aria-label": unread > 0 ? unreadMessages(unread) : say("unread") },
        unread > 0 && h("span", digits(unread)))),
  ];
}

export function chatItem(chat: Chat, query?: string): Item {
  // A draft takes the preview's place, unless the chat is open or has something unread.
  const draft = (): string | undefined => (selection.chat === chat || chat.unread || chat.markedUnread ? undefined : chat.draft?.trim());
  const secondary = (text: string | undefined): Child => (text ? draftLine(withNames(text)) : chat.last && preview(chat, chat.last));
  return {
    key: chat.id,
    height: chat.community ? COMMUNITY_ROW_HEIGHT : ROW_HEIGHT,
    version: () => JSON.stringify([
      chat.name, chat.community, chat.last, chat.unread, chat.markedUnread, chat.muted, chat.pinned, draft(), selection.chat === chat, query,
    ]),
    activate: () => announce("open", { chat }),
    draw: () => drawCell({
      id: chat.id, name: chat.name, self: chat.self, community: chat.community, query,
      testid: chat.self ? "message-yourself-row" : undefined,
      detail: chat.last && timestamp(chat.last), secondary: secondary(draft()), badges: chatBadges(chat),
      announcement: chat.unread ? unreadMessages(chat.unread) : undefined,
      selected: selection.chat === chat, openMenu: (at) => rowMenu(chat, at),
    }),
  };
}
