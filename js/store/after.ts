// The messages that follow one in the page's database. The rest of an album is among them.
import { pageFunction } from '../selectors/chat-models';
import { openStore, outdatedStore } from '../selectors/collection';
import type { DetailedMessage } from './details';
import { type StoredView, describeStored, isShown, keyFrom } from './messages';

type Find = (query: { anchor: unknown; count: number }) => Promise<{ messages?: DetailedMessage[] }>;

/** Returns them oldest first. */
export async function readAfter({ key, count }: { key: string; count: number }): Promise<StoredView[]> {
  const { messages } = await pageFunction<Find>('WAWebDBMessageFindLocal', 'msgFindAfter')({ anchor: keyFrom(key), count });
  if (!Array.isArray(messages)) throw outdatedStore('msgFindAfter gives no "messages"');
  return describeStored(openStore(), messages.filter(isShown));
}
