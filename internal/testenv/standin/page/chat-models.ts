// The models of chats, contacts and groups, and the modules that work on them.
import { summary } from "./cells";
import { mediaViewerModal, noticeSentences, openChatAt } from "./database";
import { keyOf } from "./message-fields";
import { without } from "./missing";
import { Collection, type Fields, Model, Wid } from "./models";
import { report } from "./server";
import { announce, chatById, chats, knownPerson, listOrder, me, newer, phoneNumber, selection, windowState } from "./state";
import type { Chat, Person } from "./wire";
import { listTimeOf, say } from "./words";

/** Hands out its models without the fields that a fault has taken from their kind. */
class Models extends Collection {
  constructor(private readonly kind: string) { super(); }
  override get(id: unknown): Model | undefined { return without(this.kind, super.get(id)); }
  override getModelsArray(): Model[] { return super.getModelsArray().map((model) => without(this.kind, model)); }
}

const idOf = (model: Model): string => String(model.get("id"));
const chatOf = (model: Model): Chat => chatById(idOf(model));

class ChatModels extends Models {
  override getModelsArray(): Model[] {
    return [...chats.values()].toSorted(listOrder).flatMap((chat) => this.get(chat.id) ?? []);
  }

  getActive(): Model | undefined { return selection.shown && this.get(selection.shown.id); }
}

class ContactModels extends Models {
  getFilteredContacts({ showMe }: { showMe?: boolean }): Model[] {
    return this.filter((contact) => idOf(contact).endsWith("@c.us") && (idOf(contact) === me.id ? showMe : contact.get("name")))
      .toSorted((a, b) => String(a.get("name")).localeCompare(String(b.get("name"))));
  }
}

export const Chats = new ChatModels("chat");
export const Contact = new ContactModels("contact");
export const GroupMetadata = new Models("group");

/** Each person is two contacts, and only the @lid one leads to the other. */
export function putContact({ id, lid, name, unsaved }: Person): void {
  const fields = { name: unsaved ? undefined : name, pushname: name, isAddressBookContact: unsaved ? 0 : 1, isMe: newer ? undefined : id === me.id };
  Contact.put(id, { id: new Wid(id), ...fields });
  Contact.put(lid, { id: new Wid(lid), ...fields, phoneNumber: new Wid(id) });
}

/** A community is a chat of its own, which has no row. */
const communities = new Map<string, Wid>();

function communityNamed(name: string): Wid {
  const id = communities.get(name) ?? new Wid(`1203639${String(communities.size).padStart(11, "0")}@g.us`);
  communities.set(name, id);
  Chats.put(id, { id, formattedTitle: name, isParentGroup: true });
  return id;
}

function putGroup(chat: Chat): Model {
  const participants = new Models("member");
  for (const member of [me, ...(chat.members ?? [])]) {
    const address = chat.usesLid ? member.lid : member.id;
    participants.put(address, { id: new Wid(address), isAdmin: !!member.admin });
  }
  return GroupMetadata.put(chat.id, {
    id: new Wid(chat.id), subject: chat.name, desc: chat.description, announce: !!chat.blocked, participants,
    parentGroup: chat.community ? communityNamed(chat.community) : undefined,
  });
}

/** The values of endOfHistoryTransferType. */
const HISTORY_ENDS = { "phone-offer": 0, start: 1, syncing: 2, "phone-only": 5 };

function stateOf(chat: Chat): Fields {
  return {
    t: chat.newest, unreadCount: chat.unread || (chat.markedUnread ? -1 : 0), archive: !!chat.archived, isLocked: !!chat.locked,
    pin: chat.pinned ? 1_700_000_000_000 : 0, muteExpiration: chat.muted ? -1 : 0, draftMessage: chat.draft ? { text: chat.draft } : undefined,
  };
}

export const madeChats = new Set<string>();

/** Somebody with whom nothing has been written gets a model only once their chat is made or opened. */
export function putChat(chat: Chat, msgs: Collection): void {
  if (!chat.listed && !chat.draft && selection.shown !== chat && !madeChats.has(chat.id)) return;
  const id = new Wid(chat.id);
  const contact = chat.group ? Contact.put(id, { id, name: chat.name }) : Contact.get(id);
  const model = Chats.put(id, {
    id, name: chat.group ? chat.name : undefined, formattedTitle: chat.name, isGroup: newer ? undefined : !!chat.group, ...stateOf(chat), contact, msgs,
    groupMetadata: chat.group ? putGroup(chat) : undefined, endOfHistoryTransferType: HISTORY_ENDS[chat.top ?? "start"],
  });
  if (chat.group) Object.defineProperty(model, "groupMetadata", { configurable: true, get: () => GroupMetadata.get(id) });
}

export function putChatState(chat: Chat): void {
  Chats.get(chat.id)?.set(stateOf(chat));
}

function contactName(contact: Model): string {
  const person = knownPerson(idOf(contact));
  return !person ? "" : person.id === me.id ? say("you") : person.unsaved ? phoneNumber(person) : person.name;
}

async function openChatBottom({ chat: model }: { chat: Model }): Promise<boolean> {
  const chat = chatOf(model);
  if (chat.locked) report({ kind: "dangerous", value: "unlock-chats" });
  else announce("open", { chat });
  return true;
}

export function chatModules(Msg: Collection): Record<string, unknown> {
  const otherId = (which: "id" | "lid") => (id: Wid): Wid | undefined => {
    const other = knownPerson(String(id))?.[which];
    return other ? new Wid(other) : undefined;
  };
  const getPreviewMessage = (model: Model): Model | undefined => {
    const { last } = chatOf(model);
    return last && Msg.get(keyOf(last.album?.at(-1) ?? last));
  };
  return {
    WAWebFrontendChatGetters: { getShouldAppearInList: (model: Model) => chatOf(model).listed && !model.get("isLocked"), getPreviewMessage },
    WAWebFrontendContactGetters: { getFormattedName: contactName, getFormattedUser: (contact: Model) => (knownPerson(idOf(contact))?.id === me.id ? me.name : contactName(contact)) },
    WAWebApiContact: { getPhoneNumber: otherId("id"), getCurrentLid: otherId("lid") },
    WAWebFormatMsgText: ({ msg }: { msg: Model }) => {
      const { last } = chatById(String((msg.get("id") as { remote: Wid }).remote));
      return noticeSentences.get(String(msg.get("id"))) ?? (last ? summary(last) : "");
    },
    WAWebClock: { Clock: { relativeStr: listTimeOf } },
    WAWebCmd: { Cmd: { mediaViewerModal, openChatAt, openChatBottom, isOfflineDeliveryEnd: !windowState.delivering } },
  };
}
