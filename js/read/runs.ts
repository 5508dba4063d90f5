// Gives direction and author to the rows that show neither.
import { one } from '../selector';
import { groupChatId } from '../selectors/conversation';
import { message as parts } from '../selectors/message';
import type { Message } from '../types';
import type { Bubble } from './bubble';
import { withoutMarks } from './text';

/** Rows that follow each other with no divider, notice, emptied row or new tail between them. */
export type Run = Bubble[];

// The user's name is remembered, because only stamps have it and the rows in view may have no stamp.
let ownName: string | null = null;

export function attributeRuns(runs: readonly Run[], title: string, chatId: string | null): void {
  for (const run of runs) {
    for (const [i, bubble] of run.entries()) bubble.message.direction ??= unmarkedDirection(bubble, run[i - 1]?.message.direction ?? null);
  }
  const bubbles = runs.flat();
  ownName = bubbles.findLast(({ message }) => message.direction === 'out' && message.author !== null)?.message.author ?? ownName;
  const incoming = bubbles.filter(({ message }) => message.direction === 'in');
  const direct = chatId ? !groupChatId.test(chatId) : looksDirect(incoming, title);

  for (const run of runs) {
    let author = run.find(({ message }) => message.direction === 'in' && message.author !== null)?.message.author ?? null;
    for (const { message, element } of run) {
      if (message.direction === 'out') message.author ??= ownName;
      if (message.direction !== 'in') continue;
      message.author ??= direct ? title : (author ?? labelledAuthor(element));
      author = message.author;
    }
  }
}

/** Tells a one-to-one chat from a group, where each run of incoming messages begins with a name. */
function looksDirect(incoming: readonly Bubble[], title: string): boolean {
  return (
    !incoming.some((bubble) => bubble.named) &&
    incoming.some(({ startsRun, message, element }) => (message.author === null ? startsRun && isUnlabelled(element, title) : message.author === title))
  );
}

function isUnlabelled(row: HTMLElement, title: string): boolean {
  const label = labelledAuthor(row);
  return label === null || label === title || !/\p{L}/u.test(label);
}

function labelledAuthor(row: HTMLElement): string | null {
  return withoutMarks(one(parts.authorLabel, row)?.ariaLabel ?? '').slice(0, -1).trim() || null;
}

/** Finds the direction of a row with neither tail nor tick. Of the user's own rows, only deleted and failed ones lack both. */
function unmarkedDirection({ element, message }: Bubble, above: Message['direction']): Message['direction'] {
  if (above === 'in' && message.type !== 'deleted') return above;
  for (let box = one(parts.bubble, element); box && box !== element.parentElement?.parentElement; box = box.parentElement) {
    const { alignItems } = getComputedStyle(box);
    if (alignItems === 'flex-end') return 'out';
    if (alignItems === 'flex-start') return 'in';
  }
  return message.type === 'deleted' || message.type === 'unknown' ? above : 'in';
}
