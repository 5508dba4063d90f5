import { markers, stampAttribute, template } from '../selectors/message';

const DIRECTION_MARKS = /[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;

export function withoutMarks(text: string): string {
  return text.replace(DIRECTION_MARKS, '');
}

/** Returns the text that stands for an emoji, a line break or a drawing, and null for any other element. */
function leafText(element: Element): string | null {
  switch (element.localName) {
    case 'img':
      return element.getAttribute('alt') ?? '';
    case 'br':
      return '\n';
    case 'svg':
    case 'style':
    case 'script':
      return '';
    default:
      return null;
  }
}

/** What a person reads in the element: with emoji and line breaks, without the names of icons. */
export function textOf(element: Element): string {
  let text = leafText(element);
  if (text !== null) return text;
  text = '';
  for (let node = element.firstChild; node; node = node.nextSibling) {
    if (node instanceof Text) text += node.data;
    else if (node instanceof Element) text += textOf(node);
  }
  return text;
}

/** A name, a time or the like, or null when there is none. */
export function labelOf(element: Element | null | undefined): string | null {
  return (element && withoutMarks(textOf(element)).trim()) || null;
}

const BLOCKS = new Set(['blockquote', 'ul', 'ol', 'li']);

/** A message's text as its sender typed it, with the markers of its formatting. */
export function typedText(element: Element): string {
  const leaf = leafText(element);
  if (leaf !== null) return leaf;
  let text = '';
  let afterBlock = false;
  for (let node = element.firstChild; node; node = node.nextSibling) {
    const part = node instanceof Text ? node.data : node instanceof Element ? typedText(node) : '';
    if (part === '') continue;
    // A list or a quotation starts a line of its own. Most builds keep that line break as text too.
    if ((afterBlock || atEdge(node, 'firstChild')) && text !== '' && !text.endsWith('\n') && !part.startsWith('\n')) text += '\n';
    text += part;
    afterBlock = atEdge(node, 'lastChild');
  }
  return withMarkers(element, text);
}

function atEdge(node: Node | null, edge: 'firstChild' | 'lastChild'): boolean {
  return node instanceof Element && (BLOCKS.has(node.localName) || atEdge(node[edge], edge));
}

function withMarkers(element: Element, text: string): string {
  const form = element.getAttribute(template.attribute);
  if (form?.includes(template.placeholder)) return form.replace(template.placeholder, () => text);
  const prefix = element.getAttribute(stampAttribute);
  // In a reply's quotation, the text keeps the space that the marker has too.
  if (prefix !== null) return prefix + text.replace(/^ /, '');
  if (element.localName === 'blockquote') return `> ${text}`;
  if (element instanceof HTMLLIElement && !element.querySelector(`[${stampAttribute}]`)) return listMarker(element) + text;
  const marker = markers[element.tagName] ?? '';
  return marker + text + marker;
}

function listMarker(item: HTMLLIElement): string {
  const list = item.parentElement;
  return list instanceof HTMLOListElement ? `${item.value || list.start + [...list.children].indexOf(item)}. ` : '- ';
}

/** The text nodes under root, but for the names of icons. */
export function* textNodes(root: Node): Generator<Text> {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node instanceof Text && !(node.parentElement instanceof SVGElement)) yield node;
  }
}
