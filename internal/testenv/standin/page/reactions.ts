// Where a reaction is chosen: the tray, the bar that stands in for it in some builds, and the picker.
import { h } from "./dom";
import { findEmoji } from "./emoji-names";
import { iconButton } from "./icons";
import { closePopover, openLayer, type Place, popover } from "./layers";
import { reportOn } from "./server";
import { byGeneration } from "./state";
import { emoji } from "./text";
import { VirtualList } from "./virtual-list";
import type { Message } from "./wire";
import { say } from "./words";

const QUICK_REACTIONS = ["👍", "❤️", "😂", "😮", "😢", "🙏"];
const TONES = ["", "🏻", "🏼", "🏽", "🏾", "🏿"];
const COLUMNS = 8;
const BAR_DELAY_MS = 90;

function ownReaction(message: Message): string | undefined {
  return message.reactions?.find((reaction) => reaction.fromMe)?.emoji;
}

/** Choosing the present reaction takes it back. */
function react(message: Message, chosen: string): void {
  closePopover();
  hideBar();
  reportOn(message, "react", chosen === ownReaction(message) ? "" : chosen);
}

function trayEmoji(choice: string): HTMLElement {
  const picture = emoji(choice);
  picture.classList.replace("emoji", "emojik");
  return picture;
}

/** A click on an emoji with skin tones sends the tone of the user's present reaction, or else lists them. A right click always lists them. */
function cell(message: Message, choice: string, index: number, listTones: (base: string, at: Place) => void): HTMLElement {
  const toned = /^\p{Emoji_Modifier_Base}$/u.test(choice);
  const own = ownReaction(message);
  const onclick = (event: MouseEvent): void => {
    if (toned && !own?.startsWith(choice)) listTones(choice, event);
    else react(message, toned && own ? own : choice);
  };
  const oncontextmenu = (event: MouseEvent): void => {
    event.preventDefault();
    if (toned) listTones(choice, event);
  };
  const named = { "aria-label": choice, "data-emoji-index": index };
  return h("", { role: "gridcell", ...named, style: own?.replace(/\p{Emoji_Modifier}/u, "") === choice ? "background: #0001;" : undefined }, h("span.round", { role: "button", "data-emoji": choice, ...named, onclick, oncontextmenu }));
}

function picker(message: Message, at: Place): void {
  const listTones = (base: string, { x, y }: Place): void => {
    const tones = h("ul.popover.inline", { style: `left: ${Math.min(x, innerWidth - 280)}px; top: ${Math.max(y - 70, 0)}px;` },
      ...TONES.map((tone) => h("li.round", {
        role: "button",
        onclick: () => {
          close();
          react(message, base + tone);
        },
      }, h("span", trayEmoji(base + tone)))));
    const close = openLayer(tones, { parent: grid });
  };
  const scroller = h(".picker");
  const list = new VirtualList(scroller, {}, "listitem");
  const input = h("input.search.block", { type: "text", role: "textbox", placeholder: say("find"), oninput: () => draw() }) as HTMLInputElement;
  const draw = (): void => {
    const found = findEmoji(input.value);
    list.show(Array.from({ length: Math.ceil(found.length / COLUMNS) }, (_, row) => ({
      key: `${input.value} ${row}`, height: 44,
      draw: () => h(".inline", { role: "row", style: "gap: 0;" }, ...found.slice(row * COLUMNS, (row + 1) * COLUMNS).map((choice, index) => cell(message, choice, index, listTones))),
    })));
  };
  scroller.append(list.element);
  const grid = h("", { role: "grid" }, h("form", input), scroller);
  popover(at, grid);
  draw();
  input.focus();
}

function quickButtons(message: Message, withOwn: boolean): HTMLElement[] {
  const own = ownReaction(message);
  const choices = withOwn && own && !QUICK_REACTIONS.includes(own) ? [...QUICK_REACTIONS, own] : QUICK_REACTIONS;
  return choices.map((choice) =>
    h("button.round", { type: "button", "aria-pressed": choice === own, onclick: () => react(message, choice) }, h("span", trayEmoji(choice))));
}

/** A reaction of the user's that is not among the six takes the place of the way to the picker. */
export function tray(message: Message, at: Place): HTMLElement {
  const buttons = quickButtons(message, true);
  return h(".inline", byGeneration({ role: "menu" }, { "data-menu-content": true }), ...buttons,
    buttons.length === QUICK_REACTIONS.length && iconButton("ic-add", say("moreReactions"), { onclick: () => picker(message, at) }));
}

export function reactionTray(message: Message, at: Place): void {
  popover(at, h("", { role: "dialog" }, tray(message, at)));
}

let bar: HTMLElement | undefined;
let barTimer: number | undefined;

function hideBar(): void {
  clearTimeout(barTimer);
  bar?.remove();
}

/** One bar serves all messages. It moves into a bubble once the pointer has rested there. */
export function followWithBar(message: Message, bubble: HTMLElement, openMenu: (message: Message, at: Place) => void): void {
  const show = (): void => {
    if (bubble.contains(bar ?? null)) return;
    hideBar();
    const { left, top } = bubble.getBoundingClientRect();
    const opening = (open: (message: Message, at: Place) => void) => (event: MouseEvent) => {
      hideBar();
      open(message, event);
    };
    bar = h(".popover.inline", {
      role: "menu", style: `left: ${Math.min(left, innerWidth - 480)}px; top: ${top - 56}px;`,
    },
    ...quickButtons(message, false),
    iconButton("wds-ic-mood-add", say("moreReactions"), { onclick: opening(picker) }),
    iconButton("ic-more-vert", say("contextMenu"), { onclick: opening(openMenu) }));
    bubble.append(bar);
  };
  const later = (act: () => void) => (): void => {
    clearTimeout(barTimer);
    barTimer = window.setTimeout(act, BAR_DELAY_MS);
  };
  bubble.addEventListener("mousemove", later(show));
  bubble.addEventListener("mouseleave", later(hideBar));
}
