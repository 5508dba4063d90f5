import { albumId, idAttributes, longId } from '../selectors/conversation';

export interface RowId {
  bare: string;
  /** Only the older markup tells these two. */
  direction: 'in' | 'out' | null;
  chat: string | null;
  album: number | null;
}

export function idOf(row: Element): string | null {
  for (const name of idAttributes) {
    const id = row.getAttribute(name);
    if (id) return id;
  }
  return null;
}

export function parseId(id: string): RowId {
  const [, first = id, count] = albumId.exec(id) ?? [];
  const [, fromMe, chat = null, bare = first] = longId.exec(first) ?? [];
  return { bare, direction: fromMe ? (fromMe === 'true' ? 'out' : 'in') : null, chat, album: count ? Number(count) : null };
}
