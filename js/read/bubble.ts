// Reads one row of a conversation, without help from the other rows.
import { type Entry, all, closest, is, one } from '../selector';
import { icons as iconNames, message as parts, quotedName, readWords, stampAttribute } from '../selectors/message';
import type { Message, MessageType } from '../types';
import { type Stamp, parseClock, parseStamp } from './clock';
import { type Icon, hasIcon, iconsIn } from './icons';
import type { RowId } from './ids';
import { labelOf, textOf, typedText, withoutMarks } from './text';

export interface Bubble {
  element: HTMLElement;
  /** The date is still null, and so is an author or a direction that only other rows can tell. */
  message: Message;
  stamp: Stamp | null;
  /** The row has the tail or the name that begins a run of one author's messages. */
  startsRun: boolean;
  /** The name is written on the bubble, as only groups do. */
  named: boolean;
  truncated: boolean;
}

/** Finds the parts of a row, and leaves out those of the message that it quotes. */
class Content {
  readonly quote: HTMLElement | null;
  readonly icons: Icon[];

  constructor(readonly row: HTMLElement) {
    this.quote = one(parts.quoted, row);
    this.icons = iconsIn(row).filter((icon) => !this.quote?.contains(icon.element));
  }

  all(entry: Entry): HTMLElement[] {
    const found = all(entry, this.row);
    return this.quote ? found.filter((element) => !this.quote?.contains(element)) : found;
  }

  one(entry: Entry): HTMLElement | null {
    return this.quote ? (this.all(entry)[0] ?? null) : one(entry, this.row);
  }

  icon(name: RegExp): Icon | undefined {
    return this.icons.find((icon) => name.test(icon.name));
  }
}

const isBlank = (row: HTMLElement): boolean => row.textContent === '' && !one(parts.bubble, row);

/** Whether a row will be filled once it is near the viewport. A blank row that the page marks as filled never will. */
export function isEmptied(row: HTMLElement): boolean {
  return is(parts.emptied, row) || one(parts.emptied, row) !== null || (isBlank(row) && !one(parts.filled, row));
}

export function readBubble(row: HTMLElement, id: string, parsed: RowId): Bubble {
  const content = new Content(row);
  const stamp = parseStamp(content.one(parts.stamp)?.getAttribute(stampAttribute) ?? '');
  const texts = outermost(content.all(parts.text));
  const clock = findClock(content, texts);
  const message: Message = { id, author: null, text: null, time: stamp?.time ?? clock?.time ?? null, date: null, ts: null, direction: null, type: 'system' };
  const bubble: Bubble = { element: row, message, stamp, startsRun: true, named: false, truncated: false };

  if (isBlank(row)) {
    message.type = 'unknown';
    return bubble;
  }
  const notice = stamp ? null : (one(parts.system, row) ?? (clock || one(parts.bubble, row) ? null : row));
  if (notice) {
    message.text = labelOf(notice);
    return bubble;
  }

  // Somebody who is no contact is shown with a name and then a number. The number is used, as it is in stamps.
  const shownAuthor = labelOf(content.all(parts.author).at(-1));
  const tail = content.icon(iconNames.tailOut) ? 'out' : content.icon(iconNames.tailIn) ? 'in' : null;
  const status = statusOf(content);
  bubble.named = shownAuthor !== null;
  bubble.startsRun = tail !== null || bubble.named;
  bubble.truncated = content.one(parts.readMore) !== null;
  message.author = stamp?.author ?? shownAuthor;
  // An id can have been recycled from another row, so the row's own mark of direction counts first.
  if (parsed.direction) message.direction = markedDirection(row) ?? parsed.direction;
  else message.direction = tail ?? (status ? 'out' : bubble.named ? 'in' : markedDirection(row));
  message.type = typeOf(content, texts.length > 0, parsed.album !== null);
  describe(message, content, texts);

  if (content.quote) message.replyTo = readQuote(content.quote);
  if (isForwarded(content)) message.forwarded = true;
  if (clock && isEdited(content, clock.element)) message.edited = true;
  const reactions = content.all(parts.reaction).map(textOf);
  if (reactions.length > 0) message.reactions = reactions;
  if (status) message.status = status;
  if (parsed.album !== null) message.album = parsed.album;
  return bubble;
}

function outermost(elements: readonly HTMLElement[]): HTMLElement[] {
  const outer: HTMLElement[] = [];
  for (const element of elements) if (!outer.at(-1)?.contains(element)) outer.push(element);
  return outer;
}

