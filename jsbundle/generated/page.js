// Code generated from js/ by go generate. DO NOT EDIT.
(() => {
"use strict";
var bundle = (() => {
  var __defProp = Object.defineProperty;
  var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
  var __getOwnPropNames = Object.getOwnPropertyNames;
  var __hasOwnProp = Object.prototype.hasOwnProperty;
  var __export = (target, all2) => {
    for (var name in all2)
      __defProp(target, name, { get: all2[name], enumerable: true });
  };
  var __copyProps = (to, from, except, desc) => {
    if (from && typeof from === "object" || typeof from === "function") {
      for (let key of __getOwnPropNames(from))
        if (!__hasOwnProp.call(to, key) && key !== except)
          __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
    }
    return to;
  };
  var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

  // entries/page.ts
  var page_exports = {};
  __export(page_exports, {
    dispatch: () => dispatch
  });

  // act/index.ts
  var act_exports = {};
  __export(act_exports, {
    aim: () => aim,
    bringIntoView: () => bringIntoView,
    claimDialogs: () => claimDialogs,
    claimPreview: () => claimPreview,
    countOurDialogs: () => countOurDialogs,
    countUserInput: () => countUserInput,
    endSwitch: () => endSwitch,
    expectErase: () => expectErase,
    expectEscape: () => expectEscape,
    expectText: () => expectText,
    focusEditor: () => focusEditor,
    holdMedia: () => holdMedia,
    isPresent: () => isPresent,
    nextFrame: () => nextFrame,
    openChatById: () => openChatById,
    openChatIds: () => openChatIds,
    paste: () => paste,
    pinChat: () => pinChat,
    pointAt: () => pointAt,
    readActivity: () => readActivity,
    readBlob: () => readBlob,
    readComposer: () => readComposer,
    readEditor: () => readEditor,
    readInfo: () => readInfo,
    readPinned: () => readPinned,
    recipientNames: () => recipientNames,
    releaseBlob: () => releaseBlob,
    releaseDialogs: () => releaseDialogs,
    releaseKeys: () => releaseKeys,
    returnFocus: () => returnFocus,
    scrollConversation: () => scrollConversation,
    scrollList: () => scrollList,
    scrollMembers: () => scrollMembers,
    scrollToEmoji: () => scrollToEmoji,
    selectEverything: () => selectEverything,
    setScrollRoom: () => setScrollRoom,
    takeVerdict: () => takeVerdict,
    userWroteInOpenChat: () => userWroteInOpenChat,
    watchUser: () => watchUser,
    writingIn: () => writingIn,
    yieldToUser: () => yieldToUser
  });

  // dispatch.ts
  var Failure = class extends Error {
    constructor(tag, detail) {
      super(detail);
      this.tag = tag;
    }
    tag;
  };
  function dispatcher(functions) {
    return async (name, argument) => {
      const run = functions[name];
      if (!run) throw new Error(`the bundle has no function ${name}`);
      try {
        return JSON.stringify({ value: await run(argument) });
      } catch (error) {
        if (error instanceof Failure) return JSON.stringify({ failure: { tag: error.tag, detail: error.message } });
        throw error;
      }
    };
  }

  // selector.ts
  var registry = [];
  function selectors(area, specs) {
    const entries = {};
    for (const key of Object.keys(specs)) {
      entries[key] = { when: "sometimes", within: ":root", ...specs[key], name: `${area}.${key}`, file: `js/selectors/${area}.ts` };
      registry.push(entries[key]);
    }
    return entries;
  }
  function one(entry, root = document) {
    for (const css of entry.css) {
      const found = root.querySelector(css);
      if (found) return found;
    }
    return null;
  }
  function all(entry, root = document) {
    for (const css of entry.css) {
      const found = root.querySelectorAll(css);
      if (found.length > 0) return [...found];
    }
    return [];
  }
  function closest(entry, from) {
    for (const css of entry.css) {
      const found = from.closest(css);
      if (found) return found;
    }
    return null;
  }
  function is(entry, element) {
    return entry.css.some((css) => element.matches(css));
  }
  function outdated(entry) {
    return new Failure("outdated", `${entry.name} in ${entry.file}`);
  }
  function need(entry, root = document) {
    const found = one(entry, root);
    if (!found) throw outdated(entry);
    return found;
  }

  // selectors/conversation.ts
  var panel = "div#main";
  var aboveRows = `${panel} div:has(+ [data-tab="8"])`;
  var conversation = selectors("conversation", {
    panel: { css: [panel], when: "chatOpen" },
    /** This shows that a chat is open even when `panel` no longer matches. */
    panelTrace: { css: ['[data-tab="8"] [data-pre-plain-text], footer [contenteditable][data-tab="10"]'] },
    title: {
      css: ['[data-testid="conversation-info-header-chat-title"]', 'header span[dir="auto"]'],
      when: "chatOpen",
      within: panel
    },
    scroller: {
      css: [
        '[data-testid="conversation-panel-messages"]',
        '[data-scrolltracepolicy="wa.web.conversation.messages"]',
        'div:has(> [data-tab="8"])'
      ],
      when: "chatOpen",
      within: panel
    },
    list: { css: ['[data-tab="8"]', '[role="application"]'], when: "chatOpen", within: panel },
    row: { css: ["[data-id]"], when: "chatFilled", within: panel },
    /** This shows that there are messages even when `row` no longer matches. */
    rowTrace: { css: ['[data-pre-plain-text], [data-virtualized], [data-testid="msg-container"], .message-in, .message-out'], within: panel },
    /** Things between the rows whose text is no date: a sender's initials, the count of unread messages. */
    notDivider: { css: ['[role="button"], [aria-live], svg'], within: panel },
    spinner: { css: ['svg[role="status"], [role="progressbar"], [data-testid="loading-spinner"]'], within: panel },
    /** Things ahead of the first row that say nothing of older ones: the count of unread messages, a sender's initials. */
    besideRows: { css: ['[aria-live], [data-testid="group-chat-profile-picture"]'], within: panel },
    /** Something without text above the rows, such as the control that loads more in a chat newer than the link to the phone. */
    topControl: { css: ["svg, img, canvas, button, [role], [title], [data-icon]"], within: aboveRows },
    // These two are a pill with text alone. With an icon beside it, syncing is under way or paused, or fetching failed.
    fetchOffer: { css: [":scope > button > div > div:only-child"], within: aboveRows },
    phoneNotice: { css: [":scope > div:not([role]) > div > div:only-child"], within: aboveRows },
    /** The control or the spinner under the rows, while newer ones are not mounted. */
    newerRows: { css: ['[data-tab="8"] ~ div > div[title]:only-child:has(svg)'], within: panel },
    footer: { css: ["footer"], within: panel },
    composer: { css: ['footer [contenteditable][data-tab="10"]'], when: "writable", within: panel },
    blocked: {
      css: ['[data-testid="block-message"]', 'footer:not(:has([contenteditable], [role="textbox"], [data-tab="10"]:not(a), [data-tab="11"]))'],
      within: panel
    }
  });
  var mountedRows = conversation.row.css.map((row) => `${panel} :is(${row})`).join(", ");
  var dropsRowsFrom = 60;
  var idAttributes = ["data-id"];
  var longId = /^(true|false)_([^_]+@[^_]+)_([^_]+)/;
  var albumId = /^album-((?:true|false)_[^_]+_[^_-]+|[^-]+).*-(\d+)$/;
  var groupChatId = /@(g\.us|broadcast|newsletter)$/;
  var syncIcon = /sync/;
  var syncingWords = /sync|sincroniz|同期|同步|مزامنة/i;
  var unfinishedWords = /(…|\.\.\.|⋯)$/;
  var productName = /WhatsApp|واتس|واٹس|וואטסאפ/i;
  var dayPeriods = {
    am: [0, 11],
    pm: [12, 23],
    \u0635: [0, 11],
    \u0645: [12, 23],
    \u5348\u524D: [0, 11],
    \u5348\u5F8C: [12, 23],
    \uC624\uC804: [0, 11],
    \uC624\uD6C4: [12, 23],
    \u51CC\u6668: [0, 11],
    \u6E05\u6668: [0, 11],
    \u65E9\u4E0A: [0, 11],
    \u4E0A\u5348: [0, 11],
    \u4E2D\u5348: [11, 14],
    \u4E0B\u5348: [12, 23],
    \u508D\u665A: [12, 23],
    \u665A\u4E0A: [12, 23]
  };
  var hourWords = ["h", "hs", "uhr", "\u0E19", "\u0447", "kl", "klo"];

  // selectors/actions.ts
  var actions = selectors("actions", {
    button: { css: ['button, [role="button"], [role="menuitem"], li'] },
    close: { css: ['[data-testid="btn-closer-drawer"]'] },
    back: { css: ['[data-testid="btn-closer-drawer"]'] },
    /** What makes a dialog the user's to answer. */
    field: { css: ['input, textarea, [contenteditable="true"]'] },
    // The buttons for a shop's cart and for unread mentions have the same data-tab, and stand before it.
    newestMessages: { css: [':is(button, [role="button"])[data-tab="7"]:last-child'], within: panel },
    send: { css: ['[data-testid="compose-btn-send"]'], within: panel },
    // A picture without a caption is quoted without a text, so only the bar and the author tell it.
    quote: { css: ['[data-testid="quoted-message"]', ".quoted-mention", '[role="button"]:has(> span:first-child + div [role=""])'], within: `${panel} footer` },
    attach: { css: ['button[aria-haspopup="menu"][data-tab="10"]', '[data-testid="conversation-clip"]'], within: `${panel} footer` },
    caption: {
      css: [
        '[data-testid="media-caption-input-container"][contenteditable], [data-testid="media-caption-input-container"] [contenteditable]',
        '[contenteditable="true"]:is([data-tab="10"], [data-tab="undefined"]):not(footer *)'
      ]
    }
  });
  var sendIcons = ["wds-ic-send-filled", "send"];
  var closeIcons = ["ic-close", "close-refreshed", "x-alt", "x-viewer", "x"];
  var backIcons = ["ic-arrow-back", "back-refreshed", "back"];
  var attachIcons = ["ic-add", "plus-rounded", "ic-attach-file", "attach-menu-plus", "plus", "clip"];

  // selectors/message.ts
  var message = selectors("message", {
    emptied: { css: ['[data-virtualized="true"]'], within: mountedRows },
    filled: { css: ['[data-virtualized="false"]'], within: mountedRows },
    bubble: { css: ['[data-testid="msg-container"]', ".message-in, .message-out"], within: mountedRows },
    incoming: { css: [".message-in"], within: mountedRows },
    /** Whatever its name, an icon after the time is a tick. */
    outgoing: { css: ['[data-testid="msg-meta"] > span + div > [aria-label]', ".message-out"], within: mountedRows },
    // Quotations and list items have this attribute too, with their markers.
    stamp: { css: ['[data-pre-plain-text^="["]'], when: "textShown", within: mountedRows },
    text: { css: ['[data-testid~="selectable-text"], .selectable-text'], when: "textShown", within: mountedRows },
    /** This shows that a row has text even when `text` no longer matches. */
    textTrace: { css: ['span[dir="ltr"] > span, span[dir="rtl"] > span'], within: mountedRows },
    readMore: { css: ['[data-testid="caption-read-more-button"]', ".read-more-button"], within: mountedRows },
    /** The last of these that holds a time is the message's. */
    time: { css: ['[data-testid="msg-meta"] span', 'span[dir="auto"], span[dir="auto"] > span'], when: "textShown", within: mountedRows },
    notEdited: { css: ['[data-testid="ai-label"]'], within: mountedRows },
    author: { css: ['[data-testid="author"]', '[role=""] > span[dir="auto"], [role=""] > span[role="button"]'], within: mountedRows },
    /** For screen readers: "Name:". */
    authorLabel: { css: ['span[aria-label$=":"]:empty'], within: mountedRows },
    quoted: { css: ['[data-testid="quoted-message"]', '[role="button"]:has(.quoted-mention)'], within: mountedRows },
    quotedAuthor: { css: ['[data-testid="author"]', '[role=""] > span[dir="auto"]', 'span[dir="auto"]:not(.quoted-mention, .quoted-mention *)'], within: mountedRows },
    quotedText: { css: [".quoted-mention", '[data-testid~="selectable-text"], .selectable-text'], within: mountedRows },
    forwarded: { css: ['[data-testid="forwarded-header"]'], within: mountedRows },
    /** The arrow of a forwarded message, unlike the button beside media, is no control. */
    control: { css: ['button, [role="button"]'], within: mountedRows },
    reaction: { css: ['[data-testid="reaction-bubble"] img[alt]', "button[aria-haspopup] img.emoji, button[aria-label] img.emoji"], within: mountedRows },
    linkPreview: { css: ['[data-testid="link-preview-container"]', "[data-pre-plain-text] div[title]:not([role]) > span[dir]"], within: mountedRows },
    system: { css: ['[data-testid="system_message"]', '[data-testid="msg-notification-container"]'], within: mountedRows },
    // The icon differs with the kind of file, a name without an extension has no line with its type, and a file in transit has no title.
    document: {
      css: [
        '[data-testid="document-thumb"]',
        '[role="button"]:has([data-meta-key], [data-icon^="document-"], [data-icon^="icon-doc"], [data-icon="ms-office-doc"])'
      ],
      within: mountedRows
    },
    documentName: { css: ['span[dir="auto"]'], within: mountedRows },
    audio: { css: ['[role="slider"], audio'], within: mountedRows },
    video: { css: ['video, [data-testid="video-content"], [data-testid="video-thumb"], [data-testid="image-thumb-gif"]'], within: mountedRows },
    // The frame has no image while the picture is decoded. A sender's photo is sized too, but by height first.
    picture: { css: ['[data-testid="image-thumb"]', '[role="button"][style^="width"]:is([style*="height"], :has(img:not(.emoji)))'], within: mountedRows },
    sticker: { css: ['[data-testid="sticker-container"]', 'img[src^="blob:"]:not(.emoji, [style^="height"] > *), canvas'], within: mountedRows },
    poll: { css: ['[data-testid="poll-bubble"]'], within: mountedRows },
    pollOption: { css: ['input[type="checkbox"], input[type="radio"]', '[role="checkbox"], [role="radio"]'], within: mountedRows },
    location: {
      css: ['a[href*="maps.google."] img:not(.emoji), a[href*="google.com/maps"] img:not(.emoji), img[src*="/maps/api/staticmap"], [data-testid*="location"]'],
      within: mountedRows
    },
    contact: { css: ['[data-testid*="vcard"]', 'div.selectable-text[title], [style*="height: 49px"]'], within: mountedRows },
    /** The name is a link under the map. The address follows it as ordinary text. */
    placeName: { css: ["div[data-plain-text] + div a", '[title][dir]:not([data-testid~="selectable-text"], .selectable-text)'], within: mountedRows }
  });
  var stampAttribute = "data-pre-plain-text";
  var stampFormat = /^\[([^\]]*)\]\s?(.*?):?\s*$/s;
  var template = { attribute: "data-app-text-template", placeholder: "${appText}" };
  var markers = { STRONG: "*", B: "*", EM: "_", I: "_", DEL: "~", S: "~", CODE: "`" };
  var icons = {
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
    assistant: /(^|-)ai(-|$)/
  };
  var readWords = /^(read|leído|lida|lido|gelesen|lu|letto|gelezen|dibaca|okundu|przeczytane|прочитано|既読|已读|已讀|읽음|تمت القراءة|تمت قراءتها|مقروءة)$/i;
  var quotedName = /["“„«「]\s?(.*\S)\s?["”“»」]/s;

  // read/text.ts
  var DIRECTION_MARKS = /[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
  function withoutMarks(text) {
    return text.replace(DIRECTION_MARKS, "");
  }
  function leafText(element) {
    switch (element.localName) {
      case "img":
        return element.getAttribute("alt") ?? "";
      case "br":
        return "\n";
      case "svg":
      case "style":
      case "script":
        return "";
      default:
        return null;
    }
  }
  function textOf(element) {
    let text = leafText(element);
    if (text !== null) return text;
    text = "";
    for (let node = element.firstChild; node; node = node.nextSibling) {
      if (node instanceof Text) text += node.data;
      else if (node instanceof Element) text += textOf(node);
    }
    return text;
  }
  function labelOf(element) {
    return element && withoutMarks(textOf(element)).trim() || null;
  }
  var BLOCKS = /* @__PURE__ */ new Set(["blockquote", "ul", "ol", "li"]);
  function typedText(element) {
    const leaf = leafText(element);
    if (leaf !== null) return leaf;
    let text = "";
    let afterBlock = false;
    for (let node = element.firstChild; node; node = node.nextSibling) {
      const part = node instanceof Text ? node.data : node instanceof Element ? typedText(node) : "";
      if (part === "") continue;
      if ((afterBlock || atEdge(node, "firstChild")) && text !== "" && !text.endsWith("\n") && !part.startsWith("\n")) text += "\n";
      text += part;
      afterBlock = atEdge(node, "lastChild");
    }
    return withMarkers(element, text);
  }
  function atEdge(node, edge) {
    return node instanceof Element && (BLOCKS.has(node.localName) || atEdge(node[edge], edge));
  }
  function withMarkers(element, text) {
    const form = element.getAttribute(template.attribute);
    if (form?.includes(template.placeholder)) return form.replace(template.placeholder, () => text);
    const prefix = element.getAttribute(stampAttribute);
    if (prefix !== null) return prefix + text.replace(/^ /, "");
    if (element.localName === "blockquote") return `> ${text}`;
    if (element instanceof HTMLLIElement && !element.querySelector(`[${stampAttribute}]`)) return listMarker(element) + text;
    const marker = markers[element.tagName] ?? "";
    return marker + text + marker;
  }
  function listMarker(item) {
    const list = item.parentElement;
    return list instanceof HTMLOListElement ? `${item.value || list.start + [...list.children].indexOf(item)}. ` : "- ";
  }
  function* textNodes(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (node instanceof Text && !(node.parentElement instanceof SVGElement)) yield node;
    }
  }

  // read/locale.ts
  var DIGIT = /\p{Nd}/u;
  var OTHER_DIGITS = /(?![0-9])\p{Nd}/gu;
  function plain(text) {
    return withoutMarks(text).replace(OTHER_DIGITS, (digit) => {
      const code = digit.codePointAt(0) ?? 0;
      let zero = code;
      while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
      return String((code - zero) % 10);
    });
  }
  function folded(word) {
    return word.toLowerCase().normalize("NFD").replace(/[\u0300-\u036f\u064b-\u065f]|[^\p{L}\p{M}]/gu, "").replaceAll("\u0131", "i").normalize("NFC");
  }
  var LANGUAGE_TAG = /^[a-z]{2,3}(-[a-z]{4})?(-([a-z]{2}|\d{3}))?(?![a-z\d])/i;
  function pageLanguage() {
    return LANGUAGE_TAG.exec(document.documentElement.lang.replaceAll("_", "-"))?.[0] ?? "";
  }
  function perLanguage(make) {
    const made = /* @__PURE__ */ new Map();
    return (language) => {
      if (!made.has(language)) made.set(language, make(language));
      return made.get(language);
    };
  }
  var orderOf = perLanguage((language) => {
    if (language === "" || Intl.DateTimeFormat.supportedLocalesOf(language).length === 0) return null;
    const first = new Intl.DateTimeFormat(language).formatToParts(0).find((part) => part.type !== "literal" && part.type !== "era");
    return first?.type === "year" ? "ymd" : first?.type === "month" ? "mdy" : "dmy";
  });
  var namedDays = perLanguage((language) => {
    const days = /* @__PURE__ */ new Map();
    for (const tag of ["en", language || "en"]) {
      const relative = new Intl.RelativeTimeFormat(tag, { numeric: "auto" });
      days.set(folded(relative.format(0, "day")), { daysAgo: 0 });
      days.set(folded(relative.format(-1, "day")), { daysAgo: 1 });
      const format = new Intl.DateTimeFormat(tag, { weekday: "long", timeZone: "UTC" });
      for (let weekday = 0; weekday < 7; weekday++) days.set(folded(format.format(Date.UTC(2023, 0, 1 + weekday))), { weekday });
    }
    return days;
  });
  var hoursFrom = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);
  var commonPeriods = new Map(Object.entries(dayPeriods).map(([word, [from, to]]) => [folded(word), hoursFrom(from, to)]));
  var ownPeriods = perLanguage((language) => {
    const periods = /* @__PURE__ */ new Map();
    for (const dayPeriod of [void 0, "short", "long"]) {
      const format = new Intl.DateTimeFormat(language || "en", { hour: "numeric", hour12: true, dayPeriod, timeZone: "UTC" });
      for (const hour of hoursFrom(0, 23)) {
        const word = folded(format.formatToParts(Date.UTC(2023, 0, 1, hour, 30)).find((part) => part.type === "dayPeriod")?.value ?? "");
        periods.set(word, [...periods.get(word) ?? [], hour]);
      }
    }
    return periods;
  });
  function hourOfDay(hour, word) {
    const key = word === "" ? "" : folded(word);
    if (key === "" || hourWords.includes(key)) return hour;
    const hours = commonPeriods.get(key) ?? ownPeriods(pageLanguage()).get(key);
    if (!hours) return null;
    if (hour > 12) return hour;
    const distance = (candidate) => Math.min(...hours.map((covered) => Math.abs(covered - candidate)));
    const early = hour % 12;
    return distance(early) <= distance(early + 12) ? early : early + 12;
  }

  // read/clock.ts
  var CLOCK = /^(\D{0,16}?)\s*(\d{1,2})(?:[:.]| ?h ?)(\d{2})(?::\d{2})?\s*(\D{0,16})$/;
  var LONGEST_CLOCK = 40;
  var twoDigits = (value) => String(value).padStart(2, "0");
  function parseClock(text) {
    const match = text.length <= LONGEST_CLOCK ? CLOCK.exec(plain(text).trim()) : null;
    if (!match) return null;
    const [, before = "", hours, minutes, after = ""] = match;
    const hour = hourOfDay(Number(hours), before + after);
    return hour === null || hour > 23 || Number(minutes) > 59 ? null : `${twoDigits(hour)}:${minutes}`;
  }
  var DATE = /^(\d{1,4})\s?[./\-年년]\s?(\d{1,2})\s?[./\-月월]\s?(\d{1,4})\D{0,4}$/;
  function parseNumbers(text) {
    const [, first, second, third] = DATE.exec(plain(text).trim()) ?? [];
    return first && second && third ? [first, second, third] : null;
  }
  var DAY_MS = 864e5;
  var BUDDHIST_ERA = 543;
  function dayOf(numbers, order) {
    const [first, second, third] = numbers;
    const [yearText, month, day] = order === "ymd" ? [first, +second, +third] : order === "dmy" ? [third, +second, +first] : [third, +first, +second];
    let year = Number(yearText);
    if (yearText.length === 2) year += 2e3;
    if (year > 2500) year -= BUDDHIST_ERA;
    const date = new Date(Date.UTC(year, month - 1, day));
    const exists = year >= 2e3 && year < 2100 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
    return exists ? date.getTime() / DAY_MS : null;
  }
  function presentDay() {
    const now = /* @__PURE__ */ new Date();
    return Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / DAY_MS;
  }
  var weekdayOf = (day) => (day + 4) % 7;
  var isoDate = (day) => new Date(day * DAY_MS).toISOString().slice(0, 10);
  var unixTime = (date, time) => (/* @__PURE__ */ new Date(`${date}T${time}`)).getTime() / 1e3;
  function parseStamp(text) {
    const [, moment, author = ""] = stampFormat.exec(text) ?? [];
    if (moment === void 0) return null;
    const parts = moment.split(/[,،、]/);
    const dates = parts.map(parseNumbers);
    const clock = parts[dates.indexOf(null)] ?? "";
    return { clock, time: parseClock(clock), numbers: dates.find((date) => date !== null) ?? null, author: withoutMarks(author).trim() || null };
  }

  // selectors/chatlist.ts
  var pane = "#pane-side";
  var chatlist = selectors("chatlist", {
    scroller: { css: [pane], when: "ready" },
    row: { css: ['[role="grid"] > [role="row"]', '[role="listitem"]'], when: "listed", within: pane },
    /** This shows that there are rows even when `row` no longer matches them. */
    rowTrace: { css: ['[style*="translateY"], span[title][dir], [aria-colindex]'], within: pane },
    grid: { css: ["[aria-rowcount]"], within: pane },
    name: {
      css: ['[data-testid="cell-frame-title"] span[title]', '[aria-colindex="2"] span[title]'],
      when: "listed",
      within: pane
    },
    /** The first one in a row is the community's name, unless it is the chat's own. */
    anyName: { css: ["span[title][dir]"], within: pane },
    time: {
      css: [
        '[data-testid="cell-frame-primary-detail"]',
        '[aria-colindex="2"] > div + div:not([role]), span[title][dir] + div:not([role])'
      ],
      when: "listed",
      within: pane
    },
    preview: { css: ['[data-testid="last-msg-status"]', "span[title]:not([dir])"], within: pane },
    /** A draft stands in the preview's place, after the label "Draft:". Neither has a title. */
    draft: { css: ["span:not([title], [title] *, [dir]) + span[dir]:not([title])"], within: pane },
    unread: {
      css: [
        '[data-testid="icon-unread-count"]',
        // An empty label is a chat marked unread, but in the newer markup it can be a pin.
        '[aria-colindex="1"] span[aria-label]:not([data-icon], :has(svg), [data-testid^="cell-frame"] :empty)'
      ],
      within: pane
    },
    avatar: { css: ["img:not(.emoji, [title] *), image"], within: pane },
    /** This is the photo, or the icon that a chat without one has. */
    portrait: { css: ["img:not(.emoji, [title] *), svg:not([title] *, [aria-colindex] *)"], within: pane },
    /** A chat's row has this, and a contact's or a member's does not. */
    selectable: { css: ["[aria-selected]"], within: pane },
    selected: { css: ['[aria-selected="true"]'], within: pane },
    filterTab: { css: ['#side [role="tablist"] [role="tab"]', "#side button[aria-pressed]"] },
    filterOn: { css: ['[aria-pressed="true"], [aria-selected="true"]'], within: "#side" },
    /** These are the buttons above the list, for locked and for archived chats. */
    folder: { css: [`${pane} > :is(button, [role="button"]), ${pane} > div > button`] },
    /** These are the icons at the window's edge. The Windows app has the archived chats among them. */
    railButton: { css: ['header[data-tab="2"] button[aria-pressed]'] },
    /** This link takes the list's place when every chat is archived. */
    allArchived: { css: [`${pane}:not(:has([aria-rowcount], [role="grid"], [role="listitem"])) > div [role="button"]:not(a)`] },
    /** The menu in this header leads to the archived chats when "Keep chats archived" is off. */
    header: { css: ['[data-testid="chatlist-header"]', "header:has(+ #side)"] },
    archivedDrawer: { css: ['[data-testid="archived-chatlist"]'] },
    noArchivedChats: { css: ['div:has(> div > [data-icon="archived-filled"])'] },
    sliding: { css: ['[style*="translateX("][style*="%)"]:not([style*="translateX(0%)"])'] },
    /** This is the first row of any drawer. The older markup does not say which drawer holds the archived chats. */
    drawerRow: { css: [`[role="listitem"][style*="translateY"]:first-child:not(${pane} *)`] }
  });
  var archiveIcon = /archive/;
  var chatsIcon = /^(wds-ic-)?chat(-filled)?(-refreshed)?$/;
  var rowMenuIcons = ["ic-push-pin", "wds-ic-push-pin-slash", "ic-delete"];
  var listMenuIcon = /^(ic-more-vert|more-refreshed|menu)$/;
  var rowCountAttribute = "aria-rowcount";

  // selectors/window.ts
  var window = selectors("window", {
    side: { css: ["#side", pane], when: "ready" },
    /** Only the newer markup has it. It tells `verify` whether fallbacks are to be expected. */
    newerMarkup: { css: ['[data-testid="chat-list"], [data-testid="cell-frame-container"], [data-testid="conversation-header"]'] },
    login: { css: ['div[data-ref], [data-testid^="link-device"], [data-testid^="link_device"], [id^="link-device"], [data-link-code]'] },
    loading: { css: ['[data-testid="wa-web-loading-screen"], #wa-web-loading-screen', "#app progress, #initial_startup, #splashscreen"] },
    locked: { css: ['[data-testid^="lock-screen"]', '#app input[type="password"]'] },
    dialog: { css: ['[aria-modal="true"]', '[data-animate-modal-popup="true"]'] },
    /** The dialog about several tabs has one button, as that of a crash does, but only it has a label. */
    labelledDialog: { css: ["[data-animate-modal-popup][aria-label]"] },
    dialogButton: { css: ['button, [role="button"]'] },
    /** The bars between the search box and the list. */
    banner: { css: [`#side > :not(${pane})`] },
    icon: { css: ["[data-icon], svg > title"] }
  });
  var announcementIcons = ["wds-picto-whatsapp-outline"];
  var iconAttribute = "data-icon";
  var offlineIcon = /^(ic-warning|alert-(computer|phone|offline))|wifi-off|cloud-off/;
  var otherWarningWords = /restri|eingeschränkt|制限|مقي|language|idioma|sprache|langue|言語|اللغة/i;
  var reloadWords = /^(reload|volver a cargar|recargar|recarregar|neu laden|recharger|再読み込み|إعادة التحميل)$/i;
  var useHereWords = /^(use here|usar aqu[ií]|usar nesta janela|hier (verwenden|benutzen|gebruiken)|utiliser ici|usa qui|gunakan di sini|burada kullan|использовать здесь|ここで使用(する)?|在此使用|(ال)?استخدام هنا)$/i;

  // read/icons.ts
  function iconsIn(root) {
    const icons2 = [];
    for (const found of all(window.icon, root)) {
      const named = found.getAttribute(iconAttribute);
      const svg = found.parentElement;
      if (named !== null) icons2.push({ name: named, element: found });
      else if (svg && !svg.parentElement?.hasAttribute(iconAttribute)) icons2.push({ name: found.textContent ?? "", element: svg });
    }
    return icons2;
  }
  function iconName(element) {
    return element.getAttribute(iconAttribute) ?? iconsIn(element)[0]?.name ?? element.parentElement?.getAttribute(iconAttribute) ?? null;
  }
  function findIcon(root, names) {
    return iconsIn(root).find((icon) => names.includes(icon.name))?.element ?? null;
  }
  function hasIcon(icons2, name) {
    return icons2.some((icon) => name.test(icon.name));
  }

  // read/bubble.ts
  var Content = class {
    constructor(row) {
      this.row = row;
      this.quote = one(message.quoted, row);
      this.icons = iconsIn(row).filter((icon) => !this.quote?.contains(icon.element));
    }
    row;
    quote;
    icons;
    all(entry) {
      const found = all(entry, this.row);
      return this.quote ? found.filter((element) => !this.quote?.contains(element)) : found;
    }
    one(entry) {
      return this.quote ? this.all(entry)[0] ?? null : one(entry, this.row);
    }
    icon(name) {
      return this.icons.find((icon) => name.test(icon.name));
    }
  };
  var isBlank = (row) => row.textContent === "" && !one(message.bubble, row);
  function isEmptied(row) {
    return is(message.emptied, row) || one(message.emptied, row) !== null || isBlank(row) && !one(message.filled, row);
  }
  function readBubble(row, id, parsed) {
    const content = new Content(row);
    const stamp = parseStamp(content.one(message.stamp)?.getAttribute(stampAttribute) ?? "");
    const texts = outermost(content.all(message.text));
    const clock = findClock(content, texts);
    const message2 = { id, author: null, text: null, time: stamp?.time ?? clock?.time ?? null, date: null, ts: null, direction: null, type: "system" };
    const bubble2 = { element: row, message: message2, stamp, startsRun: true, named: false, truncated: false };
    if (isBlank(row)) {
      message2.type = "unknown";
      return bubble2;
    }
    const notice2 = stamp ? null : one(message.system, row) ?? (clock || one(message.bubble, row) ? null : row);
    if (notice2) {
      message2.text = labelOf(notice2);
      return bubble2;
    }
    const shownAuthor = labelOf(content.all(message.author).at(-1));
    const tail = content.icon(icons.tailOut) ? "out" : content.icon(icons.tailIn) ? "in" : null;
    const status = statusOf(content);
    bubble2.named = shownAuthor !== null;
    bubble2.startsRun = tail !== null || bubble2.named;
    bubble2.truncated = content.one(message.readMore) !== null;
    message2.author = stamp?.author ?? shownAuthor;
    if (parsed.direction) message2.direction = markedDirection(row) ?? parsed.direction;
    else message2.direction = tail ?? (status ? "out" : bubble2.named ? "in" : markedDirection(row));
    message2.type = typeOf(content, texts.length > 0, parsed.album !== null);
    describe(message2, content, texts);
    if (content.quote) message2.replyTo = readQuote(content.quote);
    if (isForwarded(content)) message2.forwarded = true;
    if (clock && isEdited(content, clock.element)) message2.edited = true;
    const reactions = content.all(message.reaction).map(textOf);
    if (reactions.length > 0) message2.reactions = reactions;
    if (status) message2.status = status;
    if (parsed.album !== null) message2.album = parsed.album;
    return bubble2;
  }
  function outermost(elements) {
    const outer = [];
    for (const element of elements) if (!outer.at(-1)?.contains(element)) outer.push(element);
    return outer;
  }
  function findClock(content, texts) {
    for (const element of content.all(message.time).toReversed()) {
      if (element.firstElementChild || texts.some((text) => text.contains(element))) continue;
      const time = parseClock(element.textContent ?? "");
      if (time) return { element, time };
    }
    return null;
  }
  function markedDirection(row) {
    return one(message.outgoing, row) ? "out" : one(message.incoming, row) ? "in" : null;
  }
  function statusOf(content) {
    if (content.icon(icons.pending)) return "pending";
    if (content.icon(icons.oneTick)) return "sent";
    const ticks = content.icon(icons.twoTicks);
    if (!ticks) return void 0;
    const label = ticks.element.ariaLabel ?? ticks.element.parentElement?.ariaLabel ?? "";
    return icons.blueTicks.test(ticks.name) || readWords.test(withoutMarks(label).trim()) ? "read" : "delivered";
  }
  function typeOf(content, hasText, album) {
    if (album) return "image";
    if (content.icon(icons.deleted)) return "deleted";
    if (content.icon(icons.document) || content.one(message.document)) return "document";
    if (hasText && content.one(message.linkPreview)) return "text";
    if (content.icon(icons.audio) || content.one(message.audio)) return "audio";
    if (content.icon(icons.video) || content.one(message.video)) return "video";
    if (content.icon(icons.poll) || content.one(message.poll) || content.all(message.pollOption).length > 1) return "poll";
    if (content.icon(icons.location) || content.one(message.location)) return "location";
    if (content.one(message.contact)) return "contact";
    if (content.one(message.picture)) return "image";
    if (content.icon(icons.event)) return "unknown";
    if (hasText) return "text";
    return content.one(message.sticker) || content.icon(icons.unfetched) ? "sticker" : "unknown";
  }
  function describe(message2, content, texts) {
    if (message2.type === "deleted") return;
    if (message2.type === "poll") {
      const [question = null, ...options] = texts.map(typedText);
      message2.text = question;
      if (options.length > 0) message2.options = options;
      return;
    }
    if (message2.type === "location") {
      message2.text = [labelOf(content.one(message.placeName)), ...texts.map(typedText)].filter(Boolean).join("\n") || null;
      return;
    }
    message2.text = texts.map((text, i) => (i > 0 && text.localName !== "img" ? "\n" : "") + typedText(text)).join("") || null;
    const filename = message2.type === "document" ? filenameOf(content) : null;
    if (filename) message2.filename = filename;
  }
  function filenameOf(content) {
    const icon = content.icon(icons.document)?.element;
    const card = content.one(message.document) ?? (icon && closest(message.control, icon));
    if (!card) return null;
    const title = withoutMarks(card.title);
    const shown = labelOf(one(message.documentName, card));
    return quotedName.exec(title === shown ? "" : title)?.[1] ?? shown;
  }
  function readQuote(quote) {
    const text = one(message.quotedText, quote);
    return { author: labelOf(all(message.quotedAuthor, quote).slice(0, 2).at(-1)), text: text && typedText(text) || null };
  }
  function isForwarded(content) {
    return content.icons.some((icon) => icons.forwarded.test(icon.name) && !content.row.contains(closest(message.control, icon.element))) || content.one(message.forwarded) !== null;
  }
  function isEdited(content, clock) {
    const wrapper = clock.parentElement?.localName === "span" ? clock.parentElement : null;
    const label = clock.previousElementSibling ?? wrapper?.previousElementSibling;
    return label?.localName === "span" && labelOf(label) !== null && !is(message.notEdited, label) && !hasIcon(content.icons, icons.assistant);
  }

  // read/order.ts
  var ORDERS = ["dmy", "mdy", "ymd"];
  var proven = null;
  function narrow(orders, passes) {
    const left = orders.length > 1 ? orders.filter(passes) : orders;
    return left.length > 0 ? left : orders;
  }
  function settleOrder(shownDates, elsewhere, live) {
    const language = pageLanguage();
    const fits = (dates) => (order) => dates.every((numbers) => dayOf(numbers, order) !== null);
    let orders = narrow(ORDERS, fits(shownDates.map((shown) => shown.numbers)));
    if (orders.length > 1 && proven?.language === language && orders.includes(proven.order)) return proven.order;
    if (orders.length > 1) orders = narrow(orders, fits(elsewhere()));
    orders = narrow(orders, (order) => shownDates.every(({ numbers, allows }) => allows?.(dayOf(numbers, order) ?? 0) ?? true));
    if (orders.length === 1 && orders[0]) proven = { language, order: orders[0] };
    orders = narrow(orders, (order) => {
      const days = shownDates.map(({ numbers }) => dayOf(numbers, order) ?? 0);
      return days.every((day, i) => day >= (days[i - 1] ?? day));
    });
    orders = narrow(orders, (order) => order === localeOrder(language, shownDates, live));
    return orders.length === 1 ? orders[0] ?? null : null;
  }
  function localeOrder(language, shownDates, live) {
    if (language !== "en") return orderOf(language);
    if (live && /^en-(?!US)/.test(navigator.language)) return orderOf(navigator.language);
    const american = ({ numbers, clock }) => clock === void 0 || /[AP]M/.test(clock) || !(/[ap]\.?m/.test(clock) || numbers.some((number) => number.startsWith("0")));
    return shownDates.every(american) ? "mdy" : "dmy";
  }
  function settledDay(numbers, order) {
    if (order) return dayOf(numbers, order);
    const days = new Set(ORDERS.map((candidate) => dayOf(numbers, candidate)).filter((day) => day !== null));
    return days.size === 1 ? [...days][0] ?? null : null;
  }

  // read/days.ts
  var ONE_WORD = /^[\p{L}\p{M}-]{2,20}$/u;
  function parseDivider(text) {
    const numbers = parseNumbers(text);
    if (numbers) return { numbers };
    return namedDays(pageLanguage()).get(folded(text)) ?? (ONE_WORD.test(text) ? { unknown: true } : null);
  }
  function shownDatesOf({ divider, bubbles }, today) {
    const shownDates = divider && "numbers" in divider ? [{ numbers: divider.numbers }] : [];
    let allows;
    if (divider && "weekday" in divider) allows = (day) => weekdayOf(day) === divider.weekday;
    if (divider && "daysAgo" in divider && today !== null) allows = (day) => Math.abs(today - divider.daysAgo - day) <= 1;
    for (const { stamp } of bubbles) if (stamp?.numbers) shownDates.push({ numbers: stamp.numbers, clock: stamp.clock, allows });
    return shownDates;
  }
  var lastBefore = (day, weekday) => day - (weekdayOf(day) - weekday + 6) % 7 - 1;
  function dateMessages(sections, live, otherDates) {
    let today = live ? presentDay() : null;
    const shownDates = sections.flatMap((section) => shownDatesOf(section, today));
    const order = shownDates.length > 0 ? settleOrder(shownDates, otherDates, live) : null;
    const stamped = sections.map(({ bubbles }) => bubbles.map(({ stamp }) => stamp?.numbers ? settledDay(stamp.numbers, order) : null));
    const firstStamped = stamped.map((days) => days.find((day) => day !== null) ?? null);
    let weekdayAnchor = null;
    for (const [at, { divider }] of sections.entries()) {
      const day = firstStamped[at] ?? null;
      if (day !== null && divider && "daysAgo" in divider) today = day + divider.daysAgo;
      if (day !== null && divider && "weekday" in divider) weekdayAnchor = { at, day };
    }
    const dividerDay = (divider, at) => {
      if ("numbers" in divider) return settledDay(divider.numbers, order);
      if ("daysAgo" in divider) return today === null ? null : today - divider.daysAgo;
      if (!("weekday" in divider)) return null;
      if (weekdayAnchor) return lastBefore(weekdayAnchor.day + (at > weekdayAnchor.at ? 7 : 0), divider.weekday);
      return today === null ? null : lastBefore(today, divider.weekday);
    };
    for (const [at, { divider, bubbles }] of sections.entries()) {
      const days = stamped[at] ?? [];
      const first = firstStamped[at] ?? null;
      const oneDay = days.every((day) => day === null || day === first);
      const common = divider && oneDay ? first ?? dividerDay(divider, at) : null;
      for (const [i, { message: message2 }] of bubbles.entries()) {
        const day = days[i] ?? common ?? neighboursDay(bubbles, days, i);
        if (day === null) continue;
        message2.date = isoDate(day);
        if (message2.time !== null) message2.ts = unixTime(message2.date, message2.time);
      }
    }
  }
  function neighboursDay(bubbles, days, at) {
    const above = days.findLastIndex((day, i) => i < at && day !== null);
    const below = days.findIndex((day, i) => i > at && day !== null);
    if (above >= 0 && below >= 0) return days[above] === days[below] ? days[above] ?? null : null;
    const near = Math.max(above, below);
    if (near < 0 || days.some((day) => day !== null && day !== days[near])) return null;
    const times = bubbles.slice(Math.min(near, at), Math.max(near, at) + 1).flatMap(({ message: message2 }) => message2.time ?? []);
    return times.every((time, i) => time >= (times[i - 1] ?? time)) ? days[near] ?? null : null;
  }

  // read/ids.ts
  function idOf(row) {
    for (const name of idAttributes) {
      const id = row.getAttribute(name);
      if (id) return id;
    }
    return null;
  }
  function parseId(id) {
    const [, first = id, count] = albumId.exec(id) ?? [];
    const [, fromMe, chat = null, bare = first] = longId.exec(first) ?? [];
    return { bare, direction: fromMe ? fromMe === "true" ? "out" : "in" : null, chat, album: count ? Number(count) : null };
  }

  // selectors/search.ts
  var search = selectors("search", {
    box: { css: ['input[data-tab="3"]', '[contenteditable][data-tab="3"]'], when: "ready" },
    header: { css: ['[data-testid="section-header"]'], within: pane },
    messageHit: { css: ['[data-testid^="chatlist-message-"]'], within: pane },
    /** A click on it sends the query to Meta AI. */
    assistantOffer: { css: ['[data-testid*="meta-ai"]'], within: pane },
    nothingFound: { css: ['[data-testid^="search-no-"]'], within: pane },
    underWay: { css: ['[data-testid^="searching-"]', 'svg[role="status"]'], within: pane }
  });
  var sectionWords = {
    chat: /^(chats|conversas|discussions|chat|sohbetler|чаты|チャット|聊天|对话|الدردشات)$/i,
    contact: /^(contacts|contactos|contatos|kontakte|contatti|kontak|kişiler|контакты|連絡先|联系人|جهات الاتصال)$/i,
    shared: /in common|en común|em comum|gemeinsame|en commun|in comune|共通|共同|مشتركة/i,
    message: /^(messages|mensajes|mensagens|nachrichten|messaggi|pesan|mesajlar|сообщения|メッセージ|消息|الرسائل)$/i
  };
  var assistantWords = /Meta AI/;
  var lookingWords = /^(looking for|searching|buscando|procurando|pesquisando|suche nach|recherche|جار)|検索中|検索しています|gesucht/i;

  // read/picture.ts
  function picturePath(address) {
    return /^https?:\/\/[^/]+(\/[^?#]+)/.exec(address)?.[1] ?? null;
  }

  // read/chatrow.ts
  var TRANSLATION = /translateY\((-?[\d.e+]+)px/;
  function readChatRow(element) {
    const name = all(chatlist.name, element).at(-1);
    const first = name && one(chatlist.anyName, element);
    const inCommunity = first && first !== name && first.compareDocumentPosition(name) & Node.DOCUMENT_POSITION_FOLLOWING;
    return {
      kind: name ? "chat" : "other",
      offset: offsetOf(element),
      height: Number.parseFloat(element.style.height) || element.offsetHeight,
      name: name ? withoutMarks(name.title) : labelOf(element) ?? "",
      lastMessage: withoutMarks(one(chatlist.preview, element)?.title ?? "") || null,
      draft: labelOf(one(chatlist.draft, element)) ?? void 0,
      time: labelOf(one(chatlist.time, element)),
      unread: unreadOf(one(chatlist.unread, element)),
      community: inCommunity ? withoutMarks(first.title) : null,
      avatar: avatarOf(element),
      selected: one(chatlist.selected, element) !== null || element.ariaSelected === "true"
    };
  }
  function offsetOf(element) {
    const pixels = TRANSLATION.exec(element.style.transform)?.[1];
    return pixels ? Number(pixels) : element.getBoundingClientRect().top - (element.parentElement?.getBoundingClientRect().top ?? 0);
  }
  function unreadOf(badge) {
    if (!badge) return 0;
    const count = (text) => Number(plain(text ?? "").replace(/\D/g, ""));
    const shown = labelOf(badge);
    return shown === null ? 1 : Math.max(1, count(shown), count(badge.ariaLabel));
  }
  function avatarOf(element) {
    const picture = all(chatlist.avatar, element).at(-1);
    return picturePath(picture?.getAttribute("src") ?? picture?.getAttribute("href") ?? "");
  }

  // read/results.ts
  var seen = { query: "", headers: /* @__PURE__ */ new Map() };
  function isHeader({ element, row }) {
    return one(search.header, element) !== null || row.kind === "other" && row.name !== "" && !one(chatlist.portrait, element) && !one(chatlist.rowTrace, element);
  }
  function classifyResults(pane2, rows, query) {
    const [first] = rows;
    if (!first) return query !== "" || one(search.nothingFound, pane2) !== null;
    if (query === "" && !(first.row.offset === 0 && isHeader(first))) return false;
    if (seen.query !== query || first.row.offset === 0) seen = { query, headers: /* @__PURE__ */ new Map() };
    for (const listed of rows) {
      if (!isHeader(listed)) continue;
      listed.row.kind = "header";
      seen.headers.set(listed.row.offset, listed.row.name);
    }
    const isNoChat = ({ element, row }) => row.kind === "other" || one(search.messageHit, element) !== null;
    if (seen.headers.size === 0 && !rows.some(isNoChat)) return false;
    const headers = [...seen.headers].toSorted(([a], [b]) => a - b);
    for (const listed of rows) {
      if (listed.row.kind !== "chat") continue;
      const section = headers.findLastIndex(([offset]) => offset < listed.row.offset);
      listed.row.kind = kindOf(listed, headers[section]?.[1] ?? "", section);
    }
    return true;
  }
  function kindOf({ element, row }, heading, section) {
    if (one(search.messageHit, element)) return "message";
    if (one(search.assistantOffer, element) || assistantWords.test(heading) || row.time === null && assistantWords.test(row.name)) return "other";
    for (const [kind, words] of Object.entries(sectionWords)) if (words.test(heading)) return kind;
    if (!one(chatlist.portrait, element)) return "message";
    if (row.time === null) return "contact";
    return section > 0 ? "shared" : "chat";
  }

  // read/scroll.ts
  function scrollOf(scroller) {
    return { top: scroller.scrollTop, height: scroller.scrollHeight, viewport: scroller.clientHeight };
  }

  // selectors/editor.ts
  var drawnInPlaceOf = "data-plain-text";

  // read/editor-text.ts
  var QUESTION = "editor-text-asked";
  var ANSWER = "editor-text";
  function editorText(editor, form = "shown") {
    let text = null;
    const hear = (event) => void (text = event.detail);
    editor.addEventListener(ANSWER, hear);
    editor.dispatchEvent(new CustomEvent(QUESTION, { detail: form }));
    editor.removeEventListener(ANSWER, hear);
    return text ?? drawnText(editor);
  }
  var PARAGRAPHS = /* @__PURE__ */ new Set(["p", "div", "blockquote", "ul", "ol", "li"]);
  function drawnText(editor) {
    const lines = [];
    let line = null;
    for (let node = editor.firstChild; node; node = node.nextSibling) {
      if (node instanceof Element && PARAGRAPHS.has(node.localName)) {
        if (line !== null) lines.push(line);
        lines.push(drawnText(node));
        line = null;
      } else if (node instanceof Text) {
        line = (line ?? "") + node.data;
      } else if (node instanceof Element) {
        line = (line ?? "") + (node.localName === "br" && !node.nextSibling ? "" : node.getAttribute(drawnInPlaceOf) ?? textOf(node));
      }
    }
    if (line !== null) lines.push(line);
    return lines.join("\n");
  }

  // read/side.ts
  function searchBox() {
    return need(search.box);
  }
  function searchQuery() {
    const box = one(search.box);
    return box instanceof HTMLInputElement ? box.value : box ? editorText(box) : "";
  }
  function filterTabs() {
    return all(chatlist.filterTab);
  }
  function withIcon(entry, icon) {
    return all(entry).find((button) => hasIcon(iconsIn(button), icon)) ?? null;
  }
  function archivedEntry() {
    return withIcon(chatlist.folder, archiveIcon) ?? archivedRailButton() ?? one(chatlist.allArchived);
  }
  function archivedRailButton() {
    return withIcon(chatlist.railButton, archiveIcon);
  }
  function chatsRailButton() {
    return withIcon(chatlist.railButton, chatsIcon);
  }
  function listMenuButton() {
    const header = one(chatlist.header);
    return (header && iconsIn(header).find(({ name }) => listMenuIcon.test(name))?.element) ?? null;
  }
  function archivedList(pane2) {
    const drawer = one(chatlist.archivedDrawer) ?? one(chatlist.noArchivedChats);
    if (drawer) return drawer;
    const lists = all(chatlist.drawerRow).flatMap((row) => row.parentElement ?? []);
    return lists.find((list) => (one(chatlist.preview, list) ?? one(chatlist.selectable, list)) && sharesColumn(list, pane2)) ?? null;
  }
  function sharesColumn(list, pane2) {
    const { left, right } = list.getBoundingClientRect();
    const box = pane2.getBoundingClientRect();
    return (left + right) / 2 > box.left && (left + right) / 2 < box.right;
  }
  function listScroller() {
    const pane2 = need(chatlist.scroller);
    const drawer = archivedList(pane2);
    if (!drawer) return pane2;
    for (let box = one(chatlist.row, drawer) ?? drawer; box; box = box.parentElement) {
      if (/auto|scroll/.test(getComputedStyle(box).overflowY)) return box;
    }
    return drawer;
  }

  // read/list.ts
  function readList() {
    const { kind, root, query, rows } = scanList();
    const last = rows.at(-1);
    const declared = Number.parseFloat(last?.element.parentElement?.style.height ?? "");
    return {
      kind,
      rows: rows.map(({ row }) => row),
      extent: declared || (last ? last.row.offset + last.row.height : 0),
      scroll: scrollOf(kind === "archived" ? listScroller() : root),
      query,
      searching: query !== "" && (one(search.underWay, root) !== null || rows.length === 0 && lookingWords.test(labelOf(root) ?? "")),
      filter: Math.max(0, filterTabs().findIndex((tab) => is(chatlist.filterOn, tab))),
      notice: rows.length === 0 ? labelOf(root) ?? void 0 : void 0,
      hasArchived: archivedEntry() !== null
    };
  }
  function listRows() {
    return scanList().rows;
  }
  function showsChats(root) {
    return one(chatlist.rowTrace, root) !== null || [...textNodes(root)].some(({ data }) => parseClock(data) !== null || parseNumbers(data) !== null);
  }
  function scanList() {
    const pane2 = need(chatlist.scroller);
    const drawer = archivedList(pane2);
    if (drawer && closest(chatlist.sliding, drawer)) throw new Failure("absent", "the drawer is still moving");
    const root = drawer ?? pane2;
    const query = searchQuery();
    const elements = all(chatlist.row, root);
    if (elements.length === 0) {
      const list = one(chatlist.grid, root) ?? root;
      if (showsChats(list)) throw outdated(chatlist.row);
      if (Number(list.getAttribute(rowCountAttribute)) > 0) throw new Failure("absent", "the list has not appeared yet");
    }
    const rows = elements.map((element) => ({ element, row: readChatRow(element) })).toSorted((a, b) => a.row.offset - b.row.offset);
    const named = rows.some(({ row }) => row.kind === "chat");
    const kind = drawer ? "archived" : classifyResults(pane2, rows, query.trim()) ? "search" : "chats";
    if (!named && rows.some(({ element }) => kind !== "search" || showsChats(element))) throw outdated(chatlist.name);
    return { kind, root, query, rows };
  }
  function listDates() {
    const pane2 = one(chatlist.scroller);
    return (pane2 ? all(chatlist.time, pane2) : []).map((time) => parseNumbers(time.textContent ?? "")).filter((date) => date !== null);
  }

  // read/panel.ts
  function mainPanel() {
    return one(conversation.panel);
  }
  function openPanel() {
    const panel2 = mainPanel();
    if (panel2) return panel2;
    throw one(conversation.panelTrace) ? outdated(conversation.panel) : new Failure("absent", "no chat is open");
  }
  function openChatTitle() {
    const panel2 = mainPanel();
    const title = panel2 && one(conversation.title, panel2);
    return title && withoutMarks(textOf(title)) || null;
  }
  function openChatId() {
    const panel2 = mainPanel();
    return (panel2 ? all(conversation.row, panel2) : []).map((row) => parseId(idOf(row) ?? "").chat).find(Boolean) ?? null;
  }
  function messageScroller() {
    return need(conversation.scroller, openPanel());
  }

  // read/runs.ts
  var ownName = null;
  function attributeRuns(runs, title, chatId) {
    for (const run of runs) {
      for (const [i, bubble2] of run.entries()) bubble2.message.direction ??= unmarkedDirection(bubble2, run[i - 1]?.message.direction ?? null);
    }
    const bubbles = runs.flat();
    ownName = bubbles.findLast(({ message: message2 }) => message2.direction === "out" && message2.author !== null)?.message.author ?? ownName;
    const incoming = bubbles.filter(({ message: message2 }) => message2.direction === "in");
    const direct = chatId ? !groupChatId.test(chatId) : looksDirect(incoming, title);
    for (const run of runs) {
      let author = run.find(({ message: message2 }) => message2.direction === "in" && message2.author !== null)?.message.author ?? null;
      for (const { message: message2, element } of run) {
        if (message2.direction === "out") message2.author ??= ownName;
        if (message2.direction !== "in") continue;
        message2.author ??= direct ? title : author ?? labelledAuthor(element);
        author = message2.author;
      }
    }
  }
  function looksDirect(incoming, title) {
    return !incoming.some((bubble2) => bubble2.named) && incoming.some(({ startsRun, message: message2, element }) => message2.author === null ? startsRun && isUnlabelled(element, title) : message2.author === title);
  }
  function isUnlabelled(row, title) {
    const label = labelledAuthor(row);
    return label === null || label === title || !/\p{L}/u.test(label);
  }
  function labelledAuthor(row) {
    return withoutMarks(one(message.authorLabel, row)?.ariaLabel ?? "").slice(0, -1).trim() || null;
  }
  function unmarkedDirection({ element, message: message2 }, above) {
    if (above === "in" && message2.type !== "deleted") return above;
    for (let box = one(message.bubble, element); box && box !== element.parentElement?.parentElement; box = box.parentElement) {
      const { alignItems } = getComputedStyle(box);
      if (alignItems === "flex-end") return "out";
      if (alignItems === "flex-start") return "in";
    }
    return message2.type === "deleted" || message2.type === "unknown" ? above : "in";
  }

  // read/top.ts
  function readTop(title, scroller, list, first) {
    const notice2 = noticeAbove(list, scroller);
    if (!first) {
      const empty = notice2 !== "unknown" && notice2 !== "syncing" && !holdsUnknownText(list) && !isListedWithMessage(title);
      return empty ? notice2 ?? "start" : "loading";
    }
    if (notice2) return notice2;
    const ahead = nodesBefore(first.element, list);
    if (ahead.some((node) => node instanceof Element && one(conversation.spinner, node))) return "loading";
    const begins = first.row.startsDay || first.row.message?.type === "system";
    return begins && !ahead.some(holdsUnknownText) ? "start" : "unknown";
  }
  function nodesBefore(inner, root) {
    const nodes = [];
    for (let level = inner; level && level !== root; level = level.parentElement) {
      for (let node = level.previousSibling; node; node = node.previousSibling) nodes.push(node);
    }
    return nodes;
  }
  function noticeAbove(list, scroller) {
    const kinds = nodesBefore(list, scroller).map(noticeKind);
    return ["loading", "syncing", "unknown", "fetch", "phone"].find((kind) => kinds.includes(kind)) ?? null;
  }
  function noticeKind(notice2) {
    if (!(notice2 instanceof Element)) return wordsIn(notice2).length > 0 ? "unknown" : null;
    if (!notice2.firstChild) return null;
    if (one(conversation.spinner, notice2)) return "loading";
    const text = labelOf(notice2);
    if (text === null) return one(conversation.topControl, notice2) ? "unknown" : null;
    if (hasIcon(iconsIn(notice2), syncIcon) || syncingWords.test(text)) return "syncing";
    if (unfinishedWords.test(text)) return "unknown";
    if (labelOf(one(conversation.fetchOffer, notice2)) === text) return "fetch";
    return labelOf(one(conversation.phoneNotice, notice2)) === text && productName.test(text) ? "phone" : "unknown";
  }
  function wordsIn(root) {
    return (root instanceof Text ? [root] : [...textNodes(root)]).filter(({ data }) => withoutMarks(data).trim() !== "");
  }
  function holdsUnknownText(root) {
    return wordsIn(root).some(({ parentElement: holder }) => {
      if (!holder || closest(conversation.besideRows, holder)) return false;
      return holder.firstElementChild !== null || parseDivider(labelOf(holder) ?? "") === null;
    });
  }
  function isListedWithMessage(title) {
    const pane2 = one(chatlist.scroller);
    const panel2 = mainPanel();
    const composer = panel2 && one(conversation.composer, panel2);
    const draft = composer && editorText(composer).trim();
    return (pane2 ? all(chatlist.row, pane2) : []).map(readChatRow).some((row) => row.selected && row.name === title && row.time !== null && row.lastMessage !== null && row.lastMessage.trim() !== draft);
  }

  // read/conversation.ts
  function readConversation() {
    const { title, scroller, list, rows } = scanConversation(true);
    const top = readTop(title, scroller, list, rows[0]);
    const mounted = rows.reduce((sum, { row }) => sum + (row.album ?? 1), 0);
    return {
      title,
      chatId: openChatId(),
      rows: rows.map(({ row }) => row),
      scroll: scrollOf(scroller),
      top,
      startProven: top === "start" && mounted < dropsRowsFrom,
      bottom: readBottom(scroller)
    };
  }
  function readBottom(scroller) {
    if (one(actions.newestMessages, openPanel())) return "button";
    return one(conversation.newerRows, scroller) ? "more" : "end";
  }
  function messageRows() {
    return scanConversation(true).rows;
  }
  function showsMessages(root) {
    return one(conversation.rowTrace, root) !== null || [...textNodes(root)].some((node) => parseClock(node.data) !== null);
  }
  function scanConversation(live) {
    const panel2 = openPanel();
    const missing = (entry) => showsMessages(panel2) ? outdated(entry) : new Failure("absent", "the chat has not appeared yet");
    const title = openChatTitle();
    if (title === null) throw missing(conversation.title);
    const scroller = one(conversation.scroller, panel2);
    if (!scroller) throw missing(conversation.scroller);
    const list = one(conversation.list, scroller);
    if (!list) throw missing(conversation.list);
    const elements = all(conversation.row, list);
    if (elements.length === 0 && (showsMessages(list) || one(conversation.spinner, scroller))) throw missing(conversation.row);
    const rows = [];
    const sections = [{ divider: null, bubbles: [] }];
    const runs = [];
    const viewportTop = scroller.getBoundingClientRect().top;
    let startsDay = false;
    let run = null;
    for (const item of rowsAndDividers(list, new Set(elements), [])) {
      if (!(item instanceof HTMLElement)) {
        sections.push({ divider: item, bubbles: [] });
        startsDay = true;
        continue;
      }
      const id = idOf(item);
      if (!id) continue;
      const parsed = parseId(id);
      const bubble2 = isEmptied(item) ? null : readBubble(item, id, parsed);
      const continuesRun = bubble2 !== null && !bubble2.startsRun && !startsDay;
      const { top, height } = item.getBoundingClientRect();
      const row = {
        id,
        bareId: parsed.bare,
        message: bubble2?.message ?? null,
        y: top - viewportTop,
        height,
        truncated: bubble2?.truncated ?? false,
        startsDay,
        continuesRun
      };
      if (parsed.album !== null) row.album = parsed.album;
      rows.push({ element: item, row });
      startsDay = false;
      if (bubble2) sections.at(-1)?.bubbles.push(bubble2);
      if (!bubble2 || bubble2.message.type === "system") run = null;
      else if (run && continuesRun) run.push(bubble2);
      else runs.push(run = [bubble2]);
    }
    if (elements.length > 0 && rows.length === 0) throw outdated(conversation.row);
    checkUnderstood(runs.flat());
    attributeRuns(runs, title, openChatId());
    dateMessages(sections, live, listDates);
    return { title, scroller, list, rows };
  }
  function rowsAndDividers(parent, rows, found) {
    for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
      if (rows.has(child)) {
        found.push(child);
      } else if (!child.firstChild || is(conversation.notDivider, child)) {
        continue;
      } else if (child.firstElementChild) {
        rowsAndDividers(child, rows, found);
      } else {
        const divider = parseDivider(labelOf(child) ?? "");
        if (divider) found.push(divider);
      }
    }
    return found;
  }
  function checkUnderstood(bubbles) {
    const texts = bubbles.filter(({ message: message2 }) => message2.type === "text");
    const unread = bubbles.filter(({ message: message2, element }) => message2.type === "unknown" && message2.text === null && one(message.textTrace, element));
    const typed = bubbles.filter(({ message: message2 }) => message2.type !== "unknown");
    if (texts.length === 0 && unread.length > 1) throw outdated(message.text);
    if (texts.length > 1 && bubbles.every(({ stamp }) => stamp === null)) throw outdated(message.stamp);
    if (typed.length > 1 && typed.every(({ message: message2 }) => message2.time === null)) throw outdated(message.time);
  }

  // selectors/dialogs.ts
  var modal = '[aria-modal="true"]';
  var dialogs = selectors("dialogs", {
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
    captionNotice: { css: ["[data-animate-modal-popup]:not([aria-label]):has(p):not(:has(h1, h2, input))"] }
  });
  var dialogIcons = {
    saveEdit: ["web-ic-check", "ic-check", "checkmark-medium"],
    deleteSelected: ["ic-delete", "delete-refreshed", "delete"],
    forwardSelected: ["ic-fast-forward", "forward-refreshed", "forward"]
  };

  // selectors/rowmenu.ts
  var rowmenu = selectors("rowmenu", {
    item: { css: ['[role="menuitem"]', "li"] },
    /** The choice in the dialog that asks how long to mute. */
    muteForever: { css: ['input[type="radio"][value="Infinity"]'] },
    label: { css: ["label"] }
  });
  var rowItemIcons = {
    pin: ["ic-push-pin"],
    unpin: ["wds-ic-push-pin-slash"],
    mute: ["ic-notifications-off"],
    unmute: ["ic-notifications"],
    archive: ["ic-archive"],
    unarchive: ["ic-unarchive"],
    read: ["wds-ic-chat", "chat-refreshed"],
    unread: ["ic-unread", "chat-unread-refreshed"]
  };
  var destructiveWords = /clear|lock|exit|delete|vaciar|bloque|restringir|salir|eliminar|limpar|trancar|sair|apagar|leeren|sperren|verlassen|löschen|effacer|quitter|supprimer|消去|ロック|退会|削除|مسح|حظر|قفل|الخروج|حذف/i;

  // act/caret.ts
  function select(element, what) {
    element.focus({ preventScroll: true });
    if (element instanceof HTMLInputElement) return element.setSelectionRange(what === "all" ? 0 : element.value.length, element.value.length);
    getSelection()?.selectAllChildren(element.lastElementChild ?? element);
    getSelection()?.collapseToEnd();
    if (what === "all") document.execCommand("selectAll");
    document.dispatchEvent(new Event("selectionchange"));
  }

  // act/paste.ts
  function pasteInto(editor, text) {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }

  // act/switching.ts
  var HOLD_MS = 1e4;
  var underWay = null;
  function expectSwitch(covered = false) {
    const from = mainPanel();
    if (isHoldingKeys() || !from) return;
    const own = underWay = { from, lastKey: null, held: [], covered };
    setTimeout(() => underWay === own && releaseKeys(), HOLD_MS);
  }
  function isHoldingKeys() {
    return underWay !== null && underWay.lastKey !== null && (underWay.covered || underWay.from !== mainPanel());
  }
  function focusComposerFor({ key }) {
    const panel2 = mainPanel();
    const composer = panel2 && one(conversation.composer, panel2);
    if (composer && key.length === 1 && document.activeElement === document.body) select(composer, "end");
  }
  function holdKey(event) {
    if (!underWay || event.ctrlKey !== event.altKey || event.metaKey) return;
    if (underWay.covered) underWay.lastKey = "";
    else if (underWay.from === mainPanel()) underWay.lastKey = event.key;
    if (!isHoldingKeys()) return focusComposerFor(event);
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.key === "Backspace") underWay.held.pop();
    else if (event.key.length === 1) underWay.held.push(event.key);
  }
  function releaseKeys() {
    const { lastKey, held: held2 = [] } = isHoldingKeys() && underWay || {};
    underWay = null;
    const panel2 = mainPanel();
    const composer = panel2 && one(conversation.composer, panel2);
    if (!composer) return;
    if (lastKey === " " && !editorText(composer).endsWith(" ")) held2.unshift(" ");
    if (held2.length === 0) return;
    select(composer, "end");
    pasteInto(composer, held2.join(""));
  }
  function endSwitch() {
    if (!isHoldingKeys()) underWay = null;
    return underWay !== null;
  }

  // act/user.ts
  var IDLE_MS = 1e3;
  var TAKE_OVER = "user-watch";
  var HAND_OVER = "user-last-key";
  var FOCUS_OWED = "user-focus-owed";
  var watching = null;
  var lastKeyAt = -Infinity;
  var inputs = 0;
  var wroteIn = null;
  var isOurs = () => false;
  var borrowed = null;
  function ignoreInput(claims) {
    isOurs = claims;
  }
  var isUsersInput = (event) => event.isTrusted && !isOurs(event);
  function focusedComposer() {
    const panel2 = mainPanel();
    const composer = panel2 && one(conversation.composer, panel2);
    return composer === document.activeElement ? composer : null;
  }
  function watchUser() {
    if (watching && !watching.aborted) return;
    const own = new AbortController();
    const signal = watching = own.signal;
    const composer = document.hasFocus() ? focusedComposer() : null;
    lastKeyAt = composer && editorText(composer) !== "" ? performance.now() : -Infinity;
    addEventListener(HAND_OVER, (event) => lastKeyAt = event.detail, { signal });
    addEventListener(FOCUS_OWED, borrow, { signal });
    dispatchEvent(new Event(TAKE_OVER));
    addEventListener(TAKE_OVER, () => {
      own.abort();
      releaseKeys();
      if (borrowed?.panel.isConnected) dispatchEvent(new Event(FOCUS_OWED));
      borrowed = null;
      dispatchEvent(new CustomEvent(HAND_OVER, { detail: lastKeyAt }));
    }, { signal });
    for (const type of ["keydown", "beforeinput", "paste", "pointerdown"]) addEventListener(type, notice, { capture: true, signal });
    addEventListener("focusout", noteCaret, { capture: true, signal });
  }
  function mayMoveFocus({ key, ctrlKey, altKey, metaKey }) {
    return key === "Tab" || key === "Escape" || ctrlKey || altKey || metaKey;
  }
  function borrow() {
    const panel2 = mainPanel();
    if (panel2 && borrowed?.panel !== panel2) borrowed = { panel: panel2, caret: null };
    noteCaret();
  }
  function noteCaret() {
    const selection2 = getSelection();
    if (!borrowed || !selection2?.rangeCount) return;
    if (one(conversation.composer, borrowed.panel)?.contains(selection2.anchorNode)) borrowed.caret = selection2.getRangeAt(0).cloneRange();
  }
  function notice(event) {
    if (!isUsersInput(event) || event instanceof InputEvent && !event.inputType.startsWith("insert")) return;
    inputs++;
    if (event instanceof KeyboardEvent && event.key.length === 1) refocus();
    if (event.type === "pointerdown" || event instanceof KeyboardEvent && mayMoveFocus(event)) borrowed = null;
    if (event.type === "pointerdown") return releaseKeys();
    if (event instanceof KeyboardEvent) holdKey(event);
    lastKeyAt = performance.now();
    wroteIn = mainPanel();
  }
  function isUserTyping() {
    return watching?.aborted === false && !isHoldingKeys() && performance.now() - lastKeyAt < IDLE_MS;
  }
  function yieldToUser() {
    if (isUserTyping()) throw new Failure("typing", "the user is typing");
    if (watching && focusedComposer()) borrow();
  }
  function returnFocus() {
    refocus();
    borrowed = null;
  }
  function refocus() {
    const { panel: panel2, caret } = borrowed ?? {};
    const composer = panel2?.isConnected && one(conversation.composer, panel2);
    if (!composer || composer === document.activeElement) return;
    if (!caret || !composer.contains(caret.commonAncestorContainer)) return select(composer, "end");
    composer.focus({ preventScroll: true });
    getSelection()?.setBaseAndExtent(caret.startContainer, caret.startOffset, caret.endContainer, caret.endOffset);
  }
  function countUserInput() {
    return `${performance.timeOrigin} ${inputs}`;
  }
  function userWroteInOpenChat() {
    return wroteIn !== null && wroteIn === mainPanel();
  }

  // act/dialog-claim.ts
  var WHOSE = "dialog-owner";
  var RELEASE = "dialog-released";
  var TAKE_OVER2 = "dialog-taken";
  var HAND_OVER2 = "dialog-keys";
  var untouched = false;
  function layers() {
    const bar = one(dialogs.selectionBar);
    return bar || one(dialogs.editBox) || one(rowmenu.muteForever) ? all(window.dialog).length + (bar ? 1 : 0) : 0;
  }
  function claimDialogs() {
    dispatchEvent(new Event(RELEASE));
    if (layers() > 0) throw new Failure("moved", "the user is selecting messages");
    claim([]);
    untouched = true;
  }
  function claim(held2) {
    const own = new AbortController();
    const options = { capture: true, signal: own.signal };
    own.signal.addEventListener("abort", () => untouched = false);
    const release = () => {
      own.abort();
      if (held2.length > 0) enter(held2.join(""));
    };
    addEventListener(TAKE_OVER2, () => {
      own.abort();
      dispatchEvent(new CustomEvent(HAND_OVER2, { detail: held2.join("") }));
    }, options);
    addEventListener("keydown", (event) => {
      if (!isUsersInput(event)) return;
      untouched = false;
      if (event.key === "Escape" || event.ctrlKey !== event.altKey || event.metaKey) return release();
      if (layers() === 0 && held2.length === 0) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.key === "Backspace") held2.pop();
      else if (event.key.length === 1) held2.push(event.key);
    }, options);
    addEventListener("pointerdown", (event) => isUsersInput(event) && release(), options);
    addEventListener(WHOSE, (event) => event.preventDefault(), options);
    addEventListener(RELEASE, release, options);
  }
  function enter(text) {
    const panel2 = mainPanel();
    const composer = panel2 && one(conversation.composer, panel2);
    if (!composer) return;
    select(composer, "end");
    pasteInto(composer, text);
  }
  function needUntouchedDialogs() {
    if (!untouched) throw new Failure("moved", "the user clicked or typed");
  }
  function countOurDialogs() {
    return dispatchEvent(new Event(WHOSE, { cancelable: true })) ? 0 : layers();
  }
  function releaseDialogs() {
    const open = countOurDialogs();
    if (open > 0) addEventListener(HAND_OVER2, (event) => claim([...event.detail]), { once: true });
    dispatchEvent(new Event(open > 0 ? TAKE_OVER2 : RELEASE));
    return open;
  }

  // selectors/menu.ts
  var isTray = ":has(button[aria-pressed] img[alt])";
  var menu = selectors("menu", {
    menu: { css: [`[role="menu"]:not(${isTray})`, '[role="application"]:has(li)'] },
    /** Some builds show it inside the row under the pointer, in place of the buttons for the menu and the tray. */
    hoverBar: { css: [`[role="menu"]${isTray}`], within: panel },
    /** The part of a row that shows the opener when the pointer is on it. */
    bubble: { css: ['[data-testid="msg-container"]', ":is(.message-in, .message-out) > div:has(img, span[dir])"], within: panel },
    opener: { css: ["[data-js-context-icon]", '[data-testid="icon-down-context"]'], within: panel },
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
        "[data-menu-content]:has(img.emoji)"
      ]
    },
    moreReactions: { css: ['[data-testid="reactions-show-more"]'] },
    ownReaction: { css: ['[aria-pressed="true"], [data-testid="selected"]'] },
    // Its search box stays when nothing is found.
    picker: {
      css: [
        '[role="grid"]:has([data-emoji-index], input[type="text"], [contenteditable="true"]):not(footer *, #side *)',
        '[role="application"]:has([data-emoji], > input):not(footer *)'
      ]
    },
    /** It has the height of all rows, though only some are drawn. */
    pickerContent: { css: ['div:has(> [role="listitem"] [data-emoji-index])'] },
    pickerCell: { css: ['[role="gridcell"]'] },
    skinTones: { css: [`ul:has(li[role="button"] img[alt]):not(${panel} [role="row"] *)`] },
    pickerSearch: { css: ['input[type="text"], [contenteditable="true"]'] },
    emoji: { css: ["[data-emoji]", '[data-emoji-index][aria-label], [data-testid^="reactions-option-"][aria-label]', "img[alt]"] }
  });
  var emojiAttributes = ["data-emoji", "aria-label", "alt"];
  var menuIcons = {
    opener: ["ic-expand-more", "ic-chevron-down-menu", "down-context", "ic-more-vert"],
    replyItem: ["ic-reply", "reply-refreshed", "reply"],
    reactItem: ["ic-mood", "react"],
    trayOpener: ["ic-mood", "react"],
    editItem: ["ic-edit", "pencil-refreshed"],
    deleteItem: ["ic-delete", "delete-refreshed"],
    forwardItem: ["ic-fast-forward", "forward-refreshed"],
    downloadItem: ["ic-download", "download-refreshed", "download"],
    markUnreadItem: ["ic-unread", "chat-unread-refreshed"],
    archivedItem: ["ic-archive", "archive-refreshed"],
    attachDocument: ["ic-description-filled", "document-filled-refreshed", "attach-document"],
    attachPicture: ["ic-filter-filled", "media-filled-refreshed", "attach-image"],
    moreReactions: ["ic-add", "wds-ic-mood-add", "plus"]
  };

  // act/find.ts
  function absent(entry) {
    return new Failure("absent", `${entry.name} in ${entry.file}`);
  }
  function present(entry, root = document) {
    const found = one(entry, root);
    if (!found) throw absent(entry);
    return found;
  }
  function findMarked(entry, icons2, root) {
    const icon = findIcon(root, icons2);
    if (!icon) return one(entry, root);
    const button = closest(actions.button, icon);
    return button && button !== root && root.contains(button) ? button : icon;
  }
  function marked(entry, icons2, root) {
    const found = findMarked(entry, icons2, root);
    if (!found) throw absent(entry);
    return found;
  }
  function markedAround(entry, icons2, inner, where) {
    for (let root = inner.parentElement; root && !one(conversation.scroller, root); root = root.parentElement) {
      const found = findMarked(entry, icons2, root);
      if (found && (!where || found.compareDocumentPosition(inner) & Node.DOCUMENT_POSITION_FOLLOWING)) return found;
    }
    throw absent(entry);
  }

  // act/guard.ts
  var LIFETIME_MS = 6e4;
  var SUPERSEDED = "input-expected";
  var verdict = "unseen";
  var armed = new AbortController();
  function expect(expectation) {
    dispatchEvent(new Event(SUPERSEDED));
    const own = new AbortController();
    const signal = AbortSignal.any([own.signal, AbortSignal.timeout(LIFETIME_MS)]);
    armed = own;
    verdict = "unseen";
    ignoreInput((event) => !signal.aborted && expectation.claims(event));
    const inspect = (event) => {
      if (!event.isTrusted || !expectation.claims(event)) return;
      let allowed = false;
      const yields = verdict === "unseen" && isUserTyping();
      try {
        allowed = !yields && verdict !== "blocked" && verdict !== "yielded" && expectation.holds(event);
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
      } finally {
        if (verdict === "unseen") verdict = allowed ? "passed" : yields ? "yielded" : "blocked";
        if (!allowed) {
          event.preventDefault();
          event.stopImmediatePropagation();
        }
        if (event.type === expectation.types.at(-1)) own.abort();
      }
    };
    for (const type of expectation.types) addEventListener(type, inspect, { capture: true, signal });
    addEventListener(SUPERSEDED, () => own.abort(), { signal });
  }
  function takeVerdict() {
    armed.abort();
    return verdict;
  }

  // store/ask.ts
  var QUESTION2 = "store-asked";
  var ANSWER2 = "store-answered";
  function askStore(name, argument = "") {
    let answer = { tag: "moved", detail: "the page was reloaded" };
    const hear = (event) => void (answer = JSON.parse(event.detail));
    addEventListener(ANSWER2, hear);
    dispatchEvent(new CustomEvent(QUESTION2, { detail: JSON.stringify([name, argument]) }));
    removeEventListener(ANSWER2, hear);
    if ("tag" in answer) throw new Failure(answer.tag, answer.detail);
    return answer.value;
  }

  // act/pin.ts
  var pin = null;
  var impostors = /* @__PURE__ */ new WeakSet();
  function leaveNamesake(title) {
    const panel2 = mainPanel();
    const spaced = (text) => text?.trim().replace(/\s+/g, " ");
    if (panel2 && spaced(openChatTitle()) === spaced(title)) impostors.add(panel2);
  }
  var openChatIds = () => askStore("openChatIds");
  var isOpen = (ids) => !ids || openChatIds().some((id) => ids.includes(id));
  function pinChat({ title, ids }) {
    const panel2 = mainPanel();
    if (!panel2 || impostors.has(panel2) || openChatTitle() !== title || !isOpen(ids)) throw new Failure("moved", "another chat was opened");
    pin = { panel: new WeakRef(panel2), title, chatId: openChatId(), ids };
  }
  function pinnedPanel() {
    if (!pin) throw new Failure("moved", "the page was reloaded");
    const panel2 = mainPanel();
    const chatId = pin.chatId && openChatId();
    if (!panel2 || panel2 !== pin.panel.deref() || openChatTitle() !== pin.title || chatId && chatId !== pin.chatId || !isOpen(pin.ids)) {
      throw new Failure("moved", "another chat was opened");
    }
    return panel2;
  }

  // act/editor.ts
  function editorElement(editor) {
    if (editor === "search") return searchBox();
    const panel2 = pinnedPanel();
    if (editor === "composer") return need(conversation.composer, panel2);
    if (editor === "edit") return present(dialogs.editBox);
    if (editor === "recipientSearch") return present(dialogs.recipientSearch, present(window.dialog));
    return editor === "caption" ? present(actions.caption) : present(menu.pickerSearch, present(menu.picker));
  }
  function textIn(element) {
    return element instanceof HTMLInputElement ? element.value : editorText(element, "coded");
  }
  function unchanged({ editor, text }) {
    const element = editorElement(editor);
    if (textIn(element) !== text) throw new Failure("moved", "someone typed in the same box");
    return element;
  }
  function composerFooter() {
    const composer = editorElement("composer");
    return closest(conversation.footer, composer) ?? composer;
  }
  function readEditor({ editor }) {
    return textIn(editorElement(editor));
  }
  function readComposer() {
    const panel2 = pinnedPanel();
    const attaching = one(actions.caption) !== null;
    if (!one(conversation.composer, panel2) && (attaching || one(conversation.blocked, panel2))) {
      return { text: "", shown: "", blocked: !attaching, quoting: false, attaching };
    }
    const composer = editorElement("composer");
    return { text: textIn(composer), shown: editorText(composer), blocked: false, quoting: one(actions.quote, composerFooter()) !== null, attaching };
  }
  function readActivity() {
    const focused = document.activeElement;
    const writing = focused instanceof HTMLElement && (focused.isContentEditable || focused instanceof HTMLInputElement);
    return JSON.stringify([openChatTitle(), writing && textIn(focused)]);
  }
  function writingIn() {
    const focused = document.activeElement;
    const writing = document.hasFocus() && focused instanceof HTMLElement && focused.isContentEditable && textIn(focused) !== "";
    return writing && openChatTitle() || "";
  }
  function caretAtEnd(element) {
    if (element instanceof HTMLInputElement) return element.selectionStart === element.value.length;
    const selection2 = getSelection();
    if (!selection2?.isCollapsed || !selection2.focusNode) return false;
    const rest = document.createRange();
    rest.selectNodeContents(element);
    rest.setStart(selection2.focusNode, selection2.focusOffset);
    return rest.toString() === "";
  }
  function readyToType(seen2) {
    const element = unchanged(seen2);
    yieldToUser();
    if (document.activeElement !== element || !caretAtEnd(element)) throw new Failure("moved", "the caret was moved");
    return element;
  }
  function focusEditor(seen2) {
    yieldToUser();
    const element = unchanged(seen2);
    if (document.activeElement !== element || !caretAtEnd(element)) select(element, "end");
  }
  function expectText(seen2) {
    readyToType(seen2);
    expect({
      types: ["beforeinput"],
      claims: (event) => event instanceof InputEvent && event.data === seen2.insert,
      holds: (event) => readyToType(seen2).contains(event.target)
    });
  }
  function paste(seen2) {
    pasteInto(readyToType(seen2), seen2.insert);
  }
  function selectEverything(seen2) {
    yieldToUser();
    select(unchanged(seen2), "all");
  }
  function hasSelection(element) {
    return element instanceof HTMLInputElement ? element.selectionStart !== element.selectionEnd : getSelection()?.isCollapsed === false;
  }
  function expectErase(seen2) {
    unchanged(seen2);
    expect({
      types: ["keydown"],
      claims: (event) => event instanceof KeyboardEvent && event.key === "Backspace",
      // After a click in the box, the key would take one letter off the text.
      holds: () => document.activeElement === unchanged(seen2) && hasSelection(unchanged(seen2))
    });
  }

  // act/leave.ts
  function mayLeaveChat() {
    if (one(actions.caption)) throw new Failure("moved", "the user has attached a file");
  }

  // read/index.ts
  var read_exports = {};
  __export(read_exports, {
    checkSelectors: () => checkSelectors,
    extract: () => extract,
    glance: () => glance,
    readConversation: () => readConversation,
    readList: () => readList,
    readWindow: () => readWindow
  });

  // read/invalid.ts
  function invalidAlternatives() {
    return registry.flatMap((entry) => entry.css.filter((css) => !CSS.supports(`selector(:not(${css}))`)).map((css) => ({ entry, css })));
  }

  // read/window.ts
  function readWindow() {
    try {
      return viewWindow();
    } catch (error) {
      const [invalid] = error instanceof DOMException ? invalidAlternatives() : [];
      throw invalid ? new Failure("outdated", `${outdated(invalid.entry).message} is not valid CSS: ${invalid.css}`) : error;
    }
  }
  function viewWindow() {
    const dialog = one(window.dialog);
    const state = stateOf(dialog);
    const ready = state === "ready";
    return {
      state,
      url: location.href,
      hidden: document.hidden,
      offline: ready && all(window.banner).some(saysOffline),
      dialog: dialog !== null,
      openChat: ready ? openChatTitle() : null,
      chatId: ready ? openChatId() : null
    };
  }
  function saysOffline(banner) {
    return hasIcon(iconsIn(banner), offlineIcon) && !otherWarningWords.test(labelOf(banner) ?? "");
  }
  function stateOf(dialog) {
    const buttons = (dialog ? all(window.dialogButton, dialog) : []).map((button) => labelOf(button) ?? "");
    if (buttons.some((label) => useHereWords.test(label))) return "elsewhere";
    if (buttons.length === 1 && buttons.some((label) => reloadWords.test(label))) return "crashed";
    if (one(window.side)) return "ready";
    if (one(window.login)) return "login";
    if (one(window.locked)) return "locked";
    if (one(window.loading)) return "loading";
    if (!dialog) return "unknown";
    return buttons.length === 1 && !one(window.labelledDialog) ? "crashed" : "elsewhere";
  }

  // read/check.ts
  function checkSelectors() {
    const invalid = invalidAlternatives();
    if (invalid.length > 0) {
      const entries2 = invalid.map(({ entry, css }) => checked(entry, "none", "broken", `not valid CSS: ${css}`));
      return { state: "unknown", generation: "newer", entries: entries2 };
    }
    const { state } = readWindow();
    const newer = one(window.newerMarkup) !== null;
    const holds = conditionsNow(state === "ready" || state === "unknown");
    const outdatedMessages = holds.ready ? [outdatedMessageOf(readList), outdatedMessageOf(readConversation)] : [];
    const entries = registry.map((entry) => {
      const position = firstMatchOf(entry);
      const css = entry.css[position];
      if (css === void 0) {
        const needed = holds[entry.when] || outdatedMessages.includes(outdated(entry).message);
        return checked(entry, "none", needed ? "broken" : "unseen", needed ? "it matches nothing" : "");
      }
      const match = position === 0 ? "first" : "fallback";
      if (outdatedMessages.includes(outdated(entry).message)) return checked(entry, match, "broken", `it matches, but not what it should: ${css}`);
      return checked(entry, match, position > 0 && newer && holds[entry.when] ? "fallback" : "ok", css);
    });
    return { state, generation: newer ? "newer" : "older", entries };
  }
  function checked({ name, file, when }, match, verdict2, detail) {
    return { name, file, when, match, verdict: verdict2, detail };
  }
  function firstMatchOf(entry) {
    const scopes = [...document.querySelectorAll(entry.within)];
    return entry.css.findIndex((css) => scopes.some((scope) => scope.querySelector(css)));
  }
  function conditionsNow(ready) {
    const pane2 = ready ? one(chatlist.scroller) : null;
    const panel2 = ready ? mainPanel() : null;
    return {
      ready,
      listed: pane2 !== null && searchQuery() === "" && showsChats(pane2),
      chatOpen: panel2 !== null || ready && one(conversation.panelTrace) !== null,
      chatFilled: panel2 !== null && showsMessages(panel2),
      textShown: panel2 !== null && firstMatchOf(message.stamp) >= 0,
      writable: panel2 !== null && one(conversation.footer, panel2) !== null && one(conversation.blocked, panel2) === null,
      sometimes: false
    };
  }
  function outdatedMessageOf(read) {
    try {
      read();
      return null;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      return error.tag === "outdated" ? error.message : null;
    }
  }

  // read/extract.ts
  function extract() {
    const { state } = readWindow();
    const panel2 = mainPanel();
    const composer = panel2 && one(conversation.composer, panel2);
    const draft = composer ? editorText(composer) : "";
    return {
      state: state === "unknown" && panel2 ? "ready" : state,
      openChat: openChatTitle(),
      draft: draft.trim() === "" ? null : draft,
      chats: state === "ready" ? unlessAbsent(chats) : [],
      messages: unlessAbsent(messages)
    };
  }
  function chats() {
    return scanList().rows.filter(({ row }) => row.kind === "chat" || row.kind === "contact" || row.kind === "shared").map(({ row: { name, lastMessage, time, unread } }) => ({ name, lastMessage, time, unread }));
  }
  function messages() {
    return scanConversation(false).rows.flatMap(({ row }) => row.message ?? []);
  }
  function unlessAbsent(read) {
    try {
      return read();
    } catch (error) {
      if (error instanceof Failure && error.tag === "absent") return [];
      throw error;
    }
  }

  // read/glance.ts
  function glance() {
    const window2 = readWindow();
    return { window: window2, list: window2.state === "ready" ? readList() : void 0 };
  }

  // act/frame.ts
  var FRAME_TIMEOUT_MS = 5e3;
  function inNextFrame(settle) {
    return new Promise((resolve, reject) => {
      const fail = () => reject(new Failure("hidden", "no animation frame ran"));
      if (document.hidden) return fail();
      const timer = setTimeout(fail, FRAME_TIMEOUT_MS);
      requestAnimationFrame(() => {
        clearTimeout(timer);
        settle(resolve);
      });
    });
  }
  function nextFrame() {
    return inNextFrame((resolve) => setTimeout(resolve));
  }
  function nextLayout() {
    return inNextFrame((resolve) => {
      const observer = new ResizeObserver(() => {
        observer.disconnect();
        resolve();
      });
      observer.observe(document.documentElement);
      setTimeout(resolve);
    });
  }

  // act/rows.ts
  async function scrollList({ top }) {
    listScroller().scrollTop = top;
    await nextFrame();
    return readList();
  }
  function readPinned() {
    pinnedPanel();
    return readConversation();
  }
  async function scrollConversation({ by }) {
    pinnedPanel();
    const scroller = messageScroller();
    const before = scroller.scrollTop;
    if (by !== 0) scroller.scrollTop = before + by;
    const moved = scroller.scrollTop - before;
    await nextLayout();
    return { view: readPinned(), moved };
  }
  var ROOM_LIFETIME_MS = 5e3;
  var room;
  function setScrollRoom({ pixels }) {
    room?.cancel();
    if (pixels === 0) return;
    pinnedPanel();
    const scroller = messageScroller();
    if (scroller.scrollHeight - scroller.clientHeight >= pixels) return;
    const paddingBottom = `${scroller.clientHeight + pixels}px`;
    room = need(conversation.list, scroller).animate([{ paddingBottom }, { paddingBottom }], ROOM_LIFETIME_MS);
  }
  function messageElement(message2) {
    pinnedPanel();
    const found = messageRows().find(({ row }) => row.id === message2.id);
    const shown = found?.row.message;
    if (!found || !shown || shown.time !== message2.time || shown.text !== message2.text || shown.filename !== message2.filename) {
      throw new Failure("moved", "the message left the screen");
    }
    return found.element;
  }

  // act/dialog-controls.ts
  function ourDialog() {
    if (countOurDialogs() === 0) throw absent(window.dialog);
    return document.body;
  }
  function onlyDialog() {
    needUntouchedDialogs();
    pinnedPanel();
    if (all(window.dialog).length > 1) throw new Failure("moved", "a dialog appeared");
    return present(window.dialog);
  }
  function saveEdit({ text }) {
    unchanged({ editor: "edit", text });
    return marked(dialogs.saveEdit, dialogIcons.saveEdit, onlyDialog());
  }
  function selection({ message: message2 }) {
    needUntouchedDialogs();
    const row = messageElement(message2);
    const bar = present(dialogs.selectionBar);
    present(dialogs.tick, pinnedPanel());
    if (all(dialogs.tick, pinnedPanel()).some((tick) => !row.contains(tick))) throw new Failure("moved", "another message was selected");
    return bar;
  }
  var deleteSelected = (fields) => marked(dialogs.deleteSelected, dialogIcons.deleteSelected, selection(fields));
  var forwardSelected = (fields) => marked(dialogs.forwardSelected, dialogIcons.forwardSelected, selection(fields));
  function selectionDialog(fields) {
    selection(fields);
    return onlyDialog();
  }
  var deleteFileToo = (fields) => present(dialogs.deleteFile, selectionDialog(fields));
  var deleteFileTicked = (fields) => present(dialogs.tick, selectionDialog(fields));
  function deleteForEveryone(fields) {
    const dialog = selectionDialog(fields);
    if (one(dialogs.tick, dialog)) throw new Failure("moved", "the file would be deleted from the phone too");
    const buttons = all(window.dialogButton, dialog);
    const unmarked = !one(window.newerMarkup) && !one(dialogs.forMe, dialog) && buttons.length === 3;
    return unmarked && buttons[0] || present(dialogs.forEveryone, dialog);
  }
  var plain2 = (title) => title.replaceAll(/[\p{Bidi_Control}\uFE0F]/gu, "").replaceAll(/\s+/g, " ").trim().normalize();
  var nameOf = (row) => plain2(one(dialogs.recipientName, row)?.title ?? "");
  var recipientNames = () => all(dialogs.recipient, onlyDialog()).map(nameOf);
  function recipient(fields) {
    const [row, namesake] = all(dialogs.recipient, selectionDialog(fields)).filter((offered) => nameOf(offered) === plain2(fields.text));
    if (!row || namesake) throw absent(dialogs.recipient);
    return row;
  }
  function sendForward(fields) {
    const dialog = selectionDialog(fields);
    mayLeaveChat();
    const [row, other] = all(dialogs.chosenRecipient, dialog);
    if (!row) throw absent(dialogs.chosenRecipient);
    if (other || row !== recipient(fields)) throw new Failure("moved", "another chat was chosen");
    return marked(actions.send, sendIcons, dialog);
  }
  function captionNotice(fields) {
    selection(fields);
    present(dialogs.chosenRecipient);
    const notice2 = present(dialogs.captionNotice);
    const [button, other] = all(window.dialogButton, closest(window.dialog, notice2) ?? notice2);
    if (!button || other) throw absent(dialogs.captionNotice);
    return button;
  }

  // selectors/info.ts
  var info = selectors("info", {
    opener: { css: ['[data-testid="conversation-info-header"]', 'header [role="button"][data-tab="6"]'], when: "chatOpen", within: panel },
    drawer: { css: ['[data-testid="chat-info-drawer"]', `.copyable-area:has(> header):has(section):not(${panel} *)`] },
    groupBody: { css: ['[data-testid="group-info-drawer-body"], [data-testid="group-info-participants-section"]'] },
    description: {
      css: [
        '[data-testid="group-info-drawer-description-container"] [data-testid~="selectable-text"]',
        // The group's name stands in the first card, and the names of its events stand in buttons.
        'section :is([data-testid~="selectable-text"], .selectable-text):not(section > :first-child *, [role="list"] *, button *)'
      ]
    },
    // In the newer markup only the heading's search button opens the dialog. The drawer's list repeats the chat list's id.
    viewAll: {
      css: [
        '[data-testid="group-info-participants-search"], div:has(+ [data-testid="group-info-participants-section"]):not(:has(div[role="button"])) button',
        '[data-testid="section-participants"]',
        `[role="button"]:has(+ * ${pane})`
      ]
    },
    /** The parent of the rows: in the dialog with all members, or else in the drawer. */
    members: { css: [':is([aria-modal="true"], [data-testid="contacts-modal"]) div:has(> [role="listitem"])', `section ${pane} div:has(> [role="listitem"])`] },
    member: { css: ['[role="listitem"]'] },
    admin: { css: ['[data-testid="group-admin-marker"]'] },
    /** The number or the name of somebody who is not in the user's contacts, whichever the row's title is not. */
    beside: { css: ['[aria-colindex="1"]'] }
  });
  var phoneNumber = /^\+[\p{Nd}\s()-]+$/u;

  // act/group.ts
  function readInfo() {
    pinnedPanel();
    const drawer = present(info.drawer);
    const group = one(info.groupBody, drawer) !== null || groupChatId.test(openChatId() ?? "");
    const description = one(info.description, drawer);
    return { group, description: group && description ? typedText(description) : null };
  }
  function readMember(element) {
    const { kind, offset, height, name, time } = readChatRow(element);
    const admin = one(info.admin, element) !== null || time !== null;
    if (kind !== "chat") return { offset, height, name: null, number: null, admin: false };
    const beside = labelOf(one(info.beside, element));
    return phoneNumber.test(name) ? { offset, height, name: beside ?? name, number: name, admin } : { offset, height, name, number: beside, admin };
  }
  async function scrollMembers({ offset }) {
    pinnedPanel();
    const list = present(info.members);
    let scroller = list;
    while (scroller.parentElement && !/auto|scroll/.test(getComputedStyle(scroller).overflowY)) scroller = scroller.parentElement;
    scroller.scrollTop += list.getBoundingClientRect().top - scroller.getBoundingClientRect().top + offset;
    await nextFrame();
    const rows = all(info.member, list).map(readMember).toSorted((a, b) => a.offset - b.offset);
    if (rows.length > 0 && rows.every(({ name }) => name === null)) throw outdated(info.member);
    return { rows, extent: list.offsetHeight, whole: closest(window.dialog, list) !== null };
  }

  // blob.ts
  async function fetchBlob(url) {
    return (await fetch(url)).blob();
  }
  function readPart(blob, { offset, length }) {
    if (!blob) throw new Failure("moved", "the page was reloaded");
    return new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.addEventListener("load", () => resolve(String(reader.result).replace(/^[^,]*,/, "")));
      reader.addEventListener("error", () => reject(reader.error));
      reader.readAsDataURL(blob.slice(offset, offset + length));
    });
  }

  // selectors/media.ts
  var media = selectors("media", {
    // A blurred data: thumbnail is not the file, and neither is a sender's photo.
    picture: { css: ['[data-testid="media-url-provider"] img[src^="blob:"]', 'img[src^="blob:"]:not(.emoji)'], within: mountedRows },
    pictureFrame: { css: ['[data-testid="image-thumb"]', '[role="button"][style*="width"]:is([style^="width"][style*="height"], :has(img))'], within: mountedRows },
    player: { css: [':is(video, audio, source)[src^="blob:"]'], within: mountedRows },
    fetch: { css: ['[data-testid="media-state-download"] button'], within: mountedRows },
    pending: { css: ['[data-testid="media-state-pending"]', 'svg[role="status"]'], within: mountedRows },
    viewer: { css: ['[data-testid="media-viewer-modal"]', ".overlay"] }
  });
  var fetchIcons = ["ic-download", "media-download"];

  // act/media.ts
  var held;
  function outsideQuote(elements) {
    return elements.filter((element) => !closest(message.quoted, element));
  }
  function frameOf(message2, index) {
    const row = messageElement(message2);
    const frames = outsideQuote(all(media.pictureFrame, row));
    return frames.length > 1 && frames[index] || row;
  }
  function fetchButton(message2, index) {
    return findMarked(media.fetch, fetchIcons, frameOf(message2, index));
  }
  async function holdMedia({ message: message2, index }) {
    const frame = frameOf(message2, index);
    const isPicture = message2.type === "image" || message2.type === "sticker";
    const source = outsideQuote(all(isPicture ? media.picture : media.player, frame)).at(-1)?.getAttribute("src");
    const view = {
      unfetched: fetchButton(message2, index) !== null,
      pending: one(media.pending, frame) !== null,
      pictures: outsideQuote(all(media.pictureFrame, messageElement(message2))).length
    };
    held = source && !view.unfetched && !view.pending ? await fetchBlob(source) : void 0;
    return { ...view, blob: held ? { size: held.size } : null };
  }
  function readBlob(part) {
    return readPart(held, part);
  }
  function releaseBlob() {
    held = void 0;
  }

  // act/open.ts
  function openChatById(pageId) {
    yieldToUser();
    mayLeaveChat();
    expectSwitch();
    askStore("openChat", pageId);
  }

  // act/controls.ts
  var controls_exports = {};
  __export(controls_exports, {
    allMembers: () => allMembers,
    archived: () => archived,
    archivedItem: () => archivedItem,
    attach: () => attach,
    attachDocument: () => attachDocument,
    attachPicture: () => attachPicture,
    bubble: () => bubble,
    cancelQuote: () => cancelQuote,
    captionNotice: () => captionNotice,
    chatInfo: () => chatInfo,
    chatRow: () => chatRow,
    chosenInTray: () => chosenInTray,
    closeInfo: () => closeInfo,
    closeMembers: () => closeMembers,
    closeOurPreview: () => closeOurPreview,
    closePreview: () => closePreview,
    confirmDialog: () => confirmDialog,
    confirmDiscard: () => confirmDiscard,
    confirmMute: () => confirmMute,
    deleteFileTicked: () => deleteFileTicked,
    deleteFileToo: () => deleteFileToo,
    deleteForEveryone: () => deleteForEveryone,
    deleteItem: () => deleteItem,
    deleteSelected: () => deleteSelected,
    descriptionMore: () => descriptionMore,
    dismissDialog: () => dismissDialog,
    document: () => documentControl,
    downloadItem: () => downloadItem,
    editItem: () => editItem,
    emojiPicker: () => emojiPicker,
    fetchMedia: () => fetchMedia,
    filterTab: () => filterTab,
    forwardItem: () => forwardItem,
    forwardSelected: () => forwardSelected,
    leaveArchived: () => leaveArchived,
    listMenu: () => listMenu,
    markUnreadItem: () => markUnreadItem,
    menu: () => menuControl,
    messageMenu: () => messageMenu,
    messages: () => messages2,
    moreReactions: () => moreReactions,
    muteDialog: () => muteDialog,
    muteForever: () => muteForever,
    newestMessages: () => newestMessages,
    openChat: () => openChat,
    ourDialog: () => ourDialog,
    ourPreview: () => ourPreview,
    ownReaction: () => ownReaction,
    preview: () => preview,
    quickReactions: () => quickReactions,
    reactInViewer: () => reactInViewer,
    reactItem: () => reactItem,
    reaction: () => reaction,
    reactionInPlaceOfPicker: () => reactionInPlaceOfPicker,
    readMore: () => readMore,
    recipient: () => recipient,
    replyInViewer: () => replyInViewer,
    replyItem: () => replyItem,
    rowItem: () => rowItem,
    rowMenuDialog: () => rowMenuDialog,
    saveEdit: () => saveEdit,
    selectionDialog: () => selectionDialog,
    send: () => send,
    sendAttachment: () => sendAttachment,
    sendForward: () => sendForward,
    sendOurFile: () => sendOurFile,
    skinTones: () => skinTones,
    tonedCell: () => tonedCell,
    tray: () => tray,
    trayOpener: () => trayOpener,
    viewer: () => viewer
  });

  // act/preview.ts
  var WHOSE2 = "preview-owner";
  var SUPERSEDED2 = "preview-claimed";
  function claimPreview({ name }) {
    dispatchEvent(new Event(SUPERSEDED2));
    const claim2 = new AbortController();
    const options = { capture: true, signal: claim2.signal };
    let chosen = false;
    let caption = null;
    const observer = new MutationObserver(() => {
      caption = one(actions.caption);
      if (caption) observer.disconnect();
    });
    claim2.signal.addEventListener("abort", () => observer.disconnect());
    addEventListener("change", ({ target }) => {
      if (!(target instanceof HTMLInputElement) || !target.files) return;
      if (chosen || one(actions.caption) || target.files.length !== 1 || target.files[0]?.name !== name) return claim2.abort();
      chosen = true;
      observer.observe(document.body, { childList: true, subtree: true });
    }, options);
    addEventListener("paste", (event) => event.clipboardData?.files.length && claim2.abort(), options);
    addEventListener("drop", () => claim2.abort(), options);
    addEventListener(SUPERSEDED2, () => claim2.abort(), options);
    addEventListener(WHOSE2, (event) => caption?.isConnected && event.preventDefault(), options);
  }
  function isOurPreview() {
    return !dispatchEvent(new Event(WHOSE2, { cancelable: true }));
  }

  // act/reactions.ts
  function reactionTray(message2) {
    return one(menu.tray) ?? (message2 && one(menu.hoverBar, messageElement(message2))) ?? present(menu.tray);
  }
  var exactly = (emoji) => emoji.replaceAll("\uFE0F", "");
  var anyTone = (emoji) => exactly(emoji).replaceAll(/\p{Emoji_Modifier}/gu, "");
  var mayHaveTones = (emoji) => /\p{Emoji_Modifier_Base}/u.test(emoji);
  function findEmoji(root, emoji, fold) {
    pinnedPanel();
    return all(menu.emoji, root).find((choice) => {
      const shown = emojiAttributes.map((attribute) => choice.getAttribute(attribute)).find((value) => value !== null);
      return fold(shown ?? "") === fold(emoji);
    });
  }
  function emojiButton(emoji, message2) {
    const found = findEmoji(one(menu.skinTones) ?? one(menu.picker) ?? reactionTray(message2), emoji, exactly);
    if (!found) throw absent(menu.emoji);
    return closest(actions.button, found) ?? found;
  }
  function chosenEmojiButton(emoji, message2) {
    const picker = one(menu.picker);
    const own = picker ? chosenCell(picker, emoji, message2) : closest(menu.ownReaction, emojiButton(emoji, message2));
    if (!own) throw absent(menu.ownReaction);
    return own;
  }
  function chosenCell(picker, emoji, message2) {
    const found = findEmoji(picker, emoji, anyTone);
    const cell = found && closest(menu.pickerCell, found);
    if (cell?.matches(":hover")) throw new Failure("covered", "the pointer is on the emoji");
    const sameTone = !mayHaveTones(emoji) || message2?.reactions?.some((shown) => exactly(shown) === exactly(emoji));
    return cell && sameTone && getComputedStyle(cell).backgroundColor !== "rgba(0, 0, 0, 0)" ? cell : null;
  }
  function cellWithTones(emoji) {
    const found = mayHaveTones(emoji) && findEmoji(present(menu.picker), emoji, anyTone);
    if (!found) throw absent(menu.emoji);
    return found;
  }
  async function scrollToEmoji({ text }) {
    const picker = present(menu.picker);
    const found = findEmoji(picker, text, anyTone);
    const bottom = (element) => element.getBoundingClientRect().bottom;
    const lowest = all(menu.emoji, picker).toSorted((a, b) => bottom(b) - bottom(a))[0] ?? present(menu.emoji, picker);
    const content = closest(menu.pickerContent, lowest) ?? need(menu.pickerContent, picker);
    if (!found && bottom(content) - bottom(lowest) < lowest.offsetHeight) return "missing";
    let scroller = content;
    while (scroller !== picker && !/auto|scroll/.test(getComputedStyle(scroller).overflowY)) scroller = scroller.parentElement ?? picker;
    const view = scroller.getBoundingClientRect();
    scroller.scrollTop += (found ?? lowest).getBoundingClientRect().top - view.top - (found ? view.height / 2 : 0);
    await nextFrame();
    return found ? "found" : "further";
  }

  // act/rowmenu.ts
  var inputAtOpening = null;
  function claimRowMenu() {
    inputAtOpening = countUserInput();
  }
  function ours(element) {
    if (inputAtOpening !== countUserInput()) throw new Failure("moved", "the user acted while the chat's menu was open");
    return element;
  }
  function rowItem({ text }) {
    const icons2 = rowItemIcons[text];
    const [item, second] = all(rowmenu.item, ours(present(menu.menu))).filter((each) => icons2.includes(iconName(each) ?? ""));
    if (!item || second || destructiveWords.test(textOf(item))) throw new Failure("absent", `rowItemIcons.${text} in ${rowmenu.item.file}`);
    return item;
  }
  function muteDialog() {
    const dialog = present(window.dialog);
    present(rowmenu.muteForever, dialog);
    return dialog;
  }
  function muteForever() {
    const radio = one(rowmenu.muteForever);
    if (radio) return ours(closest(rowmenu.label, radio) ?? radio);
    const submenu = all(menu.menu)[1];
    const [, , last, ...more] = submenu && iconName(submenu) === null ? all(rowmenu.item, submenu) : [];
    if (!last || more.length > 0 || destructiveWords.test(textOf(last))) throw absent(rowmenu.muteForever);
    return ours(last);
  }
  function confirmMute() {
    const dialog = ours(muteDialog());
    const [, confirm, third] = all(window.dialogButton, dialog);
    if (!confirm || third || !present(rowmenu.muteForever, dialog).matches(":checked")) throw absent(window.dialogButton);
    return confirm;
  }
  var rowMenuDialog = () => ours(present(window.dialog));

  // act/controls.ts
  function chatRow({ row: wanted }) {
    mayLeaveChat();
    const found = listRows().find(({ row }) => row.offset === wanted.offset);
    const same = ["name", "kind", "avatar", "lastMessage", "draft", "time"].every((field) => found?.row[field] === wanted[field]);
    if (!found || !same) throw new Failure("moved", "the chat list changed");
    if (!found.row.selected) leaveNamesake(found.row.name);
    return found.element;
  }
  function send({ text, quoting }) {
    unchanged({ editor: "composer", text });
    if (readComposer().quoting !== quoting) throw new Failure("moved", "the quoted message was changed");
    if (one(window.dialog)) throw new Failure("moved", "a dialog appeared");
    return marked(actions.send, sendIcons, composerFooter());
  }
  function menuItem(name) {
    return marked(menu[name], menuIcons[name], present(menu.menu));
  }
  function chatMenuItem(name) {
    return () => {
      pinnedPanel();
      return menuItem(name);
    };
  }
  function dismissDialog() {
    const dialog = present(window.dialog);
    const known = findIcon(dialog, announcementIcons) && !one(actions.field, dialog);
    return orAbsent(known ? findMarked(actions.close, closeIcons, dialog) : null, absent(actions.close));
  }
  function orAbsent(found, failure) {
    if (!found) throw failure;
    return found;
  }
  var filterTab = ({ index }) => orAbsent(filterTabs()[index], absent(chatlist.filterTab));
  var archived = () => orAbsent(archivedEntry(), absent(chatlist.folder));
  var listMenu = () => orAbsent(listMenuButton(), absent(chatlist.header));
  var archivedItem = () => orAbsent(findIcon(present(menu.menu), rowMenuIcons) ? null : menuItem("archivedItem"), absent(menu.archivedItem));
  var leaveArchived = () => (archivedRailButton() && chatsRailButton()) ?? markedAround(actions.back, backIcons, listScroller());
  var markUnreadItem = () => menuItem("markUnreadItem");
  var confirmDialog = () => orAbsent(all(window.dialogButton, present(window.dialog)).at(-1), absent(window.dialogButton));
  var menuControl = () => present(menu.menu);
  function openChat({ text }) {
    mayLeaveChat();
    return orAbsent(openChatTitle() === text ? mainPanel() : null, absent(conversation.panel));
  }
  var messages2 = () => messageScroller();
  var newestMessages = () => present(actions.newestMessages, pinnedPanel());
  var bubble = ({ message: message2 }) => need(menu.bubble, messageElement(message2));
  var messageMenu = ({ message: message2 }) => marked(menu.opener, menuIcons.opener, messageElement(message2));
  var readMore = ({ message: message2 }) => present(message.readMore, messageElement(message2));
  var replyItem = chatMenuItem("replyItem");
  var reactItem = chatMenuItem("reactItem");
  var editItem = chatMenuItem("editItem");
  var deleteItem = chatMenuItem("deleteItem");
  var forwardItem = chatMenuItem("forwardItem");
  var downloadItem = chatMenuItem("downloadItem");
  var fetchMedia = ({ message: message2, index }) => orAbsent(fetchButton(message2, index), absent(media.fetch));
  var documentControl = ({ message: message2 }) => need(message.document, messageElement(message2));
  var viewer = () => present(media.viewer);
  var replyInViewer = () => marked(menu.replyItem, menuIcons.replyItem, present(media.viewer));
  var reactInViewer = () => marked(menu.reactItem, menuIcons.reactItem, present(media.viewer));
  var cancelQuote = () => markedAround(actions.close, closeIcons, present(actions.quote, composerFooter()));
  var attach = () => marked(actions.attach, attachIcons, composerFooter());
  var attachDocument = chatMenuItem("attachDocument");
  var attachPicture = chatMenuItem("attachPicture");
  var sendAttachment = ({ text }) => markedAround(actions.send, sendIcons, unchanged({ editor: "caption", text }));
  var closePreview = () => markedAround(actions.close, closeIcons, present(actions.caption), "before");
  var preview = () => present(actions.caption);
  var ourPreview = () => orAbsent(isOurPreview() ? one(actions.caption) : null, absent(actions.caption));
  var sendOurFile = (fields) => inOurPreview(fields, sendAttachment);
  var closeOurPreview = (fields) => inOurPreview(fields, closePreview);
  function inOurPreview(fields, control) {
    if (!isOurPreview()) throw new Failure("moved", "the user has changed what is attached");
    unchanged({ editor: "caption", text: fields.text });
    return control(fields);
  }
  function confirmDiscard() {
    const buttons = all(window.dialogButton, present(window.dialog));
    return orAbsent(isOurPreview() && buttons.length === 2 ? buttons[1] : null, absent(window.dialogButton));
  }
  var reaction = ({ text, message: message2 }) => emojiButton(text, message2);
  var ownReaction = ({ text, message: message2 }) => chosenEmojiButton(text, message2);
  var moreReactions = ({ message: message2 }) => marked(menu.moreReactions, menuIcons.moreReactions, reactionTray(message2));
  var trayOpener = ({ message: message2 }) => marked(menu.trayOpener, menuIcons.trayOpener, messageElement(message2));
  var quickReactions = ({ message: message2 }) => reactionTray(message2);
  var reactionInPlaceOfPicker = ({ message: message2 }) => orAbsent(findMarked(menu.moreReactions, menuIcons.moreReactions, reactionTray(message2)) ? null : one(menu.ownReaction, reactionTray(message2)), absent(menu.ownReaction));
  var chosenInTray = ({ message: message2 }) => present(menu.ownReaction, reactionTray(message2));
  var tray = () => present(menu.tray);
  var tonedCell = ({ text }) => cellWithTones(text);
  var skinTones = () => present(menu.skinTones);
  var emojiPicker = () => present(menu.picker);
  var chatInfo = () => need(info.opener, pinnedPanel());
  var closeInfo = () => marked(actions.close, closeIcons, present(info.drawer));
  var descriptionMore = () => present(message.readMore, present(info.drawer));
  var allMembers = () => present(info.viewAll, present(info.drawer));
  var closeMembers = () => marked(actions.close, closeIcons, present(window.dialog));

  // act/pointer.ts
  function locate(control) {
    return controls_exports[control.name](control);
  }
  var SPOTS = [[0.5, 0.5], [0.5, 0.2], [0.5, 0.8], [0.8, 0.5], [0.2, 0.5]];
  function isGrowing(element, box) {
    return element instanceof HTMLElement && box.width < 0.95 * element.offsetWidth && (closest(window.dialog, element) ?? closest(menu.menu, element)) !== null;
  }
  function isUnseen(element) {
    return element !== null && (is(window.dialog, element) && getComputedStyle(element).opacity === "0" || isUnseen(element.parentElement));
  }
  function isSliding(element) {
    return (closest(window.dialog, element)?.getAnimations({ subtree: true }) ?? []).some((animation) => animation instanceof CSSTransition && animation.transitionProperty === "transform" && animation.effect.target?.contains(element));
  }
  function pointAt(control) {
    const element = locate(control);
    const box = element.getBoundingClientRect();
    if (isGrowing(element, box) || isUnseen(element) || isSliding(element)) throw new Failure("covered", control.name);
    const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
    const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
    for (const [across, down] of SPOTS) {
      const point = { x: Math.round(left + (right - left) * across), y: Math.round(top + (bottom - top) * down) };
      if (element.contains(document.elementFromPoint(point.x, point.y))) return point;
    }
    throw new Failure("covered", control.name);
  }
  function aim(control) {
    yieldToUser();
    const point = pointAt(control);
    const near = (a, b) => Math.abs(a - b) <= 1;
    expect({
      types: ["pointerdown", "mousedown", "contextmenu", "pointerup", "mouseup", "click"],
      claims: (event) => event instanceof MouseEvent && near(event.clientX, point.x) && near(event.clientY, point.y),
      holds: (event) => {
        const hits = locate(control).contains(event.target);
        if (hits && control.name === "chatRow" && event.type === "pointerdown" && event.button === 0) expectSwitch();
        if (hits && control.name === "sendForward" && event.type === "pointerdown") expectSwitch(true);
        if (hits && control.name === "chatRow" && event.type === "contextmenu") claimRowMenu();
        return hits;
      }
    });
    return point;
  }
  function expectEscape(control) {
    if (!isPresent(control)) return false;
    yieldToUser();
    expect({ types: ["keydown"], claims: (event) => event instanceof KeyboardEvent && event.key === "Escape", holds: () => isPresent(control) });
    return true;
  }
  function isPresent(control) {
    try {
      return locate(control).isConnected;
    } catch (error) {
      if (error instanceof Failure && error.tag === "absent") return false;
      throw error;
    }
  }
  function bringIntoView(control) {
    locate(control).scrollIntoView({ block: "nearest" });
  }

  // entries/page.ts
  var dispatch = dispatcher({ ...read_exports, ...act_exports });
  return __toCommonJS(page_exports);
})();
return bundle;
})()
