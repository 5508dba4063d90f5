import { Failure } from '../dispatch';
import { findIcon } from '../read/elements';
import { type Entry, closest, one } from '../selector';
import { actions } from '../selectors/actions';
import { conversation } from '../selectors/conversation';

/** For what comes and goes: Go waits for it, and names the entry if it never comes. */
export function absent(entry: Entry): Failure {
  return new Failure('absent', `${entry.name} in ${entry.file}`);
}

export function present(entry: Entry, root: ParentNode = document): HTMLElement {
  const found = one(entry, root);
  if (!found) throw absent(entry);
  return found;
}

/** A control has an icon in most builds, and a test id in some. */
export function findMarked(entry: Entry, icons: readonly string[], root: Element): Element | null {
  const icon = findIcon(root, icons);
  if (!icon) return one(entry, root);
  const button = closest(actions.button, icon);
  return button && button !== root && root.contains(button) ? button : icon;
}

export function marked(entry: Entry, icons: readonly string[], root: Element): Element {
  const found = findMarked(entry, icons, root);
  if (!found) throw absent(entry);
  return found;
}

/** The nearest such control in the drawer, dialog or preview that holds `inner`, and never one of the chat's own. */
export function markedAround(entry: Entry, icons: readonly string[], inner: Element, where?: 'before'): Element {
  for (let root = inner.parentElement; root && !one(conversation.scroller, root); root = root.parentElement) {
    const found = findMarked(entry, icons, root);
    if (found && (!where || found.compareDocumentPosition(inner) & Node.DOCUMENT_POSITION_FOLLOWING)) return found;
  }
  throw absent(entry);
}
