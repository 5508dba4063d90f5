// The repair drill: a new build in which one part of the page has other names.

const RENAMED_VALUES = new Set(["id", "role", "data-testid"]);
const MEANINGFUL_CLASS = /^(message-(in|out)|(selectable|copyable)-(text|area)|focusable-list-item|lexical-rich-text-input|quoted-mention)$/;

function rename(element: Element): void {
  for (const { name, value } of Array.from(element.attributes)) {
    if (RENAMED_VALUES.has(name)) {
      if (value && !value.startsWith("x-")) element.setAttribute(name, value.replaceAll(/\S+/g, "x-$&"));
    } else if (/^data-(?!x-|lexical-)/.test(name)) {
      element.removeAttribute(name);
      element.setAttribute(name.replace("data-", "data-x-"), value);
    }
  }
  for (const name of Array.from(element.classList)) if (MEANINGFUL_CLASS.test(name)) element.classList.replace(name, `x-${name}`);
}

/** Renames what is under root, now and later, before any other script can see it. */
export function drill(root: HTMLElement, withRoot: boolean): void {
  const sweep = (): void => {
    if (withRoot) rename(root);
    root.querySelectorAll("*").forEach(rename);
    observer.takeRecords();
  };
  const observer = new MutationObserver(sweep);
  observer.observe(root, { subtree: true, childList: true, attributes: true });
  sweep();
}
