// The page's local database of messages. Reading it opens no chat, loads no model and sends no receipt.
import { Failure } from '../dispatch';
import { parseId } from '../read/ids';
import { withoutMarks } from '../read/text';
import { page, pageFunction, previewText } from '../selectors/chat-models';
import {
  type Message, type Store, type Wid,
  hiddenTypes, idText, missingField, noticeTypes, openStore, outdatedStore,
} from '../selectors/collection';
import { type AddOns, Describer } from '../tap/describe';
import type { ChatView, MessageView } from '../tap/wire';
import { chatModel } from './chats';
import { type DetailedMessage, ownName } from './details';

/** A message, with what the conversation would show of it. */
export interface StoredView extends MessageView {
  /** `YYYY-MM-DD HH:MM` on the page's clock. */
  local: string;
  /** The id that a deletion gave it, and that its row has. */
  newId?: string;
  author?: string;
  quotedAuthor?: string;
  /** A notice in the page's own words. */
  sentence?: string;
}

export interface HistoryPage {
  chat: ChatView;
  /** Newest first. It can be empty before the end, when only hidden records were passed. */
  messages: StoredView[];
  /** The oldest record that was passed. */
  next?: { key: string; ts: number };
  /** This device has nothing older. */
  end: boolean;
  /** The message to start before is no longer stored. */
  anchorGone?: boolean;
  moreOnPhone: boolean;
  /** The phone is still sending older messages. */
  syncing: boolean;
}

type Anchor = Message['id'] | { remote: Wid };
type Find = (query: { anchor: Anchor; count: number }) => Promise<{ messages?: DetailedMessage[]; status?: number }>;

interface Table<Row> {
  anyOf(columns: string[], values: string[]): Promise<Row[]>;
}

export function keyFrom(text: string): Message['id'] {
  return pageFunction<(text: string) => Message['id']>('WAWebMsgKey', 'fromString')(text);
}

const NOT_STORED = 404;

/** Returns records newest first, or undefined if the anchor is not stored. */
async function recordsBefore(anchor: Anchor, count: number): Promise<DetailedMessage[] | undefined> {
  const { messages, status } = await pageFunction<Find>('WAWebDBMessageFindLocal', 'msgFindBefore')({ anchor, count });
  if (status === NOT_STORED) return undefined;
  if (!Array.isArray(messages)) throw outdatedStore('msgFindBefore gives no "messages"');
  checkRecords(messages);
  // An anchor that is not understood is taken for the chat's end, and paging would never finish.
  if ('id' in anchor && messages.some(({ id }) => String(id) === String(anchor))) throw outdatedStore('msgFindBefore ignores its anchor');
  return messages.toReversed();
}

/** The page drops some notices after it has counted them, so only a wide query that finds nothing proves the end. */
const PROOF_OF_END = 2000;

/** The values of endOfHistoryTransferType that say that the phone has older messages. */
const MORE_ON_PHONE = new Set<unknown>([0, 2, 3, 4, 5]);
const INCOMPLETE = 2;

function isSyncing(): boolean {
  const progress = pageFunction<() => unknown>('WAWebHistorySyncProgressModel', 'getHistorySyncProgressModel')();
  return pageFunction<(progress: unknown) => unknown>('WAWebHistorySyncProgressGetters', 'getInProgress')(progress) === true;
}

export async function readHistory({ chatId, before, count }: { chatId: string; before: string; count: number }): Promise<HistoryPage> {
  const store = openStore();
  const chat = chatModel(chatId);
  const describer = new Describer(store);
  const transfer: unknown = Reflect.get(chat, 'endOfHistoryTransferType');
  const about = { chat: describer.chat(chat.id), moreOnPhone: MORE_ON_PHONE.has(transfer), syncing: transfer === INCOMPLETE && isSyncing() };
  const anchor = before ? keyFrom(before) : { remote: chat.id };
  const mustHaveSome = !before && chat.msgs.getModelsArray().some(isSurelyStored);
  const records = await recordsBefore(anchor, count);
  if (!records && !before) throw outdatedStore('msgFindBefore does not know the end of a chat');
  if (!records) return { ...about, messages: [], end: false, anchorGone: true };
  const rest = records.length < count ? await recordsBefore(records.at(-1)?.id ?? anchor, PROOF_OF_END) : undefined;
  records.push(...(rest ?? []));
  if (mustHaveSome && records.length === 0) throw outdatedStore('msgFindBefore finds nothing in a chat that has messages');
  const oldest = records.at(-1);
  return {
    ...about, messages: await describeStored(store, records.filter(isShown)), end: rest?.length === 0,
    next: oldest && { key: String(oldest.id), ts: Math.floor(oldest.t) },
  };
}

/** A notice can live in memory alone, and the user's own message is there before it is stored. */
function isSurelyStored({ type, id, ack }: DetailedMessage): boolean {
  return !noticeTypes.has(type) && !hiddenTypes.has(type) && (!id?.fromMe || (ack ?? 0) > 0);
}

/** Takes a bare id or that of a row. */
export async function findMessage({ chatId, id: given }: { chatId: string; id: string }): Promise<StoredView | null> {
  const store = openStore();
  const id = parseId(given).bare;
  const findRows = pageFunction<(ids: string[], chat: Wid) => Promise<{ id: string }[]>>('WAWebDBMsgUtils', 'getMsgsByMsgIdsAndChatId');
  const load = pageFunction<(key: string) => Promise<DetailedMessage | null>>('WAWebDBMsgUtils', 'getMsgByMsgKey');
  // The query matches every key that begins so.
  const row = (await findRows([id], chatModel(chatId).id)).find((candidate) => keyFrom(candidate.id).id === id);
  const record = row && (await load(row.id));
  if (!record) return null;
  checkRecords([record]);
  // An album that was sent as one has a record of its own, whose id its row shows.
  return isShown(record) || record.type === 'album' ? ((await describeStored(store, [record]))[0] ?? null) : null;
}

