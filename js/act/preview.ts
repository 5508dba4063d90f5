// Whose file is in the preview. Only a preview that holds our file and nothing else may be sent or discarded.
import { one } from '../selector';
import { actions } from '../selectors/actions';

/** The world that attached a file answers this event, even after its process has died. */
const WHOSE = 'preview-owner';
const SUPERSEDED = 'preview-claimed';

/** Claims the preview that opens for the next file with this name. Any other file ends the claim. */
export function claimPreview({ name }: { name: string }): void {
  dispatchEvent(new Event(SUPERSEDED));
  const claim = new AbortController();
  const options = { capture: true, signal: claim.signal };
  let chosen = false;
  let caption: HTMLElement | null = null;
  const observer = new MutationObserver(() => {
    caption = one(actions.caption);
    if (caption) observer.disconnect();
  });
  claim.signal.addEventListener('abort', () => observer.disconnect());

  addEventListener('change', ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.files) return;
    if (chosen || one(actions.caption) || target.files.length !== 1 || target.files[0]?.name !== name) return claim.abort();
    chosen = true;
    observer.observe(document.body, { childList: true, subtree: true });
  }, options);
  addEventListener('paste', (event) => event.clipboardData?.files.length && claim.abort(), options);
  addEventListener('drop', () => claim.abort(), options);
  addEventListener(SUPERSEDED, () => claim.abort(), options);
  addEventListener(WHOSE, (event) => caption?.isConnected && event.preventDefault(), options);
}

export function isOurPreview(): boolean {
  return !dispatchEvent(new Event(WHOSE, { cancelable: true }));
}
