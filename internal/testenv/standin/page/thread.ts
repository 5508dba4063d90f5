// The scroller of a conversation: a sliding window of rows over the history, which loads late.
import { arrange, coalesced, h, sleep } from "./dom";
import { icon, spinner } from "./icons";
import { modal, textButton } from "./layers";
import { divider, MAX_ROWS, RowList } from "./row-list";
import { history, report } from "./server";
import { announce, faults, listen } from "./state";
import type { Chat, Message } from "./wire";
import { dayOf, say } from "./words";

/** Within this distance of either end, a scroll event mounts more rows. */
const TRIGGER = 300;
const RELEASE = 80;
const CHECK_EVERY_MS = 100;
/** About two screens of rows. */
const MOUNT_STEP = 40;
const FILL_MARGIN = 300;
const ROWS_ABOVE_TARGET = 10;
const WHEEL_MEMORY_MS = 1000;

export class Thread {
  readonly element: HTMLElement;
  readonly scroller: HTMLElement;
  private readonly list: RowList;
  private readonly top = h(".top");
  private readonly bottom = h(".top");
  private readonly floating = h(".floating");
  private readonly jumpHolder = h("span");
  private readonly jump: HTMLElement;
  private readonly loadRecent = h(".round", { title: say("recent"), onclick: () => this.mountNewer(true) }, icon("refresh"));

  private topShown = "";
  /** The oldest position that this visit has asked the database for. Rows from there on are mounted without a spinner. */
  private loadedFrom = Infinity;
  /** The positions that have been mounted since the last jump. Nothing shows that rows among them are unmounted again. */
  private reached = { from: 0, to: 0 };
  private chunks = 0;
  private loading = false;
  private latched = false;
  private nearBottom = true;
  private wheelAt = -Infinity;
  /** How many messages the chat had when the rows were last brought up to date. */
  private known: number;
  private followOwn = false;

