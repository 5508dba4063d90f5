// What a text box will send. That is the editor's state, not what it draws: a bullet is drawn alike for `-` and `*`.
import { type Form, type LexicalRoot, drawnInPlaceOf, lexicalText } from '../selectors/editor';
import { textOf } from './text';

/** Only the main world sees the state, so the worlds talk through these events. */
const QUESTION = 'editor-text-asked';
const ANSWER = 'editor-text';
const SUPERSEDED = 'editor-text-served';

/** Runs in the main world. */
export function answerForEditors(): void {
  dispatchEvent(new Event(SUPERSEDED));
  const own = new AbortController();
  addEventListener(SUPERSEDED, () => own.abort(), { signal: own.signal });
  addEventListener(QUESTION, (event) => {
    const { target, detail: form } = event as CustomEvent<Form>;
    target?.dispatchEvent(new CustomEvent(ANSWER, { detail: lexicalText(target as LexicalRoot, form) }));
  }, { capture: true, signal: own.signal });
}

/** A saved page has no state, and is read from its drawing. */
export function editorText(editor: Element, form: Form = 'shown'): string {
  let text = null as string | null;
  const hear = (event: Event): void => void (text = (event as CustomEvent<string | null>).detail);
  editor.addEventListener(ANSWER, hear);
  editor.dispatchEvent(new CustomEvent(QUESTION, { detail: form }));
  editor.removeEventListener(ANSWER, hear);
  return text ?? drawnText(editor);
}

const PARAGRAPHS = new Set(['p', 'div', 'blockquote', 'ul', 'ol', 'li']);

function drawnText(editor: Element): string {
  const lines: string[] = [];
  let line: string | null = null;
  for (let node = editor.firstChild; node; node = node.nextSibling) {
    if (node instanceof Element && PARAGRAPHS.has(node.localName)) {
      if (line !== null) lines.push(line);
      lines.push(drawnText(node));
      line = null;
    } else if (node instanceof Text) {
      line = (line ?? '') + node.data;
    } else if (node instanceof Element) {
      // A paragraph's last <br> only keeps an empty line open.
      line = (line ?? '') + (node.localName === 'br' && !node.nextSibling ? '' : (node.getAttribute(drawnInPlaceOf) ?? textOf(node)));
    }
  }
  if (line !== null) lines.push(line);
  return lines.join('\n');
}
