import { all, closest, one } from '../selector';
import { actions } from '../selectors/actions';
import { emojiAttributes, menu } from '../selectors/menu';
import { absent, present } from './find';
import { pinnedPanel } from './pin';

export function reactionTray(): HTMLElement {
  return present(menu.tray);
}

/** The same emoji is written with and without its variation selector. */
function bare(emoji: string | null): string | undefined {
  return emoji?.replaceAll('\uFE0F', '');
}

/** The button for an emoji, in the picker or else in the tray. */
export function emojiButton(emoji: string): Element {
  pinnedPanel();
  const found = all(menu.emoji, one(menu.picker) ?? reactionTray()).find((choice) =>
    emojiAttributes.some((attribute) => bare(choice.getAttribute(attribute)) === bare(emoji)),
  );
  if (!found) throw absent(menu.emoji);
  return closest(actions.button, found) ?? found;
}

export function chosenEmojiButton(emoji: string): Element {
  const own = closest(menu.ownReaction, emojiButton(emoji));
  if (!own) throw absent(menu.ownReaction);
  return own;
}
