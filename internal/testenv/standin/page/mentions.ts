// Mentions. In an editor and in a stored draft, one is a person's id between two zero-width spaces.
import { $createTextNode, $getSelection, type EditorConfig, TextNode } from "lexical";
import { chatById, people } from "./state";
import type { Chat, Message, Person } from "./wire";

const CODED = /\u200b(\d+@(?:c\.us|lid))\u200b/;
const EVERY_CODED = new RegExp(CODED, "g");

export const coded = (id: string): string => `\u200b${id}\u200b`;

function nameFor(id: string): string {
  const known = people.find((one) => one.id === id || one.lid === id);
  return known ? `@${known.unsaved ? "~" : ""}${known.name}` : id;
}

export function withNames(text: string): string {
  return text.replaceAll(EVERY_CODED, (_, id: string) => nameFor(id));
}

/** What a send reports of an editor's text. */
export function outgoing(text: string): { value: string; mentions: string[] } {
  return { value: withNames(text), mentions: [...text.matchAll(EVERY_CODED)].map(([, id = ""]) => id) };
}

/** The members whom a message mentions. A scenario's message mentions everyone whose name follows an @. */
export function mentioned({ chatId, text, mentions }: Message): Person[] {
  return (chatById(chatId).members ?? []).filter((member) =>
    mentions ? mentions.includes(member.id) || mentions.includes(member.lid) : text?.includes(`@${member.name}`));
}

/** It looks like the same name typed by hand. */
export class MentionNode extends TextNode {
  constructor(readonly wid: string, text = nameFor(wid), key?: string) {
    super(text, key);
  }

  static override getType(): string {
    return "mention";
  }

  static override clone(node: MentionNode): MentionNode {
    const { __text: text, __key: key } = node;
    return new MentionNode(node.wid, text, key);
  }

  override createDOM(config: EditorConfig): HTMLElement {
    const element = super.createDOM(config);
    element.dataset.appTextTemplate = coded(this.wid);
    return element;
  }

  getNodeMetadata(): { parsableText: string } {
    return { parsableText: coded(this.wid) };
  }
}

/** Only another member of the group becomes a mention. Anybody else becomes their name, as plain text. */
export function $decodeMention(node: TextNode, chat: Chat): void {
  const found = node.isSimpleText() && CODED.exec(node.getTextContent());
  if (!found) return;
  const [whole, id = ""] = found;
  const part = node.splitText(found.index, found.index + whole.length)[found.index > 0 ? 1 : 0];
  const isMember = chat.members?.some((member) => member.id === id || (chat.usesLid && member.lid === id));
  const held = $getSelection()?.getNodes().some((selected) => selected.is(part));
  const decoded = part?.replace(isMember ? new MentionNode(id) : $createTextNode(nameFor(id)));
  if (held) decoded?.selectEnd();
}

/** What is typed at a mention's end leaves it. Any other change makes it plain text. */
export function $keepMentionWhole(node: MentionNode): void {
  const [name, text] = [nameFor(node.wid), node.getTextContent()];
  if (text === name) return;
  if (text.startsWith(name)) node.splitText(name.length);
  else node.replace($createTextNode(text));
}
