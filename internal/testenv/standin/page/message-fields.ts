// A message as the page's own collection describes it.
import { fileFields } from "./downloads";
import { thumbnail } from "./media";
import { mentioned } from "./mentions";
import { type Fields, MsgKey, Wid } from "./models";
import { chatById, faults, me, people, person } from "./state";
import type { Kind, Message } from "./wire";

const TYPES: Partial<Record<Kind, string>> = { text: "chat", voice: "ptt", poll: "poll_creation", event: "event_creation", contact: "vcard", deleted: "revoked" };
const ACKS = { pending: 0, sent: 1, delivered: 2, read: 3 };

export function keyOf(message: Message): MsgKey {
  const participant = chatById(message.chatId).group ? new Wid(message.senderId) : undefined;
  return new MsgKey(!!message.fromMe, new Wid(message.chatId), message.id, participant);
}

/** A notice has a subtype and parameters, and no sentence. */
function noticeFields(text: string): Fields {
  const subject = /changed the group name to "(.*)"$/s.exec(text)?.[1];
  if (subject !== undefined) return { type: "gp2", subtype: "subject", body: subject };
  for (const { name, id } of people) {
    const told = { add: text.endsWith(` added ${name}`), remove: text.endsWith(` removed ${name}`), leave: text === `${name} left`, invite: text.startsWith(`${name} joined`) };
    const subtype = Object.entries(told).find(([, fits]) => fits)?.[0];
    if (subtype) return { type: "gp2", subtype, recipients: [new Wid(id)] };
  }
  return text.includes("end-to-end") ? { type: "e2e_notification", subtype: "encrypt" } : { type: "notification_template", subtype: "change" };
}

/** The collection has a mention as the digits of the member's id, where the row draws the name. */
function withMentions(message: Message): { text?: string; mentionedJidList: Wid[] } {
  const chat = chatById(message.chatId);
  let { text } = message;
  const mentionedJidList: Wid[] = [];
  for (const { name, id, lid } of mentioned(message)) {
    const member = new Wid(chat.usesLid ? lid : id);
    mentionedJidList.push(member);
    text = text?.replaceAll(`@~${name}`, `@${name}`).replaceAll(`@${name}`, `@${member.user}`);
  }
  return { text, mentionedJidList };
}

function contentFields(message: Message): Fields {
  const { kind, file, seconds, options, linkPreview } = message;
  const { text, mentionedJidList } = withMentions(message);
  const base = { type: TYPES[kind] ?? kind, body: undefined, caption: undefined, mimetype: file?.mimeType, size: file?.size, mentionedJidList };
  const preview = (): string => thumbnail().replace(/^.*,/, "");
  switch (kind) {
    case "text": return { ...base, body: text ?? "", title: linkPreview };
    case "image": return { ...base, body: preview(), caption: text };
    case "video": return { ...base, body: preview(), caption: text, duration: String(seconds ?? 7) };
    case "voice": case "audio": return { ...base, duration: String(seconds ?? 7) };
    case "document": return { ...base, body: preview(), caption: text ?? file?.name, isCaptionByUser: !!text, filename: file?.name };
    case "poll": return { ...base, pollName: text, pollSelectableOptionsCount: 0, pollOptions: options?.map((name, localId) => ({ name, localId })) };
    case "event": return { ...base, eventName: text, eventStartTime: message.unix + 86_400, eventLocation: { name: "Plaza Mayor" } };
    case "location": return { ...base, body: preview(), loc: text, lat: 19.43, lng: -99.13 };
    case "contact": return { ...base, body: `BEGIN:VCARD\nVERSION:3.0\nFN:${text}\nitem1.TEL;waid=34600112233:+34 600 11 22 33\nEND:VCARD`, vcardFormattedName: text };
    case "deleted": return { ...base, subtype: "sender" };
    case "system": return { ...base, ...noticeFields(text ?? "") };
    default: return base;
  }
}

export function messageFields(message: Message): Fields {
  const chat = chatById(message.chatId);
  const [remote, self] = [new Wid(chat.id), new Wid(chat.usesLid ? me.lid : me.id)];
  const { quoted, fromMe } = message;
  const fields: Fields = {
    id: keyOf(message), t: message.unix,
    from: fromMe ? self : remote, to: fromMe ? remote : self, author: chat.group ? new Wid(message.senderId) : undefined,
    notifyName: fromMe ? undefined : person(message.senderId).name, ack: ACKS[message.status ?? "sent"],
    isForwarded: !!message.forwarded, forwardingScore: message.forwarded ? 1 : 0,
    quotedMsg: quoted && contentFields(quoted), quotedStanzaID: quoted?.id, quotedParticipant: quoted && new Wid(quoted.senderId),
    hasReaction: !!message.reactions?.length,
    latestEditMsgKey: message.edited ? keyOf({ ...message, id: `${message.id}E` }) : undefined,
    ...fileFields(message),
    ...contentFields(message),
  };
  if (faults.collectionShape !== "renamed-fields") return fields;
  const { id, t, type, body, ...rest } = fields;
  return { ...rest, key: id, timestamp: t, kind: type, content: body, id: undefined, t: undefined, type: undefined, body: undefined };
}
