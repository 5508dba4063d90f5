// An operation pins the chat that it opened, and every later step checks the pin.
import { Failure } from '../dispatch';
import { mainPanel, openChatId, openChatTitle } from '../read/elements';

interface Pin {
  /** Two chats can have one title, but each is drawn in a panel of its own. */
  panel: WeakRef<HTMLElement>;
  title: string;
  chatId: string | null;
}

let pin: Pin | null = null;

/** Panels that showed a row's title when that row was clicked, and so were a namesake's. */
const impostors = new WeakSet<HTMLElement>();

/** Call it for a click on a row that is not the selected one. */
export function leaveNamesake(title: string): void {
  const panel = mainPanel();
  const spaced = (text: string | null): string | undefined => text?.trim().replace(/\s+/g, ' ');
  if (panel && spaced(openChatTitle()) === spaced(title)) impostors.add(panel);
}

export function pinChat({ title }: { title: string }): void {
  const panel = mainPanel();
  if (!panel || impostors.has(panel) || openChatTitle() !== title) throw new Failure('moved', 'another chat was opened');
  pin = { panel: new WeakRef(panel), title, chatId: openChatId() };
}

export function pinnedPanel(): HTMLElement {
  if (!pin) throw new Failure('moved', 'the page was reloaded');
  const panel = mainPanel();
  const chatId = pin.chatId && openChatId();
  if (!panel || panel !== pin.panel.deref() || openChatTitle() !== pin.title || (chatId && chatId !== pin.chatId)) {
    throw new Failure('moved', 'another chat was opened');
  }
  return panel;
}
