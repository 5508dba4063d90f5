import { pageLanguage } from '../read/locale';
import { Censor } from './censor';
import { LAYOUT_ATTRIBUTE, Layouts, inlineLayout } from './layout';

const HTML_TAGS = new Set(
  ('a article aside audio b blockquote body br button canvas code del div em footer form h1 h2 h3 h4 h5 h6 header hr i img input ' +
    'label li main nav ol p pre progress s section span strong table tbody td textarea th time tr u ul video').split(' '),
);
// Shapes are left out, because a QR code can be drawn with them.
const SVG_TAGS = new Set(['svg', 'title', 'g', 'mask', 'image']);
const UNSEEN_TAGS = new Set(['script', 'style', 'link', 'meta', 'noscript', 'template', 'iframe', 'object', 'embed']);
const ATTRIBUTE_NAME = /^[a-z][a-z-]*$/;

/** The page as HTML that is safe to share. It is built from what is known to be harmless; the page is not touched. */
export function snapshot(): string {
  const inert = document.implementation.createHTMLDocument('');
  const censor = new Censor();
  const layouts = new Layouts();

  const copy = (element: Element): Element[] => {
    const { localName, namespaceURI } = element;
    if (!(element instanceof SVGElement ? SVG_TAGS.has(localName) : element instanceof HTMLElement && !UNSEEN_TAGS.has(localName))) return [];
    const copied = inert.createElementNS(namespaceURI, element instanceof SVGElement || HTML_TAGS.has(localName) ? localName : 'div');
    const attributes = new Map([...element.attributes].map(({ name, value }) => [name, value]));
    if (element instanceof HTMLInputElement) attributes.set('value', element.type === 'password' ? '' : element.value);
    for (const [name, value] of attributes) {
      const kept = name === 'style' ? inlineLayout(element as HTMLElement) || null : ATTRIBUTE_NAME.test(name) ? censor.attribute(name, value, element) : null;
      if (kept !== null) copied.setAttribute(name, kept);
    }
    copied.setAttribute(LAYOUT_ATTRIBUTE, String(layouts.numberOf(element)));
    for (const child of element.childNodes) {
      if (child instanceof Text) copied.append(censor.text(child.data, element));
      else if (child instanceof Element) copied.append(...copy(child));
    }
    return [copied];
  };

  const body = copy(document.body)[0]?.outerHTML ?? '';
  return `<!DOCTYPE html>
<html lang="${pageLanguage()}"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
${layouts.styleSheet()}
</style></head>${body}</html>`;
}
