// Finds the open chat's panel, title, id and scroller.
import { all, need, one, outdated } from '../selector';
import { conversation } from '../selectors/conversation';
import { Failure } from '../dispatch';
import { idOf, parseId } from './ids';
import { textOf, withoutMarks } from './text';

export function mainPanel(): HTMLElement | null {
  return one(conversation.panel);
}

export function openPanel(): HTMLElement {
  const panel = mainPanel();
  if (panel) return panel;
  throw one(conversation.panelTrace) ? outdated(conversation.panel) : new Failure('absent', 'no chat is open');
}

/** Null when no chat is open, and when its title is not understood. */
export function openChatTitle(): string | null {
  const panel = mainPanel();
  const title = panel && one(conversation.title, panel);
  return (title && withoutMarks(textOf(title))) || null;
}

export function openChatId(): string | null {
  const panel = mainPanel();
  // An album's id names no chat, so the first row alone may not tell.
  return (panel ? all(conversation.row, panel) : []).map((row) => parseId(idOf(row) ?? '').chat).find(Boolean) ?? null;
}

export function messageScroller(): HTMLElement {
  return need(conversation.scroller, openPanel());
}
