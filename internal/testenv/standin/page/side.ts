// The left pane: the search box, the filter tabs and the chat list.
import { chatItem } from "./cells";
import { arrange, type Attributes, coalesced, h, wrap } from "./dom";
import { hostDrawers } from "./drawer";
import { drill } from "./drill";
import { icon, iconButton, maskedIcon } from "./icons";
import { menu, type MenuItem } from "./layers";
import { resultItems, type Search, searchBox, strangerCell } from "./search";
import { report } from "./server";
import { announce, byGeneration, faults, inListOrder, listen, windowState } from "./state";
import { VirtualList } from "./virtual-list";
import type { Chat, Filter } from "./wire";
import { say, type Word } from "./words";

const FILTERS: Record<Filter, (chat: Chat) => unknown> = {
  all: () => true,
  unread: (chat) => chat.unread || chat.markedUnread,
  favorites: (chat) => chat.pinned,
  groups: (chat) => chat.group,
};

function filterTab(filter: Filter, redraw: () => void): HTMLElement {
  const onclick = (): void => {
    windowState.filter = filter;
    report({ kind: "filter", value: filter });
    redraw();
  };
  return h("button.tab", {
    id: `${filter === "groups" ? "group" : filter}-filter`, role: "tab", type: "button", tabindex: 0,
    "data-tab": filter === "all" ? 3 : undefined, onclick,
  }, wrap(3, h("span", say(filter))));
}

function header(): HTMLElement {
  const items = (): (MenuItem | false)[] => [
    windowState.archivedEntry === "menu" && { icon: "ic-archive", label: say("archived"), run: () => announce("drawer", "archived") },
    { icon: "ic-logout", label: say("logOut"), run: () => report({ kind: "dangerous", value: "log-out" }) },
  ];
  return h("header", h("header.bar", { testid: "chatlist-header" },
    h("h2.brand.grow", h("span", { "aria-label": "WhatsApp", "data-icon": "wa-wordmark-refreshed" }, "WhatsApp")),
    maskedIcon(), maskedIcon(),
    iconButton("new-chat-outline", say("chats"), { "aria-haspopup": "menu" }),
    iconButton("ic-more-vert", say("menu"), { "aria-haspopup": "menu", onclick: (event) => menu(event, items()) })));
}

function warningBar(title: Word, detail?: HTMLElement): HTMLElement {
  return h(".alert.item", { testid: "chat-butterbar" }, icon("ic-warning", 36), h("", h("", h("span", say(title))), h("", detail)));
}

function folderRow(name: string, title: Word, attributes: Attributes): HTMLElement {
  return h("button.block", { type: "button", "aria-label": `${say(title)} `, "data-tab": 4, ...attributes },
    h(".item", wrap(3, icon(name, 20)), h("", { role: "group" }, h("", say(title)))));
}

export function sidePane(signal: AbortSignal): HTMLElement {
  let search: Search | undefined;
  const pane = h(".scroller", { id: "pane-side" });
  const list = new VirtualList(pane, { role: "grid" }, byGeneration("row", "listitem"));
  const listHolder = h("", { tabindex: 0, "data-tab": 4 }, h("", { tabindex: -1, testid: "chat-list" }, list.element));
  const nothing = h(".note", { testid: "search-no-chats-or-contacts" }, h("span", say("noResults")));
  const looking = h(".note", { testid: "searching-chats" }, h("span", say("looking")));
  const footnote = h(".note", { testid: "chatlist-e2e-message" }, h("", h("", icon("lock-outline", 12), say("encrypted"))));
  const lockedRow = folderRow("wds-ic-chatlock-outline", "lockedChats", { onclick: () => report({ kind: "dangerous", value: "unlock-chats" }) });
  const archivedRow = folderRow(byGeneration("ic-archive", "archive-refreshed"), "archived",
    { testid: "chatlist-panel-archived-button", onclick: () => announce("drawer", "archived") });
  const allArchived = h(".note", h("", { role: "button", onclick: () => announce("drawer", "archived") }, say("archived")));
  const offline = warningBar("connecting", h("span", say("retrying"), "\u00a0", h("button", { type: "button" }, say("retry"))));
  const restricted = warningBar("restricted");
  const notices = h("span");
  const tabs = (Object.keys(FILTERS) as Filter[]).map((filter) => ({ filter, tab: filterTab(filter, draw) }));
  const filtered = (): Chat[] => inListOrder().filter((chat) => !chat.locked).filter(FILTERS[windowState.filter ?? "all"]);

  function draw(): void {
    const { filter: chosen = "all", archivedEntry = "row" } = windowState;
    for (const { filter, tab } of tabs) tab.setAttribute("aria-pressed", String(filter === chosen));
    const warning = windowState.offline ? offline : windowState.restricted && restricted;
    arrange(notices, warning && !search ? [warning] : []);
    const shown = filtered().filter((chat) => !chat.archived);
    const items = search ? resultItems(search, shown) : shown.map((chat) => chatItem(chat));
    if (search) {
      const stranger = strangerCell(search);
      arrange(pane, stranger ? [listHolder, stranger] : [items.length > 0 ? listHolder : search.commonGroups ? nothing : looking]);
    } else {
      const hasArchived = filtered().some((chat) => chat.archived);
      const folders = chosen !== "all" ? [] : [
        ...(inListOrder().some((chat) => chat.locked) ? [lockedRow] : []),
        ...(archivedEntry === "row" && hasArchived && shown.length > 0 ? [archivedRow] : []),
      ];
      arrange(pane, [...folders, ...(chosen === "all" && hasArchived && shown.length === 0 ? [allArchived] : [listHolder, footnote])]);
    }
    list.element.setAttribute("aria-label", say(search ? "results" : "chatList"));
    list.show(items);
  }

  const box = searchBox(filtered, (found) => {
    if (found?.query !== search?.query) pane.scrollTop = 0;
    search = found;
    draw();
  }, () => list.items.find((item) => item.activate)?.activate?.());
  const element = h(".left.column", header(), h(".column.grow", { id: "side" }, box,
    h(".tabs", { role: "tablist", tabindex: -1, "aria-label": "chat-list-filters" }, ...tabs.map(({ tab }) => h("", h("span", tab)))),
    notices, pane));
  const redraw = coalesced(draw);
  listen("list", redraw, signal);
  listen("settings", redraw, signal);
  hostDrawers(element, signal);
  if (faults.renameList) drill(pane, true);
  draw();
  return element;
}

/** The column of icons at the window's edge. Only the Windows app has the archived chats there. */
export function rail(signal: AbortSignal): HTMLElement {
  const element = h("header.rail", { "data-tab": 2, tabindex: 0 });
  const fixed = [
    iconButton("chat-filled-refreshed", say("chats"), { "aria-pressed": true, onclick: () => announce("drawer") }),
    iconButton("status-refreshed", "Status", { "aria-pressed": false }),
    iconButton("community-refreshed-32", say("groups"), { "aria-pressed": false }),
  ];
  const archived = iconButton("archive-refreshed", say("archived"), { "aria-pressed": false, onclick: () => announce("drawer", "archived") });
  const draw = (): void => arrange(element, windowState.archivedEntry === "rail" && inListOrder().some((chat) => chat.archived) ? [...fixed, archived] : fixed);
  listen("chat", draw, signal);
  listen("settings", draw, signal);
  draw();
  return element;
}
