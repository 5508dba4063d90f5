// What the page reports. jsbundle/types.go has the same shapes.

export type State = 'ready' | 'login' | 'loading' | 'locked' | 'elsewhere' | 'crashed' | 'unknown';

export interface WindowView {
  state: State;
  url: string;
  hidden: boolean;
  offline: boolean;
  /** A modal dialog is swallowing clicks. */
  dialog: boolean;
  /** The open chat's title, without the "(You)" of the chat with oneself. */
  openChat: string | null;
  /** The open chat's id, where the markup shows one. */
  chatId: string | null;
}

export interface Scroll {
  top: number;
  height: number;
  viewport: number;
}

export interface ChatRow {
  /** Search results mix all of these. `shared` is a group in common; `other` is never a chat. */
  kind: 'chat' | 'contact' | 'shared' | 'message' | 'header' | 'other';
  /** Pixels from the start of the list, and the row's own height. */
  offset: number;
  height: number;
  name: string;
  /** It is null while the row shows a draft. */
  lastMessage: string | null;
  draft?: string;
  time: string | null;
  unread: number;
  community: string | null;
  /** The lasting part of the picture's URL. It tells namesakes apart. */
  avatar: string | null;
  selected: boolean;
}

export interface ListView {
  /** What the side pane shows. It is `search` from the first heading on, which comes before the results. */
  kind: 'chats' | 'search' | 'archived';
  /** The rendered rows, in list order. */
  rows: ChatRow[];
  /** The height of all rows, rendered or not. */
  extent: number;
  scroll: Scroll;
  /** The text in the search box. */
  query: string;
  /** The page says that a search is still under way. */
  searching: boolean;
  /** The position of the filter tab that is on; 0 is all chats. */
  filter: number;
  /** This is the text that the pane shows when it has no rows. */
  notice?: string;
  /** One click opens the archived chats. */
  hasArchived: boolean;
}

export type MessageType =
  | 'text' | 'image' | 'video' | 'audio' | 'document' | 'sticker'
  | 'poll' | 'location' | 'contact' | 'deleted' | 'system' | 'unknown';

export interface Message {
  id: string;
  author: string | null;
  text: string | null;
  time: string | null;
  date: string | null;
  ts: number | null;
  direction: 'in' | 'out' | null;
  type: MessageType;
  filename?: string;
  /** A poll's options. Its question is the text. */
  options?: string[];
  replyTo?: { author: string | null; text: string | null };
  forwarded?: true;
  edited?: true;
  /** The emoji shown under the message. */
  reactions?: string[];
  status?: 'pending' | 'sent' | 'delivered' | 'read';
  /** The number of pictures, when several share the row. */
  album?: number;
}

export interface MessageRow {
  id: string;
  /** The id without direction, chat and participant: the same in both generations. */
  bareId: string;
  /** Null for a row that is emptied because it is away from the viewport. */
  message: Message | null;
  /** Pixels from the top of the scroller's viewport, and the row's own height. */
  y: number;
  height: number;
  /** The text is cut behind "Read more". */
  truncated: boolean;
  /** A date divider stands between this row and the one above. */
  startsDay: boolean;
  /** The row has the same author as the one above, and does not show it. */
  continuesRun: boolean;
  /** The number of pictures, for an album. */
  album?: number;
}

/** A row as it was read, with its element. It stays in the page. */
export interface Mounted<Row> {
  element: HTMLElement;
  row: Row;
}

export interface ConversationView {
  title: string;
  chatId: WindowView['chatId'];
  /** Every mounted row, oldest first. */
  rows: MessageRow[];
  scroll: Scroll;
  /**
   * What stands above the first row: nothing (`start`), an offer to `fetch` older messages from the phone, a notice
   * about `syncing` or about the `phone`, a `loading` spinner, or something else. The page shows the notices
   * while this device still has older messages, too.
   */
  top: 'start' | 'fetch' | 'syncing' | 'phone' | 'loading' | 'unknown';
  /** Nothing stands above the first row, and too few rows are mounted for the page to have dropped any. */
  startProven: boolean;
  /** The `button` that jumps to the newest message is shown, or else a sign of `more` rows below, or neither. */
  bottom: 'button' | 'more' | 'end';
}

export interface Chat {
  name: string;
  lastMessage: string | null;
  time: string | null;
  unread: number;
}

/** All that a saved page shows. */
export interface Extract {
  state: State;
  openChat: string | null;
  draft: string | null;
  chats: Chat[];
  messages: Message[];
}

/** jsbundle/selectors.go describes the verdicts. */
export interface SelectorCheck {
  name: string;
  file: string;
  when: string;
  match: 'first' | 'fallback' | 'none';
  verdict: 'ok' | 'fallback' | 'broken' | 'unseen';
  detail: string;
}

export interface SelectorReport {
  state: State;
  generation: 'newer' | 'older';
  entries: SelectorCheck[];
}
