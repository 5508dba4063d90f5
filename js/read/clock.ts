// Parses times and dates as the page writes them.
import { stampFormat } from '../selectors/message';
import { type Order, hourOfDay, plain } from './locale';
import { withoutMarks } from './text';

const CLOCK = /^(\D{0,16}?)\s*(\d{1,2})(?:[:.]| ?h ?)(\d{2})(?::\d{2})?\s*(\D{0,16})$/;
const LONGEST_CLOCK = 40;

const twoDigits = (value: number): string => String(value).padStart(2, '0');

/** `HH:MM`, if the text is a time of day and nothing else. */
export function parseClock(text: string): string | null {
  const match = text.length <= LONGEST_CLOCK ? CLOCK.exec(plain(text).trim()) : null;
  if (!match) return null;
  const [, before = '', hours, minutes, after = ''] = match;
  const hour = hourOfDay(Number(hours), before + after);
  return hour === null || hour > 23 || Number(minutes) > 59 ? null : `${twoDigits(hour)}:${minutes}`;
}

/** The three numbers of a date, as written. */
export type Numbers = readonly [string, string, string];

const DATE = /^(\d{1,4})\s?[./\-年년]\s?(\d{1,2})\s?[./\-月월]\s?(\d{1,4})\D{0,4}$/;

export function parseNumbers(text: string): Numbers | null {
  const [, first, second, third] = DATE.exec(plain(text).trim()) ?? [];
  return first && second && third ? [first, second, third] : null;
}

/** Days since 1970, in no time zone. */
export type Day = number;

const DAY_MS = 86_400_000;
const BUDDHIST_ERA = 543;

/** The day that the numbers mean in this order, if there is one. */
export function dayOf(numbers: Numbers, order: Order): Day | null {
  const [first, second, third] = numbers;
  const [yearText, month, day] = order === 'ymd' ? [first, +second, +third] : order === 'dmy' ? [third, +second, +first] : [third, +first, +second];
  let year = Number(yearText);
  if (yearText.length === 2) year += 2000;
  if (year > 2500) year -= BUDDHIST_ERA;
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = year >= 2000 && year < 2100 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? date.getTime() / DAY_MS : null;
}

export function presentDay(): Day {
  const now = new Date();
  return Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / DAY_MS;
}

/** Sunday is 0. */
export const weekdayOf = (day: Day): number => (day + 4) % 7;

export const isoDate = (day: Day): string => new Date(day * DAY_MS).toISOString().slice(0, 10);

/** Unix seconds in the page's time zone. */
export const unixTime = (date: string, time: string): number => new Date(`${date}T${time}`).getTime() / 1000;

/** The time, date and author that the page puts in an attribute of each text, for copying. */
export interface Stamp {
  /** The time as written. */
  clock: string;
  time: string | null;
  numbers: Numbers | null;
  author: string | null;
}

export function parseStamp(text: string): Stamp | null {
  const [, moment, author = ''] = stampFormat.exec(text) ?? [];
  if (moment === undefined) return null;
  const parts = moment.split(/[,،、]/);
  const dates = parts.map(parseNumbers);
  const clock = parts[dates.indexOf(null)] ?? '';
  return { clock, time: parseClock(clock), numbers: dates.find((date) => date !== null) ?? null, author: withoutMarks(author).trim() || null };
}
