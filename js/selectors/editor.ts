// The inside of the Lexical editor, which all of WhatsApp's text boxes use.

/** A bullet or the bar of a quotation holds the character that it stands for in this attribute. */
export const drawnInPlaceOf = 'data-plain-text';

interface LexicalNode {
  getChildren(): LexicalNode[];
  getTextContent(): string;
}

interface LexicalState {
  read<T>(reader: () => T): T;
  _nodeMap?: Map<string, LexicalNode>;
}

export interface LexicalRoot extends EventTarget {
  __lexicalEditor?: { getEditorState(): LexicalState };
}

/** The text as WhatsApp takes it for sending, or null if this is no such editor. It works in the main world only. */
export function lexicalText({ __lexicalEditor: editor }: LexicalRoot): string | null {
  const state = editor?.getEditorState();
  const { _nodeMap: nodes } = state ?? {};
  return state?.read(() => nodes?.get('root')?.getChildren().map((line) => line.getTextContent()).join('\n')) ?? null;
}
