import { Failure } from '../dispatch';
import { closest, is } from '../selector';
import { menu } from '../selectors/menu';
import { window } from '../selectors/window';
import * as controls from './controls';
import { expect } from './guard';
import { claimRowMenu } from './rowmenu';
import { expectSwitch } from './switching';
import { yieldToUser } from './user';

export interface Control extends controls.Fields {
  name: keyof typeof controls;
}

function locate(control: Control): Element {
  // oxlint-disable-next-line import/namespace -- The name's type admits only exports.
  return controls[control.name](control);
}

export interface Point {
  x: number;
  y: number;
}

/** Places to try inside an element, as fractions of its visible part. */
const SPOTS = [[0.5, 0.5], [0.5, 0.2], [0.5, 0.8], [0.8, 0.5], [0.2, 0.5]] as const;

/** Dialogs and menus grow from nothing, and meanwhile a button can leave the pointer between press and release. */
function isGrowing(element: Element, box: DOMRect): boolean {
  return element instanceof HTMLElement && box.width < 0.95 * element.offsetWidth && (closest(window.dialog, element) ?? closest(menu.menu, element)) !== null;
}

/** Before a dialog grows, it stands unseen at its full size for a moment. */
function isUnseen(element: Element | null): boolean {
  return element !== null && ((is(window.dialog, element) && getComputedStyle(element).opacity === '0') || isUnseen(element.parentElement));
}

/** After a filter, the rows of a dialog's list slide to their places. */
function isSliding(element: Element): boolean {
  return (closest(window.dialog, element)?.getAnimations({ subtree: true }) ?? []).some((animation) =>
    animation instanceof CSSTransition && animation.transitionProperty === 'transform' && (animation.effect as KeyframeEffect).target?.contains(element));
}

/** A point where input would reach the control and nothing else. */
export function pointAt(control: Control): Point {
  const element = locate(control);
  const box = element.getBoundingClientRect();
  if (isGrowing(element, box) || isUnseen(element) || isSliding(element)) throw new Failure('covered', control.name);
  const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
  const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
  for (const [across, down] of SPOTS) {
    const point = { x: Math.round(left + (right - left) * across), y: Math.round(top + (bottom - top) * down) };
    if (element.contains(document.elementFromPoint(point.x, point.y))) return point;
  }
  throw new Failure('covered', control.name);
}

/** Reports where to click, and lets a click there through only while it still hits the control. */
export function aim(control: Control): Point {
  yieldToUser();
  const point = pointAt(control);
  const near = (a: number, b: number): boolean => Math.abs(a - b) <= 1;
  expect({
    types: ['pointerdown', 'mousedown', 'contextmenu', 'pointerup', 'mouseup', 'click'],
    claims: (event) => event instanceof MouseEvent && near(event.clientX, point.x) && near(event.clientY, point.y),
    holds: (event) => {
      const hits = locate(control).contains(event.target as Node);
      // A right click opens the row's menu, not its chat.
      if (hits && control.name === 'chatRow' && event.type === 'pointerdown' && (event as MouseEvent).button === 0) expectSwitch();
      // From the press on, since a key before the release would otherwise stop the click.
      if (hits && control.name === 'sendForward' && event.type === 'pointerdown') expectSwitch(true);
      if (hits && control.name === 'chatRow' && event.type === 'contextmenu') claimRowMenu();
      return hits;
    },
  });
  return point;
}

/** Lets the next Escape through only while the control is there, and reports whether it is now. */
export function expectEscape(control: Control): boolean {
  if (!isPresent(control)) return false;
  yieldToUser();
  expect({ types: ['keydown'], claims: (event) => event instanceof KeyboardEvent && event.key === 'Escape', holds: () => isPresent(control) });
  return true;
}

export function isPresent(control: Control): boolean {
  try {
    return locate(control).isConnected;
  } catch (error) {
    if (error instanceof Failure && error.tag === 'absent') return false;
    throw error;
  }
}

export function bringIntoView(control: Control): void {
  locate(control).scrollIntoView({ block: 'nearest' });
}
