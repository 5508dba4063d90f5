// The places where an emoji is chosen: the tray of six, the picker, and the picker's list of skin tones.
import { Failure } from '../dispatch';
import { all, closest, need, one } from '../selector';
import { actions } from '../selectors/actions';
import { emojiAttributes, menu } from '../selectors/menu';
import type { Message } from '../types';
import { absent, present } from './find';
import { nextFrame } from './frame';
import { pinnedPanel } from './pin';
import { messageElement } from './rows';

/** The open tray, or else the bar in this message's row. */
export function reactionTray(message?: Message): HTMLElement {
  return one(menu.tray) ?? (message && one(menu.hoverBar, messageElement(message))) ?? present(menu.tray);
}

/** The same emoji is written with and without its variation selector. */
const exactly = (emoji: string): string => emoji.replaceAll('\uFE0F', '');
const anyTone = (emoji: string): string => exactly(emoji).replaceAll(/\p{Emoji_Modifier}/gu, '');
const mayHaveTones = (emoji: string): boolean => /\p{Emoji_Modifier_Base}/u.test(emoji);

function findEmoji(root: HTMLElement, emoji: string, fold: (emoji: string) => string): HTMLElement | undefined {
  pinnedPanel();
  return all(menu.emoji, root).find((choice) => {
    const shown = emojiAttributes.map((attribute) => choice.getAttribute(attribute)).find((value) => value !== null);
    return fold(shown ?? '') === fold(emoji);
  });
}

/** The button that sends exactly this emoji, in whichever of the three places is on top. */
export function emojiButton(emoji: string, message?: Message): Element {
  const found = findEmoji(one(menu.skinTones) ?? one(menu.picker) ?? reactionTray(message), emoji, exactly);
  if (!found) throw absent(menu.emoji);
  return closest(actions.button, found) ?? found;
}

export function chosenEmojiButton(emoji: string, message?: Message): Element {
  const picker = one(menu.picker);
  const own = picker ? chosenCell(picker, emoji, message) : closest(menu.ownReaction, emojiButton(emoji, message));
  if (!own) throw absent(menu.ownReaction);
  return own;
}

/** The picker marks the user's reaction only by its cell's background, and alike for every skin tone. */
function chosenCell(picker: HTMLElement, emoji: string, message?: Message): Element | null {
  const found = findEmoji(picker, emoji, anyTone);
  const cell = found && closest(menu.pickerCell, found);
  if (cell?.matches(':hover')) throw new Failure('covered', 'the pointer is on the emoji');
  const sameTone = !mayHaveTones(emoji) || message?.reactions?.some((shown) => exactly(shown) === exactly(emoji));
  return cell && sameTone && getComputedStyle(cell).backgroundColor !== 'rgba(0, 0, 0, 0)' ? cell : null;
}

/** The picker's cell for an emoji that may have skin tones. A click on it could send a tone that the user chose before. */
export function cellWithTones(emoji: string): Element {
  const found = mayHaveTones(emoji) && findEmoji(present(menu.picker), emoji, anyTone);
  if (!found) throw absent(menu.emoji);
  return found;
}

/** Takes one step down the picker towards an emoji. Its search box is no help, since it knows only words. */
export async function scrollToEmoji({ text }: { text: string }): Promise<'found' | 'further' | 'missing'> {
  const picker = present(menu.picker);
  const found = findEmoji(picker, text, anyTone);
  const bottom = (element: Element): number => element.getBoundingClientRect().bottom;
  const lowest = all(menu.emoji, picker).toSorted((a, b) => bottom(b) - bottom(a))[0] ?? present(menu.emoji, picker);
  const content = closest(menu.pickerContent, lowest) ?? need(menu.pickerContent, picker);
  if (!found && bottom(content) - bottom(lowest) < lowest.offsetHeight) return 'missing';
  let scroller = content;
  while (scroller !== picker && !/auto|scroll/.test(getComputedStyle(scroller).overflowY)) scroller = scroller.parentElement ?? picker;
  const view = scroller.getBoundingClientRect();
  scroller.scrollTop += (found ?? lowest).getBoundingClientRect().top - view.top - (found ? view.height / 2 : 0);
  await nextFrame();
  return found ? 'found' : 'further';
}
