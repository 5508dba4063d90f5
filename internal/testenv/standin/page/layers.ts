// What lies over the window: menus and dialogs. Escape closes the topmost.
import { type Child, h, wrap } from "./dom";
import { icon } from "./icons";
import { faults } from "./state";

export const popovers = document.createElement("div");
popovers.id = "wa-popovers-bucket";

interface Layer {
  close: () => void;
  escape: () => void;
  inChat?: boolean;
}

const layers: Layer[] = [];

export interface LayerOptions {
  parent?: HTMLElement;
  onClose?: () => void;
  /** Runs in place of closing. */
  onEscape?: () => void;
  /** It goes when its chat is left. */
  inChat?: boolean;
}

/** Shows an element, and returns the function that takes it away. */
export function openLayer(element: HTMLElement, options: LayerOptions = {}): () => void {
  const close = (): void => {
    if (!layers.includes(layer)) return;
    layers.splice(layers.indexOf(layer), 1);
    element.remove();
    options.onClose?.();
  };
  const layer = { close, escape: options.onEscape ?? close, inChat: options.inChat };
  layers.push(layer);
  (options.parent ?? popovers).append(element);
  return close;
}

export function escapeLayer(): boolean {
  const top = layers.at(-1);
  top?.escape();
  return top !== undefined;
}

export function closeLayers(): void {
  for (const layer of layers.toReversed()) layer.close();
}

export function closeChatLayers(): void {
  for (const layer of layers.toReversed()) if (layer.inChat) layer.close();
}

export interface Place {
  x: number;
  y: number;
}

let closeOpenPopover: (() => void) | undefined;

export function closePopover(): void {
  closeOpenPopover?.();
}

/** Shows content by a point until Escape, or a press elsewhere. */
export function popover(at: Place, content: HTMLElement, onEscape?: () => void): void {
  closePopover();
  const element = h(".popover", { tabindex: -1 }, content);
  const watching = new AbortController();
  closeOpenPopover = openLayer(element, { onClose: () => watching.abort(), onEscape });
  document.addEventListener("mousedown", (event) => {
    if (!event.composedPath().includes(element)) closePopover();
  }, { capture: true, signal: watching.signal });
  element.style.left = `${Math.max(0, Math.min(at.x, innerWidth - element.offsetWidth - 8))}px`;
  element.style.top = `${Math.max(0, at.y + element.offsetHeight > innerHeight ? at.y - element.offsetHeight : at.y)}px`;
  element.focus();
}

export interface MenuItem {
  icon?: string;
  label: string;
  run: () => void;
  /** It opens beside the item once the pointer has rested there. A click opens nothing. */
  submenu?: MenuItem[];
}

function menuItem(item: MenuItem): HTMLElement {
  const onclick = (): void => {
    if (!item.submenu) closePopover();
    item.run();
  };
  const content = h(".item", item.icon && h("", icon(item.icon, 20)), h("span", item.label), item.submenu && h("", icon("ic-arrow-right", 20)));
  const button = h("button.block", { role: "menuitem", "aria-label": item.label, tabindex: -1, onclick }, content);
  if (item.submenu) openOnHover(button, item.submenu);
  return button;
}

const SUBMENU_DELAY_MS = 200;

function openOnHover(button: HTMLElement, items: MenuItem[]): void {
  const submenu = h(".popover", { "data-menu-content": true }, h("", { role: "menu" }, ...items.map(menuItem)));
  const open = (): void => {
    const { right, top } = button.getBoundingClientRect();
    Object.assign(submenu.style, { left: `${right}px`, top: `${Math.min(top, innerHeight - 160)}px` });
    button.closest('[role="menu"]')?.after(submenu);
  };
  let timer: number | undefined;
  button.addEventListener("mouseenter", () => (timer = setTimeout(open, SUBMENU_DELAY_MS)));
  button.addEventListener("mouseleave", () => clearTimeout(timer));
}

/** What stands above the menu takes the first Escape. */
export function menu(at: Place, items: (MenuItem | false | undefined)[], above: HTMLElement | false = false): void {
  const entries = items.filter((item) => typeof item === "object").map(menuItem);
  popover(at, h("", above, h("", { role: "menu" }, ...entries)), () => (above && above.isConnected ? above.remove() : closePopover()));
}

export function textButton(label: string, testid: string, onclick: () => void): HTMLElement {
  return h("button.primary", { type: "button", testid, onclick }, wrap(2, label));
}

export function modalMarkup(...content: Child[]): HTMLElement {
  return h(".backdrop", { role: "dialog", "aria-modal": true, "data-animate-modal-backdrop": true, tabindex: -1 },
    h(".modal", { "data-animate-modal-popup": true },
      h("", { "data-animate-modal-body": true }, h(".stack", { testid: "popup-contents" }, ...content))));
}

/** A dialog that takes the focus and every click. */
export function modal(options: LayerOptions, ...content: Child[]): () => void {
  const element = modalMarkup(...content);
  const close = openLayer(element, options);
  element.focus();
  if (faults.dialogsGrow) grow(element.firstElementChild!);
  return close;
}

const UNSEEN_MS = 180;
const GROW_MS = 200;

/** A dialog first stands unseen at its full size. That time ends at the worst moment: between a press and its release. */
function grow(popup: Element): void {
  const unseen = popup.animate({ opacity: [0, 0] }, UNSEEN_MS);
  const begin = (): void => {
    popup.removeEventListener("mousedown", begin);
    unseen.cancel();
    popup.animate({ opacity: [0, 1], scale: [0, 1] }, GROW_MS);
  };
  unseen.addEventListener("finish", begin);
  popup.addEventListener("mousedown", begin);
}
