// Tries every selector entry on the page, for `verify`.
import { Failure } from '../dispatch';
import { type Entry, type When, one, outdated, registry } from '../selector';
import { chatlist } from '../selectors/chatlist';
import { conversation } from '../selectors/conversation';
import { message } from '../selectors/message';
import { window } from '../selectors/window';
import type { SelectorCheck, SelectorReport } from '../types';
import { readConversation, showsMessages } from './conversation';
import { invalidAlternatives } from './invalid';
import { readList, showsChats } from './list';
import { mainPanel } from './panel';
import { searchQuery } from './side';
import { readWindow } from './window';

export function checkSelectors(): SelectorReport {
  const invalid = invalidAlternatives();
  if (invalid.length > 0) {
    // Invalid CSS makes the readers throw, so nothing else can be checked.
    const entries = invalid.map(({ entry, css }) => checked(entry, 'none', 'broken', `not valid CSS: ${css}`));
    return { state: 'unknown', generation: 'newer', entries };
  }
  const { state } = readWindow();
  const newer = one(window.newerMarkup) !== null;
  const holds = conditionsNow(state === 'ready' || state === 'unknown');
  const outdatedMessages = holds.ready ? [outdatedMessageOf(readList), outdatedMessageOf(readConversation)] : [];
  const entries = registry.map((entry) => {
    const position = firstMatchOf(entry);
    const css = entry.css[position];
    if (css === undefined) {
      const needed = holds[entry.when] || outdatedMessages.includes(outdated(entry).message);
      return checked(entry, 'none', needed ? 'broken' : 'unseen', needed ? 'it matches nothing' : '');
    }
    const match = position === 0 ? 'first' : 'fallback';
    if (outdatedMessages.includes(outdated(entry).message)) return checked(entry, match, 'broken', `it matches, but not what it should: ${css}`);
    return checked(entry, match, position > 0 && newer && holds[entry.when] ? 'fallback' : 'ok', css);
  });
  return { state, generation: newer ? 'newer' : 'older', entries };
}

function checked({ name, file, when }: Entry, match: SelectorCheck['match'], verdict: SelectorCheck['verdict'], detail: string): SelectorCheck {
  return { name, file, when, match, verdict, detail };
}

/** The position of the first alternative that matches, or -1. */
function firstMatchOf(entry: Entry): number {
  const scopes = [...document.querySelectorAll(entry.within)];
  return entry.css.findIndex((css) => scopes.some((scope) => scope.querySelector(css)));
}

/** Says which `when` conditions hold. It avoids the entries that depend on each, since those may be the broken ones. */
function conditionsNow(ready: boolean): Record<When, boolean> {
  const pane = ready ? one(chatlist.scroller) : null;
  const panel = ready ? mainPanel() : null;
  return {
    ready,
    listed: pane !== null && searchQuery() === '' && showsChats(pane),
    chatOpen: panel !== null || (ready && one(conversation.panelTrace) !== null),
    chatFilled: panel !== null && showsMessages(panel),
    textShown: panel !== null && firstMatchOf(message.stamp) >= 0,
    writable: panel !== null && one(conversation.footer, panel) !== null && one(conversation.blocked, panel) === null,
    sometimes: false,
  };
}

/** Runs a reader, and returns its message if it finds the markup outdated. */
function outdatedMessageOf(read: () => unknown): string | null {
  try {
    read();
    return null;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return error.tag === 'outdated' ? error.message : null;
  }
}
