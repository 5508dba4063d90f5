// A mounted row of a conversation. Away from the viewport it keeps its id and its height, and nothing else.
import { drawMessage } from "./bubble";
import { h } from "./dom";
import type { Watcher } from "./media";
import { tickOf } from "./selecting";
import { newer } from "./state";
import type { Message } from "./wire";

export class Row {
  readonly element: HTMLElement;
  /** The element of the run of one sender's messages that holds this row. */
  run?: HTMLElement;
  filled = false;
  private readonly shell: HTMLElement;
  private first = false;
  private inView = false;
  private watchers: Watcher[] = [];

  constructor(public message: Message, readonly dataId: string) {
    this.shell = h("");
    this.empty(message.file || message.album ? 240 : 36);
    const row = h("", { role: "row", tabindex: -1 }, h("", { tabindex: -1, "data-id": dataId, testid: `conv-msg-${dataId}` }, this.shell));
    this.element = newer ? h("", row) : row;
  }

  fill(): void {
    const { inView } = this;
    this.setInView(false);
    [this.filled, this.watchers] = [true, []];
    this.shell.setAttribute("data-virtualized", "false");
    this.shell.style.minHeight = "";
    this.shell.replaceChildren(h(".anchor", tickOf(this.message), !this.message.undrawable && drawMessage(this.message, this.first, this.watchers)));
    this.setInView(inView);
  }

  empty(height: number): void {
    this.setInView(false);
    [this.filled, this.watchers] = [false, []];
    this.shell.setAttribute("data-virtualized", "true");
    this.shell.style.minHeight = `${height}px`;
    this.shell.replaceChildren(h(""));
  }

  setInView(inView: boolean): void {
    if (inView === this.inView) return;
    this.inView = inView;
    for (const watch of this.watchers) watch(inView);
  }

  setFirst(first: boolean): void {
    if (first === this.first) return;
    this.first = first;
    if (this.filled) this.fill();
  }

  update(message: Message): void {
    this.message = message;
    if (this.filled) this.fill();
  }
}
