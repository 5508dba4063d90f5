// The drawers that cover the chat list: archived chats and locked chats.
import { chatItem } from "./cells";
import { arrange, coalesced, h } from "./dom";
import { icon, iconButton } from "./icons";
import { openLayer } from "./layers";
import { byGeneration, type Folder, inListOrder, listen, windowState } from "./state";
import { VirtualList } from "./virtual-list";
import { say } from "./words";

const SLIDE_MS = 150;

/** Moves a drawer between two positions, in percent of its width. */
function slide(drawer: HTMLElement, from: number, to: number, then?: () => void): void {
  const began = performance.now();
  const step = (): void => {
    const done = Math.min(1, (performance.now() - began) / SLIDE_MS);
    drawer.style.transform = `translateX(${from + (to - from) * done}%)`;
    if (done < 1) setTimeout(step, 16);
    else then?.();
  };
  step();
}

function openDrawer(folder: Folder, parent: HTMLElement): () => void {
  const scroller = h(".scroller", { testid: `${folder}-chatlist` });
  const list = new VirtualList(scroller, { role: byGeneration("list", undefined) }, "listitem");
  const empty = h(".note", h("", icon("archived-filled")), h("", say("noArchived")));
  const open = new AbortController();
  // A drawer that the rail opens has no way back but the rail.
  const back = windowState.archivedEntry !== "rail" &&
    iconButton(byGeneration("ic-arrow-back", "back-refreshed"), say("back"), { testid: "btn-closer-drawer", onclick: () => slide(drawer, 0, -100, close) });
  const drawer = h(".cover.column", { testid: "drawer-left" },
    h(".column.full", { testid: `${folder}-drawer` }, h("header.bar", back, h("h1.grow", say(folder === "locked" ? "lockedChats" : "archived"))), scroller));
  const close = openLayer(drawer, { parent, onClose: () => open.abort() });
  const draw = (): void => {
    const items = inListOrder().filter((chat) => (folder === "locked" ? chat.locked : chat.archived && !chat.locked)).map((chat) => chatItem(chat));
    arrange(scroller, [items.length > 0 ? list.element : empty]);
    list.show(items);
  };
  listen("list", coalesced(draw), open.signal);
  draw();
  slide(drawer, -100, 0);
  return close;
}

/** Shows one drawer at a time in parent. */
export function hostDrawers(parent: HTMLElement, signal: AbortSignal): void {
  let close: (() => void) | undefined;
  let unlocked = false;
  const show = (folder?: Folder): void => {
    close?.();
    close = folder && openDrawer(folder, parent);
  };
  const followLock = (): void => {
    if (unlocked === !!windowState.chatsUnlocked) return;
    unlocked = !unlocked;
    show(unlocked ? "locked" : undefined);
  };
  listen("drawer", (folder) => show(folder ?? undefined), signal);
  listen("settings", followLock, signal);
  queueMicrotask(followLock);
}
