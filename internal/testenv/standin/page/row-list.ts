// The mounted rows of a conversation, in runs and under their dividers.
import { arrange, h, wrap } from "./dom";
import { drill } from "./drill";
import { avatar } from "./icons";
import { Row } from "./row";
import { faults, newer } from "./state";
import type { Chat, Message } from "./wire";
import { dayNumber, dayOf, unreadMessages } from "./words";

export const MAX_ROWS = 100;

export function divider(text: string): HTMLElement {
  return h(".divider", { tabindex: -1 }, h(".pill", h("span", { dir: "auto" }, text)));
}

function sameRun(a: Message, b: Message): boolean {
  return a.senderId === b.senderId && a.kind !== "system" && b.kind !== "system";
}

export class RowList {
  readonly element = h("", { tabindex: 0, "data-tab": 8 });
  readonly unreadDivider: HTMLElement;
  rows: Row[] = [];
  private dividers = new Map<Row, HTMLElement>();
  private readonly pictures = new WeakMap<HTMLElement, HTMLElement>();

  constructor(private readonly chat: Chat, private readonly firstUnread: number) {
    this.unreadDivider = h(".divider.unread", h("span.pill", { "aria-live": "polite" }, unreadMessages(chat.count - firstUnread)));
    if (faults.renameRows) drill(this.element, false);
  }

  replace(messages: Message[]): void {
    for (const row of this.rows) row.setInView(false);
    this.rows = messages.map((message) => new Row(message, message.dataId));
    this.draw();
  }

  /** Adds rows at one end, and unmounts emptied ones at the other. When scrolling, their ids can pass to the new rows. */
  extend(end: "top" | "bottom", messages: Message[], scrolling: boolean): void {
    const freed: string[] = [];
    const far = end === "top" ? -1 : 0;
    while (this.rows.length + messages.length > MAX_ROWS && this.rows.at(far)?.filled === false) {
      freed.push(...this.rows.splice(far, 1).map((row) => row.dataId));
    }
    const recycled = faults.recycleIds && scrolling ? freed : [];
    const added = messages.map((message) => new Row(message, recycled.pop() ?? message.dataId));
    this.rows = end === "top" ? [...added, ...this.rows] : [...this.rows, ...added];
    this.draw();
  }

  dropFirst(): void {
    this.rows.shift()?.setInView(false);
    this.draw();
  }

  private draw(): void {
    const children: HTMLElement[] = [];
    const runs = new Map<HTMLElement, Row[]>();
    const dividers = new Map<Row, HTMLElement>();
    let previous: Row | undefined;
    for (const row of this.rows) {
      const { message } = row;
      const newDay = !previous || dayNumber(previous.message.unix) !== dayNumber(message.unix);
      const unread = message.position === this.firstUnread;
      if (newDay) {
        const element = this.dividers.get(row) ?? divider(dayOf(message.unix));
        dividers.set(row, element);
        children.push(element);
      }
      if (unread) children.push(this.unreadDivider);
      const continued = previous && !newDay && !unread && sameRun(previous.message, message) ? previous.run : undefined;
      row.run = continued ?? (row.run && !runs.has(row.run) ? row.run : h(".run"));
      if (!continued) children.push(row.run);
      runs.set(row.run, [...(runs.get(row.run) ?? []), row]);
      row.setFirst(!continued);
      previous = row;
    }
    this.dividers = dividers;
    for (const [run, rows] of runs) arrange(run, [...this.picture(run, rows[0]?.message), ...rows.map((row) => row.element)]);
    arrange(this.element, children);
  }

  private picture(run: HTMLElement, message?: Message): HTMLElement[] {
    if (!newer || !this.chat.group || !message || message.fromMe || message.kind === "system") return [];
    const picture = this.pictures.get(run) ??
      h(".sender", wrap(2, h("", { testid: "group-chat-profile-picture", role: "button", tabindex: 0 }, avatar(message.senderId, 28))));
    this.pictures.set(run, picture);
    return [picture];
  }
}
