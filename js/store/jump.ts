// Shows a message of the open chat, as a click on a search result or on a picture does. Nobody else can tell.
import { Failure } from '../dispatch';
import { page, pageFunction } from '../selectors/chat-models';
import { type Chat, idText, openStore } from '../selectors/collection';
import { keyFrom } from './messages';

/** No chat is ever opened here: if the user has gone to another one, this fails. */
function openChatWith(key: string): Chat {
  const chat = page.openChat()();
  if (!chat || idText(chat.id) !== idText(keyFrom(key).remote)) throw new Failure('moved', 'another chat was opened');
  return chat;
}

export function jumpToMessage({ key }: { key: string }): void {
  const openAt = pageFunction<(request: object) => unknown>('WAWebCmd', 'Cmd', 'openChatAt');
  const contextOf = pageFunction<(request: { chat: Chat; msgKey: unknown }) => object>('WAWebChatMessageSearch', 'getSearchContext');
  const [chat, msgKey] = [openChatWith(key), keyFrom(key)];
  openAt({ chat, msgContext: { ...contextOf({ chat, msgKey }), highlightMsg: false, enableAnimation: false }, noFocus: true });
}

/** An album's row shows only four of its pictures, and no ids. The message is in memory once its row is mounted. */
export function viewPicture({ key }: { key: string }): void {
  const show = pageFunction<(request: object) => unknown>('WAWebCmd', 'Cmd', 'mediaViewerModal');
  openChatWith(key);
  const msg = openStore().Msg.get(key);
  if (!msg) throw new Failure('moved', 'the picture left the screen');
  show({ msg });
}
