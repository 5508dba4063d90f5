import { one } from '../selector';
import { conversation, syncIcon, syncingWords } from '../selectors/conversation';
import type { ConversationView, MessageRow } from '../types';
import { hasIcon, iconsIn } from './icons';
import { labelOf } from './text';

/** While there is more, the page shows a notice, a spinner or a control above the rows. */
export function readTop(scroller: HTMLElement, list: HTMLElement, first: MessageRow | undefined): ConversationView['top'] {
  for (let inner: HTMLElement | null = list; inner && inner !== scroller; inner = inner.parentElement) {
    for (let above = inner.previousElementSibling; above; above = above.previousElementSibling) {
      const top = above.firstChild && noticeKind(above);
      if (top) return top;
    }
  }
  // A history begins with a date or with the notice about encryption.
  return !first || first.startsDay || first.message?.type === 'system' ? 'start' : 'unknown';
}

function noticeKind(notice: Element): ConversationView['top'] | null {
  if (one(conversation.spinner, notice)) return 'loading';
  const icons = iconsIn(notice);
  const text = labelOf(notice);
  // An icon alone is the control that loads more.
  if (text === null) return icons.length > 0 ? 'unknown' : null;
  if (hasIcon(icons, syncIcon) || syncingWords.test(text)) return 'syncing';
  return one(conversation.topButton, notice) ? 'fetch' : 'phone';
}
