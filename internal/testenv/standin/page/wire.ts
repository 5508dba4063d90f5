// What the Go server sends: see views.go and scenario.go.

export interface Person {
  name: string;
  id: string;
  lid: string;
  unsaved?: boolean;
  admin?: boolean;
}

export type Kind =
  | "text" | "image" | "video" | "voice" | "audio" | "document" | "sticker"
  | "album" | "poll" | "event" | "location" | "contact" | "deleted" | "system" | "ciphertext";

export type Status = "pending" | "sent" | "delivered" | "read";

export interface Reaction {
  emoji: string;
  senderId: string;
  fromMe?: boolean;
}

export interface Message {
  id: string;
  dataId: string;
  chatId: string;
  position: number;
  unix: number;
  kind: Kind;
  text?: string;
  fromMe?: boolean;
  senderId: string;
  quoted?: Message;
  mentions?: string[];
  forwarded?: boolean;
  edited?: boolean;
  reactions?: Reaction[];
  status?: Status;
  linkPreview?: string;
  undrawable?: boolean;
  file?: { name?: string; mimeType: string; size?: number; digest?: string };
  media?: "blurred" | "unfetched" | "pending" | "on-phone" | "expired" | "damaged" | "view-once";
  seconds?: number;
  options?: string[];
  album?: Message[];
  votes?: { senderId: string; options: number[] }[];
}

export interface Chat {
  id: string;
  name: string;
  group?: boolean;
  self?: boolean;
  community?: string;
  description?: string;
  members?: Person[];
  usesLid?: boolean;
  unread?: number;
  markedUnread?: boolean;
  pinned?: boolean;
  muted?: boolean;
  archived?: boolean;
  locked?: boolean;
  blocked?: boolean;
  draft?: string;
  openDelayMs?: number;
  neverOpens?: boolean;
  top?: "start" | "phone-offer" | "syncing" | "phone-only";
  onPhone?: number;
  listed: boolean;
  rank: number;
  count: number;
  last?: Message;
  newest?: number;
}

export type Filter = "all" | "unread" | "favorites" | "groups";

export interface Settings {
  window: {
    state?: "ready" | "login" | "loading" | "locked" | "elsewhere" | "crashed";
    dialog?: boolean;
    unknownDialog?: boolean;
    offline?: boolean;
    filter?: Filter;
    enterIsNewline?: boolean;
    chatsUnlocked?: boolean;
    archivedEntry?: "row" | "menu" | "rail";
    restricted?: boolean;
    delivering?: boolean;
  };
  faults: {
    loadingMs?: number;
    openDelayMs?: number;
    searchDelayMs?: number;
    firstChunk: number;
    chunkSize: number;
    chunkDelayMs?: number;
    slowChunk?: number;
    slowChunkMs?: number;
    wheelOnly?: boolean;
    recycleIds?: boolean;
    ignoreSend?: boolean;
    hoverBar?: boolean;
    lookUpFails?: boolean;
    editMinutes?: number;
    revokeMinutes?: number;
    submenus?: boolean;
    dialogsGrow?: boolean;
    focusDelayMs?: number;
    ignoreRowMenu?: boolean;
    rowMenuIcons?: Record<string, string>;
    mediaDelayMs?: number;
    viewerDelayMs?: number;
    preloadViewer?: boolean;
    mediaUnreachable?: boolean;
    recordMicros?: number;
    heldAtStart: number;
    collectionDepth: number;
    collectionShape?: "no-module" | "no-msg" | "renamed-fields" | "silent";
    missing?: string[];
    renameList?: boolean;
    renameRows?: boolean;
    renameComposer?: boolean;
  };
}

export type Locale = "en-US" | "en-GB" | "es" | "pt-BR" | "de" | "ja" | "ar";

export interface Snapshot {
  epoch: string;
  generation: "newer" | "older";
  locale: Locale;
  settings: Settings;
  me: Person;
  people: Person[];
  chats: Chat[];
  recent: Message[];
}

export type ServerEvent =
  | { kind: "snapshot"; snapshot: Snapshot }
  | { kind: "settings"; settings: Settings }
  | { kind: "person"; person: Person }
  | { kind: "chat" | "draft"; chat: Chat }
  | { kind: "message"; message: Message; unread?: number; rank: number }
  | { kind: "update"; message: Message }
  | { kind: "open"; chatId?: string }
  | { kind: "focus" | "discard" }
  | { kind: "drop"; fileName: string }
  | { kind: "settle"; ticket: number };

export interface Upload {
  kind: Kind;
  name: string;
  mimeType: string;
  path: string;
  sha256: string;
}

export interface Report {
  kind: string;
  chatId?: string;
  messageId?: string;
  value?: string;
  upload?: Upload;
  mentions?: string[];
}
