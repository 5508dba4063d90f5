// Building markup as WhatsApp's looks: generated class names, and test ids only in the newer generation.
import { newer } from "./state";

declare const STYLE_SHEET: string;

export type Child = Node | string | false | undefined;
type Handler = (event: MouseEvent) => void;
export type Attributes = Record<string, string | number | boolean | undefined | Handler>;

const junkNames = new Map<string, string>();

/** The generated class name for one of style.css. It differs between the generations. */
export function junk(name: string): string {
  let generated = junkNames.get(name);
  if (!generated) {
    let hash = newer ? 2166136261 : 40389;
    for (const letter of name) hash = Math.imul(hash ^ letter.charCodeAt(0), 16777619);
    generated = `x${(hash >>> 0).toString(36)}`;
    junkNames.set(name, generated);
  }
  return generated;
}

export const styles = document.createElement("style");

export function installStyles(): void {
  styles.textContent = STYLE_SHEET.replaceAll(/\/\*.*?\*\//gs, "").replaceAll(/\.([a-z][a-z-]*)/g, (_, name: string) => `.${junk(name)}`);
  document.head.append(styles);
}

/**
 * Makes an element from "tag.style.style"; the tag defaults to div. The `class`
 * attribute is for names that mean something, and `on…` attributes are listeners.
 */
export function h(spec: string, first?: Attributes | Child, ...children: Child[]): HTMLElement {
  const [tag, ...looks] = spec.split(".");
  const element = document.createElement(tag || "div");
  if (looks.length > 0) element.className = looks.map(junk).join(" ");
  if (typeof first !== "object" || first instanceof Node) children.unshift(first);
  else for (const [name, value] of Object.entries(first)) setAttribute(element, name, value);
  element.append(...present(children));
  return element;
}

function setAttribute(element: HTMLElement, name: string, value: Attributes[string]): void {
  if (value === undefined) return;
  if (typeof value === "function") element.addEventListener(name.slice(2), value as EventListener);
  else if (name === "class") element.className = `${element.className} ${value}`.trim();
  else if (name !== "testid") element.setAttribute(name, String(value));
  else if (newer) element.setAttribute("data-testid", String(value));
}

export function present(children: Child[]): (Node | string)[] {
  return children.filter((child): child is Node | string => child !== false && child !== undefined && child !== "");
}

/** Puts a node inside plain divs. */
export function wrap(depth: number, inner: Child): HTMLElement {
  return h("", depth > 1 ? wrap(depth - 1, inner) : inner);
}

/** Makes a parent's children these, and leaves alone those that are in place. */
export function arrange(parent: Element, wanted: Element[]): void {
  const kept = new Set(wanted);
  for (const child of Array.from(parent.children)) if (!kept.has(child)) child.remove();
  let next = parent.firstElementChild;
  for (const child of wanted) {
    if (child === next) next = next.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

export function sleep(ms: number | undefined): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Coalesces redraws for changed data. Unlike those for scrolling, they also happen in a hidden window. */
export function coalesced(draw: () => void): () => void {
  let waiting = false;
  return () => {
    if (waiting) return;
    waiting = true;
    soon(() => {
      waiting = false;
      draw();
    });
  };
}

/** Runs in the next frame or, if the window is hidden by then, without one. Calls keep their order. */
export function soon(step: () => void): void {
  if (due.push(step) > 1) return;
  const flush = (): void => {
    cancelAnimationFrame(frame);
    clearTimeout(timer);
    for (const waiting of due.splice(0)) queueMicrotask(waiting);
  };
  const frame = requestAnimationFrame(flush);
  const timer = setTimeout(flush, 100);
  if (document.hidden) queueMicrotask(flush);
}

const due: (() => void)[] = [];
