// Knows how the page's language writes dates and times. Intl objects are slow to make, so each answer is kept.
import { dayPeriods, hourWords } from '../selectors/conversation';
import { withoutMarks } from './text';

export type Order = 'dmy' | 'mdy' | 'ymd';

/** A divider that names its day in words. Weekdays count from Sunday. */
export type NamedDay = { daysAgo: number } | { weekday: number };

const DIGIT = /\p{Nd}/u;
const OTHER_DIGITS = /(?![0-9])\p{Nd}/gu;

/** Text with Latin digits and without direction marks. */
export function plain(text: string): string {
  return withoutMarks(text).replace(OTHER_DIGITS, (digit) => {
    // Unicode keeps each script's digits together, from zero up.
    const code = digit.codePointAt(0) ?? 0;
    let zero = code;
    while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
    return String((code - zero) % 10);
  });
}

/** A word without case, accents, spaces and punctuation. */
export function folded(word: string): string {
  return word.toLowerCase().normalize('NFD').replace(/[\u0300-\u036f\u064b-\u065f]|[^\p{L}\p{M}]/gu, '').replaceAll('ı', 'i').normalize('NFC');
}

const LANGUAGE_TAG = /^[a-z]{2,3}(-[a-z]{4})?(-([a-z]{2}|\d{3}))?(?![a-z\d])/i;

/** The page's language as a tag that Intl accepts, or '' when it names none. */
export function pageLanguage(): string {
  return LANGUAGE_TAG.exec(document.documentElement.lang.replaceAll('_', '-'))?.[0] ?? '';
}

function perLanguage<T>(make: (language: string) => T): (language: string) => T {
  const made = new Map<string, T>();
  return (language) => {
    if (!made.has(language)) made.set(language, make(language));
    return made.get(language) as T;
  };
}

export const orderOf = perLanguage((language): Order | null => {
  if (language === '' || Intl.DateTimeFormat.supportedLocalesOf(language).length === 0) return null;
  const first = new Intl.DateTimeFormat(language).formatToParts(0).find((part) => part.type !== 'literal' && part.type !== 'era');
  return first?.type === 'year' ? 'ymd' : first?.type === 'month' ? 'mdy' : 'dmy';
});

/** The words for today, yesterday and the days of the week, folded. */
export const namedDays = perLanguage((language) => {
  const days = new Map<string, NamedDay>();
  for (const tag of ['en', language || 'en']) {
    const relative = new Intl.RelativeTimeFormat(tag, { numeric: 'auto' });
    days.set(folded(relative.format(0, 'day')), { daysAgo: 0 });
    days.set(folded(relative.format(-1, 'day')), { daysAgo: 1 });
    const format = new Intl.DateTimeFormat(tag, { weekday: 'long', timeZone: 'UTC' });
    for (let weekday = 0; weekday < 7; weekday++) days.set(folded(format.format(Date.UTC(2023, 0, 1 + weekday))), { weekday });
  }
  return days;
});

const hoursFrom = (from: number, to: number): number[] => Array.from({ length: to - from + 1 }, (_, i) => from + i);

const commonPeriods = new Map(Object.entries(dayPeriods).map(([word, [from, to]]) => [folded(word), hoursFrom(from, to)]));

const ownPeriods = perLanguage((language) => {
  const periods = new Map<string, number[]>();
  for (const dayPeriod of [undefined, 'short', 'long'] as const) {
    const format = new Intl.DateTimeFormat(language || 'en', { hour: 'numeric', hour12: true, dayPeriod, timeZone: 'UTC' });
    for (const hour of hoursFrom(0, 23)) {
      const word = folded(format.formatToParts(Date.UTC(2023, 0, 1, hour, 30)).find((part) => part.type === 'dayPeriod')?.value ?? '');
      periods.set(word, [...(periods.get(word) ?? []), hour]);
    }
  }
  return periods;
});

/** The hour of the day that a clock's hour and the word beside it mean. */
export function hourOfDay(hour: number, word: string): number | null {
  const key = word === '' ? '' : folded(word);
  if (key === '' || hourWords.includes(key)) return hour;
  const hours = commonPeriods.get(key) ?? ownPeriods(pageLanguage()).get(key);
  if (!hours) return null;
  if (hour > 12) return hour;
  // A period's edges differ between WhatsApp and Intl, so the nearer reading wins.
  const distance = (candidate: number): number => Math.min(...hours.map((covered) => Math.abs(covered - candidate)));
  const early = hour % 12;
  return distance(early) <= distance(early + 12) ? early : early + 12;
}
