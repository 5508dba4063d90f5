// Hears messages and keeps them until Go has stored them. On an event it only notes the model.
import {
  type Chat, type Message, type Store, type Wid, UNDECRYPTED,
  arrival, changed, changes, checkShape, isGroup, isPerson, keyOf, missingField, openStore, unshown,
} from '../selectors/collection';
import { Describer } from './describe';
import { Reactions } from './reactions';
import type { Batch, Holding, MessageView } from './wire';

export interface Settings {
  /** Whether chats with one person are reported too. */
  direct: boolean;
  /** From this time on, a message counts even when the page holds it apart from its neighbours. */
  since: number;
  /** How many messages may wait, besides those that the page held at the start. */
  capacity: number;
  /** After this long without a call, Go is taken for dead. */
  abandonMs: number;
}

export interface Request {
  /** Asking acknowledges the previous batch, except for these chats. */
  again: string[] | null;
  limit: number;
  /** Also check the shape, and look for messages that came without an event. */
  audit: boolean;
}

/** After this many seconds, a message that is still not decrypted is reported without its content. */
const DECRYPTION_PATIENCE = 60;

export class Listener {
  private readonly store: Store = openStore();
  private readonly queue = new Set<Message>();
  /** The last batch, by chat, until it is acknowledged. */
  private handed = new Map<string, Message[]>();
  private readonly undecrypted = new Set<Message>();
  /** Every model that was there at the start (false) or has been announced since (true). */
  private readonly known = new WeakMap<Message, boolean>();
  private readonly marks = new WeakMap<Chat, string>();
  private readonly warnings = new Set<string>();
  private readonly reactions: Reactions;
  private room = Infinity;
  private ended?: string;
  private wake?: () => void;
  private watchdog?: number;

  constructor(private readonly settings: Settings) {
    checkShape(this.store);
    this.reactions = new Reactions(this.store, this.note, (warning) => this.warnings.add(warning));
  }

  /** Queues what the page holds and begins to listen, in one step, so that nothing falls between. */
  start(): Holding[] {
    const describer = new Describer(this.store);
    const holdings = this.chats().map((chat) => this.hold(chat, describer));
    for (const message of this.store.Msg.getModelsArray()) {
      this.known.set(message, false);
      if (message.t >= this.settings.since) this.queue.add(message);
    }
    this.room = this.queue.size + this.settings.capacity;
    this.store.Msg.on(arrival, this.arrive);
    for (const event of changes) this.store.Msg.on(event, this.note);
    this.heartbeat();
    return holdings;
  }

  stop(why: string): void {
    this.ended ??= why;
    this.store.Msg.off(arrival, this.arrive);
    for (const event of changes) this.store.Msg.off(event, this.note);
    this.reactions.stop();
    for (const held of [this.queue, this.handed, this.undecrypted]) held.clear();
    clearTimeout(this.watchdog);
    this.wake?.();
  }

  /** Resolves when there is something to take. It sets no timer, which a hidden page would slow down. */
  async wait(): Promise<void> {
    this.wake?.();
    if (this.queue.size === 0 && !this.ended) await new Promise<void>((resolve) => (this.wake = resolve));
  }

  take({ again, limit, audit }: Request): Batch {
    if (this.ended) return { chats: [], more: false, unreadable: [], warnings: [], ended: this.ended };
    this.heartbeat();
    for (const id of again ?? []) for (const message of this.handed.get(id) ?? []) this.queue.add(message);
    const outdated = audit ? this.audit() : undefined;
    const batch = this.read(limit);
    if (batch.unreadable.length > 0) checkShape(this.store);
    this.warnings.clear();
    return { ...batch, outdated };
  }

  private readonly arrive = (message: Message): void => {
    this.known.set(message, true);
    this.note(message);
  };

  private readonly note = (message: Message): void => {
    if (this.ended) return;
    if (this.queue.add(message).size > this.room) return this.stop('messages came faster than they could be stored');
    const { wake } = this;
    this.wake = undefined;
    wake?.();
  };

