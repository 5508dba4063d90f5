// Gives each message its date, from its own stamp, its divider or its neighbours.
import type { Bubble } from './bubble';
import { type Day, type Numbers, isoDate, parseNumbers, presentDay, unixTime, weekdayOf } from './clock';
import { type NamedDay, folded, namedDays, pageLanguage } from './locale';
import { type ShownDate, settleOrder, settledDay } from './order';

export type Divider = NamedDay | { numbers: Numbers } | { unknown: true };

/** The rows from one divider to the next. The first section may have lost its divider. */
export interface Section {
  divider: Divider | null;
  bubbles: Bubble[];
}

const ONE_WORD = /^[\p{L}\p{M}-]{2,20}$/u;

/** What a text between the rows says about the day, or null when it is no date divider. */
export function parseDivider(text: string): Divider | null {
  const numbers = parseNumbers(text);
  if (numbers) return { numbers };
  return namedDays(pageLanguage()).get(folded(text)) ?? (ONE_WORD.test(text) ? { unknown: true } : null);
}

function shownDatesOf({ divider, bubbles }: Section, today: Day | null): ShownDate[] {
  const shownDates: ShownDate[] = divider && 'numbers' in divider ? [{ numbers: divider.numbers }] : [];
  let allows: ShownDate['allows'];
  if (divider && 'weekday' in divider) allows = (day) => weekdayOf(day) === divider.weekday;
  // Midnight may have passed since the divider was drawn.
  if (divider && 'daysAgo' in divider && today !== null) allows = (day) => Math.abs(today - divider.daysAgo - day) <= 1;
  for (const { stamp } of bubbles) if (stamp?.numbers) shownDates.push({ numbers: stamp.numbers, clock: stamp.clock, allows });
  return shownDates;
}

/** The last day before `day` that falls on the weekday. */
const lastBefore = (day: Day, weekday: number): Day => day - ((weekdayOf(day) - weekday + 6) % 7) - 1;

/** Sets `date` and `ts`. On a saved page, "Today" is the day that the stamps under it say. */
export function dateMessages(sections: readonly Section[], live: boolean, otherDates: () => Numbers[]): void {
  let today = live ? presentDay() : null;
  const shownDates = sections.flatMap((section) => shownDatesOf(section, today));
  const order = shownDates.length > 0 ? settleOrder(shownDates, otherDates, live) : null;
  const stamped = sections.map(({ bubbles }) => bubbles.map(({ stamp }) => (stamp?.numbers ? settledDay(stamp.numbers, order) : null)));
  const firstStamped = stamped.map((days) => days.find((day) => day !== null) ?? null);
  let weekdayAnchor: { at: number; day: Day } | null = null;
  for (const [at, { divider }] of sections.entries()) {
    const day = firstStamped[at] ?? null;
    if (day !== null && divider && 'daysAgo' in divider) today = day + divider.daysAgo;
    if (day !== null && divider && 'weekday' in divider) weekdayAnchor = { at, day };
  }

  const dividerDay = (divider: Divider, at: number): Day | null => {
    if ('numbers' in divider) return settledDay(divider.numbers, order);
    if ('daysAgo' in divider) return today === null ? null : today - divider.daysAgo;
    if (!('weekday' in divider)) return null;
    if (weekdayAnchor) return lastBefore(weekdayAnchor.day + (at > weekdayAnchor.at ? 7 : 0), divider.weekday);
    return today === null ? null : lastBefore(today, divider.weekday);
  };

  for (const [at, { divider, bubbles }] of sections.entries()) {
    const days = stamped[at] ?? [];
    const first = firstStamped[at] ?? null;
    const oneDay = days.every((day) => day === null || day === first);
    const common = divider && oneDay ? (first ?? dividerDay(divider, at)) : null;
    for (const [i, { message }] of bubbles.entries()) {
      const day = days[i] ?? common ?? neighboursDay(bubbles, days, i);
      if (day === null) continue;
      message.date = isoDate(day);
      if (message.time !== null) message.ts = unixTime(message.date, message.time);
    }
  }
}

/** The day of the stamped rows around a row, if they agree, or if there is one and the times allow it. */
function neighboursDay(bubbles: readonly Bubble[], days: readonly (Day | null)[], at: number): Day | null {
  const above = days.findLastIndex((day, i) => i < at && day !== null);
  const below = days.findIndex((day, i) => i > at && day !== null);
  if (above >= 0 && below >= 0) return days[above] === days[below] ? (days[above] ?? null) : null;
  const near = Math.max(above, below);
  if (near < 0 || days.some((day) => day !== null && day !== days[near])) return null;
  const times = bubbles.slice(Math.min(near, at), Math.max(near, at) + 1).flatMap(({ message }) => message.time ?? []);
  return times.every((time, i) => time >= (times[i - 1] ?? time)) ? (days[near] ?? null) : null;
}
