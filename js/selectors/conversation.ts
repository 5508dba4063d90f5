import { selectors } from '../selector';

// The tag is needed, because SVG masks have the same id.
export const panel = 'div#main';

const aboveRows = `${panel} div:has(+ [data-tab="8"])`;

export const conversation = selectors('conversation', {
  panel: { css: [panel], when: 'chatOpen' },
  /** This shows that a chat is open even when `panel` no longer matches. */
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
  /** This shows that there are messages even when `row` no longer matches. */
  rowTrace: { css: ['[data-pre-plain-text], [data-virtualized], [data-testid="msg-container"], .message-in, .message-out'], within: panel },
  /** Things between the rows whose text is no date: a sender's initials, the count of unread messages. */
  notDivider: { css: ['[role="button"], [aria-live], svg'], within: panel },
  spinner: { css: ['svg[role="status"], [role="progressbar"], [data-testid="loading-spinner"]'], within: panel },
  /** Things ahead of the first row that say nothing of older ones: the count of unread messages, a sender's initials. */
  besideRows: { css: ['[aria-live], [data-testid="group-chat-profile-picture"]'], within: panel },
  /** Something without text above the rows, such as the control that loads more in a chat newer than the link to the phone. */
  topControl: { css: ['svg, img, canvas, button, [role], [title], [data-icon]'], within: aboveRows },
  // These two are a pill with text alone. With an icon beside it, syncing is under way or paused, or fetching failed.
  fetchOffer: { css: [':scope > button > div > div:only-child'], within: aboveRows },
  phoneNotice: { css: [':scope > div:not([role]) > div > div:only-child'], within: aboveRows },
  /** The control or the spinner under the rows, while newer ones are not mounted. */
  newerRows: { css: ['[data-tab="8"] ~ div > div[title]:only-child:has(svg)'], within: panel },
  footer: { css: ['footer'], within: panel },
  composer: { css: ['footer [contenteditable][data-tab="10"]'], when: 'writable', within: panel },
  blocked: {
    css: ['[data-testid="block-message"]', 'footer:not(:has([contenteditable], [role="textbox"], [data-tab="10"]:not(a), [data-tab="11"]))'],
    within: panel,
  },
});

/** `verify` looks here for the parts of a message. */
export const mountedRows = conversation.row.css.map((row) => `${panel} :is(${row})`).join(', ');

/** The page mounts at most 100 messages, and nothing shows that it has dropped others. Some messages have no row, hence the margin. */
export const dropsRowsFrom = 60;

export const idAttributes = ['data-id'];

/** The older id: `<sent by me>_<chat>_<id>`, then perhaps the participant. */
export const longId = /^(true|false)_([^_]+@[^_]+)_([^_]+)/;

/** `album-<first id>-<last id>-<count>`. The first id is taken, in either form. */
export const albumId = /^album-((?:true|false)_[^_]+_[^_-]+|[^-]+).*-(\d+)$/;

export const groupChatId = /@(g\.us|broadcast|newsletter)$/;

export const syncIcon = /sync/;

export const syncingWords = /sync|sincroniz|同期|同步|مزامنة/i;

/** "Loading…" and its like, in any language. */
export const unfinishedWords = /(…|\.\.\.|⋯)$/;

/** The notice that the rest is on the phone says to use WhatsApp there. */
export const productName = /WhatsApp|واتس|واٹس|וואטסאפ/i;

/** Halves of the day that Intl does not know in every browser, with the hours that they cover. */
export const dayPeriods: Record<string, [from: number, to: number]> = {
  am: [0, 11], pm: [12, 23], ص: [0, 11], م: [12, 23], 午前: [0, 11], 午後: [12, 23], 오전: [0, 11], 오후: [12, 23],
  凌晨: [0, 11], 清晨: [0, 11], 早上: [0, 11], 上午: [0, 11], 中午: [11, 14], 下午: [12, 23], 傍晚: [12, 23], 晚上: [12, 23],
};

/** Words after a time of the 24-hour clock. */
export const hourWords = ['h', 'hs', 'uhr', 'น', 'ч', 'kl', 'klo'];
