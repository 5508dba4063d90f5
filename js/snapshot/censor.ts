// Decides what is left of each text and attribute.
import { parseClock, parseNumbers, parseStamp } from '../read/clock';
import { folded, namedDays, pageLanguage } from '../read/locale';
import { textNodes } from '../read/text';
import { closest, registry } from '../selector';
import { chatlist } from '../selectors/chatlist';
import { readWords, stampAttribute } from '../selectors/message';
import { assistantWords, sectionWords } from '../selectors/search';
import { fixedWords, namingAttributes, snapshot, stateAttributes, textAttributes } from '../selectors/snapshot';
import { iconAttribute, useHereWords } from '../selectors/window';
import { Scrambler, WORD } from './scramble';

const HYPHENATED = /^[a-z]+(-[a-zA-Z\d]+)+$/;
const SMALL_NUMBER = /^\d{1,3}$/;
const STATE = /^(-?\d{1,5}|true|false|mixed|menu|dialog|polite|assertive|off)$/;
const DATE_PART = /^(\p{N}{1,4}|(\p{N}{1,4}[年月日년월일]){1,3})$/u;
const LIST_MARKER = /^\d{1,2}\. $/;
const HEADINGS = [...Object.values(sectionWords), assistantWords, useHereWords];

const wordsOf = (text: string): string[] => text.match(WORD) ?? [];

/** Every word that the page shows or reads aloud, in lower case. */
function contentWords(): Set<string> {
  const texts = [...textNodes(document.body)].map((node) => node.data);
  for (const element of document.body.querySelectorAll('[title], [alt], [aria-label], input')) {
    texts.push(...['title', 'alt', 'aria-label'].map((name) => element.getAttribute(name) ?? ''));
    if (element instanceof HTMLInputElement) texts.push(element.value);
  }
  return new Set(texts.flatMap((text) => wordsOf(text.toLowerCase())));
}

export class Censor {
  private readonly content = contentWords();
  private readonly scrambler = new Scrambler(this.content);
  private readonly css = registry.flatMap((entry) => entry.css).join(' ');
  /** The words of the selectors are public, and the snapshot is of no use without them. */
  private readonly vocabulary = new Set([...wordsOf(this.css), ...fixedWords]);
  private readonly urlParts = [...this.css.matchAll(/\[(?:href|src)\*="([^"]+)"/g)].map(([, part = '']) => part);

  text(text: string, parent: Element): string {
    if (parent instanceof SVGTitleElement) return this.iconName(text);
    if (closest(snapshot.written, parent)) return this.scrambler.text(text);
    const isMoment = parseClock(text) !== null || parseNumbers(text) !== null || (!/\p{N}/u.test(text) && namedDays(pageLanguage()).has(folded(text)));
    if (isMoment) return text;
    if (closest(chatlist.unread, parent)) return this.count(text);
    const heading = HEADINGS.flatMap((words) => wordsOf(words.exec(text)?.[0] ?? ''));
    return this.scrambler.except(text, (word) => heading.includes(word));
  }

  /** Null leaves the attribute out. */
  attribute(name: string, value: string, element: Element): string | null {
    if (name === iconAttribute) return this.iconName(value);
    if (name === 'class') return value.split(/\s+/).filter((word) => this.name(word, true) === word && !/\d/.test(word)).join(' ') || null;
    if (namingAttributes.test(name)) return this.name(value, true);
    if (stateAttributes.test(name)) return STATE.test(value) ? value : null;
    if (name === 'src' || name === 'href') return this.url(value);
    if (name === 'aria-label') return this.label(value, element);
    if (name === 'title' || name === 'alt' || name === 'value' || name.startsWith('aria-') || textAttributes.test(name)) return this.scrambler.text(value);
    // An unknown attribute may be the very one that a repair needs.
    return name.startsWith('data-') ? this.data(name, value) : null;
  }

  private data(name: string, value: string): string {
    const stamp = parseStamp(value);
    if (stamp?.time && stamp.numbers) {
      const end = value.indexOf(']');
      const isMoment = (word: string): boolean => DATE_PART.test(word) || stamp.clock.includes(word);
      return this.scrambler.except(value.slice(0, end), isMoment) + this.scrambler.text(value.slice(end));
    }
    if (name === stampAttribute && LIST_MARKER.test(value)) return value;
    return /\s/.test(value) ? this.scrambler.text(value) : this.name(value, HYPHENATED.test(value));
  }

  /** Scrambles a name that can hold an id or a person. With `keepPlainWords`, lower-case words stay unless the page shows them. */
  private name(value: string, keepPlainWords: boolean): string {
    // One small number is a position or a count. Several may be a phone number.
    const oneNumber = wordsOf(value).filter((word) => SMALL_NUMBER.test(word)).length === 1;
    return this.scrambler.except(value, (word) =>
      SMALL_NUMBER.test(word) ? oneNumber : this.vocabulary.has(word) || (keepPlainWords && /^[a-z]+$/.test(word) && !this.content.has(word)),
    );
  }

  private iconName(name: string): string {
    return HYPHENATED.test(name) ? name : this.name(name, true);
  }

  private label(label: string, element: Element): string {
    if (closest(snapshot.written, element)) return this.scrambler.text(label);
    if (element.firstElementChild instanceof SVGElement && readWords.test(label.trim())) return label;
    return closest(chatlist.unread, element) ? this.count(label) : this.scrambler.text(label);
  }

  private count(text: string): string {
    return this.scrambler.except(text, (word) => /^\p{N}{1,5}$/u.test(word));
  }

  private url(url: string): string {
    if (url.startsWith('blob:')) return 'blob:replaced';
    if (!/^https?:/.test(url)) return 'data:,';
    const path = this.scrambler.text(url.replace(/^https?:\/\/[^/]*|[?#].*/gs, ''));
    return `https://example.invalid${path}?${this.urlParts.filter((part) => url.includes(part)).join('&')}`;
  }
}
