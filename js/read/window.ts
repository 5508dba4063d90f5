import { Failure } from '../dispatch';
import { all, one, outdated } from '../selector';
import { offlineIcon, otherWarningWords, reloadWords, useHereWords, window } from '../selectors/window';
import type { State, WindowView } from '../types';
import { hasIcon, iconsIn } from './icons';
import { invalidAlternatives } from './invalid';
import { openChatId, openChatTitle } from './panel';
import { labelOf } from './text';

/** Every operation begins here, so this is where invalid CSS in an edited entry is reported by name. */
export function readWindow(): WindowView {
  try {
    return viewWindow();
  } catch (error) {
    const [invalid] = error instanceof DOMException ? invalidAlternatives() : [];
    throw invalid ? new Failure('outdated', `${outdated(invalid.entry).message} is not valid CSS: ${invalid.css}`) : error;
  }
}

function viewWindow(): WindowView {
  const dialog = one(window.dialog);
  const state = stateOf(dialog);
  const ready = state === 'ready';
  return {
    state,
    url: location.href,
    hidden: document.hidden,
    offline: ready && all(window.banner).some(saysOffline),
    dialog: dialog !== null,
    openChat: ready ? openChatTitle() : null,
    chatId: ready ? openChatId() : null,
  };
}

function saysOffline(banner: HTMLElement): boolean {
  return hasIcon(iconsIn(banner), offlineIcon) && !otherWarningWords.test(labelOf(banner) ?? '');
}

function stateOf(dialog: HTMLElement | null): State {
  const buttons = (dialog ? all(window.dialogButton, dialog) : []).map((button) => labelOf(button) ?? '');
  if (buttons.some((label) => useHereWords.test(label))) return 'elsewhere';
  if (buttons.length === 1 && buttons.some((label) => reloadWords.test(label))) return 'crashed';
  if (one(window.side)) return 'ready';
  if (one(window.login)) return 'login';
  if (one(window.locked)) return 'locked';
  if (one(window.loading)) return 'loading';
  if (!dialog) return 'unknown';
  // Both dialogs take the place of the whole app. In other languages the number of buttons tells them apart.
  return buttons.length === 1 && !one(window.labelledDialog) ? 'crashed' : 'elsewhere';
}
