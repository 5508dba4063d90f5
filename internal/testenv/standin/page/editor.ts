// The real Lexical editor, with the habits that WhatsApp gives it.
import { registerPlainText } from "@lexical/plain-text";
import {
  $createLineBreakNode, $createParagraphNode, $createTextNode, $getRoot, $getSelection, $isElementNode, $isLineBreakNode, $isRangeSelection, $isTextNode,
  $setSelection, COMMAND_PRIORITY_HIGH, createEditor, INSERT_LINE_BREAK_COMMAND, KEY_ENTER_COMMAND, KEY_ESCAPE_COMMAND,
  type EditorConfig, type LexicalEditor, type LexicalNode, PASTE_COMMAND, type RangeSelection, TextNode,
} from "lexical";
import { arrange, type Attributes, h } from "./dom";
import { $decodeMention, $keepMentionWhole, coded, MentionNode } from "./mentions";
import { newer, windowState } from "./state";
import type { Chat } from "./wire";

const EMOTICONS: Record<string, string> = {
  ":)": "🙂", ":-)": "🙂", ":(": "🙁", ":-(": "🙁", ":D": "😀", ":-D": "😀", ";)": "😉", ";-)": "😉",
  ":P": "😛", ":p": "😛", ":-P": "😛", "<3": "❤️", "(y)": "👍",
};

/** The mark that begins a list item or a quotation. It is drawn as something else, and alike for both kinds of bullet. */
class LineMark extends TextNode {
  static override getType(): string {
    return "line-mark";
  }

  static override clone(node: LineMark): LineMark {
    const { __text: text, __key: key } = node;
    return new LineMark(text, key);
  }

  override createDOM(config: EditorConfig): HTMLElement {
    const element = super.createDOM(config);
    const quotes = this.getTextContent() === ">";
    element.textContent = quotes ? "\u3000" : "•";
    element.dataset.plainText = quotes ? ">" : "*";
    return element;
  }

  override updateDOM(): boolean {
    return false;
  }
}

function $markLine(node: TextNode): void {
  const before = node.getPreviousSibling();
  if (!/^[-*>] /.test(node.getTextContent()) || (before && !$isLineBreakNode(before))) return;
  const [first] = node.splitText(1);
  first?.replace(new LineMark(first.getTextContent()).setMode("token"));
}

export interface EditorOptions {
  attributes: Attributes;
  placeholder: string;
  text?: string;
  /** For messages and captions: emoticons, lists, and the setting for Enter. */
  writesMessages?: boolean;
  /** The chat whose members can be mentioned. */
  chat?: Chat;
  onChange?: (text: string) => void;
  onCaret?: (textBefore: string) => void;
  onEnter: () => void;
  /** Gets Enter and Escape first, and says whether it took the key. */
  intercept?: (key: string) => boolean;
}

function $text(): string {
  const part = (node: LexicalNode): string => (node instanceof MentionNode ? coded(node.wid) : node.getTextContent());
  return $getRoot().getChildren().filter($isElementNode).map((line) => line.getChildren().map(part).join("")).join("\n");
}

function $range(): RangeSelection | undefined {
  const selection = $getSelection();
  return $isRangeSelection(selection) ? selection : undefined;
}

function $caret(): { node: TextNode; offset: number } | undefined {
  const range = $range();
  const node = range?.isCollapsed() ? range.anchor.getNode() : undefined;
  return range && $isTextNode(node) ? { node, offset: range.anchor.offset } : undefined;
}

/** A line is a paragraph in the newer generation, and ends in a <br> in the older. */
function $breakLine(): boolean {
  if (newer) $range()?.insertParagraph();
  else $range()?.insertLineBreak();
  return true;
}

function $setText(text: string): void {
  const root = $getRoot().clear();
  let paragraph = $createParagraphNode();
  root.append(paragraph);
  for (const [index, line] of text.split("\n").entries()) {
    if (index > 0 && newer) root.append((paragraph = $createParagraphNode()));
    else if (index > 0) paragraph.append($createLineBreakNode());
    if (line) paragraph.append($createTextNode(line));
  }
}

function $paste(event: unknown): boolean {
  if (!(event instanceof ClipboardEvent) || !event.clipboardData) return false;
  event.preventDefault();
  for (const [index, line] of event.clipboardData.getData("text/plain").split(/\r?\n/).entries()) {
    if (index > 0) $breakLine();
    if (line) $range()?.insertText(line);
  }
  return true;
}

export class Editor {
  readonly element: HTMLElement;
  private readonly root: HTMLElement;
  private readonly lexical: LexicalEditor;
  /** How much was typed, and not pasted, in the update under way. */
  private typed = 0;

