// The scroller of a conversation: a sliding window of rows over the history, which loads late.
import { arrange, coalesced, h, sleep } from "./dom";
import { icon, spinner } from "./icons";
import { modal, textButton } from "./layers";
import { divider, MAX_ROWS, RowList } from "./row-list";
import { history, report } from "./server";
import { announce, faults, listen } from "./state";
import type { Chat, Message } from "./wire";
import { dayOf, say } from "./words";

const TRIGGER = 300;
const RELEASE = 80;
const FILL_MARGIN = 300;
const ROWS_ABOVE_TARGET = 15;
const WHEEL_MEMORY_MS = 1000;

export class Thread {
  readonly element: HTMLElement;
  readonly scroller: HTMLElement;
  private readonly list: RowList;
  private readonly top = h(".top");
  private readonly floating = h(".floating");
  private readonly jumpHolder = h("span");
  private readonly jump: HTMLElement;

  private topShown = "";
  /** The oldest position that this visit has loaded. Coming back to it takes no time. */
  private loadedFrom = Infinity;
  private chunks = 0;
  private loading = false;
  private latched = false;
  private descent = 0;
  private lastTop = 0;
  private wheelAt = -Infinity;
  /** How many messages the chat had when the rows were last brought up to date. */
  private known: number;
  private followOwn = false;

  constructor(private readonly chat: Chat, private readonly unread: number, private readonly signal: AbortSignal) {
    this.known = chat.count;
    this.list = new RowList(chat, Math.max(this.floor, chat.count - unread) + (unread > 0 ? 0 : Infinity));
    this.scroller = h(".scroller.column.thread", {
      tabindex: 0, testid: "conversation-panel-messages", "data-scrolltracepolicy": "wa.web.conversation.messages",
      onscroll: () => this.scrolled(),
    }, h(".filler"), this.top, this.list.element, h(""));
    this.scroller.addEventListener("wheel", (event) => event.isTrusted && (this.wheelAt = performance.now()), { passive: true });
    this.jump = h("button.round.jump", { "data-tab": 7, type: "button", "aria-label": say("toBottom"), onclick: () => this.show() }, icon("ic-chevron-down"));
    this.element = h(".column.grow", { testid: "conversation-panel-body" }, h(".column.grow",
      h(".column.grow", { class: "copyable-area" }, h("span", this.floating), h("", h("", this.jumpHolder)), this.scroller)));

    const catchUp = coalesced(() => signal.aborted || this.catchUp());
    listen("message", (message) => message.chatId === chat.id && catchUp(), signal);
    listen("chat", (changed) => changed === chat && catchUp(), signal);
    listen("update", (message) => this.update(message), signal);
    listen("sent", () => (this.followOwn = true), signal);
    const resizes = new ResizeObserver(() => this.refresh());
    resizes.observe(this.scroller);
    signal.addEventListener("abort", () => {
      resizes.disconnect();
      this.list.replace([]);
    });
  }

  /** Call once the element is in the document. */
  open(at?: number): void {
    this.show(at ?? (this.unread > 0 ? Math.max(this.floor, this.chat.count - this.unread) : undefined));
  }

  /** Mounts the rows around a position, or the newest. */
  show(at?: number): void {
    const { count } = this.chat;
    const from = Math.min(count - faults.firstChunk, at === undefined ? count : at - ROWS_ABOVE_TARGET);
    this.list.replace(this.load(from, Math.min(count, Math.max(from, this.floor) + Math.max(MAX_ROWS, faults.firstChunk))));
    this.known = count;
    this.drawTop();
    const row = this.list.rows.find(({ message }) => message.position === at);
    // Filling rows changes their heights, so aim twice.
    for (let pass = 0; pass < 2; pass++) {
      this.scroller.scrollTop = row ? row.element.getBoundingClientRect().top - this.scroller.getBoundingClientRect().top + this.scroller.scrollTop - 100 : 1e9;
      this.lastTop = this.scroller.scrollTop;
      this.refresh();
    }
    this.latched = false;
    requestAnimationFrame(() => this.frame());
  }

  private get floor(): number {
    return Math.min(this.chat.onPhone ?? 0, this.chat.count);
  }

  private get from(): number {
    return this.list.rows[0]?.message.position ?? this.known;
  }

  private get to(): number {
    return this.from + this.list.rows.length;
  }

  private get below(): number {
    return this.scroller.scrollHeight - this.scroller.clientHeight - this.scroller.scrollTop;
  }

  private load(from: number, to: number): Message[] {
    const messages = history(this.chat, from, to);
    this.loadedFrom = Math.min(this.loadedFrom, from);
    announce("history", messages);
    return messages;
  }

  private scrolled(): void {
    this.noteMovement();
    requestAnimationFrame(() => this.frame());
  }

  /** The page's own corrections do not count as movement, so they never release the latch. */
  private noteMovement(): void {
    const moved = this.scroller.scrollTop - this.lastTop;
    this.lastTop = this.scroller.scrollTop;
    if (faults.wheelOnly && performance.now() - this.wheelAt > WHEEL_MEMORY_MS) return;
    this.descent = Math.max(0, this.descent + moved);
    if (this.descent > RELEASE) this.latched = false;
  }

  private frame(): void {
    if (this.signal.aborted) return;
    this.refresh();
    if (this.loading) return;
    const { scrollTop, scrollHeight, clientHeight } = this.scroller;
    const cannotScroll = scrollHeight - clientHeight < 2 * RELEASE;
    if (scrollTop < TRIGGER && this.from > this.floor && (!this.latched || cannotScroll)) this.loadOlder().catch(reportError);
    else if (this.below < TRIGGER && this.to < this.known) this.loadNewer(true);
  }

