// The collection of votes. It gets each one that arrives, whether or not Msg holds the poll, and Msg says nothing of it.
import { keyOf } from "./message-fields";
import { Collection, Wid } from "./models";
import type { Message } from "./wire";

export const PollVote = new Collection();

export function announceVotes(poll: Message): void {
  for (const { senderId, options } of poll.votes ?? []) {
    const id = `${poll.id} ${senderId}`;
    if (String(PollVote.get(id)?.get("selectedOptionLocalIds")) === String(options)) continue;
    PollVote.remove(id);
    PollVote.put(id, { parentMsgKey: keyOf(poll), sender: new Wid(senderId), selectedOptionLocalIds: options });
  }
}
