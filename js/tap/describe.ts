// Turns a message, whether a model or a record of the database, into what the archive and the tools get.
import {
  type Content, type Message, type Store, type Wid, DELETED,
  chatName, idText, isGroup, keyOf, mediaKinds, nameMentions, noticeText, noticeTypes, ownIds, personOf, textOf,
} from '../selectors/collection';
import { type DetailedMessage, asText, detailsOf, noticeOf, ownName, statusOf } from '../store/details';
import type { ChatView, MessageView, PersonView } from './wire';

/** A reply repeats this much of what it answers. */
const QUOTE_LENGTH = 200;

interface Person {
  id: string;
  name: string;
}

/** What other people have added to messages, by a message's key. */
export interface AddOns {
  votes(key: string): { voter: Wid; chosen: number[] }[];
  reactions(key: string): string[];
}

/** It caches people's names, which can change, so make a new one for each batch. */
export class Describer {
  private readonly people = new Map<string, Person>();
  private readonly me = ownIds();

  constructor(private readonly store: Store, private readonly addOns?: AddOns) {}

  chat(id: Wid): ChatView {
    const chat = this.store.Chat.get(id);
    const name = chatName(chat);
    const locked = chat?.isLocked === true;
    if (isGroup(id)) return { id: idText(id), name, locked };
    const person = this.person(id);
    const aliases = [...new Set([person.id, idText(id)])];
    const self = this.me.some((own) => aliases.includes(idText(own)));
    // The chat list shows the user's own chat without the "(You)" of its title.
    const listed = self && name !== person.name ? name.replace(/ \([^()]*\)$/, '') : name;
    return { id: person.id, name: listed || person.name, locked, direct: true, self, aliases };
  }

  senderOf(message: Message): Wid | undefined {
    const key = keyOf(message);
    return key.fromMe ? this.me[0] : (key.participant ?? message.author ?? (isGroup(key.remote) ? undefined : key.remote));
  }

  message(message: DetailedMessage): MessageView {
    const { type, quotedStanzaID } = message;
    const key = keyOf(message);
    const from = this.senderOf(message);
    const sender = from && this.person(from);
    const view: MessageView = { id: key.id, key: String(message.id), ts: Math.floor(message.t) };
    if (noticeTypes.has(type)) {
      const others = (message.recipients ?? []).map((id) => this.label(id)).join(', ');
      return { ...view, system: true, body: noticeText(message, from ? this.label(from) : 'Someone', others), notice: this.notice(message, from) };
    }
    view.senderId = sender?.id;
    view.senderName = sender?.name || asText(message.notifyName);
    view.body = this.text(message);
    view.media = (mediaKinds.get(type) ?? 'unknown') || undefined;
    if (view.media === 'document') view.filename = asText(message.filename);
    if (key.fromMe) view.fromMe = true;
    if (type === DELETED) view.deleted = true;
    if (message.isForwarded) view.forwarded = true;
    if (message.latestEditMsgKey) view.edited = true;
    if (quotedStanzaID) view.replyTo = this.quote(message);
    if (key.fromMe && !view.deleted) view.status = statusOf(message);
    if (message.mentionedJidList?.length) view.mentions = message.mentionedJidList.map((id) => this.named(id));
    Object.assign(view, detailsOf(message));
    if (this.addOns && view.poll) view.poll.options = this.tally(message, this.addOns.votes(view.key));
    if (this.addOns && message.hasReaction) view.reactions = countEmoji(this.addOns.reactions(view.key));
    return view;
  }

  private tally({ pollOptions }: DetailedMessage, votes: ReturnType<AddOns['votes']>): NonNullable<MessageView['poll']>['options'] {
    return (pollOptions ?? []).map(({ name, localId }, index) => {
      const voters = votes.filter(({ chosen }) => chosen.includes(localId ?? index)).map(({ voter }) => this.label(voter));
      return { name: asText(name) ?? '', votes: voters.length, voters };
    });
  }

  private notice(message: Message, by: Wid | undefined): MessageView['notice'] {
    const notice = noticeOf(message);
    if (!notice) return undefined;
    // Somebody who joins or leaves by themselves may be named as the author alone.
    const people = notice.people.length === 0 && by && ['joined', 'left'].includes(notice.kind) ? [by] : notice.people;
    return { kind: notice.kind, by: by && this.named(by), people: people.map((id) => this.named(id)) };
  }

  private named(id: Wid): PersonView {
    return { id: this.person(id).id, name: this.label(id), me: this.isMe(id) || undefined };
  }

  private isMe(id: Wid): boolean {
    return this.me.some((own) => idText(own) === idText(id));
  }

  private quote({ quotedMsg, quotedStanzaID, quotedParticipant }: Message): MessageView['replyTo'] {
    const text = quotedMsg && this.text(quotedMsg);
    return {
      msgId: asText(quotedStanzaID),
      senderName: quotedParticipant && this.person(quotedParticipant).name,
      body: text && [...text.slice(0, 2 * QUOTE_LENGTH)].slice(0, QUOTE_LENGTH).join(''),
    };
  }

  private text(content: Content): string | undefined {
    const text = asText(textOf(content));
    return text && nameMentions(text, content, (id) => this.label(id));
  }

  /** Somebody without a name goes by their phone number, if the page knows it. */
  private label(id: Wid): string {
    const person = this.person(id);
    return (this.isMe(id) && ownName()) || person.name || person.id.replace(/@.*/, '');
  }

  private person(id: Wid): Person {
    const key = idText(id);
    let person = this.people.get(key);
    if (!person) {
      const found = personOf(this.store, id);
      this.people.set(key, (person = { id: idText(found.id), name: asText(found.name) ?? '' }));
    }
    return person;
  }
}

function countEmoji(all: string[]): MessageView['reactions'] {
  return [...Map.groupBy(all, (emoji) => emoji)].map(([emoji, { length }]) => ({ emoji, count: length }));
}
