import { Failure } from '../dispatch';
import { one } from '../selector';
import { conversation } from '../selectors/conversation';
import type { Chat, Extract, Message } from '../types';
import { scanConversation } from './conversation';
import { scanList } from './list';
import { mainPanel, openChatTitle } from './panel';
import { editorText } from './editor-text';
import { readWindow } from './window';

/** Reads a saved page, or a saved part of one. */
export function extract(): Extract {
  const { state } = readWindow();
  const panel = mainPanel();
  const composer = panel && one(conversation.composer, panel);
  const draft = composer ? editorText(composer) : '';
  return {
    state: state === 'unknown' && panel ? 'ready' : state,
    openChat: openChatTitle(),
    draft: draft.trim() === '' ? null : draft,
    chats: state === 'ready' ? unlessAbsent(chats) : [],
    messages: unlessAbsent(messages),
  };
}

function chats(): Chat[] {
  return scanList()
    .rows.filter(({ row }) => row.kind === 'chat' || row.kind === 'contact' || row.kind === 'shared')
    .map(({ row: { name, lastMessage, time, unread } }) => ({ name, lastMessage, time, unread }));
}

function messages(): Message[] {
  return scanConversation(false).rows.flatMap(({ row }) => row.message ?? []);
}

function unlessAbsent<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch (error) {
    if (error instanceof Failure && error.tag === 'absent') return [];
    throw error;
  }
}
