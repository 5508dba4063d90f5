// The fields in which a message holds more than text: polls, events, places, contacts, files and notices.
import { type Message, type Wid, optionalModule } from '../selectors/collection';
import { fileTypes } from '../selectors/files';
import type { MessageView } from '../tap/wire';

export interface DetailedMessage extends Message {
  ack?: number;
  /** Seconds, as text. */
  duration?: string;
  size?: number;
  mimetype?: string;
  /** The file's SHA-256, in base64. */
  filehash?: string;
  isViewOnce?: boolean;
  isGif?: boolean;
  viewMode?: string;
  parentMsgKey?: Message['id'];
  pollOptions?: { name?: string; localId?: number }[];
  /** It is 0 when any number of options may be chosen. */
  pollSelectableOptionsCount?: number;
  eventDescription?: string;
  eventStartTime?: number;
  eventEndTime?: number;
  eventLocation?: { name?: string; address?: string };
  eventJoinLink?: string;
  isEventCanceled?: boolean;
  isLive?: boolean;
  vcardList?: { displayName?: string; vcard?: string }[];
}

/** A single field of another type would make Go refuse the whole batch. */
export const asText = (value: unknown): string | undefined => (typeof value === 'string' && value !== '' ? value : undefined);

function asCount(value: unknown): number | undefined {
  const count = Math.round(Number(value));
  return Number.isSafeInteger(count) && count > 0 ? count : undefined;
}

/** The name that the page shows for the user. Their own contact has none, or an older one. */
export const ownName = (): string | undefined => asText(optionalModule<{ Conn?: { pushname?: string } }>('WAWebConnModel')?.Conn?.pushname);

/** What a message of its type holds, apart from the people in it. */
export function detailsOf(message: DetailedMessage): Partial<MessageView> {
  if (fileTypes.has(message.type)) return fileOf(message);
  switch (message.type) {
    case 'poll_creation': {
      const options = (message.pollOptions ?? []).map(({ name }) => ({ name: asText(name) ?? '' }));
      return { poll: { options, multiple: message.pollSelectableOptionsCount === 0 || undefined } };
    }
    case 'event_creation': return { event: eventOf(message) };
    case 'location': return { location: locationOf(message) };
    case 'vcard': return { contacts: [contactOf(message.vcardFormattedName, message.body)] };
    case 'multi_vcard': return { contacts: message.vcardList?.map((card) => contactOf(card.displayName, card.vcard)) };
    default: return {};
  }
}

function fileOf(message: DetailedMessage): Partial<MessageView> {
  return {
    attachment: { size: asCount(message.size), sha256: hexOf(message.filehash), mimeType: asText(message.mimetype) },
    duration: asCount(message.duration),
    voice: message.type === 'ptt' || undefined,
    viewOnce: message.isViewOnce === true || undefined,
    album: message.viewMode === 'MEDIA_ALBUM' ? asText(message.parentMsgKey?.id) : undefined,
    groupable: isGroupable(message) || undefined,
  };
}

/** Whether the conversation may draw it in one row with the pictures around it. */
function isGroupable({ type, isGif, isViewOnce, caption, quotedMsg }: DetailedMessage): boolean {
  return (type === 'image' || (type === 'video' && !isGif)) && !isViewOnce && !caption && !quotedMsg;
}

function hexOf(base64: unknown): string | undefined {
  if (typeof base64 !== 'string' || !/^[A-Za-z\d+/]{43}=$/.test(base64)) return undefined;
  return [...atob(base64)].map((byte) => byte.charCodeAt(0).toString(16).padStart(2, '0')).join('');
}

function eventOf(message: DetailedMessage): MessageView['event'] {
  const place = [message.eventLocation?.name, message.eventLocation?.address].filter(asText).join(', ');
  return {
    name: asText(message.eventName), description: asText(message.eventDescription), start: asCount(message.eventStartTime), end: asCount(message.eventEndTime),
    place: asText(place), link: asText(message.eventJoinLink), canceled: message.isEventCanceled === true || undefined,
  };
}

function locationOf({ lat, lng, loc, isLive }: DetailedMessage): MessageView['location'] {
  if (!Number.isFinite(lat) || !Number.isFinite(lng)) return undefined;
  const [name, ...address] = asText(loc)?.split('\n') ?? [];
  return { latitude: Number(lat), longitude: Number(lng), name: asText(name), address: asText(address.join(', ')), live: isLive === true || undefined };
}

/** An iPhone puts a label such as "item1." before TEL. */
const VCARD_NUMBER = /^(?:\w+\.)?TEL\b[^:\n]*:(.+)$/gim;

function contactOf(name: unknown, vcard: unknown): NonNullable<MessageView['contacts']>[number] {
  return { name: asText(name), numbers: [...(asText(vcard) ?? '').matchAll(VCARD_NUMBER)].map(([, number = '']) => number.trim()) };
}

/** The ticks of the user's own message. A voice note that was played counts as read, and a failure has none. */
export function statusOf({ ack }: DetailedMessage): MessageView['status'] {
  return ack === undefined ? undefined : (['pending', 'sent', 'delivered', 'read', 'read'] as const)[ack];
}

const NOTICE_KINDS = new Map(Object.entries({
  invite: 'joined', linked_group_join: 'joined', add: 'added', leave: 'left', remove: 'removed', create: 'created', subject: 'renamed',
}));

/** What a notice about a group reports, and whom it is about. */
export function noticeOf({ type, subtype, recipients }: Message): { kind: string; people: Wid[] } | undefined {
  const kind = type === 'gp2' && subtype && NOTICE_KINDS.get(subtype);
  return kind ? { kind, people: recipients ?? [] } : undefined;
}