/** The fields without which a message of a type would seem empty. */
const CONTENT_FIELDS = new Map(Object.entries({
  chat: ['body'], image: ['caption'], video: ['caption'], document: ['caption'], vcard: ['body'],
  poll_creation: ['pollName', 'pollOptions'], event_creation: ['eventName'], location: ['loc', 'lat', 'lng'],
}));

/** A record names every field of content, even those that it leaves undefined. So no sender can make one go missing. */
function checkRecords(records: DetailedMessage[]): void {
  for (const record of records) {
    const missing = missingField(record);
    if (missing && missing !== 'body') throw outdatedStore(`stored messages have no field "${missing}"`);
    const namesAll = 'matchedText' in record;
    const lost = CONTENT_FIELDS.get(record.type)?.find((field) => !(field in record) && (namesAll || field === 'body'));
    if (lost) throw outdatedStore(`stored messages have no field "${lost}"`);
  }
}

/** Records in these modes are kept for the page's own use, and the conversation leaves them out. */
const HIDDEN_MODES = /^(HIDDEN|INVISIBLE_PLACEHOLDER|POLL_MEDIA|SCHEDULED_MESSAGE)$|CALL_LOG/;

export const isShown = ({ type, viewMode }: DetailedMessage): boolean => !hiddenTypes.has(type) && !HIDDEN_MODES.test(viewMode ?? '');

export async function describeStored(store: Store, records: DetailedMessage[]): Promise<StoredView[]> {
  const describer = new Describer(store, await addOnsOf(records));
  const [labelOf, quotedLabelOf] = [labeller(store, pageFunction('WAWebFrontendContactGetters', 'getFormattedUser')), labeller(store, page.contactName())];
  return records.map((record) => {
    const view = describer.message(record) as StoredView;
    const sender = describer.senderOf(record);
    if (record.id.id !== view.id) view.newId = record.id.id;
    view.local = localTime(view.ts);
    if (sender && !view.system) view.author = (view.fromMe && ownName()) || labelOf(sender) || view.senderName;
    if (view.replyTo && record.quotedParticipant) view.quotedAuthor = quotedLabelOf(record.quotedParticipant);
    if (view.system) view.sentence = sentenceOf(record);
    return view;
  });
}

/** The page words only a model. This one joins no collection, and must not be deleted: that would remove the real one. */
function sentenceOf(notice: DetailedMessage): string | undefined {
  const modelOf = pageFunction<(record: Message) => Message>('WAWebMsgModelFromData', 'msgModelFromMsgData');
  try {
    return withoutMarks(previewText(modelOf(notice))).trim() || undefined;
  } catch (error) {
    // One notice that the page cannot word must not end every search. It keeps the describer's sentence.
    if (error instanceof Failure) throw error;
    console.warn('a notice could not be worded', error);
    return undefined;
  }
}

function localTime(ts: number): string {
  const offset = new Date(ts * 1000).getTimezoneOffset() * 60;
  return new Date((ts - offset) * 1000).toISOString().slice(0, 16).replace('T', ' ');
}

/** The conversation calls people by their name in the address book, or else by their number. */
function labeller(store: Store, format: (contact: never) => string): (id: Wid) => string | undefined {
  const labels = new Map<string, string | undefined>();
  return (id) => {
    const key = idText(id);
    if (!labels.has(key)) {
      const contact = store.Contact.get(id);
      labels.set(key, contact && withoutMarks(format(contact as never)));
    }
    return labels.get(key);
  };
}

/** Loads the votes and reactions of messages, which have tables of their own. */
export async function addOnsOf(messages: Message[]): Promise<AddOns> {
  type Vote = { sender: string; selectedOptionLocalIds: ArrayBuffer };
  type Reaction = { reactionText: string; orphan?: number };
  const [votes, reactions] = await Promise.all([
    rowsAbout<Vote>(messages.filter(({ type }) => type === 'poll_creation'), 'WAWebPollsVotesSchema', 'getTable', ['sender', 'selectedOptionLocalIds']),
    rowsAbout<Reaction>(messages.filter(({ hasReaction }) => hasReaction), 'WAWebSchemaReactions', 'getReactionsTable', ['reactionText']),
  ]);
  const widOf = (text: string): Wid => pageFunction<(text: string) => Wid>('WAWebWidFactory', 'createWid')(text);
  return {
    votes: (key) => (votes.get(key) ?? []).map((vote) => ({ voter: widOf(vote.sender), chosen: [...new Uint8Array(vote.selectedOptionLocalIds)] })),
    // A reaction that was taken back stays, with an empty text.
    reactions: (key) => (reactions.get(key) ?? []).filter((row) => row.reactionText !== '' && row.orphan !== 1).map((row) => row.reactionText),
  };
}

async function rowsAbout<Row extends object>(parents: Message[], module: string, getter: string, columns: string[]): Promise<Map<string, Row[]>> {
  if (parents.length === 0) return new Map();
  const rows = await pageFunction<() => Table<Row & { parentMsgKey: string }>>(module, getter)().anyOf(['parentMsgKey'], parents.map(({ id }) => String(id)));
  const lost = ['parentMsgKey', ...columns].find((column) => rows.some((row) => !(column in row)));
  if (lost) throw outdatedStore(`the table of ${module} has no column "${lost}"`);
  return Map.groupBy(rows, (row) => row.parentMsgKey);
}
