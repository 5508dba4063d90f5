// An operation pins the chat that it opened, and every later step checks the pin.
import { Failure } from '../dispatch';
import { mainPanel, openChatId, openChatTitle } from '../read/elements';
import { askStore } from '../store/ask';

interface Pin {
  /** Two chats can have one title, but each is drawn in a panel of its own. */
  panel: WeakRef<HTMLElement>;
  title: string;
  chatId: string | null;
  /** The chat's ids in the page's models, if it was found there. */
  ids?: string[];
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

/** Every id of the open chat, as the page's models have it. */
export const openChatIds = (): string[] => askStore('openChatIds');

const isOpen = (ids: string[] | undefined): boolean => !ids || openChatIds().some((id) => ids.includes(id));

export function pinChat({ title, ids }: { title: string; ids?: string[] }): void {
  const panel = mainPanel();
  if (!panel || impostors.has(panel) || openChatTitle() !== title || !isOpen(ids)) throw new Failure('moved', 'another chat was opened');
  pin = { panel: new WeakRef(panel), title, chatId: openChatId(), ids };
}

export function pinnedPanel(): HTMLElement {
  if (!pin) throw new Failure('moved', 'the page was reloaded');
  const panel = mainPanel();
  const chatId = pin.chatId && openChatId();
  if (!panel || panel !== pin.panel.deref() || openChatTitle() !== pin.title || (chatId && chatId !== pin.chatId) || !isOpen(pin.ids)) {
    throw new Failure('moved', 'another chat was opened');
  }
  return panel;
}
