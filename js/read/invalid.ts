import { type Entry, registry } from '../selector';

/** The alternatives that a slip in an edit has made unusable. */
export function invalidAlternatives(): { entry: Entry; css: string }[] {
  return registry.flatMap((entry) => entry.css.filter((css) => !CSS.supports(`selector(:not(${css}))`)).map((css) => ({ entry, css })));
}
