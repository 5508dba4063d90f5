// The bundle for the main world, of the page and of the PDF viewer's frame. It catches one file.
import { type Part, fetchBlob, readPart } from '../blob';
import { type Dispatch, dispatcher } from '../dispatch';
import { downloadLink, previewMessage } from '../selectors/transfer';

interface Capture {
  stop: AbortController;
  file?: Promise<Blob>;
  blob?: Blob;
}

// A frame runs this bundle twice: early to listen, and later to be read.
const KEY = Symbol.for('file-capture');
const shared = globalThis as { [KEY]?: Capture };

/** If Go stops asking for this long, its process has died and the user's own downloads must work again. */
const ABANDONED_MS = 30_000;
let watchdog: number | undefined;

function release(): void {
  shared[KEY]?.stop.abort();
  delete shared[KEY];
}

function startCapture(): Capture {
  release();
  return (shared[KEY] = { stop: new AbortController() });
}

function heartbeat(): void {
  const capture = shared[KEY];
  clearTimeout(watchdog);
  watchdog = setTimeout(() => capture === shared[KEY] && release(), ABANDONED_MS);
}

function catchDownload(): void {
  const capture = startCapture();
  const take = (target: EventTarget | null): boolean => {
    if (capture.file || !(target instanceof HTMLAnchorElement) || !target.matches(downloadLink)) return false;
    capture.file = fetchBlob(target.href);
    return true;
  };
  addEventListener('click', (event) => take(event.target) && event.preventDefault(), { capture: true, signal: capture.stop.signal });
  // A link that is not in the document sends no event to the window.
  HTMLAnchorElement.prototype.click = function (this: HTMLAnchorElement): void {
    if (!take(this)) HTMLElement.prototype.click.call(this);
  };
  capture.stop.signal.addEventListener('abort', () => Reflect.deleteProperty(HTMLAnchorElement.prototype, 'click'));
  heartbeat();
}

function blobIn(value: unknown, depth: number): Blob | undefined {
  if (value instanceof Blob) return value;
  if (depth === 0 || typeof value !== 'object' || value === null) return undefined;
  return Object.values(value).map((inner) => blobIn(inner, depth - 1)).find(Boolean);
}

function catchPreview(): void {
  const capture = startCapture();
  const listen = ({ data }: MessageEvent<unknown>): void => {
    const blob = typeof data === 'object' && data !== null && Object.values(data).includes(previewMessage) && blobIn(data, 3);
    if (blob) capture.file ??= Promise.resolve(blob);
  };
  addEventListener('message', listen, { capture: true, signal: capture.stop.signal });
}

async function caught(): Promise<{ size: number } | null> {
  heartbeat();
  const capture = shared[KEY];
  if (!capture?.file) return null;
  capture.blob = await capture.file;
  return { size: capture.blob.size };
}

function readBlob(part: Part): Promise<string> {
  heartbeat();
  return readPart(shared[KEY]?.blob, part);
}

export const dispatch: Dispatch = dispatcher({ catchDownload, catchPreview, caught, readBlob, release });
