// Finds the controls of the side pane.
import { type Entry, all, need, one } from '../selector';
import { archiveIcon, chatlist, chatsIcon, listMenuIcon } from '../selectors/chatlist';
import { search } from '../selectors/search';
import { hasIcon, iconsIn } from './icons';
import { editorText } from './editor-text';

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

function withIcon(entry: Entry, icon: RegExp): HTMLElement | null {
  return all(entry).find((button) => hasIcon(iconsIn(button), icon)) ?? null;
}

/** Returns what opens the archived chats with one click. Without it, they can still be in the list's menu. */
export function archivedEntry(): HTMLElement | null {
  return withIcon(chatlist.folder, archiveIcon) ?? archivedRailButton() ?? one(chatlist.allArchived);
}

export function archivedRailButton(): HTMLElement | null {
  return withIcon(chatlist.railButton, archiveIcon);
}

/** This button leaves a drawer that the rail opened, which has no back button. */
export function chatsRailButton(): HTMLElement | null {
  return withIcon(chatlist.railButton, chatsIcon);
}

export function listMenuButton(): Element | null {
  const header = one(chatlist.header);
  return (header && iconsIn(header).find(({ name }) => listMenuIcon.test(name))?.element) ?? null;
}

/** Returns the element that holds the chats of an open drawer. In the older markup, that can be any drawer of chats. */
export function archivedList(pane: HTMLElement): HTMLElement | null {
  const drawer = one(chatlist.archivedDrawer) ?? one(chatlist.noArchivedChats);
  if (drawer) return drawer;
  const lists = all(chatlist.drawerRow).flatMap((row) => row.parentElement ?? []);
  return lists.find((list) => (one(chatlist.preview, list) ?? one(chatlist.selectable, list)) && sharesColumn(list, pane)) ?? null;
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
