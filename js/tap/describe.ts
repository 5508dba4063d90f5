// The page's models as the archive's records.
import {
  type Message, type Store, type Wid, DELETED, chatName, idText, isGroup, keyOf, media, noticeText, notices, ownIds, personOf, textOf,
} from '../selectors/collection';
import type { ChatView, MessageView } from './wire';

/** A reply repeats this much of what it answers. */
const QUOTE_LENGTH = 200;

interface Person {
  id: string;
  name: string;
}

/** Remembers names, which change: use one for one batch. */
export class Describer {
  private readonly people = new Map<string, Person>();
  private readonly me = ownIds();

  constructor(private readonly store: Store) {}

  chat(id: Wid): ChatView {
    const name = chatName(this.store.Chat.get(id));
    if (isGroup(id)) return { id: idText(id), name };
    const person = this.person(id);
    const aliases = [...new Set([person.id, idText(id)])];
    const self = this.me.some((own) => aliases.includes(idText(own)));
    // The chat list shows the user's own chat without the "(You)" of its title.
    const listed = self && name !== person.name ? name.replace(/ \([^()]*\)$/, '') : name;
    return { id: person.id, name: listed || person.name, direct: true, self, aliases };
  }

  message(message: Message): MessageView {
    const { type, quotedStanzaID } = message;
    const key = keyOf(message);
    const from = key.fromMe ? this.me[0] : (key.participant ?? message.author ?? (isGroup(key.remote) ? undefined : key.remote));
    const sender = from && this.person(from);
    const view: MessageView = { id: key.id, ts: Math.floor(message.t) };
    if (notices.has(type)) {
      const others = (message.recipients ?? []).map((id) => this.label(id)).join(', ');
      return { ...view, system: true, body: noticeText(message, from ? this.label(from) : 'Someone', others) };
    }
    view.senderId = sender?.id;
    view.senderName = sender?.name || plain(message.notifyName);
    view.body = plain(textOf(message));
    view.media = (media.get(type) ?? 'unknown') || undefined;
    if (view.media === 'document') view.filename = plain(message.filename);
    if (key.fromMe) view.fromMe = true;
    if (type === DELETED) view.deleted = true;
    if (message.isForwarded) view.forwarded = true;
    if (message.latestEditMsgKey) view.edited = true;
    if (quotedStanzaID) view.replyTo = this.quote(message);
    return view;
  }

  private quote({ quotedMsg, quotedStanzaID, quotedParticipant }: Message): MessageView['replyTo'] {
    const text = quotedMsg && plain(textOf(quotedMsg));
    return {
      msgId: plain(quotedStanzaID),
      senderName: quotedParticipant && this.person(quotedParticipant).name,
      body: text && [...text.slice(0, 2 * QUOTE_LENGTH)].slice(0, QUOTE_LENGTH).join(''),
    };
  }

  private label(id: Wid): string {
    return this.person(id).name || id.user;
  }

  private person(id: Wid): Person {
    const key = idText(id);
    let person = this.people.get(key);
    if (!person) {
      const found = personOf(this.store, id);
      this.people.set(key, (person = { id: idText(found.id), name: plain(found.name) ?? '' }));
    }
    return person;
  }
}

/** One field of another type would make Go refuse the whole batch. */
function plain(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}
