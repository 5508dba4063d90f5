// Reading a file out of the page a part at a time, so that neither side holds all of it twice.
import { Failure } from './dispatch';

export interface Part {
  offset: number;
  length: number;
}

export async function fetchBlob(url: string): Promise<Blob> {
  return (await fetch(url)).blob();
}

/** Resolves to base64. */
export function readPart(blob: Blob | undefined, { offset, length }: Part): Promise<string> {
  if (!blob) throw new Failure('moved', 'the page was reloaded');
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener('load', () => resolve(String(reader.result).replace(/^[^,]*,/, '')));
    reader.addEventListener('error', () => reject(reader.error));
    reader.readAsDataURL(blob.slice(offset, offset + length));
  });
}
