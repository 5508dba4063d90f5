import { selectors } from '../selector';

// SVG masks have the same id.
export const panel = 'div#main';

export const conversation = selectors('conversation', {
  panel: { css: [panel], when: 'chatOpen' },
  /** What an open chat leaves behind when `panel` no longer matches it. */
  panelTrace: { css: ['[data-tab="8"] [data-pre-plain-text], footer [contenteditable][data-tab="10"]'] },
  title: {
    css: ['[data-testid="conversation-info-header-chat-title"]', 'header span[dir="auto"]'],
    when: 'chatOpen',
    within: panel,
  },
  scroller: {
    css: [
      '[data-testid="conversation-panel-messages"]',
      '[data-scrolltracepolicy="wa.web.conversation.messages"]',
      'div:has(> [data-tab="8"])',
    ],
    when: 'chatOpen',
    within: panel,
  },
  list: { css: ['[data-tab="8"]', '[role="application"]'], when: 'chatOpen', within: panel },
  row: { css: ['[data-id]'], when: 'chatFilled', within: panel },
  /** What a message leaves behind when `row` no longer matches it. */
  rowTrace: { css: ['[data-pre-plain-text], [data-virtualized], [data-testid="msg-container"], .message-in, .message-out'], within: panel },
  /** Things between the rows whose text is no date: a sender's initials, the count of unread messages. */
  notDivider: { css: ['[role="button"], [aria-live], svg'], within: panel },
  spinner: { css: ['svg[role="status"], [role="progressbar"], [data-testid="loading-spinner"]'], within: panel },
  topButton: { css: ['button, [role="button"]'], within: panel },
  footer: { css: ['footer'], within: panel },
  composer: { css: ['footer [contenteditable][data-tab="10"]'], when: 'writable', within: panel },
  blocked: {
    css: ['[data-testid="block-message"]', 'footer:not(:has([contenteditable], [role="textbox"], [data-tab="10"], [data-tab="11"]))'],
    within: panel,
  },
});

export const idAttributes = ['data-id'];

/** The older id: `<sent by me>_<chat>_<id>`, then perhaps the participant. */
export const longId = /^(true|false)_([^_]+@[^_]+)_([^_]+)/;

/** `album-<first id>-<last id>-<count>`. The first id is taken, in either form. */
export const albumId = /^album-((?:true|false)_[^_]+_[^_-]+|[^-]+).*-(\d+)$/;

export const groupChatId = /@(g\.us|broadcast|newsletter)$/;

export const syncIcon = /sync/;

export const syncingWords = /sync|sincroniz|同期|同步|مزامنة/i;

/** Halves of the day that Intl does not know in every browser, with the hours that they cover. */
export const dayPeriods: Record<string, [from: number, to: number]> = {
  am: [0, 11], pm: [12, 23], ص: [0, 11], م: [12, 23], 午前: [0, 11], 午後: [12, 23], 오전: [0, 11], 오후: [12, 23],
  凌晨: [0, 11], 清晨: [0, 11], 早上: [0, 11], 上午: [0, 11], 中午: [11, 14], 下午: [12, 23], 傍晚: [12, 23], 晚上: [12, 23],
};

/** Words after a time of the 24-hour clock. */
export const hourWords = ['h', 'hs', 'uhr', 'น', 'ч', 'kl', 'klo'];
