// The items of a chat's menu. Nothing in the menu says whose it is, so only the one that our own click opened counts.
import { Failure } from '../dispatch';
import { iconName, textOf } from '../read/elements';
import { all, closest, one } from '../selector';
import { menu } from '../selectors/menu';
import { destructiveWords, rowItemIcons, rowmenu } from '../selectors/rowmenu';
import { window } from '../selectors/window';
import { absent, present } from './find';
import { countUserInput } from './user';

let inputAtOpening: string | null = null;

/** Call it when our right click reaches a chat's row. */
export function claimRowMenu(): void {
  inputAtOpening = countUserInput();
}

function ours<E extends Element>(element: E): E {
  if (inputAtOpening !== countUserInput()) throw new Failure('moved', "the user acted while the chat's menu was open");
  return element;
}

/** The one item with the icon of what `text` names. Two such items, or a destructive word, make it uncertain. */
export function rowItem({ text }: { text: string }): Element {
  const icons = rowItemIcons[text as keyof typeof rowItemIcons];
  const [item, second] = all(rowmenu.item, ours(present(menu.menu))).filter((each) => icons.includes(iconName(each) ?? ''));
  if (!item || second || destructiveWords.test(textOf(item))) throw new Failure('absent', `rowItemIcons.${text} in ${rowmenu.item.file}`);
  return item;
}

export function muteDialog(): HTMLElement {
  const dialog = present(window.dialog);
  present(rowmenu.muteForever, dialog);
  return dialog;
}

/** Some builds ask in a dialog. Others have a submenu without icons: 8 hours, a week, always. */
export function muteForever(): Element {
  const radio = one(rowmenu.muteForever);
  if (radio) return ours(closest(rowmenu.label, radio) ?? radio);
  const submenu = all(menu.menu)[1];
  const [, , last, ...more] = submenu && iconName(submenu) === null ? all(rowmenu.item, submenu) : [];
  if (!last || more.length > 0 || destructiveWords.test(textOf(last))) throw absent(rowmenu.muteForever);
  return ours(last);
}

export function confirmMute(): Element {
  const dialog = ours(muteDialog());
  const [, confirm, third] = all(window.dialogButton, dialog);
  if (!confirm || third || !present(rowmenu.muteForever, dialog).matches(':checked')) throw absent(window.dialogButton);
  return confirm;
}

/** The dialog that answers our click on an item. */
export const rowMenuDialog = (): Element => ours(present(window.dialog));
