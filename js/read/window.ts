import { Failure } from '../dispatch';
import { all, one, outdated } from '../selector';
import { offlineIcon, useHereWords, window } from '../selectors/window';
import type { State, WindowView } from '../types';
import { hasIcon, iconsIn } from './icons';
import { invalidAlternatives } from './invalid';
import { openChatId, openChatTitle } from './panel';
import { labelOf } from './text';

/** Every operation begins here, so this is where a slip in an edit gets its entry's name. */
export function readWindow(): WindowView {
  try {
    return viewWindow();
  } catch (error) {
    const [slip] = error instanceof DOMException ? invalidAlternatives() : [];
    throw slip ? new Failure('outdated', `${outdated(slip.entry).message} is not valid CSS: ${slip.css}`) : error;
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
    offline: ready && all(window.banner).some((banner) => hasIcon(iconsIn(banner), offlineIcon)),
    dialog: dialog !== null,
    openChat: ready ? openChatTitle() : null,
    chatId: ready ? openChatId() : null,
  };
}

function stateOf(dialog: HTMLElement | null): State {
  if (dialog && all(window.dialogButton, dialog).some((button) => useHereWords.test(labelOf(button) ?? ''))) return 'elsewhere';
  if (one(window.side)) return 'ready';
  if (one(window.login)) return 'login';
  if (one(window.locked)) return 'locked';
  if (one(window.loading)) return 'loading';
  // In any language, that dialog takes the place of the whole app.
  return dialog ? 'elsewhere' : 'unknown';
}
