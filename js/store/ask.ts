// A guard runs in the isolated world, inside an event, and cannot wait for Go to ask the store.
// So it asks the main world through events, which are answered before dispatchEvent returns.
import { Failure, type Tag } from '../dispatch';

const QUESTION = 'store-asked';
const ANSWER = 'store-answered';
const SUPERSEDED = 'store-served';

type Answer = { value: unknown } | { tag: Tag; detail: string };

/** Runs in the main world. Only text passes between the worlds. */
export function serve(functions: Record<string, (argument: string) => unknown>): void {
  dispatchEvent(new Event(SUPERSEDED));
  const own = new AbortController();
  addEventListener(SUPERSEDED, () => own.abort(), { signal: own.signal });
  addEventListener(QUESTION, (event) => {
    let answer: Answer;
    try {
      const [name, argument] = JSON.parse((event as CustomEvent<string>).detail) as [string, string];
      answer = { value: functions[name]?.(argument) ?? null };
    } catch (error) {
      answer = { tag: 'outdated', detail: error instanceof Failure ? error.message : String(error) };
    }
    dispatchEvent(new CustomEvent(ANSWER, { detail: JSON.stringify(answer) }));
  }, { signal: own.signal });
}

export function askStore<Value>(name: string, argument = ''): Value {
  let answer = { tag: 'moved', detail: 'the page was reloaded' } as Answer;
  const hear = (event: Event): void => void (answer = JSON.parse((event as CustomEvent<string>).detail) as Answer);
  addEventListener(ANSWER, hear);
  dispatchEvent(new CustomEvent(QUESTION, { detail: JSON.stringify([name, argument]) }));
  removeEventListener(ANSWER, hear);
  if ('tag' in answer) throw new Failure(answer.tag, answer.detail);
  return answer.value as Value;
}
