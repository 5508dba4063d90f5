import { Failure } from '../dispatch';

const FRAME_TIMEOUT_MS = 5000;

/** Calls `settle` in the next animation frame. The page's own callbacks of that frame may run after it. */
function inNextFrame(settle: (resolve: () => void) => void): Promise<void> {
  return new Promise((resolve, reject) => {
    const fail = (): void => reject(new Failure('hidden', 'no animation frame ran'));
    if (document.hidden) return fail();
    const timer = setTimeout(fail, FRAME_TIMEOUT_MS);
    requestAnimationFrame(() => {
      clearTimeout(timer);
      settle(resolve);
    });
  });
}

/** Resolves after the page has drawn its next frame, in which virtual lists move. */
export function nextFrame(): Promise<void> {
  return inNextFrame((resolve) => setTimeout(resolve));
}

/** Resolves when the next frame is laid out, so that the answer travels to Go while it is painted. */
export function nextLayout(): Promise<void> {
  return inNextFrame((resolve) => {
    // A new observer reports once, after every callback of the frame.
    const observer = new ResizeObserver(() => {
      observer.disconnect();
      resolve();
    });
    observer.observe(document.documentElement);
    // Older engines report nothing of an element without a size.
    setTimeout(resolve);
  });
}
