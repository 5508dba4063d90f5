import { Failure } from './dispatch';

/** When an entry must match on a working page. `verify` fails an entry only then. */
export type When =
  | 'ready'
  /** The list has chats. */
  | 'listed'
  | 'chatOpen'
  /** The open chat has messages. */
  | 'chatFilled'
  /** A text message is in view. */
  | 'textShown'
  /** The open chat can be written to. */
  | 'writable'
  | 'sometimes';

export interface Spec {
  /** CSS alternatives, newest markup first. The first that matches wins. */
  css: readonly string[];
  when?: When;
  /** Where `verify` looks for an entry that the code only uses inside of something else. */
  within?: string;
}

/** One named thing on the page. */
export interface Entry extends Required<Spec> {
  name: string;
  file: string;
}

export const registry: Entry[] = [];

/** Declares the entries of js/selectors/<area>.ts. */
export function selectors<Key extends string>(area: string, specs: Record<Key, Spec>): Record<Key, Entry> {
  const entries = {} as Record<Key, Entry>;
  for (const key of Object.keys(specs) as Key[]) {
    entries[key] = { when: 'sometimes', within: ':root', ...specs[key], name: `${area}.${key}`, file: `js/selectors/${area}.ts` };
    registry.push(entries[key]);
  }
  return entries;
}

export function one(entry: Entry, root: ParentNode = document): HTMLElement | null {
  for (const css of entry.css) {
    const found = root.querySelector<HTMLElement>(css);
    if (found) return found;
  }
  return null;
}

export function all(entry: Entry, root: ParentNode = document): HTMLElement[] {
  for (const css of entry.css) {
    const found = root.querySelectorAll<HTMLElement>(css);
    if (found.length > 0) return [...found];
  }
  return [];
}

export function closest(entry: Entry, from: Element): HTMLElement | null {
  for (const css of entry.css) {
    const found = from.closest<HTMLElement>(css);
    if (found) return found;
  }
  return null;
}

export function is(entry: Entry, element: Element): boolean {
  return entry.css.some((css) => element.matches(css));
}

export function outdated(entry: Entry): Failure {
  return new Failure('outdated', `${entry.name} in ${entry.file}`);
}

/** Like `one`, but fails as outdated. Use it for what a working page always has. */
export function need(entry: Entry, root: ParentNode = document): HTMLElement {
  const found = one(entry, root);
  if (!found) throw outdated(entry);
  return found;
}
