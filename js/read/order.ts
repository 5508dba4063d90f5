// Decides whether 03/04/2026 is in March or in April.
import { type Day, type Numbers, dayOf } from './clock';
import { type Order, orderOf, pageLanguage } from './locale';

/** A date on the page. */
export interface ShownDate {
  numbers: Numbers;
  /** The time beside it, as written. */
  clock?: string;
  /** Whether the divider above allows this day. */
  allows?: (day: Day) => boolean;
}

const ORDERS: readonly Order[] = ['dmy', 'mdy', 'ymd'];

// An order that has been proved is kept, so that every window of a long read is dated alike.
let proven: { language: string; order: Order } | null = null;

/** Keeps the orders that pass a test. If none passes, it keeps them all. */
function narrow(orders: readonly Order[], passes: (order: Order) => boolean): readonly Order[] {
  const left = orders.length > 1 ? orders.filter(passes) : orders;
  return left.length > 0 ? left : orders;
}

/**
 * Settles the order from the conversation's dates, oldest first, then from other dates on the page,
 * then from the dividers, the sequence and the locale.
 */
export function settleOrder(shownDates: readonly ShownDate[], elsewhere: () => Numbers[], live: boolean): Order | null {
  const language = pageLanguage();
  const fits = (dates: readonly Numbers[]) => (order: Order) => dates.every((numbers) => dayOf(numbers, order) !== null);
  let orders = narrow(ORDERS, fits(shownDates.map((shown) => shown.numbers)));
  if (orders.length > 1 && proven?.language === language && orders.includes(proven.order)) return proven.order;
  if (orders.length > 1) orders = narrow(orders, fits(elsewhere()));
  orders = narrow(orders, (order) => shownDates.every(({ numbers, allows }) => allows?.(dayOf(numbers, order) ?? 0) ?? true));
  if (orders.length === 1 && orders[0]) proven = { language, order: orders[0] };
  orders = narrow(orders, (order) => {
    const days = shownDates.map(({ numbers }) => dayOf(numbers, order) ?? 0);
    return days.every((day, i) => day >= (days[i - 1] ?? day));
  });
  orders = narrow(orders, (order) => order === localeOrder(language, shownDates, live));
  return orders.length === 1 ? (orders[0] ?? null) : null;
}

function localeOrder(language: string, shownDates: readonly ShownDate[], live: boolean): Order | null {
  if (language !== 'en') return orderOf(language);
  // The page says "en" in every country, and writes dates as the browser's region does.
  if (live && /^en-(?!US)/.test(navigator.language)) return orderOf(navigator.language);
  const american = ({ numbers, clock }: ShownDate): boolean =>
    clock === undefined || /[AP]M/.test(clock) || !(/[ap]\.?m/.test(clock) || numbers.some((number) => number.startsWith('0')));
  return shownDates.every(american) ? 'mdy' : 'dmy';
}

/** The day that the numbers mean, when the order is known or makes no difference. */
export function settledDay(numbers: Numbers, order: Order | null): Day | null {
  if (order) return dayOf(numbers, order);
  const days = new Set(ORDERS.map((candidate) => dayOf(numbers, candidate)).filter((day) => day !== null));
  return days.size === 1 ? ([...days][0] ?? null) : null;
}
