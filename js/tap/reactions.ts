// Msg fires an event only for a message's first reaction and for the removal of its last.
// The other changes fire on the message's own ReactionGroups.
import { type Message, type Store, type ReactionGroups, reactionEvents } from '../selectors/collection';
import type { MessageView } from './wire';

/** At most this many messages are watched for reactions. The oldest is dropped first. */
const MAX_FOLLOWED = 5000;

export class Reactions {
  private readonly followed = new Map<ReactionGroups, () => void>();
  private readonly asked = new WeakSet<Message>();

  constructor(
    private readonly store: Store,
    private readonly onChange: (message: Message) => void,
    private readonly warn: (warning: string) => void,
  ) {}

  /** Returns undefined until the page has loaded the reactions, and calls onChange once it has. */
  of(message: Message): MessageView['reactions'] {
    try {
      const groups = this.store.Reactions?.get(message.id)?.reactions;
      if (!groups) return this.load(message);
      this.follow(groups, message);
      return groups.getModelsArray().map((group) => ({ emoji: String(group.aggregateEmoji), count: group.senders.length })).filter(({ count }) => count > 0);
    } catch (error) {
      return this.fail(error);
    }
  }

  stop(): void {
    for (const groups of this.followed.keys()) this.forget(groups);
  }

  private load(message: Message): undefined {
    if (!this.store.Reactions) throw new Error('the page has no such collection');
    if (this.asked.has(message)) return;
    this.asked.add(message);
    this.store.Reactions.find(message.id).then(() => this.onChange(message), (error: unknown) => this.fail(error));
  }

  private fail(error: unknown): undefined {
    this.warn(`reactions cannot be read (${String(error)}); see js/selectors/collection.ts`);
  }

  private follow(groups: ReactionGroups, message: Message): void {
    if (this.followed.has(groups)) return;
    const listener = (): void => this.onChange(message);
    for (const event of reactionEvents) groups.on(event, listener);
    this.followed.set(groups, listener);
    const [oldest] = this.followed.keys();
    if (oldest && this.followed.size > MAX_FOLLOWED) this.forget(oldest);
  }

  private forget(groups: ReactionGroups): void {
    const listener = this.followed.get(groups);
    if (listener) for (const event of reactionEvents) groups.off(event, listener);
    this.followed.delete(groups);
  }
}
