// A vote changes nothing in its poll's message. It has a collection and a table of its own.
import { type Message, type Store, mediaKinds, pollOf, voteEvents } from '../selectors/collection';
import { messageByKey } from '../selectors/files';
import { addOnsOf } from '../store/messages';
import type { AddOns } from './describe';

export class Votes {
  private readonly voted = new WeakSet<Message>();
  /** The keys of the polls that are being loaded. Many votes can come at once. */
  private readonly loading = new Set<string>();

  constructor(
    private readonly store: Store,
    private readonly onChange: (poll: Message) => void,
    private readonly warn: (warning: string) => void,
  ) {}

  start(): void {
    if (!this.store.PollVote) this.fail('the page has no such collection');
    for (const event of voteEvents) this.store.PollVote?.on(event, this.onVote);
  }

  stop(): void {
    for (const event of voteEvents) this.store.PollVote?.off(event, this.onVote);
  }

  /** Reports whether a vote for this message came, which makes it news at any age. */
  concern(message: Message): boolean {
    return this.voted.has(message);
  }

  /** Returns undefined if the votes of the polls among the messages cannot be read. */
  load(messages: Message[]): Promise<AddOns | undefined> {
    // Each load from the database gives another object for the same poll.
    const polls = new Map(messages.filter(({ type }) => mediaKinds.get(type) === 'poll').map((poll) => [String(poll.id), poll]));
    return addOnsOf([...polls.values()]).catch(this.fail);
  }

  private readonly onVote = (vote: unknown): void => {
    const key = pollOf(vote);
    if (this.loading.has(key)) return;
    this.loading.add(key);
    messageByKey(key).finally(() => this.loading.delete(key)).then(this.onPoll, this.fail);
  };

  private readonly onPoll = (poll: Message | undefined): void => {
    if (!poll) return;
    this.voted.add(poll);
    this.onChange(poll);
  };

  private readonly fail = (error: unknown): undefined => {
    this.warn(`votes cannot be read (${String(error)}); see js/selectors/collection.ts`);
  };
}
