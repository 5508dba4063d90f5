import { type Entry, registry } from '../selector';

/** Returns the alternatives that are not valid CSS. */
export function invalidAlternatives(): { entry: Entry; css: string }[] {
  return registry.flatMap((entry) => entry.css.filter((css) => !CSS.supports(`selector(:not(${css}))`)).map((css) => ({ entry, css })));
}
