// Fetches a message's file with the page's own functions, and holds it while Go reads it. No chat opens.
import { type Part, readPart } from '../blob';
import { Failure } from '../dispatch';
import { missingField, outdatedStore } from '../selectors/collection';
import { type FileMessage, askPhoneFor, download, fileTypes, isGoneFromServer, messageByKey } from '../selectors/files';

interface FileRequest {
  key: string;
  maxBytes: number;
  askPhone: boolean;
}

/** internal/whatsapp/store/media.go describes the states. */
interface Outcome {
  state: 'ready' | 'no-message' | 'no-file' | 'view-once' | 'too-large' | 'expired' | 'failed';
  detail?: string;
  size?: number;
  /** In base64. */
  sha256?: string;
}

interface Transfer {
  stop: AbortController;
  outcome?: Promise<Outcome>;
  blob?: Blob;
  watchdog?: number;
}

/** A transfer goes on for this long after Go last asked, so that a caller who ran out of time can come back for it. */
const ABANDONED_MS = 300_000;

const transfers = new Map<string, Transfer>();

function touch(key: string, transfer: Transfer): void {
  transfers.set(key, transfer);
  clearTimeout(transfer.watchdog);
  transfer.watchdog = setTimeout(() => releaseFile({ key }), ABANDONED_MS);
}

function refusal(message: FileMessage, maxBytes: number): Outcome | undefined {
  const missing = missingField(message);
  if (missing) throw outdatedStore(`messages have no field "${missing}"`);
  if (message.isViewOnce) return { state: 'view-once' };
  if (!fileTypes.has(message.type)) return { state: 'no-file' };
  if (typeof message.filehash !== 'string') throw outdatedStore('a message with a file has no field "filehash"');
  return (message.size ?? 0) > maxBytes ? { state: 'too-large', size: message.size } : undefined;
}

async function fetchBytes(message: FileMessage, { key, askPhone }: FileRequest, signal: AbortSignal): Promise<ArrayBuffer | Outcome> {
  try {
    return await download(message, signal);
  } catch (error) {
    if (!isGoneFromServer(error)) throw error;
  }
  const answer = askPhone ? await askPhoneFor(key) : undefined;
  if (answer?.outcome === 'uploaded') return download(message, signal, answer.directPath);
  return answer?.outcome === 'silent' ? { state: 'failed', detail: 'the server no longer has it, and the phone did not send it again' } : { state: 'expired' };
}

async function run(request: FileRequest, transfer: Transfer): Promise<Outcome> {
  const message = await messageByKey(request.key);
  if (!message) return { state: 'no-message' };
  const fetched = refusal(message, request.maxBytes) ?? await fetchBytes(message, request, transfer.stop.signal).catch((error: unknown): Outcome => {
    // A TypeError is the page's function meeting arguments that it no longer takes. The network's errors have names of their own.
    if (error instanceof Failure || error instanceof TypeError) throw error;
    return { state: 'failed', detail: String(error) };
  });
  if ('state' in fetched) return fetched;
  // The sender chooses the size that a message states.
  if (fetched.byteLength > request.maxBytes) return { state: 'too-large', size: fetched.byteLength };
  transfer.blob = new Blob([fetched]);
  return { state: 'ready', size: transfer.blob.size, sha256: message.filehash };
}

/** Resolves when the transfer has ended. Asking again joins the one that is under way. */
export function fetchFile(request: FileRequest): Promise<Outcome> {
  const transfer = transfers.get(request.key) ?? { stop: new AbortController() };
  touch(request.key, transfer);
  return (transfer.outcome ??= run(request, transfer));
}

export function readFile({ key, ...part }: Part & { key: string }): Promise<string> {
  const transfer = transfers.get(key);
  if (transfer) touch(key, transfer);
  return readPart(transfer?.blob, part);
}

export function releaseFile({ key }: { key: string }): void {
  const transfer = transfers.get(key);
  transfer?.stop.abort();
  clearTimeout(transfer?.watchdog);
  transfers.delete(key);
}
