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

  // entries/snapshot.ts
  var snapshot_exports = {};
  __export(snapshot_exports, {
    dispatch: () => dispatch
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
  var idAttributes = ["data-id"];
  var longId = /^(true|false)_([^_]+@[^_]+)_([^_]+)/;
  var albumId = /^album-((?:true|false)_[^_]+_[^_-]+|[^-]+).*-(\d+)$/;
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
  var readWords = /^(read|leído|lida|lido|gelesen|lu|letto|gelezen|dibaca|okundu|przeczytane|прочитано|既読|已读|已讀|읽음|تمت القراءة|تمت قراءتها|مقروءة)$/i;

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
  var iconAttribute = "data-icon";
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
  function findIcon(root, names) {
    return iconsIn(root).find((icon) => names.includes(icon.name))?.element ?? null;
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

  // read/panel.ts
  function mainPanel() {
    return one(conversation.panel);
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

  // selectors/rowmenu.ts
  var rowmenu = selectors("rowmenu", {
    item: { css: ['[role="menuitem"]', "li"] },
    /** The choice in the dialog that asks how long to mute. */
    muteForever: { css: ['input[type="radio"][value="Infinity"]'] },
    label: { css: ["label"] }
  });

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

  // act/guard.ts
  var armed = new AbortController();

  // store/ask.ts
  var QUESTION = "store-asked";
  var ANSWER = "store-answered";
  function askStore(name, argument = "") {
    let answer = { tag: "moved", detail: "the page was reloaded" };
    const hear = (event) => void (answer = JSON.parse(event.detail));
    addEventListener(ANSWER, hear);
    dispatchEvent(new CustomEvent(QUESTION, { detail: JSON.stringify([name, argument]) }));
    removeEventListener(ANSWER, hear);
    if ("tag" in answer) throw new Failure(answer.tag, answer.detail);
    return answer.value;
  }

  // act/pin.ts
  var pin = null;
  var openChatIds = () => askStore("openChatIds");
  var isOpen = (ids) => !ids || openChatIds().some((id) => ids.includes(id));
  function pinnedPanel() {
    if (!pin) throw new Failure("moved", "the page was reloaded");
    const panel2 = mainPanel();
    const chatId = pin.chatId && openChatId();
    if (!panel2 || panel2 !== pin.panel.deref() || openChatTitle() !== pin.title || chatId && chatId !== pin.chatId || !isOpen(pin.ids)) {
      throw new Failure("moved", "another chat was opened");
    }
    return panel2;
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

  // act/controls.ts
  function menuItem(name) {
    return marked(menu[name], menuIcons[name], present(menu.menu));
  }
  function chatMenuItem(name) {
    return () => {
      pinnedPanel();
      return menuItem(name);
    };
  }
  var replyItem = chatMenuItem("replyItem");
  var reactItem = chatMenuItem("reactItem");
  var editItem = chatMenuItem("editItem");
  var deleteItem = chatMenuItem("deleteItem");
  var forwardItem = chatMenuItem("forwardItem");
  var downloadItem = chatMenuItem("downloadItem");
  var attachDocument = chatMenuItem("attachDocument");
  var attachPicture = chatMenuItem("attachPicture");

  // selectors/snapshot.ts
  var snapshot = selectors("snapshot", {
    /** What people wrote. Nothing in it is kept, even when it looks like a time or a heading. */
    written: {
      css: [
        `[data-testid~="selectable-text"], .selectable-text, .quoted-mention, span[title], span[dir="ltr"], span[dir="rtl"], [contenteditable], [data-testid="author"], [role=""], ${panel} > header, [role="button"][title]`
      ]
    }
  });
  var namingAttributes = /^(class|id|role|dir|type|contenteditable|data-(testid|tab|scrolltracepolicy|virtualized))$/;
  var stateAttributes = /^(tabindex|width|height|start|aria-(hidden|selected|pressed|checked|disabled|expanded|modal|haspopup|live|rowcount|rowindex|colindex))$/;
  var textAttributes = /^data-(plain-text|ref|link-code)$/;
  var fixedWords = ["true", "false", "c", "g", "us", "lid", "broadcast", "newsletter", "out", "album", "appText"];

  // snapshot/scramble.ts
  var WORD = /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;
  var TOKEN = new RegExp(`${WORD.source}|[^\\p{L}\\p{N}\\p{P}\\s\\x21-\\x7e\\u200e\\u200f\\u202a-\\u202e]+`, "gu");
  var LETTERS = "bcdfghjklmnpqrstvwxz";
  var DIGITS = "0123456789";
  var SYMBOLS = Array.from({ length: 60 }, (_, i) => String.fromCodePoint(128e3 + i));
  var pick = (choices) => choices[Math.floor(Math.random() * choices.length)] ?? "";
  var Scrambler = class {
    replacements = /* @__PURE__ */ new Map();
    taken;
    /** `content` is the page's words, in lower case. None of them is used as a replacement. */
    constructor(content) {
      this.taken = new Set(content);
    }
    text(text) {
      return text.replace(TOKEN, (token) => this.token(token));
    }
    /** Like `text`, but for the tokens that `keeps` accepts. */
    except(text, keeps) {
      return text.replace(TOKEN, (token) => keeps(token) ? token : this.token(token));
    }
    token(token) {
      let replacement = this.replacements.get(token);
      if (replacement === void 0) {
        replacement = this.invent(token);
        this.replacements.set(token, replacement);
        this.taken.add(replacement.toLowerCase());
      }
      return replacement;
    }
    invent(token) {
      const shape = /^[\p{L}\p{N}]/u.test(token) ? [...token] : [""];
      for (; ; ) {
        const candidate = shape.map(inventCharacter).join("");
        if (candidate !== token && !this.taken.has(candidate.toLowerCase())) return candidate;
        shape.push(shape[0] ?? "");
      }
    }
  };
  function inventCharacter(like) {
    if (like === "") return pick(SYMBOLS);
    if (/\p{N}/u.test(like)) return pick(DIGITS);
    return /\p{Lu}/u.test(like) ? pick(LETTERS).toUpperCase() : pick(LETTERS);
  }

  // snapshot/censor.ts
  var HYPHENATED = /^[a-z]+(-[a-zA-Z\d]+)+$/;
  var SMALL_NUMBER = /^\d{1,3}$/;
  var STATE = /^(-?\d{1,5}|true|false|mixed|menu|dialog|polite|assertive|off)$/;
  var DATE_PART = /^(\p{N}{1,4}|(\p{N}{1,4}[年月日년월일]){1,3})$/u;
  var LIST_MARKER = /^\d{1,2}\. $/;
  var HEADINGS = [...Object.values(sectionWords), assistantWords, useHereWords];
  var wordsOf = (text) => text.match(WORD) ?? [];
  function contentWords() {
    const texts = [...textNodes(document.body)].map((node) => node.data);
    for (const element of document.body.querySelectorAll("[title], [alt], [aria-label], input")) {
      texts.push(...["title", "alt", "aria-label"].map((name) => element.getAttribute(name) ?? ""));
      if (element instanceof HTMLInputElement) texts.push(element.value);
    }
    return new Set(texts.flatMap((text) => wordsOf(text.toLowerCase())));
  }
  var Censor = class {
    content = contentWords();
    scrambler = new Scrambler(this.content);
    css = registry.flatMap((entry) => entry.css).join(" ");
    /** The words of the selectors are public, and the snapshot is of no use without them. */
    vocabulary = /* @__PURE__ */ new Set([...wordsOf(this.css), ...fixedWords]);
    urlParts = [...this.css.matchAll(/\[(?:href|src)\*="([^"]+)"/g)].map(([, part = ""]) => part);
    text(text, parent) {
      if (parent instanceof SVGTitleElement) return this.iconName(text);
      if (closest(snapshot.written, parent)) return this.scrambler.text(text);
      const isMoment = parseClock(text) !== null || parseNumbers(text) !== null || !/\p{N}/u.test(text) && namedDays(pageLanguage()).has(folded(text));
      if (isMoment) return text;
      if (closest(chatlist.unread, parent)) return this.count(text);
      const heading = HEADINGS.flatMap((words) => wordsOf(words.exec(text)?.[0] ?? ""));
      return this.scrambler.except(text, (word) => heading.includes(word));
    }
    /** Null leaves the attribute out. */
    attribute(name, value, element) {
      if (name === iconAttribute) return this.iconName(value);
      if (name === "class") return value.split(/\s+/).filter((word) => this.name(word, true) === word && !/\d/.test(word)).join(" ") || null;
      if (namingAttributes.test(name)) return this.name(value, true);
      if (stateAttributes.test(name)) return STATE.test(value) ? value : null;
      if (name === "src" || name === "href") return this.url(value);
      if (name === "aria-label") return this.label(value, element);
      if (name === "title" || name === "alt" || name === "value" || name.startsWith("aria-") || textAttributes.test(name)) return this.scrambler.text(value);
      return name.startsWith("data-") ? this.data(name, value) : null;
    }
    data(name, value) {
      const stamp = parseStamp(value);
      if (stamp?.time && stamp.numbers) {
        const end = value.indexOf("]");
        const isMoment = (word) => DATE_PART.test(word) || stamp.clock.includes(word);
        return this.scrambler.except(value.slice(0, end), isMoment) + this.scrambler.text(value.slice(end));
      }
      if (name === stampAttribute && LIST_MARKER.test(value)) return value;
      return /\s/.test(value) ? this.scrambler.text(value) : this.name(value, HYPHENATED.test(value));
    }
    /** Scrambles a name that can hold an id or a person. With `keepPlainWords`, lower-case words stay unless the page shows them. */
    name(value, keepPlainWords) {
      const oneNumber = wordsOf(value).filter((word) => SMALL_NUMBER.test(word)).length === 1;
      return this.scrambler.except(
        value,
        (word) => SMALL_NUMBER.test(word) ? oneNumber : this.vocabulary.has(word) || keepPlainWords && /^[a-z]+$/.test(word) && !this.content.has(word)
      );
    }
    iconName(name) {
      return HYPHENATED.test(name) ? name : this.name(name, true);
    }
    label(label, element) {
      if (closest(snapshot.written, element)) return this.scrambler.text(label);
      if (element.firstElementChild instanceof SVGElement && readWords.test(label.trim())) return label;
      return closest(chatlist.unread, element) ? this.count(label) : this.scrambler.text(label);
    }
    count(text) {
      return this.scrambler.except(text, (word) => /^\p{N}{1,5}$/u.test(word));
    }
    url(url) {
      if (url.startsWith("blob:")) return "blob:replaced";
      if (!/^https?:/.test(url)) return "data:,";
      const path = this.scrambler.text(url.replace(/^https?:\/\/[^/]*|[?#].*/gs, ""));
      return `https://example.invalid${path}?${this.urlParts.filter((part) => url.includes(part)).join("&")}`;
    }
  };

  // snapshot/layout.ts
  var PROPERTIES = [
    "display",
    "position",
    "top",
    "left",
    "right",
    "bottom",
    "z-index",
    "float",
    "box-sizing",
    "width",
    "height",
    "min-height",
    "margin",
    "padding",
    "flex",
    "flex-direction",
    "flex-wrap",
    "gap",
    "align-items",
    "align-self",
    "justify-content",
    "overflow",
    "transform",
    "visibility",
    "opacity",
    "direction",
    "white-space",
    "text-align",
    "font-size",
    "line-height",
    "color",
    "background-color",
    "border-radius"
  ];
  var MEASURE = /^(?!.*url)[\w\s.,()%+-]+$/i;
  function declarations(style, properties) {
    return properties.map((property) => [property, style.getPropertyValue(property)]).filter(([, value]) => MEASURE.test(value)).map(([property, value]) => `${property}: ${value};`).join(" ");
  }
  function inlineLayout(element) {
    return declarations(element.style, [...element.style].filter((property) => PROPERTIES.includes(property)));
  }
  var LAYOUT_ATTRIBUTE = "data-snapshot-layout";
  var Layouts = class {
    numbers = /* @__PURE__ */ new Map();
    numberOf(element) {
      const layout = declarations(getComputedStyle(element), PROPERTIES);
      const number = this.numbers.get(layout) ?? this.numbers.size;
      this.numbers.set(layout, number);
      return number;
    }
    styleSheet() {
      return [...this.numbers].map(([layout, number]) => `[${LAYOUT_ATTRIBUTE}="${number}"] { ${layout} }`).join("\n");
    }
  };

  // snapshot/copy.ts
  var HTML_TAGS = new Set(
    "a article aside audio b blockquote body br button canvas code del div em footer form h1 h2 h3 h4 h5 h6 header hr i img input label li main nav ol p pre progress s section span strong table tbody td textarea th time tr u ul video".split(" ")
  );
  var SVG_TAGS = /* @__PURE__ */ new Set(["svg", "title", "g", "mask", "image"]);
  var UNSEEN_TAGS = /* @__PURE__ */ new Set(["script", "style", "link", "meta", "noscript", "template", "iframe", "object", "embed"]);
  var ATTRIBUTE_NAME = /^[a-z][a-z-]*$/;
  function snapshot2() {
    const inert = document.implementation.createHTMLDocument("");
    const censor = new Censor();
    const layouts = new Layouts();
    const copy = (element) => {
      const { localName, namespaceURI } = element;
      if (!(element instanceof SVGElement ? SVG_TAGS.has(localName) : element instanceof HTMLElement && !UNSEEN_TAGS.has(localName))) return [];
      const copied = inert.createElementNS(namespaceURI, element instanceof SVGElement || HTML_TAGS.has(localName) ? localName : "div");
      const attributes = new Map([...element.attributes].map(({ name, value }) => [name, value]));
      if (element instanceof HTMLInputElement) attributes.set("value", element.type === "password" ? "" : element.value);
      for (const [name, value] of attributes) {
        const kept = name === "style" ? inlineLayout(element) || null : ATTRIBUTE_NAME.test(name) ? censor.attribute(name, value, element) : null;
        if (kept !== null) copied.setAttribute(name, kept);
      }
      copied.setAttribute(LAYOUT_ATTRIBUTE, String(layouts.numberOf(element)));
      for (const child of element.childNodes) {
        if (child instanceof Text) copied.append(censor.text(child.data, element));
        else if (child instanceof Element) copied.append(...copy(child));
      }
      return [copied];
    };
    const body = copy(document.body)[0]?.outerHTML ?? "";
    return `<!DOCTYPE html>
<html lang="${pageLanguage()}"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
${layouts.styleSheet()}
</style></head>${body}</html>`;
  }

  // entries/snapshot.ts
  var dispatch = dispatcher({ snapshot: snapshot2 });
  return __toCommonJS(snapshot_exports);
})();
return bundle;
})()
