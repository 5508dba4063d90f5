import { askStore } from '../store/ask';
import { mayLeaveChat } from './leave';
import { expectSwitch } from './switching';
import { yieldToUser } from './user';

/** Opens a chat by the page's own function, with the checks of a click on its row. */
export function openChatById(pageId: string): void {
  yieldToUser();
  mayLeaveChat();
  expectSwitch();
  askStore('openChat', pageId);
}
