import { selectors } from '../selector';
import { mountedRows as within } from './conversation';

export const message = selectors('message', {
  emptied: { css: ['[data-virtualized="true"]'], within },
  filled: { css: ['[data-virtualized="false"]'], within },
  bubble: { css: ['[data-testid="msg-container"]', '.message-in, .message-out'], within },
  incoming: { css: ['.message-in'], within },
  /** Whatever its name, an icon after the time is a tick. */
  outgoing: { css: ['[data-testid="msg-meta"] > span + div > [aria-label]', '.message-out'], within },
  // Quotations and list items have this attribute too, with their markers.
  stamp: { css: ['[data-pre-plain-text^="["]'], when: 'textShown', within },
  text: { css: ['[data-testid~="selectable-text"], .selectable-text'], when: 'textShown', within },
  /** This shows that a row has text even when `text` no longer matches. */
  textTrace: { css: ['span[dir="ltr"] > span, span[dir="rtl"] > span'], within },
  readMore: { css: ['[data-testid="caption-read-more-button"]', '.read-more-button'], within },
  /** The last of these that holds a time is the message's. */
  time: { css: ['[data-testid="msg-meta"] span', 'span[dir="auto"], span[dir="auto"] > span'], when: 'textShown', within },
  notEdited: { css: ['[data-testid="ai-label"]'], within },
  author: { css: ['[data-testid="author"]', '[role=""] > span[dir="auto"], [role=""] > span[role="button"]'], within },
  /** For screen readers: "Name:". */
  authorLabel: { css: ['span[aria-label$=":"]:empty'], within },
  quoted: { css: ['[data-testid="quoted-message"]', '[role="button"]:has(.quoted-mention)'], within },
  quotedAuthor: { css: ['[data-testid="author"]', '[role=""] > span[dir="auto"]', 'span[dir="auto"]:not(.quoted-mention, .quoted-mention *)'], within },
  quotedText: { css: ['.quoted-mention', '[data-testid~="selectable-text"], .selectable-text'], within },
  forwarded: { css: ['[data-testid="forwarded-header"]'], within },
  /** The arrow of a forwarded message, unlike the button beside media, is no control. */
  control: { css: ['button, [role="button"]'], within },
  reaction: { css: ['[data-testid="reaction-bubble"] img[alt]', 'button[aria-haspopup] img.emoji, button[aria-label] img.emoji'], within },
  linkPreview: { css: ['[data-testid="link-preview-container"]', '[data-pre-plain-text] div[title]:not([role]) > span[dir]'], within },
  system: { css: ['[data-testid="system_message"]', '[data-testid="msg-notification-container"]'], within },
  // The icon differs with the kind of file, a name without an extension has no line with its type, and a file in transit has no title.
  document: {
    css: [
      '[data-testid="document-thumb"]',
      '[role="button"]:has([data-meta-key], [data-icon^="document-"], [data-icon^="icon-doc"], [data-icon="ms-office-doc"])',
    ],
    within,
  },
  documentName: { css: ['span[dir="auto"]'], within },
  audio: { css: ['[role="slider"], audio'], within },
  video: { css: ['video, [data-testid="video-content"], [data-testid="video-thumb"], [data-testid="image-thumb-gif"]'], within },
  // The frame has no image while the picture is decoded. A sender's photo is sized too, but by height first.
  picture: { css: ['[data-testid="image-thumb"]', '[role="button"][style^="width"]:is([style*="height"], :has(img:not(.emoji)))'], within },
  sticker: { css: ['[data-testid="sticker-container"]', 'img[src^="blob:"]:not(.emoji, [style^="height"] > *), canvas'], within },
  poll: { css: ['[data-testid="poll-bubble"]'], within },
  pollOption: { css: ['input[type="checkbox"], input[type="radio"]', '[role="checkbox"], [role="radio"]'], within },
  location: {
    css: ['a[href*="maps.google."] img:not(.emoji), a[href*="google.com/maps"] img:not(.emoji), img[src*="/maps/api/staticmap"], [data-testid*="location"]'],
    within,
  },
  contact: { css: ['[data-testid*="vcard"]', 'div.selectable-text[title], [style*="height: 49px"]'], within },
  /** The name is a link under the map. The address follows it as ordinary text. */
  placeName: { css: ['div[data-plain-text] + div a', '[title][dir]:not([data-testid~="selectable-text"], .selectable-text)'], within },
});

export const stampAttribute = 'data-pre-plain-text';

/** `[time, date] Author: ` */
export const stampFormat = /^\[([^\]]*)\]\s?(.*?):?\s*$/s;

/** How WhatsApp turns formatted text back into what was typed: `*${appText}*`. */
export const template = { attribute: 'data-app-text-template', placeholder: '${appText}' };

/** The markers of formatting that has no template. */
export const markers: Record<string, string> = { STRONG: '*', B: '*', EM: '_', I: '_', DEL: '~', S: '~', CODE: '`' };

export const icons = {
  tailIn: /^tail-in/,
  tailOut: /^tail-out/,
  pending: /^(msg-time|wds-ic-status-pending)/,
  // The newer names are one step ahead of what they show.
  oneTick: /^(msg-check|wds-ic-delivered)/,
  twoTicks: /^(msg-dblcheck|wds-ic-read)/,
  blueTicks: /-ack/,
  deleted: /recalled/,
  forwarded: /^(forward|ic-forward|ic-fast-forward|frequently-forwarded)/,
  document: /^(document-.*-icon|icon-doc)/,
  audio: /^(ptt-|audio-(play|pause|file))/,
  video: /^(media-play|media-gif|msg-video|msg-gif|video-pip|ic-play-arrow)/,
  unfetched: /^ic-download$/,
  poll: /poll/,
  location: /location/,
  event: /calendar/,
  assistant: /(^|-)ai(-|$)/,
};

/** Two ticks look the same for delivered and read but for their colour and their label. */
export const readWords =
  /^(read|leído|lida|lido|gelesen|lu|letto|gelezen|dibaca|okundu|przeczytane|прочитано|既読|已读|已讀|읽음|تمت القراءة|تمت قراءتها|مقروءة)$/i;

/** A file's name in its title, as in `Download "a.pdf"`. */
export const quotedName = /["“„«「]\s?(.*\S)\s?["”“»」]/s;
