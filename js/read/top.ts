import { one } from '../selector';
import { conversation, syncIcon, syncingWords } from '../selectors/conversation';
import { icons as iconNames, message as parts } from '../selectors/message';
import type { ConversationView } from '../types';
import type { Bubble } from './bubble';
import { hasIcon, iconsIn } from './icons';
import { labelOf } from './text';

/** `first` is the first row: null when it is emptied, undefined when there is none. */
export function readTop(scroller: HTMLElement, list: HTMLElement, first: Bubble | null | undefined): ConversationView['top'] {
  for (let inner: HTMLElement | null = list; inner && inner !== scroller; inner = inner.parentElement) {
    for (let above = inner.previousElementSibling; above; above = above.previousElementSibling) {
      const top = above.firstChild && noticeKind(above);
      if (top) return top;
    }
  }
  return first === undefined || (first !== null && isEncryptionNotice(first)) ? 'start' : 'unknown';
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

/** Every history begins with it. */
function isEncryptionNotice({ message, element }: Bubble): boolean {
  return message.type === 'system' && (hasIcon(iconsIn(element), iconNames.encryption) || one(parts.encryptionNotice, element) !== null);
}