  constructor(private readonly chat: Chat, private readonly unread: number, private readonly signal: AbortSignal) {
    this.known = chat.count;
    this.list = new RowList(chat, Math.max(this.floor, chat.count - unread) + (unread > 0 ? 0 : Infinity));
    const check = throttled(CHECK_EVERY_MS, () => requestAnimationFrame(() => this.checkEnds()));
    this.scroller = h(".scroller.column.thread", {
      tabindex: 0, testid: "conversation-panel-messages", "data-scrolltracepolicy": "wa.web.conversation.messages",
      onscroll: () => {
        requestAnimationFrame(() => this.refresh());
        check();
      },
    }, h(".filler"), this.top, this.list.element, this.bottom, h(""));
    this.scroller.addEventListener("wheel", (event) => event.isTrusted && (this.wheelAt = performance.now()), { passive: true });
    this.jump = h("button.round.jump", { "data-tab": 7, type: "button", "aria-label": say("toBottom"), onclick: () => this.show() }, icon("ic-chevron-down"));
    this.element = h(".column.grow", { testid: "conversation-panel-body" }, h(".column.grow",
      h(".column.grow", { class: "copyable-area" }, h("span", this.floating), h("", h("", this.jumpHolder)), this.scroller)));

    const catchUp = coalesced(() => signal.aborted || this.catchUp());
    listen("message", (message) => message.chatId === chat.id && catchUp(), signal);
    listen("chat", (changed) => changed === chat && catchUp(), signal);
    listen("update", (message) => this.update(message), signal);
    listen("selecting", () => this.keepPlace(() => this.list.rows.forEach((row) => row.update(row.message))), signal);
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
    const from = at === undefined ? count - faults.firstChunk : at - ROWS_ABOVE_TARGET;
    this.loadedFrom = Math.min(this.loadedFrom, from, count - faults.chunkSize);
    this.list.replace(this.load(from, at === undefined ? count : at + faults.firstChunk));
    this.known = count;
    this.reached = { from: this.from, to: this.to };
    this.drawEnds();
    const row = this.list.rows.find(({ message }) => message.position === at);
    // Filling rows changes their heights, so aim twice.
    for (let pass = 0; pass < 2; pass++) {
      this.scroller.scrollTop = row ? row.element.getBoundingClientRect().top - this.scroller.getBoundingClientRect().top + this.scroller.scrollTop - 100 : 1e9;
      this.refresh();
    }
    this.latched = false;
    requestAnimationFrame(() => this.checkEnds());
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

  /** Only a load that came back short shows that the database has no more, and never while the phone may add to it. */
  private get exhausted(): boolean {
    return this.loadedFrom < this.floor && this.chat.top !== "phone-offer" && this.chat.top !== "syncing";
  }

  private load(from: number, to: number): Message[] {
    const messages = history(this.chat, from, to);
    announce("history", messages);
    return messages;
  }

  /** Runs on opening and after scroll events. A list that is too short to scroll gets none. */
  private checkEnds(): void {
    if (this.signal.aborted) return;
    const { scrollTop } = this.scroller;
    if (scrollTop < TRIGGER && !this.latched) this.mountOlder().catch(reportError);
    if (scrollTop > RELEASE && (!faults.wheelOnly || performance.now() - this.wheelAt < WHEEL_MEMORY_MS)) this.latched = false;
    // The button to the newest message goes as soon as the bottom is near, although more rows may come.
    this.nearBottom = this.below < TRIGGER && this.to >= this.reached.to;
    if (this.below < TRIGGER && this.to < this.known) this.mountNewer(true);
    this.refresh();
  }

  private async mountOlder(): Promise<void> {
    if (this.loading) return;
    const { from } = this;
    if (from <= Math.max(this.loadedFrom, this.floor)) {
      if (this.exhausted) return;
      this.loading = true;
      this.keepPlace(() => this.drawEnds());
      await sleep(++this.chunks === faults.slowChunk ? faults.slowChunkMs : faults.chunkDelayMs);
      if (this.signal.aborted) return;
      this.loading = false;
      this.latched = from <= this.floor || (!!faults.wheelOnly && this.scroller.scrollHeight > this.scroller.clientHeight + TRIGGER);
      this.loadedFrom = from - faults.chunkSize;
    }
    this.keepPlace(() => {
      if (this.from === from) this.list.extend("top", this.load(Math.max(this.loadedFrom, from - MOUNT_STEP), from), true);
      this.drawEnds();
    });
    this.refresh();
  }

  private mountNewer(scrolling: boolean): void {
    const messages = this.load(this.to, Math.min(this.known, this.to + MOUNT_STEP));
    this.keepPlace(() => {
      this.list.extend("bottom", messages, scrolling);
      this.drawEnds();
    }, !scrolling);
    this.refresh();
  }

  private catchUp(): void {
    const [whole, atEnd, arrived] = [this.to === this.known, this.to === this.known && this.below < 5, this.chat.count - this.known];
    const follow = arrived > 0 && this.followOwn && this.chat.last?.fromMe;
    this.known = this.chat.count;
    if (follow) this.followOwn = false;
    if ((follow && !atEnd) || (atEnd && arrived > MOUNT_STEP) || (arrived > 0 && this.list.rows.length === 0)) this.show();
    else if (arrived > 0 && (atEnd || (whole && this.list.rows.length + arrived <= MAX_ROWS))) this.mountNewer(false);
    else this.keepPlace(() => this.drawEnds());
    if (follow && this.list.rows.length > 2 && this.scroller.scrollHeight <= this.scroller.clientHeight) this.dropOldest();
  }

  /** A short chat keeps its number of rows when the user sends, so the oldest gives way. */
  private dropOldest(): void {
    this.list.dropFirst();
    this.reached.from = this.from;
    this.drawEnds();
  }

  private update(message: Message): void {
    const row = message.chatId === this.chat.id && this.list.rows[message.position - this.from];
    if (row) this.keepPlace(() => row.update(message));
  }

  /** Makes a change without moving what is in view. A scroller at the chat's end stays there. */
  private keepPlace(change: () => void, mayFollow = this.to === this.known): void {
    const follow = mayFollow && this.below < 5;
    const view = this.scroller.getBoundingClientRect();
    const visible = this.list.rows.filter(({ element }) => overlaps(element.getBoundingClientRect(), view, 0));
    const anchor = (visible.find((row) => row.filled) ?? visible[0])?.element;
    const before = anchor?.getBoundingClientRect().top ?? 0;
    change();
    const shift = anchor?.isConnected ? anchor.getBoundingClientRect().top - before : 0;
    if (follow) this.scroller.scrollTop = this.scroller.scrollHeight;
    else if (shift !== 0) this.scroller.scrollTop += shift;
  }

  /** Fills the rows near the viewport and empties the others. */
  private refresh(): void {
    if (this.signal.aborted) return;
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
    arrange(this.jumpHolder, this.nearBottom ? [] : [this.jump]);
  }

  /** The notice about the phone stands above the rows while this device still has more, as well as at the end. */
  private drawEnds(): void {
    this.reached = { from: Math.min(this.reached.from, this.from), to: Math.max(this.reached.to, this.to) };
    arrange(this.bottom, this.reached.to < this.known ? [this.loadRecent] : []);
    const top = this.chat.top ?? "start";
    const kind = this.loading ? "loading" : top === "start" && (this.reached.from > this.floor || !this.exhausted) ? "phone-only" : top;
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
      "phone-offer": () => [notice("button.pill", say("phone-offer"), fetchFromPhone)],
      syncing: () => [notice("button.pill", say("syncing"), showProgress, icon("ic-sync"))],
      "phone-only": () => [notice(".pill", say("phone-only"))],
    };
    this.top.replaceChildren(...content[kind]());
  }
}

/** Runs at once, and then at most once in each period. A call within a period is made up for at its end. */
function throttled(periodMs: number, run: () => void): () => void {
  let [resting, missed] = [false, false];
  const call = (): void => {
    missed = resting;
    if (resting) return;
    resting = true;
    run();
    setTimeout(() => {
      resting = false;
      if (missed) call();
    }, periodMs);
  };
  return call;
}

function overlaps(box: DOMRect, view: DOMRect, margin: number): boolean {
  return box.bottom > view.top - margin && box.top < view.bottom + margin;
}
