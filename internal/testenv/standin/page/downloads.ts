// The modules that fetch a message's file without its row.
import { sleep } from "./dom";
import { type Fields, Model } from "./models";
import { fetchFile, messageWithKey, reportOn } from "./server";
import { faults } from "./state";
import type { Message } from "./wire";

const FILE_TYPES: Record<string, string> = { voice: "ptt" };
/** The page's cache of decrypted files, by digest. */
const cached = new Set<string>();
const underWay = new Map<string, Promise<ArrayBuffer>>();

const pathOf = ({ chatId, id }: Message, upload: string): string => `/v/${upload}/${chatId}/${id}`;

export function fileFields(message: Message): Fields {
  const filehash = message.file?.digest;
  if (!filehash) return {};
  return {
    filehash, encFilehash: `enc${filehash}`, mediaKey: `key${message.id}`, mediaKeyTimestamp: message.unix,
    directPath: pathOf(message, "first"), isViewOnce: message.media === "view-once",
  };
}

function errorNamed(name: string): Error {
  return Object.assign(new Error("mmsDownload"), { name });
}

interface Download {
  directPath: string;
  filehash: string;
  encFilehash?: string;
  mediaKey?: string;
  type: string;
  signal: AbortSignal;
  downloadQpl: { addAnnotations(annotations: object): void; addPoint(name: string): void };
}

async function transfer({ directPath, filehash, encFilehash, mediaKey, type, signal, downloadQpl }: Download): Promise<ArrayBuffer> {
  const [, , upload, chatId, id] = directPath.split("/");
  const message = messageWithKey(`false_${chatId}_${id}`);
  if (signal.aborted) throw errorNamed("AbortError");
  if (!message || !encFilehash || mediaKey !== `key${id}` || type !== (FILE_TYPES[message.kind] ?? message.kind)) throw errorNamed("MediaDecryptionError");
  if (!cached.has(filehash)) {
    downloadQpl.addPoint("download_and_decrypt_start");
    reportOn(message, "fetch");
    await (message.media === "pending" ? new Promise((_, fail) => signal.addEventListener("abort", () => fail(errorNamed("AbortError")))) : sleep(faults.mediaDelayMs));
    if (faults.mediaUnreachable) throw errorNamed("HttpNetworkError");
    if (message.media === "expired" || (message.media === "on-phone" && upload === "first")) throw errorNamed("MediaNotFoundError");
  }
  const bytes = await (await fetchFile(message)).arrayBuffer();
  cached.add(filehash);
  return message.media === "damaged" ? bytes.slice(1) : bytes;
}

export const downloadManager = {
  downloadAndMaybeDecrypt(download: Download): Promise<ArrayBuffer> {
    download.downloadQpl.addAnnotations({});
    const bytes = underWay.get(download.filehash) ?? transfer(download).finally(() => underWay.delete(download.filehash));
    underWay.set(download.filehash, bytes);
    return bytes;
  },
};

/** A failure does not reject: it shows in the stage. The new path is not written to the message. */
async function downloadMedia(this: Model): Promise<void> {
  const message = messageWithKey(String(this.get("id")));
  if (!message) return;
  reportOn(message, "reupload");
  await sleep(faults.mediaDelayMs);
  const directPath = pathOf(message, "again");
  this.set({
    mediaData: { mediaStage: message.media === "expired" ? "ERROR_MISSING" : "RESOLVED" },
    mediaObject: { entries: { getDownloadEntry: () => ({ directPath }) } },
  });
}

Object.assign(Model.prototype, { downloadMedia });