  private heartbeat(): void {
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => this.stop('the tap or the computer was suspended'), this.settings.abandonMs);
  }

  private wants(id: Wid): boolean {
    return isGroup(id) || (this.settings.direct && isPerson(id));
  }

  private chats(): Chat[] {
    return this.store.Chat.getModelsArray().filter((chat) => this.wants(chat.id));
  }

  private hold(chat: Chat, describer: Describer): Holding {
    const all = chat.msgs.getModelsArray();
    const messages = all.filter((message) => !missingField(message) && !unshown.has(message.type)).toSorted((a, b) => a.t - b.t);
    for (const message of messages) this.queue.add(message);
    for (const message of all) this.known.set(message, false);
    const oldest = messages[0]?.t ?? 0;
    return {
      chat: describer.chat(chat.id),
      latest: Math.floor(Math.max(chat.t ?? 0, messages.at(-1)?.t ?? 0)),
      oldest: Math.floor(oldest),
      oldestIds: messages.filter((message) => message.t === oldest).map((message) => keyOf(message).id),
      whole: chat.msgs.msgLoadState?.noEarlierMsgs === true,
    };
  }

  /** Queues what came unannounced. If a new message did, the events can no longer be trusted. */
  private audit(): string | undefined {
    if (openStore().Msg !== this.store.Msg) throw changed('the collection was replaced');
    checkShape(this.store);
    for (const message of this.undecrypted) this.queue.add(message);
    this.undecrypted.clear();
    let unannounced = 0;
    for (const chat of this.chats()) {
      const mark = `${chat.t} ${chat.msgs.length}`;
      if (this.marks.get(chat) === mark) continue;
      this.marks.set(chat, mark);
      const messages = chat.msgs.getModelsArray();
      for (const message of messages.slice(messages.findLastIndex((held) => this.known.has(held)) + 1)) {
        this.arrive(message);
        if (message.isNewMsg) unannounced++;
      }
    }
    return unannounced > 0 ? changed(`new messages fire no "${arrival}" event`).message : undefined;
  }

  private read(limit: number): Batch {
    const describer = new Describer(this.store);
    const chats = new Map<string, Batch['chats'][number]>();
    const unreadable: Batch['unreadable'] = [];
    this.handed = new Map();
    let left = limit;
    for (const message of this.queue) {
      if (left-- === 0) break;
      this.queue.delete(message);
      const live = message.isNewMsg === true && this.known.get(message) === true;
      try {
        const view = this.view(message, live, describer);
        if (!view) continue;
        const { remote } = message.id;
        let entry = chats.get(remote.user);
        if (!entry) chats.set(remote.user, (entry = { chat: describer.chat(remote), messages: [] }));
        entry.messages.push(view);
        const handed = this.handed.get(entry.chat.id) ?? [];
        if (handed.push(message) === 1) this.handed.set(entry.chat.id, handed);
      } catch (error) {
        // One odd message from a stranger must not end the capture of all the others.
        unreadable.push({ why: String(error), live });
      }
    }
    return { chats: [...chats.values()], more: this.queue.size > 0, unreadable, warnings: [...this.warnings] };
  }

  private view(message: Message, live: boolean, describer: Describer): MessageView | undefined {
    const missing = missingField(message);
    if (missing !== 'id' && !this.wants(message.id.remote)) return undefined;
    if (missing) throw new Error(`it has no field "${missing}"`);
    if (unshown.has(message.type) || !(live || this.belongs(message))) return undefined;
    if (message.type === UNDECRYPTED && message.t > Date.now() / 1000 - DECRYPTION_PATIENCE) {
      this.undecrypted.add(message);
      return undefined;
    }
    const view = describer.message(message);
    if (live) view.live = true;
    if (message.hasReaction) {
      view.reactions = this.reactions.of(message);
      view.reactionsPending = !view.reactions;
    }
    return view;
  }

  /** A lone search hit from years ago would make the archive seem to reach that far. */
  private belongs(message: Message): boolean {
    if (message.t >= this.settings.since) return true;
    const held = this.store.Chat.get(message.id.remote)?.msgs;
    return Boolean(held?.get(message.id) ?? held?.get(keyOf(message)));
  }
}
