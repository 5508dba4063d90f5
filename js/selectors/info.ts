// The drawer about a group.
import { selectors } from '../selector';
import { panel } from './conversation';

export const info = selectors('info', {
  opener: { css: ['[data-testid="conversation-info-header"]', 'header [role="button"][data-tab="6"]'], when: 'chatOpen', within: panel },
  drawer: { css: ['[data-testid="chat-info-drawer"]', `.copyable-area:has(> header):has(section):not(${panel} *)`] },
  groupBody: { css: ['[data-testid="group-info-drawer-body"], [data-testid="group-info-participants-section"]'] },
  description: {
    css: [
      '[data-testid="group-info-drawer-description-container"] [data-testid~="selectable-text"]',
      'section .selectable-text:not(h2 *, [role="list"] *, section > :first-child *)',
    ],
  },
  // Where the heading has a search button, the heading itself does nothing.
  viewAll: { css: ['[data-testid="group-info-participants-search"]', '[data-testid="section-participants"]', '[role="button"]:has(+ * [role="list"])'] },
  members: { css: ['[aria-modal="true"] [role="list"], [data-testid="contacts-modal"] [role="list"]', 'section [role="list"]'] },
  member: { css: ['[role="listitem"]'] },
  admin: { css: ['[data-testid="group-admin-marker"]'] },
  /** Beside a name that is not in the user's contacts. */
  number: { css: ['[aria-colindex="1"]'] },
});
