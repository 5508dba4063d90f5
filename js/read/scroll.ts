import type { Scroll } from '../types';

export function scrollOf(scroller: HTMLElement): Scroll {
  return { top: scroller.scrollTop, height: scroller.scrollHeight, viewport: scroller.clientHeight };
}
