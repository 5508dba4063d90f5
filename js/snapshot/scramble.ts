export const WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;

// A word, or a run of emoji and other symbols. Spaces, direction marks and punctuation are all that is left.
const TOKEN = new RegExp(`${WORD.source}|[^\\p{L}\\p{N}\\p{P}\\s\\x21-\\x7e\\u200e\\u200f\\u202a-\\u202e]+`, 'gu');

// Without vowels, a replacement is no word of any language.
const LETTERS = 'bcdfghjklmnpqrstvwxz';
const DIGITS = '0123456789';
const SYMBOLS = Array.from({ length: 60 }, (_, i) => String.fromCodePoint(0x1f400 + i));

const pick = (choices: ArrayLike<string>): string => choices[Math.floor(Math.random() * choices.length)] ?? '';

/** Gives each word one random replacement of about its length. Nothing leads from it back to the word. */
export class Scrambler {
  private readonly replacements = new Map<string, string>();
  private readonly taken: Set<string>;

  /** `content` is the page's words, in lower case. None of them is used as a replacement. */
  constructor(content: ReadonlySet<string>) {
    this.taken = new Set(content);
  }

  text(text: string): string {
    return text.replace(TOKEN, (token) => this.token(token));
  }

  /** Like `text`, but for the tokens that `keeps` accepts. */
  except(text: string, keeps: (token: string) => boolean): string {
    return text.replace(TOKEN, (token) => (keeps(token) ? token : this.token(token)));
  }

  private token(token: string): string {
    let replacement = this.replacements.get(token);
    if (replacement === undefined) {
      replacement = this.invent(token);
      this.replacements.set(token, replacement);
      this.taken.add(replacement.toLowerCase());
    }
    return replacement;
  }

  private invent(token: string): string {
    const shape = /^[\p{L}\p{N}]/u.test(token) ? [...token] : [''];
    for (;;) {
      const candidate = shape.map(inventCharacter).join('');
      if (candidate !== token && !this.taken.has(candidate.toLowerCase())) return candidate;
      // Short shapes run out of replacements.
      shape.push(shape[0] ?? '');
    }
  }
}

function inventCharacter(like: string): string {
  if (like === '') return pick(SYMBOLS);
  if (/\p{N}/u.test(like)) return pick(DIGITS);
  return /\p{Lu}/u.test(like) ? pick(LETTERS).toUpperCase() : pick(LETTERS);
}
