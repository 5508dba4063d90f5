// Msg tells only of a message's first reaction and of the loss of its last. The rest is heard on its tally.
import { type Message, type Store, type Tally, tallyChanges } from '../selectors/collection';
import type { MessageView } from './wire';

/** Beyond this many messages, the one followed longest is let go. */
const MAX_FOLLOWED = 5000;

export class Reactions {
  private readonly followed = new Map<Tally, () => void>();
  private readonly asked = new WeakSet<Message>();

  constructor(
    private readonly store: Store,
    private readonly onChange: (message: Message) => void,
    private readonly warn: (warning: string) => void,
  ) {}

  /** Undefined until the page has loaded them. onChange then tells. */
  of(message: Message): MessageView['reactions'] {
    try {
      const tally = this.store.Reactions?.get(message.id)?.reactions;
      if (!tally) return this.load(message);
      this.follow(tally, message);
      return tally.getModelsArray().map((group) => ({ emoji: String(group.aggregateEmoji), count: group.senders.length })).filter(({ count }) => count > 0);
    } catch (error) {
      return this.fail(error);
    }
  }

  stop(): void {
    for (const tally of this.followed.keys()) this.forget(tally);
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

  private follow(tally: Tally, message: Message): void {
    if (this.followed.has(tally)) return;
    const listener = (): void => this.onChange(message);
    for (const event of tallyChanges) tally.on(event, listener);
    this.followed.set(tally, listener);
    const [oldest] = this.followed.keys();
    if (oldest && this.followed.size > MAX_FOLLOWED) this.forget(oldest);
  }

  private forget(tally: Tally): void {
    const listener = this.followed.get(tally);
    if (listener) for (const event of tallyChanges) tally.off(event, listener);
    this.followed.delete(tally);
  }
}
