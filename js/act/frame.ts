import { Failure } from '../dispatch';

const FRAME_TIMEOUT_MS = 5000;

/** Resolves after the page has handled its next animation frame, in which virtual lists move. */
export function nextFrame(): Promise<void> {
  return new Promise((resolve, reject) => {
    const fail = (): void => reject(new Failure('hidden', 'no animation frame ran'));
    if (document.hidden) return fail();
    const timer = setTimeout(fail, FRAME_TIMEOUT_MS);
    requestAnimationFrame(() => {
      clearTimeout(timer);
      // The page's own callbacks of this frame may run after this one.
      setTimeout(resolve);
    });
  });
}
