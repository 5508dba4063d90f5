// A chat opens a moment after our click on its row, or after a forward to it. If the user begins to type in that
// moment, the rest of their sentence would land in our chat. So it is held until Go has brought their chat back.
import { editorText, mainPanel } from '../read/elements';
import { one } from '../selector';
import { conversation } from '../selectors/conversation';
import { select } from './caret';
import { pasteInto } from './paste';

/** If Go has died, the held keys go into whichever chat is open after this long. */
const HOLD_MS = 10_000;

interface Switch {
  from: HTMLElement;
  /** The last key that reached that chat after our click, or null. */
  lastKey: string | null;
  held: string[];
  /** Set if the chats change under a dialog, where the user does not see it. Even the first key is then held, in either chat. */
  covered: boolean;
}

let underWay: Switch | null = null;

/** Call it when we do what makes the page open another chat. */
export function expectSwitch(covered: boolean = false): void {
  const from = mainPanel();
  if (isHoldingKeys() || !from) return;
  const own = (underWay = { from, lastKey: null, held: [], covered });
  setTimeout(() => underWay === own && releaseKeys(), HOLD_MS);
}

export function isHoldingKeys(): boolean {
  return underWay !== null && underWay.lastKey !== null && (underWay.covered || underWay.from !== mainPanel());
}

/** A chat is drawn before its composer gets the focus, and a letter in between would be lost. */
function focusComposerFor({ key }: KeyboardEvent): void {
  const panel = mainPanel();
  const composer = panel && one(conversation.composer, panel);
  if (composer && key.length === 1 && document.activeElement === document.body) select(composer, 'end');
}

/** Sees each key of the user's. A held Enter is dropped, so the sentence is left for them to send. */
export function holdKey(event: KeyboardEvent): void {
  if (!underWay || event.ctrlKey !== event.altKey || event.metaKey) return;
  if (underWay.covered) underWay.lastKey = '';
  else if (underWay.from === mainPanel()) underWay.lastKey = event.key;
  if (!isHoldingKeys()) return focusComposerFor(event);
  event.preventDefault();
  event.stopImmediatePropagation();
  if (event.key === 'Backspace') underWay.held.pop();
  else if (event.key.length === 1) underWay.held.push(event.key);
}

/** Ends the switch, and puts any held keys into the open chat. */
export function releaseKeys(): void {
  const { lastKey, held = [] } = (isHoldingKeys() && underWay) || {};
  underWay = null;
  const panel = mainPanel();
  const composer = panel && one(conversation.composer, panel);
  if (!composer) return;
  // WhatsApp trims the draft of a chat that is left.
  if (lastKey === ' ' && !editorText(composer).endsWith(' ')) held.unshift(' ');
  if (held.length === 0) return;
  select(composer, 'end');
  pasteInto(composer, held.join(''));
}

/** Call it once the chat has opened. It reports whether keys are being held, and otherwise ends the switch. */
export function endSwitch(): boolean {
  if (!isHoldingKeys()) underWay = null;
  return underWay !== null;
}
