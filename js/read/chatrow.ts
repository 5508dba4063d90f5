// Reads one row of the side pane.
import { all, one } from '../selector';
import { chatlist } from '../selectors/chatlist';
import type { ChatRow } from '../types';
import { plain } from './locale';
import { picturePath } from './picture';
import { labelOf, withoutMarks } from './text';

const TRANSLATION = /translateY\((-?[\d.e+]+)px/;

/** A row without a name is of the kind `other`, and is named by its text. */
export function readChatRow(element: HTMLElement): ChatRow {
  // The community's name comes first.
  const name = all(chatlist.name, element).at(-1);
  const first = name && one(chatlist.anyName, element);
  const inCommunity = first && first !== name && first.compareDocumentPosition(name) & Node.DOCUMENT_POSITION_FOLLOWING;
  return {
    kind: name ? 'chat' : 'other',
    offset: offsetOf(element),
    height: Number.parseFloat(element.style.height) || element.offsetHeight,
    name: name ? withoutMarks(name.title) : (labelOf(element) ?? ''),
    lastMessage: withoutMarks(one(chatlist.preview, element)?.title ?? '') || null,
    draft: labelOf(one(chatlist.draft, element)) ?? undefined,
    time: labelOf(one(chatlist.time, element)),
    unread: unreadOf(one(chatlist.unread, element)),
    community: inCommunity ? withoutMarks(first.title) : null,
    avatar: avatarOf(element),
    selected: one(chatlist.selected, element) !== null || element.ariaSelected === 'true',
  };
}

// The inline style is read first, because it needs no layout and a saved page has no style sheet.
function offsetOf(element: HTMLElement): number {
  const pixels = TRANSLATION.exec(element.style.transform)?.[1];
  return pixels ? Number(pixels) : element.getBoundingClientRect().top - (element.parentElement?.getBoundingClientRect().top ?? 0);
}

function unreadOf(badge: HTMLElement | null): number {
  if (!badge) return 0;
  const count = (text: string | null): number => Number(plain(text ?? '').replace(/\D/g, ''));
  const shown = labelOf(badge);
  // A large count is shortened on the badge, but not in its label.
  return shown === null ? 1 : Math.max(1, count(shown), count(badge.ariaLabel));
}

function avatarOf(element: HTMLElement): string | null {
  const picture = all(chatlist.avatar, element).at(-1);
  return picturePath(picture?.getAttribute('src') ?? picture?.getAttribute('href') ?? '');
}
