// The left pane: search, filter tabs, the chat list and the archive's drawer.
import { chatItem } from "./cells";
import { arrange, coalesced, h, wrap } from "./dom";
import { drill } from "./drill";
import { icon, iconButton, maskedIcon } from "./icons";
import { menu, openLayer } from "./layers";
import { resultItems, type Search, searchBox } from "./search";
import { report } from "./server";
import { byGeneration, faults, inListOrder, listen, windowState } from "./state";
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
  const logOut = { icon: "ic-logout", label: say("logOut"), testid: "mi-logout", run: () => report({ kind: "dangerous", value: "log-out" }) };
  return h("header", h("header.bar", { testid: "chatlist-header" },
    h("h2.brand.grow", h("span", { "aria-label": "WhatsApp", "data-icon": "wa-wordmark-refreshed" }, "WhatsApp")),
    maskedIcon(), maskedIcon(),
    iconButton("new-chat-outline", say("chats")),
    iconButton("more-refreshed", say("menu"), { "aria-haspopup": "menu", onclick: (event) => menu(event, [logOut]) })));
}

function warningBar(title: Word, detail?: HTMLElement): HTMLElement {
  return h(".alert.item", { testid: "chat-butterbar" }, icon("ic-warning", 36), h("", h("", h("span", say(title))), h("", detail)));
}

function openArchive(parent: HTMLElement): void {
  const scroller = h(".scroller", { testid: "archived-chatlist" });
  const list = new VirtualList(scroller, { role: byGeneration("list", undefined) }, "listitem");
  scroller.append(list.element);
  const open = new AbortController();
  const back = iconButton(byGeneration("ic-arrow-back", "back-refreshed"), say("back"), { testid: "btn-closer-drawer", onclick: () => close() });
  const drawer = h(".cover.column", { testid: "drawer-left" },
    h(".column.full", { testid: "archived-drawer" }, h("header.bar", back, h("h1.grow", say("archived"))), scroller));
  const close = openLayer(drawer, { parent, onClose: () => open.abort() });
  const draw = (): void => list.show(inListOrder().filter((chat) => chat.archived).map((chat) => chatItem(chat)));
  listen("list", coalesced(draw), open.signal);
  draw();
}

export function sidePane(signal: AbortSignal): HTMLElement {
  let search: Search | undefined;
  const pane = h(".scroller", { id: "pane-side" });
  const list = new VirtualList(pane, { role: "grid" }, byGeneration("row", "listitem"));
  const listHolder = h("", { tabindex: 0, "data-tab": 4 }, h("", { tabindex: -1, testid: "chat-list" }, list.element));
  const nothing = h(".note", { testid: "search-no-chats-or-contacts" }, h("span", say("noResults")));
  const footnote = h(".note", { testid: "chatlist-e2e-message" }, h("", h("", icon("lock-outline", 12), say("encrypted"))));
  const archiveButton = h("button.block", {
    type: "button", "aria-label": `${say("archived")} `, "data-tab": 4, testid: "chatlist-panel-archived-button", onclick: () => openArchive(element),
  }, h(".item", wrap(3, icon(byGeneration("ic-archive", "archive-refreshed"), 20)), h("", { role: "group" }, h("", say("archived")))));
  const offline = warningBar("connecting", h("span", say("retrying"), "\u00a0", h("button", { type: "button" }, say("retry"))));
  const restricted = warningBar("restricted");
  const notices = h("span");
  const tabs = (Object.keys(FILTERS) as Filter[]).map((filter) => ({ filter, tab: filterTab(filter, draw) }));

  function draw(): void {
    const chosen = windowState.filter ?? "all";
    for (const { filter, tab } of tabs) tab.setAttribute("aria-pressed", String(filter === chosen));
    arrange(notices, windowState.offline ? [offline] : windowState.restricted ? [restricted] : []);
    const shown = inListOrder().filter((chat) => !chat.locked).filter(FILTERS[chosen]);
    const items = search ? resultItems(search, shown) : shown.filter((chat) => !chat.archived).map((chat) => chatItem(chat));
    const archive = !search && chosen === "all" && shown.some((chat) => chat.archived) ? [archiveButton] : [];
    if (search) arrange(pane, [items.length > 0 ? listHolder : nothing]);
    else arrange(pane, [...archive, listHolder, footnote]);
    list.element.setAttribute("aria-label", say(search ? "results" : "chatList"));
    list.show(items);
  }

  const box = searchBox((found) => {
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
  if (faults.renameList) drill(pane, true);
  draw();
  return element;
}
