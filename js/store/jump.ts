// Scrolls the open chat to a message, as a click on a search result does.
import { Failure } from '../dispatch';
import { page, pageFunction } from '../selectors/chat-models';
import { type Chat, idText } from '../selectors/collection';
import { keyFrom } from './messages';

/** It never opens a chat: if the user has gone to another one, it fails. */
export function jumpToMessage({ key }: { key: string }): void {
  const openAt = pageFunction<(request: object) => unknown>('WAWebCmd', 'Cmd', 'openChatAt');
  const contextOf = pageFunction<(request: { chat: Chat; msgKey: unknown }) => object>('WAWebChatMessageSearch', 'getSearchContext');
  const [chat, msgKey] = [page.openChat()(), keyFrom(key)];
  if (!chat || idText(chat.id) !== idText(msgKey.remote)) throw new Failure('moved', 'another chat was opened');
  openAt({ chat, msgContext: { ...contextOf({ chat, msgKey }), highlightMsg: false, enableAnimation: false }, noFocus: true });
}
