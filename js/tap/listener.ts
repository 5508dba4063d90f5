// Queues the page's messages until Go has stored them. An event handler only adds the model to the queue.
import {
  type Chat, type Message, type Store, type Wid, UNDECRYPTED,
  addEvent, changeEvents, checkShape, idText, isDelivering, isGroup, isPerson, keyOf, missingField, openStore, outdatedStore,
} from '../selectors/collection';
import { isShown } from '../store/messages';
import { Describer } from './describe';
import { Reactions } from './reactions';
import { Votes } from './votes';
import type { Batch, ChatView, HeldRange, MessageView } from './wire';

export interface Settings {
  /** Whether chats with one person are reported too. */
  direct: boolean;
  /** A message from this time on is reported even if the page lacks those around it. */
  since: number;
  /** How many messages may wait, besides those that the page held at the start. */
  capacity: number;
  /** The listener removes itself after this long without a call from Go. */
  abandonMs: number;
}

export interface Request {
  /** A request confirms that the previous batch is stored, except for these chats, which are sent again. */
  again: string[] | null;
  limit: number;
  /** Also check the shape, and look for messages that came without an event. */
  audit: boolean;
}

/** After this many seconds, a message that is still not decrypted is reported without its content. */
const DECRYPTION_WAIT_SECONDS = 60;

export class Listener {
  private readonly store: Store = openStore();
  private readonly queue = new Set<Message>();
  /** This keeps the last batch, by chat, until Go confirms that it is stored. */
  private unacknowledged = new Map<string, Message[]>();
  private readonly undecrypted = new Set<Message>();
  /** A model maps to false if it was there at the start, and to true if it was added since. */
  private readonly known = new WeakMap<Message, boolean>();
  /** The order in which messages first came. The archive takes a batch's order for the chat's, and changes come in any. */
  private readonly places = new WeakMap<Message, number>();
  private placed = 0;
  private readonly chatVersions = new WeakMap<Chat, string>();
  private readonly reportedChats = new WeakSet<Chat>();
  private readonly reportedLocks = new WeakMap<Chat, boolean>();
  private readonly warnings = new Set<string>();
  private readonly reactions: Reactions;
  private readonly votes: Votes;
  private maxQueued = Infinity;
  private ended?: string;
  private wake?: () => void;
  private watchdog?: number;

  constructor(private readonly settings: Settings) {
    checkShape(this.store);
    this.reactions = new Reactions(this.store, this.enqueue, (warning) => this.warnings.add(warning));
    this.votes = new Votes(this.store, this.enqueue, (warning) => this.warnings.add(warning));
  }

  /** Queues what the page holds and begins to listen, in one step, so that no message is missed. */
  start(): HeldRange[] {
    const ranges = this.enqueueNewChats();
    for (const message of this.store.Msg.getModelsArray()) {
      this.known.set(message, false);
      if (message.t >= this.settings.since) this.queue.add(message);
    }
    this.maxQueued = this.queue.size + this.settings.capacity;
    this.store.Msg.on(addEvent, this.onAdd);
    for (const event of changeEvents) this.store.Msg.on(event, this.enqueue);
    this.votes.start();
    this.resetWatchdog();
    return ranges;
  }

  stop(why: string): void {
    this.ended ??= why;
    this.store.Msg.off(addEvent, this.onAdd);
    for (const event of changeEvents) this.store.Msg.off(event, this.enqueue);
    this.reactions.stop();
    this.votes.stop();
    for (const held of [this.queue, this.unacknowledged, this.undecrypted]) held.clear();
    clearTimeout(this.watchdog);
    this.wake?.();
  }

  /** Resolves when there is something to take. It sets no timer, which a hidden page would slow down. */
  async wait(): Promise<void> {
    this.wake?.();
    if (this.queue.size === 0 && !this.ended) await new Promise<void>((resolve) => (this.wake = resolve));
  }

  async take({ again, limit, audit }: Request): Promise<Batch> {
    if (this.ended) return { chats: [], locks: [], more: false, unreadable: [], warnings: [], ended: this.ended };
    this.resetWatchdog();
    for (const id of again ?? []) for (const message of this.unacknowledged.get(id) ?? []) this.queue.add(message);
    const appeared = this.enqueueNewChats();
    const outdated = audit ? this.findUnannounced() : undefined;
    const batch = await this.read(limit);
    if (batch.unreadable.length > 0) checkShape(this.store);
    this.warnings.clear();
    return { ...batch, appeared, delivering: isDelivering(), outdated };
  }

  private readonly onAdd = (message: Message): void => {
    this.known.set(message, true);
    this.enqueue(message);
  };

  private readonly enqueue = (message: Message): void => {
    if (this.ended) return;
    if (this.queue.add(message).size > this.maxQueued) return this.stop('messages came faster than they could be stored');
    const { wake } = this;
    this.wake = undefined;
    wake?.();
  };

