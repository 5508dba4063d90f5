// Input from Go arrives a moment after the page call that checked for it, and the user can act in
// between. The guard checks again inside the event itself, and stops the event if the check fails.
import { Failure } from '../dispatch';
import { ignoreInput, isUserTyping } from './user';

/** What became of the expected input. `blocked` and `yielded` (to a user who began to type) prove that the page did not get it. */
export type Verdict = 'unseen' | 'passed' | 'blocked' | 'yielded';

interface Expectation {
  /** The events of one gesture, in order. */
  types: readonly string[];
  /** Tells the expected input from the user's own, which is never stopped. */
  claims: (event: Event) => boolean;
  holds: (event: Event) => boolean;
}

/** Longer than Go waits for an answer, so that late input still meets its guard. */
const LIFETIME_MS = 60_000;
/** Stands down the guard of a process that died, which lives on in its own world. */
const SUPERSEDED = 'input-expected';

let verdict: Verdict = 'unseen';
let armed = new AbortController();

export function expect(expectation: Expectation): void {
  dispatchEvent(new Event(SUPERSEDED));
  const own = new AbortController();
  const signal = AbortSignal.any([own.signal, AbortSignal.timeout(LIFETIME_MS)]);
  armed = own;
  verdict = 'unseen';
  ignoreInput((event) => !signal.aborted && expectation.claims(event));

  const inspect = (event: Event): void => {
    if (!event.isTrusted || !expectation.claims(event)) return;
    let allowed = false;
    // A gesture that has begun is finished, whatever the user does.
    const yields = verdict === 'unseen' && isUserTyping();
    try {
      allowed = !yields && verdict !== 'blocked' && verdict !== 'yielded' && expectation.holds(event);
    } catch (error) {
      // A tagged failure is the check's way to say no.
      if (!(error instanceof Failure)) throw error;
    } finally {
      if (verdict === 'unseen') verdict = allowed ? 'passed' : yields ? 'yielded' : 'blocked';
      if (!allowed) {
        event.preventDefault();
        event.stopImmediatePropagation();
      }
      if (event.type === expectation.types.at(-1)) own.abort();
    }
  };
  for (const type of expectation.types) addEventListener(type, inspect, { capture: true, signal });
  addEventListener(SUPERSEDED, () => own.abort(), { signal });
}

export function takeVerdict(): Verdict {
  armed.abort();
  return verdict;
}
