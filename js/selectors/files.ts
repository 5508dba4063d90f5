// The page's own way to a message's file: the names of its modules, fields and errors.
// It is private to WhatsApp. This file is bundled for the main world.
import { pageFunction } from './chat-models';
import { type Message, moduleNamed, openStore, outdatedStore } from './collection';

export interface FileMessage extends Message {
  size?: number;
  mimetype?: string;
  /** The SHA-256 of the file, in base64. */
  filehash?: string;
  encFilehash?: string;
  directPath?: string;
  mediaKey?: string;
  mediaKeyTimestamp?: number;
  isGif?: boolean;
  isViewOnce?: boolean;
}

interface FileModel extends FileMessage {
  downloadMedia(options: object): Promise<unknown>;
  mediaData?: { mediaStage?: string };
  mediaObject?: { entries?: { getDownloadEntry(encrypted: boolean): { directPath?: string } | undefined } };
}

export const fileTypes = new Set(['image', 'video', 'ptv', 'audio', 'ptt', 'document', 'sticker']);

/** Reads the database only for a message that is not in memory, and adds nothing to Msg. */
export async function messageByKey(key: string): Promise<FileMessage | undefined> {
  const held = openStore().Msg.get(key);
  if (held) return held;
  return (await pageFunction<(key: string) => Promise<FileMessage | null>>('WAWebDBMsgUtils', 'getMsgByMsgKey')(key)) ?? undefined;
}

/** The page logs each step of a download to this. Which methods it calls changes from build to build. */
const noLog: object = new Proxy({}, { get: () => () => noLog });

/** Answers from the page's cache or from WhatsApp's server. */
export function download(message: FileMessage, signal: AbortSignal, directPath = message.directPath): Promise<ArrayBuffer> {
  const { downloadManager } = moduleNamed<{ downloadManager?: { downloadAndMaybeDecrypt?: (options: object) => Promise<ArrayBuffer> } }>('WAWebDownloadManager');
  if (!downloadManager?.downloadAndMaybeDecrypt) throw outdatedStore('WAWebDownloadManager has no downloadAndMaybeDecrypt');
  const { filehash, encFilehash, mediaKey, mediaKeyTimestamp, mimetype } = message;
  const type = message.type === 'video' && message.isGif ? 'gif' : message.type;
  return downloadManager.downloadAndMaybeDecrypt({ directPath, filehash, encFilehash, mediaKey, mediaKeyTimestamp, mimetype, type, signal, downloadQpl: noLog });
}

/** The server keeps a file for some weeks. */
export const isGoneFromServer = (error: unknown): boolean => (error as Error | undefined)?.name === 'MediaNotFoundError';

/** Has the user's phone upload a file again, as a click on it does. */
export async function askPhoneFor(key: string): Promise<{ outcome: 'uploaded' | 'missing' | 'silent'; directPath?: string }> {
  const { Msg } = openStore() as { Msg: { getMessagesById?: (keys: string[]) => Promise<{ messages: FileModel[] }> } & object };
  const model = (await Msg.getMessagesById?.([key]))?.messages[0];
  if (typeof model?.downloadMedia !== 'function') throw outdatedStore('messages have no downloadMedia');
  await model.downloadMedia({ downloadEvenIfExpensive: true, rmrReason: 1, isUserInitiated: true });
  const stage = model.mediaData?.mediaStage;
  if (stage === 'RESOLVED') return { outcome: 'uploaded', directPath: model.mediaObject?.entries?.getDownloadEntry(true)?.directPath };
  return { outcome: stage === 'ERROR_MISSING' ? 'missing' : 'silent' };
}
