// What is clicked or typed into. Most of it is on the page only for a moment.
import { selectors } from '../selector';
import { panel } from './conversation';

export const actions = selectors('actions', {
  button: { css: ['button, [role="button"], [role="menuitem"], li'] },
  close: { css: ['[data-testid="btn-closer-drawer"]'] },
  back: { css: ['[data-testid="btn-closer-drawer"]'] },
  /** What makes a dialog the user's to answer. */
  field: { css: ['input, textarea, [contenteditable="true"]'] },
  // The buttons for a shop's cart and for unread mentions have the same data-tab, and stand before it.
  newestMessages: { css: [':is(button, [role="button"])[data-tab="7"]:last-child'], within: panel },

  send: { css: ['[data-testid="compose-btn-send"]'], within: panel },
  // A picture without a caption is quoted without a text, so only the bar and the author tell it.
  quote: { css: ['[data-testid="quoted-message"]', '.quoted-mention', '[role="button"]:has(> span:first-child + div [role=""])'], within: `${panel} footer` },
  attach: { css: ['button[aria-haspopup="menu"][data-tab="10"]', '[data-testid="conversation-clip"]'], within: `${panel} footer` },
  caption: {
    css: [
      '[data-testid="media-caption-input-container"][contenteditable], [data-testid="media-caption-input-container"] [contenteditable]',
      '[contenteditable="true"]:is([data-tab="10"], [data-tab="undefined"]):not(footer *)',
    ],
  },
});

/** Only these send. With no text, the microphone stands in the same place. */
export const sendIcons = ['wds-ic-send-filled', 'send'];
export const closeIcons = ['ic-close', 'close-refreshed', 'x-alt', 'x-viewer', 'x'];
export const backIcons = ['ic-arrow-back', 'back-refreshed', 'back'];
export const attachIcons = ['ic-add', 'plus-rounded', 'ic-attach-file', 'attach-menu-plus', 'plus', 'clip'];
