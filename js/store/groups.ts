// A group's description and members. internal/whatsapp/store/groups.go describes the fields.
import { contactModel, needFields, outdatedChats, page } from '../selectors/chat-models';
import { idText, openStore, personOf } from '../selectors/collection';
import { chatModel } from './chats';
import { People } from './people';

interface Member {
  id: string;
  aliases: string[];
  name: string;
  saved: boolean;
  number?: string;
  me: boolean;
  admin: boolean;
}

export function readGroup(pageId: string): { description?: string; members: Member[] } {
  const [store, people, contactName] = [openStore(), new People(), page.contactName()];
  const group = chatModel(pageId).groupMetadata;
  needFields(group, 'groups', ['desc', 'participants']);
  const participants = group?.participants.getModelsArray() ?? [];
  if (participants.length === 0) throw outdatedChats('the page holds no member of the group');
  needFields(participants[0], 'members', ['id', 'isAdmin']);
  const members = participants.map(({ id, isAdmin }): Member => {
    const { aliases, number, me } = people.of(id);
    const [contact, known] = [contactModel(id), personOf(store, id)];
    needFields(contact, 'contacts', ['name', 'pushname']);
    const shown = contact && contactName(contact);
    const saved = Boolean(contact?.name || contactModel(known.id)?.name);
    return { id: idText(id), aliases, name: (me ? shown : known.name || shown) || number || idText(id), saved, number, me, admin: isAdmin === true };
  });
  return { description: group?.desc || undefined, members: members.toSorted((a, b) => Number(b.me) - Number(a.me)) };
}
