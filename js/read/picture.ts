/** The lasting part of a picture's address. The host and the query change with each signature. */
export function picturePath(address: string): string | null {
  return /^https?:\/\/[^/]+(\/[^?#]+)/.exec(address)?.[1] ?? null;
}
