// A number that has no chat. Nothing here is seen by its owner, and the page is not navigated.
import { Failure } from '../dispatch';
import { idText, outdatedStore } from '../selectors/collection';
import { findOrCreateChat, queryNumber } from '../selectors/newchat';

/** `id` is null when the number has no account. `problem` says why there is no answer. */
interface Answer {
  id?: string | null;
  problem?: string;
}

/** Both steps may need the server. Go drops a connection on which a call has no answer for long. */
async function within(waitMs: number, step: () => Promise<string | null>): Promise<Answer> {
  const late = new Promise<Answer>((resolve) => setTimeout(resolve, waitMs, { problem: 'the server did not answer' }));
  try {
    return await Promise.race([step().then((id) => ({ id })), late]);
  } catch (error) {
    if (error instanceof Failure) throw error;
    return { problem: String(error) };
  }
}

export function lookUpNumber({ number, waitMs }: { number: string; waitMs: number }): Promise<Answer> {
  return within(waitMs, async () => {
    const account = await queryNumber(number);
    if (account === null) return null;
    if (!account?.wid?.user) throw outdatedStore('the answer about a number has no field "wid"');
    return idText(account.wid);
  });
}

export function createChat({ id, waitMs }: { id: string; waitMs: number }): Promise<Answer> {
  return within(waitMs, async () => {
    const made = (await findOrCreateChat(id))?.chat?.id;
    if (!made?.user) throw outdatedStore('a new chat has no field "id"');
    return idText(made);
  });
}
