// What Edit, Delete and Forward in a message's menu lead to.
import { selectors } from '../selector';
import { panel } from './conversation';

const modal = '[aria-modal="true"]';

export const dialogs = selectors('dialogs', {
  // The list of chats to forward to can have a box too, for a note.
  editBox: { css: ['[data-testid="edit-message-composer"][contenteditable="true"]', `${modal}:has([data-nohandle]):not(:has([role="listitem"])) [contenteditable="true"]`] },
  saveEdit: { css: ['[data-testid="edit-message-button"]'], within: modal },

  /** Delete and Forward first tick the message, and put this bar in place of the composer. */
  selectionBar: { css: [`${panel} > span > div:has(> [aria-live]):has(button)`] },
  tick: { css: ['input[type="checkbox"]:checked'], within: `${panel} [role="row"]` },
  deleteSelected: { css: ['[data-testid="multi-select-bar-delete"]'], within: panel },
  forwardSelected: { css: ['[data-testid="multi-select-bar-forward"]'], within: panel },

  forEveryone: { css: ['[data-testid="popup-controls-revoke"]'] },
  forMe: { css: ['[data-testid="popup-controls-delete"]'] },
  /** "Delete file from your phone", which is ticked at first. */
  deleteFile: { css: ['input[type="checkbox"]'], within: modal },

  recipientSearch: { css: ['input[data-tab="3"]', '[contenteditable="true"][data-tab="3"]'], within: modal },
  recipient: { css: ['[role="listitem"] [role="checkbox"]'], within: modal },
  recipientName: { css: ['[data-testid="cell-frame-title"] span[title]', '[role="gridcell"] span[title]'], within: modal },
  chosenRecipient: { css: ['[role="checkbox"][aria-checked="true"]'], within: modal },
  /** It says once that captions are forwarded too, in place of sending. */
  captionNotice: { css: ['[data-animate-modal-popup]:not([aria-label]):has(p):not(:has(h1, h2, input))'] },
});

export const dialogIcons = {
  saveEdit: ['web-ic-check', 'ic-check', 'checkmark-medium'],
  deleteSelected: ['ic-delete', 'delete-refreshed', 'delete'],
  forwardSelected: ['ic-fast-forward', 'forward-refreshed', 'forward'],
};
