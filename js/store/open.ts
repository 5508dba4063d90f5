// The main world's side of opening a chat, and of checking which one is open.
import { outdatedChats, page, showChat } from '../selectors/chat-models';
import { serve } from './ask';
import { chatModel } from './chats';
import { People } from './people';

/** Every id of the open chat, or none. */
function openChatIds(): string[] {
  const chat = page.openChat()();
  return chat ? new People().of(chat.id).aliases : [];
}

function openChat(pageId: string): void {
  const chat = chatModel(pageId);
  // The page would ask the user for their code.
  if (chat.isLocked) throw outdatedChats('the chat has left the list');
  showChat(chat);
}

export function answerForChats(): void {
  serve({ openChatIds, openChat });
}
