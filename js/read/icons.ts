import { all } from '../selector';
import { iconAttribute, window } from '../selectors/window';

export interface Icon {
  name: string;
  element: Element;
}

/** The icons under root, in the page's order. */
export function iconsIn(root: ParentNode): Icon[] {
  const icons: Icon[] = [];
  for (const found of all(window.icon, root)) {
    const named = found.getAttribute(iconAttribute);
    const svg = found.parentElement;
    if (named !== null) icons.push({ name: named, element: found });
    else if (svg && !svg.parentElement?.hasAttribute(iconAttribute)) icons.push({ name: found.textContent ?? '', element: svg });
  }
  return icons;
}

/** The name of the icon that element is, or of the first one that it holds. */
export function iconName(element: Element): string | null {
  return (
    element.getAttribute(iconAttribute) ??
    iconsIn(element)[0]?.name ??
    element.parentElement?.getAttribute(iconAttribute) ??
    null
  );
}

export function findIcon(root: ParentNode, names: readonly string[]): Element | null {
  return iconsIn(root).find((icon) => names.includes(icon.name))?.element ?? null;
}

export function hasIcon(icons: readonly Icon[], name: RegExp): boolean {
  return icons.some((icon) => name.test(icon.name));
}
