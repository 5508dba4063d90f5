// A list that mounts only the rows near the viewport, placed with translateY and in no order.
import { type Attributes, h } from "./dom";
import { newer } from "./state";

const OVERSCAN = 300;
const IGNORE_CLICKS_AFTER_SCROLL_MS = 150;

export interface Item {
  key: string;
  height: number;
  /** The row is drawn again when this changes. */
  version?: () => string;
  draw: () => HTMLElement;
  activate?: () => void;
}

interface Slot {
  element: HTMLElement;
  item: Item;
  version?: string;
}

export class VirtualList {
  readonly element: HTMLElement;
  items: Item[] = [];
  private readonly slots = new Map<string, Slot>();
  private scrollTop = 0;
  private scrolledAt = -Infinity;
  private made = 0;

  constructor(private readonly scroller: HTMLElement, attributes: Attributes, private readonly rowRole: string) {
    this.element = h(".virtual", attributes);
    // Scroll events come with frames, so a hidden window's list stays where it was.
    scroller.addEventListener("scroll", () => {
      this.scrollTop = scroller.scrollTop;
      this.scrolledAt = performance.now();
      requestAnimationFrame(() => this.draw());
    });
  }

  show(items: Item[]): void {
    this.items = items;
    this.element.style.height = `${items.reduce((sum, item) => sum + item.height, 0)}px`;
    if (this.rowRole === "row" || !newer) this.element.setAttribute("aria-rowcount", String(items.length));
    this.draw();
  }

  private draw(): void {
    const from = this.scrollTop - this.element.offsetTop - OVERSCAN;
    const to = from + (this.scroller.clientHeight || innerHeight) + 2 * OVERSCAN;
    const wanted = new Map<string, { item: Item; index: number; top: number }>();
    let bottom = 0;
    for (const [index, item] of this.items.entries()) {
      if (bottom + item.height > from && bottom < to) wanted.set(item.key, { item, index, top: bottom });
      bottom += item.height;
    }
    const free: Slot[] = [];
    for (const [key, slot] of this.slots) {
      if (!wanted.has(key) && this.slots.delete(key)) free.push(slot);
    }
    for (const [key, { item, index, top }] of wanted) {
      const slot = this.slots.get(key) ?? free.pop() ?? this.newSlot(item);
      const version = key + (item.version?.() ?? "");
      this.slots.set(key, slot);
      if (slot.version !== version) slot.element.replaceChildren(item.draw());
      Object.assign(slot, { item, version });
      slot.element.style.cssText = `z-index: ${this.items.length - index}; transition: none; height: ${item.height}px; transform: translateY(${top}px);`;
      if (newer) slot.element.setAttribute("data-testid", `list-item-${index}`);
    }
    for (const slot of free) slot.element.remove();
  }

  private newSlot(item: Item): Slot {
    const onmousedown = (event: MouseEvent): void => {
      if (event.button === 0 && performance.now() - this.scrolledAt >= IGNORE_CLICKS_AFTER_SCROLL_MS) slot.item.activate?.();
    };
    const slot: Slot = { element: h(".slot", { role: this.rowRole, onmousedown }), item };
    if (this.made++ % 2 === 0) this.element.append(slot.element);
    else this.element.prepend(slot.element);
    return slot;
  }
}
