// What a snapshot may keep. Whatever is not named here is replaced or left out.
import { selectors } from '../selector';
import { panel } from './conversation';

export const snapshot = selectors('snapshot', {
  /** What people wrote. Nothing in it is kept, even when it looks like a time or a heading. */
  written: {
    css: [
      '[data-testid~="selectable-text"], .selectable-text, .quoted-mention, span[title], span[dir="ltr"], span[dir="rtl"], ' +
        `[contenteditable], [data-testid="author"], [role=""], ${panel} > header, [role="button"][title]`,
    ],
  },
});

/** Attributes whose values are the page's own names for its parts. */
export const namingAttributes = /^(class|id|role|dir|type|contenteditable|data-(testid|tab|scrolltracepolicy|virtualized))$/;

/** Attributes that hold a state or a measure. */
export const stateAttributes =
  /^(tabindex|width|height|start|aria-(hidden|selected|pressed|checked|disabled|expanded|modal|haspopup|live|rowcount|rowindex|colindex))$/;

/** Attributes that hold people's words in spite of their `data-` prefix. */
export const textAttributes = /^data-(plain-text|ref|link-code)$/;

/** The fixed parts of ids and templates. */
export const fixedWords = ['true', 'false', 'c', 'g', 'us', 'lid', 'broadcast', 'newsletter', 'out', 'album', 'appText'];
