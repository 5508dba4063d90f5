// Delete and Forward first tick their message, and put a bar in place of the composer. More messages can then be ticked.
import { h } from "./dom";
import { iconButton } from "./icons";
import { openLayer } from "./layers";
import { announce } from "./state";
import type { Message } from "./wire";
import { digits, say } from "./words";

let ticked: Map<string, Message> | undefined;

export function checkbox(checked: boolean, onclick?: () => void): HTMLElement {
  const input = h("input", { type: "checkbox", "aria-checked": checked, onclick }) as HTMLInputElement;
  input.checked = checked;
  return h("", { role: "none" }, input);
}

/** What lies over a row while messages are being selected. */
export function tickOf(message: Message): HTMLElement | undefined {
  const toggle = (): void => {
    if (!ticked?.delete(message.id)) ticked?.set(message.id, message);
    announce("selecting");
  };
  return ticked && h(".ticking", { onclick: toggle }, checkbox(ticked.has(message.id)));
}

/** Selects a message, or all pictures of an album. `act` gets the messages, and the function that ends the selection. */
export function select(message: Message, symbol: string, label: string, act: (messages: Message[], end: () => void) => void): void {
  const panel = document.querySelector("div#main");
  const footer = panel?.querySelector("footer");
  if (!panel || !footer) return;
  const [empty, chosen] = [h("footer"), (ticked = new Map([[message.id, message]]))];
  const bar = h(".bar.inline",
    iconButton("ic-close", say("cancel"), { "data-tab": 10, onclick: () => end() }),
    h("span.grow", { "aria-live": "polite" }, digits(message.album?.length ?? 1)),
    iconButton(symbol, label, { "data-tab": 10, onclick: () => act([...chosen.values()].flatMap((one) => one.album ?? one), end) }));
  footer.replaceWith(empty);
  const end = openLayer(bar, {
    parent: panel.lastElementChild as HTMLElement, inChat: true,
    onClose: () => {
      ticked = undefined;
      empty.replaceWith(footer);
      announce("selecting");
    },
  });
  announce("selecting");
}
