// The list of chats to forward to. Its rows show no ids, and reorder as messages arrive.
import { h } from "./dom";
import { drawCell } from "./cells";
import { icon, iconButton } from "./icons";
import { modal, textButton } from "./layers";
import { checkbox, select } from "./selecting";
import { chatWith, reportOn } from "./server";
import { announce, chatById, chats, faults, inListOrder, listen, me, people } from "./state";
import { folded } from "./text";
import { VirtualList } from "./virtual-list";
import type { Chat, Message } from "./wire";
import { say } from "./words";

type Recipient = Pick<Chat, "id" | "name" | "self" | "group" | "blocked">;

const FILTER_DELAY_MS = 150;
const SLIDE_MS = 200;
const LINGER_MS = 400;
let captionNoticeSeen = false;

export const canForward = ({ kind, media }: Message): boolean => !["poll", "event", "deleted", "ciphertext"].includes(kind) && media !== "view-once";

function matching(query: string): Recipient[] {
  const contacts = people.filter(({ id, unsaved }) => !unsaved && id !== me.id && !chats.get(id)?.listed);
  return [...inListOrder(), ...contacts].filter((one: Recipient) =>
    !one.blocked && (folded(one.name).includes(folded(query)) || (!one.group && /^\d+$/.test(query) && one.id.includes(query))));
}

function pickRecipients(messages: Message[], endSelection: () => void): void {
  const [chosen, ended] = [new Set<string>(), new AbortController()];
  const scroller = h(".scroller", { style: "flex: none; width: 420px; height: 360px;" });
  const list = new VirtualList(scroller, {}, "listitem");
  const [foot, input] = [h(".between"), h("input.search.block", { type: "text", role: "textbox", "data-tab": 3 }) as HTMLInputElement];
  let query = "";
  const draw = (): void => {
    list.show([{ key: "heading", height: 72, draw: () => h("", say("chats")) }, ...matching(query).map(({ id, name, self }) => ({
      key: id, height: 72, version: () => String(chosen.has(id)),
      draw: () => h(".inline.full", { role: "checkbox", "aria-checked": chosen.has(id), onclick: () => toggle(id) }, checkbox(chosen.has(id)), drawCell({ id, name, self })),
    }))]);
  };
  const toggle = (id: string): void => {
    if (!chosen.delete(id)) chosen.add(id);
    foot.replaceChildren(...(chosen.size > 0 ? [h("span", { "aria-live": "polite" }, String(chosen.size)), sendButton] : []));
    draw();
  };
  const send = (): void => {
    if (!captionNoticeSeen && messages.some(({ file, text }) => file && text)) {
      const closeNotice = modal({ inChat: true }, h("p", say("forward")), textButton("OK", "popup-controls-ok", () => {
        captionNoticeSeen = true;
        closeNotice();
      }));
      return;
    }
    const targets = [...chosen].map((id) => (chats.has(id) ? chatById(id) : chatWith(id)));
    for (const chat of faults.ignoreSend ? [] : targets) for (const message of messages) reportOn(message, "forward", chat.id);
    ended.abort();
    endSelection();
    // The target opens within the click, under the dialog, which takes no more input.
    scroller.parentElement!.inert = true;
    announce("open", { chat: targets[0], by: "forward" });
    setTimeout(close, LINGER_MS);
  };
  const sendButton = h(".round", { role: "button", "aria-label": say("send"), onclick: send }, icon("wds-ic-send-filled"));
  input.addEventListener("input", () => setTimeout(() => {
    query = input.value;
    draw();
    if (faults.dialogsGrow) for (const row of list.element.children) (row as HTMLElement).style.transition = `transform ${SLIDE_MS}ms ease-in-out`;
  }, FILTER_DELAY_MS));
  // The rows that a filter leaves slide to their places, and arrive at the worst moment: between a press and its release.
  scroller.addEventListener("mousedown", () => scroller.getAnimations({ subtree: true }).forEach((slide) => slide.finish()));
  listen("list", draw, ended.signal);
  listen("open", () => close(), ended.signal);
  scroller.append(list.element);
  const close = modal({ onClose: () => ended.abort() },
    h("header.inline", iconButton("ic-close", say("close"), { onclick: () => close() }), h("h2", say("forward"))), input, scroller, foot);
  draw();
  input.focus();
}

export const forwardSelection = (first: Message): void => select(first, "ic-fast-forward", say("forward"), pickRecipients);
