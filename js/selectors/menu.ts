// Menus and reactions. An item is known by its icon or its test id, never by its place or its words.
import { selectors } from '../selector';
import { panel } from './conversation';

/** A tray has a button for each of six emoji. It can have the role of a menu too. */
const isTray = ':has(button[aria-pressed] img[alt])';

export const menu = selectors('menu', {
  menu: { css: [`[role="menu"]:not(${isTray})`, '[role="application"]:has(li)'] },
  /** Some builds show it inside the row under the pointer, in place of the buttons for the menu and the tray. */
  hoverBar: { css: [`[role="menu"]${isTray}`], within: panel },
  /** The part of a row that shows the opener when the pointer is on it. */
  bubble: { css: ['[data-testid="msg-container"]', ':is(.message-in, .message-out) > div:has(img, span[dir])'], within: panel },
  opener: { css: ['[data-js-context-icon]', '[data-testid="icon-down-context"]'], within: panel },

  // "Reply privately" comes later, with the same test id.
  replyItem: { css: ['[data-testid="mi-msg-reply"]'] },
  reactItem: { css: ['[data-testid="react-to-message"]'] },
  editItem: { css: ['[data-testid="mi-msg-edit"]'] },
  deleteItem: { css: ['[data-testid="mi-msg-delete"]'] },
  forwardItem: { css: ['[data-testid="mi-msg-forward"]'] },
  downloadItem: { css: ['[data-testid="mi-msg-download"]'] },
  // "Mark as read" has the same test id. Only the icon tells them apart, so the test id alone is no fallback.
  markUnreadItem: { css: ['[data-testid="mi-mark-as"]:has([data-icon*="unread"], [data-testid*="unread"])'] },
  archivedItem: { css: ['[role="menuitem"][aria-label="Archived"]'] },
  attachDocument: { css: ['[data-testid="mi-attach-document"]'] },
  attachPicture: { css: ['[data-testid="mi-attach-media"]'] },

  trayOpener: { css: ['[data-testid="reaction-entry-point"]'], within: panel },
  tray: {
    css: [
      `:is([data-menu-content], [role="menu"])${isTray}:not([role="row"] *)`,
      // An animated tray wraps each button, so the parent of one need not be the tray.
      '[role="toolbar"]:has([data-testid^="reactions-option-"])',
      '[data-menu-content]:has(img.emoji)',
    ],
  },
  moreReactions: { css: ['[data-testid="reactions-show-more"]'] },
  ownReaction: { css: ['[aria-pressed="true"], [data-testid="selected"]'] },
  // Its search box stays when nothing is found.
  picker: {
    css: [
      '[role="grid"]:has([data-emoji-index], input[type="text"], [contenteditable="true"]):not(footer *, #side *)',
      '[role="application"]:has([data-emoji], > input):not(footer *)',
    ],
  },
  /** It has the height of all rows, though only some are drawn. */
  pickerContent: { css: ['div:has(> [role="listitem"] [data-emoji-index])'] },
  pickerCell: { css: ['[role="gridcell"]'] },
  skinTones: { css: [`ul:has(li[role="button"] img[alt]):not(${panel} [role="row"] *)`] },
  pickerSearch: { css: ['input[type="text"], [contenteditable="true"]'] },
  emoji: { css: ['[data-emoji]', '[data-emoji-index][aria-label], [data-testid^="reactions-option-"][aria-label]', 'img[alt]'] },
});

export const emojiAttributes = ['data-emoji', 'aria-label', 'alt'];

export const menuIcons = {
  opener: ['ic-expand-more', 'ic-chevron-down-menu', 'down-context', 'ic-more-vert'],
  replyItem: ['ic-reply', 'reply-refreshed', 'reply'],
  reactItem: ['ic-mood', 'react'],
  trayOpener: ['ic-mood', 'react'],
  editItem: ['ic-edit', 'pencil-refreshed'],
  deleteItem: ['ic-delete', 'delete-refreshed'],
  forwardItem: ['ic-fast-forward', 'forward-refreshed'],
  downloadItem: ['ic-download', 'download-refreshed', 'download'],
  markUnreadItem: ['ic-unread', 'chat-unread-refreshed'],
  archivedItem: ['ic-archive', 'archive-refreshed'],
  attachDocument: ['ic-description-filled', 'document-filled-refreshed', 'attach-document'],
  attachPicture: ['ic-filter-filled', 'media-filled-refreshed', 'attach-image'],
  moreReactions: ['ic-add', 'wds-ic-mood-add', 'plus'],
};