function findClock(content: Content, texts: readonly HTMLElement[]): { element: HTMLElement; time: string } | null {
  for (const element of content.all(parts.time).toReversed()) {
    if (element.firstElementChild || texts.some((text) => text.contains(element))) continue;
    const time = parseClock(element.textContent ?? '');
    if (time) return { element, time };
  }
  return null;
}

function markedDirection(row: HTMLElement): Message['direction'] {
  return one(parts.outgoing, row) ? 'out' : one(parts.incoming, row) ? 'in' : null;
}

function statusOf(content: Content): Message['status'] {
  if (content.icon(iconNames.pending)) return 'pending';
  if (content.icon(iconNames.oneTick)) return 'sent';
  const ticks = content.icon(iconNames.twoTicks);
  if (!ticks) return undefined;
  const label = ticks.element.ariaLabel ?? ticks.element.parentElement?.ariaLabel ?? '';
  return iconNames.blueTicks.test(ticks.name) || readWords.test(withoutMarks(label).trim()) ? 'read' : 'delivered';
}

function typeOf(content: Content, hasText: boolean, album: boolean): MessageType {
  if (album) return 'image';
  if (content.icon(iconNames.deleted)) return 'deleted';
  if (content.icon(iconNames.document) || content.one(parts.document)) return 'document';
  // A link's preview can hold a picture, a play button or a map.
  if (hasText && content.one(parts.linkPreview)) return 'text';
  if (content.icon(iconNames.audio) || content.one(parts.audio)) return 'audio';
  if (content.icon(iconNames.video) || content.one(parts.video)) return 'video';
  if (content.icon(iconNames.poll) || content.one(parts.poll) || content.all(parts.pollOption).length > 1) return 'poll';
  if (content.icon(iconNames.location) || content.one(parts.location)) return 'location';
  if (content.one(parts.contact)) return 'contact';
  if (content.one(parts.picture)) return 'image';
  // No type fits an event. Its name is kept as the text.
  if (content.icon(iconNames.event)) return 'unknown';
  if (hasText) return 'text';
  // Every other kind of file has a frame or an icon of its own before it is fetched.
  return content.one(parts.sticker) || content.icon(iconNames.unfetched) ? 'sticker' : 'unknown';
}

function describe(message: Message, content: Content, texts: readonly HTMLElement[]): void {
  if (message.type === 'deleted') return;
  if (message.type === 'poll') {
    const [question = null, ...options] = texts.map(typedText);
    message.text = question;
    if (options.length > 0) message.options = options;
    return;
  }
  if (message.type === 'location') {
    message.text = [labelOf(content.one(parts.placeName)), ...texts.map(typedText)].filter(Boolean).join('\n') || null;
    return;
  }
  // Large emoji are one element each.
  message.text = texts.map((text, i) => (i > 0 && text.localName !== 'img' ? '\n' : '') + typedText(text)).join('') || null;
  const filename = message.type === 'document' ? filenameOf(content) : null;
  if (filename) message.filename = filename;
}

function filenameOf(content: Content): string | null {
  const icon = content.icon(iconNames.document)?.element;
  const card = content.one(parts.document) ?? (icon && closest(parts.control, icon));
  if (!card) return null;
  const title = withoutMarks(card.title);
  const shown = labelOf(one(parts.documentName, card));
  return quotedName.exec(title === shown ? '' : title)?.[1] ?? shown;
}

function readQuote(quote: HTMLElement): NonNullable<Message['replyTo']> {
  const text = one(parts.quotedText, quote);
  return { author: labelOf(all(parts.quotedAuthor, quote).slice(0, 2).at(-1)), text: (text && typedText(text)) || null };
}

function isForwarded(content: Content): boolean {
  return (
    content.icons.some((icon) => iconNames.forwarded.test(icon.name) && !content.row.contains(closest(parts.control, icon.element))) ||
    content.one(parts.forwarded) !== null
  );
}

/** The word before the time is "Edited" in some language, unless it marks an assistant's message. */
function isEdited(content: Content, clock: HTMLElement): boolean {
  const wrapper = clock.parentElement?.localName === 'span' ? clock.parentElement : null;
  const label = clock.previousElementSibling ?? wrapper?.previousElementSibling;
  return label?.localName === 'span' && labelOf(label) !== null && !is(parts.notEdited, label) && !hasIcon(content.icons, iconNames.assistant);
}
