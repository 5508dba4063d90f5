import { type Part, fetchBlob, readPart } from '../blob';
import { all, closest, one } from '../selector';
import { fetchIcons, media } from '../selectors/media';
import { message as parts } from '../selectors/message';
import type { Message } from '../types';
import { findMarked } from './find';
import { messageElement } from './rows';

export interface MediaView {
  blob: { size: number } | null;
  unfetched: boolean;
  pending: boolean;
  /** How many pictures the row shows. */
  pictures: number;
}

let held: Blob | undefined;

function outsideQuote(elements: HTMLElement[]): HTMLElement[] {
  return elements.filter((element) => !closest(parts.quoted, element));
}

/** In an album, the part of the row that is one picture. */
function frameOf(message: Message, index: number): HTMLElement {
  const row = messageElement(message);
  const frames = outsideQuote(all(media.pictureFrame, row));
  return (frames.length > 1 && frames[index]) || row;
}

export function fetchButton(message: Message, index: number): Element | null {
  return findMarked(media.fetch, fetchIcons, frameOf(message, index));
}

export async function holdMedia({ message, index }: { message: Message; index: number }): Promise<MediaView> {
  const frame = frameOf(message, index);
  const isPicture = message.type === 'image' || message.type === 'sticker';
  const source = outsideQuote(all(isPicture ? media.picture : media.player, frame)).at(-1)?.getAttribute('src');
  const view = {
    unfetched: fetchButton(message, index) !== null,
    pending: one(media.pending, frame) !== null,
    pictures: outsideQuote(all(media.pictureFrame, messageElement(message))).length,
  };
  held = source && !view.unfetched && !view.pending ? await fetchBlob(source) : undefined;
  return { ...view, blob: held ? { size: held.size } : null };
}

export function readBlob(part: Part): Promise<string> {
  return readPart(held, part);
}

export function releaseBlob(): void {
  held = undefined;
}
