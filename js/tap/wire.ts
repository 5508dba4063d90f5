// What the tap tells Go. Empty fields are left out.

export interface ChatView {
  /** A direct chat has the id with the phone number, if the page knows it. */
  id: string;
  name: string;
  /** The chat is under Chat Lock. */
  locked: boolean;
  direct?: boolean;
  /** The user's chat with themselves. */
  self?: boolean;
  /** All the ids of a direct chat's person. */
  aliases?: string[];
}

export interface PersonView {
  id: string;
  name: string;
  me?: boolean;
}

export interface MessageView {
  id: string;
  /** The page's full key as text. After a deletion it holds another id. */
  key: string;
  ts: number;
  fromMe?: boolean;
  /** It arrived while the tap listened. */
  live?: boolean;
  senderId?: string;
  senderName?: string;
  body?: string;
  media?: string;
  filename?: string;
  replyTo?: { msgId?: string; senderName?: string; body?: string };
  /** Left out when there are none. */
  reactions?: { emoji: string; count: number }[];
  /** It has reactions that the page has not loaded yet. */
  reactionsPending?: boolean;
  forwarded?: boolean;
  edited?: boolean;
  deleted?: boolean;
  system?: boolean;
  status?: 'pending' | 'sent' | 'delivered' | 'read';
  mentions?: PersonView[];
  attachment?: { size?: number; sha256?: string; mimeType?: string };
  viewOnce?: boolean;
  /** Seconds of sound or video. */
  duration?: number;
  voice?: boolean;
  /** The id of the album that the sender put it in. */
  album?: string;
  /** The conversation may draw it in one row with the pictures around it. */
  groupable?: boolean;
  /** Votes are left out unless the describer was given them. */
  poll?: { options: { name: string; votes?: number; voters?: string[] }[]; multiple?: boolean };
  event?: { name?: string; description?: string; start?: number; end?: number; place?: string; link?: string; canceled?: boolean };
  location?: { latitude: number; longitude: number; name?: string; address?: string; live?: boolean };
  contacts?: { name?: string; numbers: string[] }[];
  notice?: { kind: string; by?: PersonView; people: PersonView[] };
}

/** The newest messages of a chat that the page has in memory, with none missing between them. */
export interface HeldRange {
  chat: ChatView;
  /** The id of the page's own model of the chat. */
  pageId: string;
  /** The time of the chat's last message, held or not. */
  latest: number;
  /** The time of the first message held, or 0 if the newest is not among them, and the ids of that second. */
  oldest: number;
  oldestIds: string[];
  /** The ids of all messages held. */
  ids: string[];
  /** The oldest message held is the chat's first. */
  whole: boolean;
}

export interface Batch {
  chats: { chat: ChatView; messages: MessageView[] }[];
  /** The first batch lists every chat here. Later ones list those that are new, or were locked or unlocked. */
  locks: ChatView[];
  /** Chats that the page did not have before. After a start it loads all but the first hundred late. */
  appeared?: HeldRange[];
  /** WhatsApp is still receiving what was sent while it was away. */
  delivering?: boolean;
  /** The queue had more than fits one batch. */
  more: boolean;
  /** Why each message that was left out could not be read. */
  unreadable: { why: string; live: boolean }[];
  warnings: string[];
  /** The tap has stopped listening, and why. */
  ended?: string;
  /** How the collection has changed, in a way that still let this batch be read. */
  outdated?: string;
}