  private resetWatchdog(): void {
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => this.stop('the tap or the computer was suspended'), this.settings.abandonMs);
  }

  private wants(id: Wid): boolean {
    return isGroup(id) || (this.settings.direct && isPerson(id));
  }

  private chats(): Chat[] {
    return this.store.Chat.getModelsArray().filter((chat) => this.wants(chat.id));
  }

  private enqueueNewChats(): HeldRange[] {
    const describer = new Describer(this.store);
    return this.chats().filter((chat) => !this.reportedChats.has(chat)).map((chat) => this.enqueueHeld(chat, describer));
  }

  private enqueueHeld(chat: Chat, describer: Describer): HeldRange {
    this.reportedChats.add(chat);
    const all = chat.msgs.getModelsArray();
    const arrived = all.filter((message) => !missingField(message) && isShown(message));
    const messages = arrived.toSorted((a, b) => a.t - b.t);
    for (const message of messages) this.queue.add(message);
    for (const message of all) this.known.set(message, this.known.get(message) ?? false);
    // A message that came late does not show that all since its time is held. If the chat's newest is missing, none does.
    const oldest = all.some(({ t }) => t >= (chat.t ?? 0)) ? (arrived[0]?.t ?? 0) : 0;
    return {
      chat: describer.chat(chat.id),
      pageId: idText(chat.id),
      latest: Math.floor(Math.max(chat.t ?? 0, messages.at(-1)?.t ?? 0)),
      oldest: Math.floor(oldest),
      oldestIds: messages.filter((message) => message.t === oldest).map((message) => keyOf(message).id),
      ids: messages.map((message) => keyOf(message).id),
      whole: chat.msgs.msgLoadState?.noEarlierMsgs === true,
    };
  }

  /** Queues messages that came without an event. If one of them is new, it reports that the events have changed. */
  private findUnannounced(): string | undefined {
    if (openStore().Msg !== this.store.Msg) throw outdatedStore('the collection was replaced');
    checkShape(this.store);
    for (const message of this.undecrypted) this.queue.add(message);
    this.undecrypted.clear();
    let unannounced = 0;
    for (const chat of this.chats()) {
      const version = `${chat.t} ${chat.msgs.length}`;
      if (this.chatVersions.get(chat) === version) continue;
      this.chatVersions.set(chat, version);
      const messages = chat.msgs.getModelsArray();
      for (const message of messages.slice(messages.findLastIndex((held) => this.known.has(held)) + 1)) {
        this.onAdd(message);
        if (message.isNewMsg) unannounced++;
      }
    }
    return unannounced > 0 ? outdatedStore(`new messages fire no "${addEvent}" event`).message : undefined;
  }

  private dequeue(limit: number): Message[] {
    const messages: Message[] = [];
    for (const message of this.queue) {
      if (messages.length === limit) break;
      this.queue.delete(message);
      messages.push(message);
      if (!this.places.has(message)) this.places.set(message, this.placed++);
    }
    return messages.toSorted((a, b) => Number(this.places.get(a)) - Number(this.places.get(b)));
  }

  private async read(limit: number): Promise<Batch> {
    const messages = this.dequeue(limit);
    const addOns = await this.votes.load(messages);
    const describer = new Describer(this.store, addOns);
    const chats = new Map<string, Batch['chats'][number]>();
    const unreadable: Batch['unreadable'] = [];
    this.unacknowledged = new Map();
    for (const message of messages) {
      const live = message.isNewMsg === true && this.known.get(message) === true;
      try {
        const view = this.view(message, live, describer);
        if (!view) continue;
        // Options without their votes would replace those that the archive has counted.
        if (!addOns) view.poll = undefined;
        const { remote } = message.id;
        let entry = chats.get(remote.user);
        if (!entry) chats.set(remote.user, (entry = { chat: describer.chat(remote), messages: [] }));
        entry.messages.push(view);
        const unacknowledged = this.unacknowledged.get(entry.chat.id) ?? [];
        if (unacknowledged.push(message) === 1) this.unacknowledged.set(entry.chat.id, unacknowledged);
      } catch (error) {
        // One odd message from a stranger must not end the capture of all the others.
        unreadable.push({ why: String(error), live });
      }
    }
    // A listener that ended while the votes were loading has dropped its queue, and says so in the next batch.
    const more = this.queue.size > 0 || this.ended !== undefined;
    return { chats: [...chats.values()], locks: this.changedLocks(describer), more, unreadable, warnings: [...this.warnings] };
  }

  /** Direct chats are always included, because an import may have put one into the archive. */
  private changedLocks(describer: Describer): ChatView[] {
    const changed = this.store.Chat.getModelsArray()
      .filter((chat) => (isGroup(chat.id) || isPerson(chat.id)) && this.reportedLocks.get(chat) !== (chat.isLocked === true));
    for (const chat of changed) this.reportedLocks.set(chat, chat.isLocked === true);
    return changed.map((chat) => describer.chat(chat.id));
  }

  private view(message: Message, live: boolean, describer: Describer): MessageView | undefined {
    const missing = missingField(message);
    if (missing !== 'id' && !this.wants(message.id.remote)) return undefined;
    if (missing) throw new Error(`it has no field "${missing}"`);
    if (!isShown(message) || !(live || this.votes.concern(message) || this.isRecentHistory(message))) return undefined;
    if (message.type === UNDECRYPTED && message.t > Date.now() / 1000 - DECRYPTION_WAIT_SECONDS) {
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

  /** Msg also gets search hits. Storing one from years ago would make the archive seem to reach that far back. */
  private isRecentHistory(message: Message): boolean {
    if (message.t >= this.settings.since) return true;
    const held = this.store.Chat.get(message.id.remote)?.msgs;
    return Boolean(held?.get(message.id) ?? held?.get(keyOf(message)));
  }
}
