// The drawer about a group.
import { selectors } from '../selector';
import { pane } from './chatlist';
import { panel } from './conversation';

export const info = selectors('info', {
  opener: { css: ['[data-testid="conversation-info-header"]', 'header [role="button"][data-tab="6"]'], when: 'chatOpen', within: panel },
  drawer: { css: ['[data-testid="chat-info-drawer"]', `.copyable-area:has(> header):has(section):not(${panel} *)`] },
  groupBody: { css: ['[data-testid="group-info-drawer-body"], [data-testid="group-info-participants-section"]'] },
  description: {
    css: [
      '[data-testid="group-info-drawer-description-container"] [data-testid~="selectable-text"]',
      // The group's name stands in the first card, and the names of its events stand in buttons.
      'section :is([data-testid~="selectable-text"], .selectable-text):not(section > :first-child *, [role="list"] *, button *)',
    ],
  },
  // In the newer markup only the heading's search button opens the dialog. The drawer's list repeats the chat list's id.
  viewAll: {
    css: [
      '[data-testid="group-info-participants-search"], div:has(+ [data-testid="group-info-participants-section"]):not(:has(div[role="button"])) button',
      '[data-testid="section-participants"]',
      `[role="button"]:has(+ * ${pane})`,
    ],
  },
  /** The parent of the rows: in the dialog with all members, or else in the drawer. */
  members: { css: [':is([aria-modal="true"], [data-testid="contacts-modal"]) div:has(> [role="listitem"])', `section ${pane} div:has(> [role="listitem"])`] },
  member: { css: ['[role="listitem"]'] },
  admin: { css: ['[data-testid="group-admin-marker"]'] },
  /** The number or the name of somebody who is not in the user's contacts, whichever the row's title is not. */
  beside: { css: ['[aria-colindex="1"]'] },
});

export const phoneNumber = /^\+[\p{Nd}\s()-]+$/u;