  private async loadOlder(): Promise<void> {
    [this.loading, this.latched, this.descent] = [true, true, 0];
    const { from } = this;
    const fresh = from <= this.loadedFrom;
    this.keepPlace(() => this.drawTop());
    if (fresh) await sleep(++this.chunks === faults.slowChunk ? faults.slowChunkMs : faults.chunkDelayMs);
    await new Promise(requestAnimationFrame);
    if (this.signal.aborted) return;
    this.loading = false;
    this.keepPlace(() => {
      if (this.from === from) this.list.extend("top", this.load(from - faults.chunkSize, from), true);
      this.drawTop();
    });
    this.frame();
  }

  private loadNewer(scrolling: boolean): void {
    const messages = this.load(this.to, Math.min(this.known, this.to + faults.chunkSize));
    this.keepPlace(() => {
      this.list.extend("bottom", messages, scrolling);
      this.drawTop();
    }, !scrolling);
    this.refresh();
  }

  private catchUp(): void {
    const [whole, atEnd, arrived] = [this.to === this.known, this.to === this.known && this.below < 5, this.chat.count - this.known];
    const follow = arrived > 0 && this.followOwn && this.chat.last?.fromMe;
    this.known = this.chat.count;
    if (follow) this.followOwn = false;
    if ((follow && !atEnd) || (atEnd && arrived > faults.chunkSize)) this.show();
    else if (arrived > 0 && (atEnd || (whole && this.list.rows.length + arrived <= MAX_ROWS))) this.loadNewer(false);
    else this.keepPlace(() => this.drawTop());
    requestAnimationFrame(() => this.frame());
  }

  private update(message: Message): void {
    const row = message.chatId === this.chat.id && this.list.rows[message.position - this.from];
    if (row) this.keepPlace(() => row.update(message));
  }

  /** Makes a change without moving what is in view. A scroller at the chat's end stays there. */
  private keepPlace(change: () => void, mayFollow = this.to === this.known): void {
    this.noteMovement();
    const follow = mayFollow && this.below < 5;
    const view = this.scroller.getBoundingClientRect();
    const visible = this.list.rows.filter(({ element }) => overlaps(element.getBoundingClientRect(), view, 0));
    const anchor = (visible.find((row) => row.filled) ?? visible[0])?.element;
    const before = anchor?.getBoundingClientRect().top ?? 0;
    change();
    const shift = anchor?.isConnected ? anchor.getBoundingClientRect().top - before : 0;
    if (follow) this.scroller.scrollTop = this.scroller.scrollHeight;
    else if (shift !== 0) this.scroller.scrollTop += shift;
    this.lastTop = this.scroller.scrollTop;
  }

  /** Fills the rows near the viewport and empties the others. */
  private refresh(): void {
    const view = this.scroller.getBoundingClientRect();
    const measure = () => this.list.rows.map((row) => ({ row, box: row.element.getBoundingClientRect() }));
    let measured = measure();
    for (let pass = 0; pass < 8; pass++) {
      const stale = measured.filter(({ row, box }) => row.filled !== overlaps(box, view, FILL_MARGIN));
      if (stale.length === 0) break;
      this.keepPlace(() => stale.forEach(({ row, box }) => (row.filled ? row.empty(box.height) : row.fill())));
      measured = measure();
    }
    for (const { row, box } of measured) row.setInView(overlaps(box, view, 0));
    const topmost = measured.find(({ box }) => box.bottom > view.top)?.row.message;
    const day = topmost && this.scroller.scrollTop > 40 ? dayOf(topmost.unix) : "";
    if (this.floating.textContent !== day) this.floating.replaceChildren(...(day ? [divider(day)] : []));
    arrange(this.jumpHolder, this.below > 40 || this.to < this.known ? [this.jump] : []);
  }

  private drawTop(): void {
    const more = this.from > this.floor;
    const kind = this.loading ? "loading" : more ? "more" : (this.chat.top ?? "start");
    if (kind === this.topShown) return;
    this.topShown = kind;
    const notice = (spec: string, text: string, onclick?: () => void, symbol?: HTMLElement): HTMLElement =>
      h(spec, { onclick }, h(".inline", symbol, h("", text)));
    const fetchFromPhone = (): void => {
      this.latched = false;
      report({ kind: "fetch-from-phone", chatId: this.chat.id });
    };
    const showProgress = (): void => {
      const close = modal({}, h("h1", say("syncing")), textButton("OK", "popup-controls-ok", () => close()));
    };
    const content = {
      start: () => [],
      loading: () => [h(".round", { title: say("loadingMessages") }, spinner())],
      more: () => [h(".round", { title: say("earlier"), onclick: () => this.loading || this.loadOlder() }, icon("refresh"))],
      "phone-offer": () => [notice("button.pill", say("phone-offer"), fetchFromPhone)],
      syncing: () => [notice("button.pill", say("syncing"), showProgress, icon("ic-sync"))],
      "phone-only": () => [notice(".pill", say("phone-only"))],
    };
    this.top.replaceChildren(...content[kind]());
  }
}

function overlaps(box: DOMRect, view: DOMRect, margin: number): boolean {
  return box.bottom > view.top - margin && box.top < view.bottom + margin;
}
