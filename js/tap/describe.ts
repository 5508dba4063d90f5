// Turns the page's models into the archive's records.
import {
  type Content, type Message, type Store, type Wid, DELETED,
  chatName, idText, isGroup, keyOf, mediaKinds, nameMentions, noticeText, noticeTypes, ownIds, personOf, textOf,
} from '../selectors/collection';
import type { ChatView, MessageView } from './wire';

/** A reply repeats this much of what it answers. */
const QUOTE_LENGTH = 200;

interface Person {
  id: string;
  name: string;
}

/** It caches people's names, which can change, so make a new one for each batch. */
export class Describer {
  private readonly people = new Map<string, Person>();
  private readonly me = ownIds();

  constructor(private readonly store: Store) {}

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

  message(message: Message): MessageView {
    const { type, quotedStanzaID } = message;
    const key = keyOf(message);
    const from = key.fromMe ? this.me[0] : (key.participant ?? message.author ?? (isGroup(key.remote) ? undefined : key.remote));
    const sender = from && this.person(from);
    const view: MessageView = { id: key.id, ts: Math.floor(message.t) };
    if (noticeTypes.has(type)) {
      const others = (message.recipients ?? []).map((id) => this.label(id)).join(', ');
      return { ...view, system: true, body: noticeText(message, from ? this.label(from) : 'Someone', others) };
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
    return view;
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
    return person.name || person.id.replace(/@.*/, '');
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

/** A single field that is not a string would make Go refuse the whole batch. */
function asText(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}