  constructor(private readonly options: EditorOptions) {
    this.root = h(".editor", {
      contenteditable: true, role: "textbox", spellcheck: false,
      "aria-label": options.placeholder, "aria-placeholder": options.placeholder, ...options.attributes,
    });
    const placeholder = h(".placeholder", { "aria-hidden": true }, h("", options.placeholder));
    this.element = h(".field", { class: "lexical-rich-text-input" }, this.root, !options.text && placeholder);
    this.lexical = createEditor({
      theme: { paragraph: "selectable-text copyable-text", text: { base: "selectable-text copyable-text" } },
      nodes: [LineMark, MentionNode], onError: reportError,
    });
    this.lexical.setRootElement(this.root);
    registerPlainText(this.lexical);
    const { chat } = options;
    if (chat) this.lexical.registerNodeTransform(TextNode, (node) => $decodeMention(node, chat));
    this.lexical.registerNodeTransform(MentionNode, $keepMentionWhole);
    this.setText(options.text ?? "");
    this.registerHabits();

    let last = options.text ?? "";
    this.lexical.registerUpdateListener(({ editorState }) => {
      this.typed = 0;
      const [text, caret] = editorState.read(() => {
        const at = $caret();
        return [$text(), at?.node.getTextContent().slice(0, at.offset) ?? ""] as const;
      });
      options.onCaret?.(caret);
      if (text === last) return;
      last = text;
      arrange(this.element, text ? [this.root] : [this.root, placeholder]);
      options.onChange?.(text);
    });
  }

  /** The editor's own state, which is what gets sent whatever the DOM says. */
  get text(): string {
    return this.lexical.read($text);
  }

  setText(text: string): void {
    this.lexical.update(() => {
      $setText(text);
      if (document.activeElement === this.root) $getRoot().selectEnd();
      else $setSelection(null);
    }, { discrete: true });
  }

  focusEnd(): void {
    this.root.focus({ preventScroll: true });
    this.lexical.update(() => $getRoot().selectEnd(), { discrete: true });
  }

  replaceBeforeCaret(length: number, text: string): void {
    this.lexical.update(() => {
      const at = $caret();
      at?.node.spliceText(at.offset - length, length, text, true);
    });
  }

  dispose(): void {
    this.lexical.setRootElement(null);
  }

  private registerHabits(): void {
    const { lexical, options } = this;
    this.element.addEventListener("beforeinput", (event) => this.beforeInput(event), true);
    lexical.registerCommand(PASTE_COMMAND, $paste, COMMAND_PRIORITY_HIGH);
    lexical.registerCommand(INSERT_LINE_BREAK_COMMAND, $breakLine, COMMAND_PRIORITY_HIGH);
    lexical.registerCommand(KEY_ENTER_COMMAND, (event) => event !== null && this.enter(event), COMMAND_PRIORITY_HIGH);
    lexical.registerCommand(KEY_ESCAPE_COMMAND, (event) => {
      if (options.intercept?.("Escape")) event.stopPropagation();
      return true;
    }, COMMAND_PRIORITY_HIGH);
    if (!options.writesMessages) return;
    lexical.registerNodeTransform(TextNode, (node) => this.$replaceEmoticons(node));
    lexical.registerNodeTransform(TextNode, $markLine);
  }

  private beforeInput(event: InputEvent): void {
    if (event.inputType !== "insertText" || event.data === null) return;
    const [firstLine = "", ...lost] = event.data.split(/\r\n?|\n/);
    this.typed = firstLine.length;
    if (lost.length === 0) return;
    event.preventDefault();
    event.stopPropagation();
    this.lexical.update(() => $range()?.insertText(firstLine));
  }

  private enter(event: KeyboardEvent): boolean {
    const breaks = event.shiftKey || (this.options.writesMessages && windowState.enterIsNewline && !event.ctrlKey);
    event.preventDefault();
    if (!event.shiftKey && this.options.intercept?.("Enter")) return true;
    if (breaks) return $breakLine();
    // The handler reads and replaces the state, which it cannot do inside this update.
    queueMicrotask(this.options.onEnter);
    return true;
  }

  private $replaceEmoticons(node: TextNode): void {
    const at = $caret();
    if (this.typed === 0 || !at?.node.is(node)) return;
    const before = node.getTextContent().slice(0, at.offset);
    const typedFrom = at.offset - this.typed;
    this.typed = 0;
    const replaced = before.replaceAll(/\S+/g, (word, index: number) =>
      index + word.length > typedFrom && Object.hasOwn(EMOTICONS, word) ? (EMOTICONS[word] ?? word) : word);
    if (replaced !== before) node.spliceText(0, at.offset, replaced, true);
  }
}
