// The inside of the Lexical editor, which all of WhatsApp's text boxes use.

/** A bullet or the bar of a quotation holds the character that it stands for in this attribute. */
export const drawnInPlaceOf = 'data-plain-text';

interface LexicalNode {
  getChildren?(): LexicalNode[];
  getTextContent(): string;
  /** Only a mention has it. Its text there is the member's id between two U+200B. */
  getNodeMetadata?(): { parsableText: string };
}

interface LexicalState {
  read<T>(reader: () => T): T;
  _nodeMap?: Map<string, LexicalNode>;
}

export interface LexicalRoot extends EventTarget {
  __lexicalEditor?: { getEditorState(): LexicalState };
}

/** `shown` has a mention as its name. `coded` has it as WhatsApp takes it for sending, which pastes back as a mention. */
export type Form = 'shown' | 'coded';

function codedText(node: LexicalNode): string {
  return node.getNodeMetadata?.().parsableText ?? node.getChildren?.().map(codedText).join('') ?? node.getTextContent();
}

/** The editor's own text, or null if this is no such editor. It works in the main world only. */
export function lexicalText({ __lexicalEditor: editor }: LexicalRoot, form: Form): string | null {
  const state = editor?.getEditorState();
  const { _nodeMap: nodes } = state ?? {};
  return state?.read(() => nodes?.get('root')?.getChildren?.().map((line) => (form === 'coded' ? codedText(line) : line.getTextContent())).join('\n')) ?? null;
}
