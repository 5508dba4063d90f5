// The controls of the side pane.
import { all, need, one } from '../selector';
import { archiveIcon, chatlist } from '../selectors/chatlist';
import { search } from '../selectors/search';
import { hasIcon, iconsIn } from './icons';
import { editorText } from './text';

export function searchBox(): HTMLElement {
  return need(search.box);
}

export function searchQuery(): string {
  const box = one(search.box);
  return box instanceof HTMLInputElement ? box.value : box ? editorText(box) : '';
}

export function filterTabs(): HTMLElement[] {
  return all(chatlist.filterTab);
}

export function archivedEntry(): HTMLElement | null {
  return all(chatlist.folder).find((button) => hasIcon(iconsIn(button), archiveIcon)) ?? null;
}

/** The element that holds the archived chats, while their drawer is open. */
export function archivedList(pane: HTMLElement): HTMLElement | null {
  const drawer = one(chatlist.archivedDrawer);
  if (drawer) return drawer;
  const lists = all(chatlist.drawerRow).flatMap((row) => row.parentElement ?? []);
  return lists.find((list) => one(chatlist.preview, list) && sharesColumn(list, pane)) ?? null;
}

function sharesColumn(list: HTMLElement, pane: HTMLElement): boolean {
  const { left, right } = list.getBoundingClientRect();
  const box = pane.getBoundingClientRect();
  return (left + right) / 2 > box.left && (left + right) / 2 < box.right;
}

export function listScroller(): HTMLElement {
  const pane = need(chatlist.scroller);
  const drawer = archivedList(pane);
  if (!drawer) return pane;
  for (let box: HTMLElement | null = one(chatlist.row, drawer) ?? drawer; box; box = box.parentElement) {
    if (/auto|scroll/.test(getComputedStyle(box).overflowY)) return box;
  }
  return drawer;
}
