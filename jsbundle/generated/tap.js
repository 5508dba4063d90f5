// Code generated from js/ by go generate. DO NOT EDIT.
(() => {
"use strict";
var bundle = (() => {
  var __defProp = Object.defineProperty;
  var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
  var __getOwnPropNames = Object.getOwnPropertyNames;
  var __hasOwnProp = Object.prototype.hasOwnProperty;
  var __export = (target, all) => {
    for (var name in all)
      __defProp(target, name, { get: all[name], enumerable: true });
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

  // entries/tap.ts
  var tap_exports = {};
  __export(tap_exports, {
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
      const run2 = functions[name];
      if (!run2) throw new Error(`the bundle has no function ${name}`);
      try {
        return JSON.stringify({ value: await run2(argument) });
      } catch (error) {
        if (error instanceof Failure) return JSON.stringify({ failure: { tag: error.tag, detail: error.message } });
        throw error;
      }
    };
  }

  // selectors/editor.ts
  function codedText(node) {
    return node.getNodeMetadata?.().parsableText ?? node.getChildren?.().map(codedText).join("") ?? node.getTextContent();
  }
  function lexicalText({ __lexicalEditor: editor }, form) {
    const state = editor?.getEditorState();
    const { _nodeMap: nodes } = state ?? {};
    return state?.read(() => nodes?.get("root")?.getChildren?.().map((line) => form === "coded" ? codedText(line) : line.getTextContent()).join("\n")) ?? null;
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
  var longId = /^(true|false)_([^_]+@[^_]+)_([^_]+)/;
  var albumId = /^album-((?:true|false)_[^_]+_[^_-]+|[^-]+).*-(\d+)$/;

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

  // read/text.ts
  var DIRECTION_MARKS = /[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;
  function withoutMarks(text) {
    return text.replace(DIRECTION_MARKS, "");
  }

  // read/editor-text.ts
  var QUESTION = "editor-text-asked";
  var ANSWER = "editor-text";
  var SUPERSEDED = "editor-text-served";
  function answerForEditors() {
    dispatchEvent(new Event(SUPERSEDED));
    const own = new AbortController();
    addEventListener(SUPERSEDED, () => own.abort(), { signal: own.signal });
    addEventListener(QUESTION, (event) => {
      const { target, detail: form } = event;
      target?.dispatchEvent(new CustomEvent(ANSWER, { detail: lexicalText(target, form) }));
    }, { capture: true, signal: own.signal });
  }

  // selectors/collection.ts
  var addEvent = "add";
  var changeEvents = ["change:type", "change:body", "change:caption", "change:latestEditMsgKey", "change:hasReaction"];
  var reactionEvents = ["add", "remove", "change:senders"];
  var voteEvents = ["add", "change:ack"];
  var pollOf = (vote) => String(vote.parentMsgKey);
  function outdatedStore(what) {
    return new Failure("outdated", `${what}; see js/selectors/collection.ts`);
  }
  function moduleNamed(name) {
    const page2 = globalThis;
    let module;
    try {
      module = page2.require?.(name);
    } catch (error) {
      throw new Failure("absent", `the module ${name} cannot be loaded (${String(error)}); see js/selectors/collection.ts`);
    }
    if (!module) throw new Failure("absent", `the page has no module ${name}; see js/selectors/collection.ts`);
    return module;
  }
  function optionalModule(name) {
    try {
      return moduleNamed(name);
    } catch (error) {
      if (error instanceof Failure) return void 0;
      throw error;
    }
  }
  function openStore() {
    const store = moduleNamed("WAWebCollections");
    for (const name of ["Msg", "Chat", "Contact"]) {
      for (const method of ["on", "off", "get", "getModelsArray"]) {
        if (typeof store[name]?.[method] !== "function") throw outdatedStore(`WAWebCollections has no ${name}.${method}`);
      }
    }
    return store;
  }
  function isConnected() {
    const socket = optionalModule("WAWebSocketModel")?.Socket;
    return typeof socket?.state === "string" ? socket.state === "CONNECTED" && socket.stream !== "DISCONNECTED" : null;
  }
  function isDelivering() {
    return optionalModule("WAWebCmd")?.Cmd?.isOfflineDeliveryEnd === false;
  }
  function chatsAreUnlocked() {
    return optionalModule("WAWebChatLockUtils")?.lockedChatsAreAccessible?.() === true;
  }
  function hasArchivedChats(chats) {
    const isListed = optionalModule("WAWebFrontendChatGetters")?.getShouldAppearInList;
    if (!isListed || !chats.some((chat) => "archive" in chat)) return null;
    return chats.some((chat) => chat.archive && isListed(chat));
  }
  function ownIds() {
    const me = moduleNamed("WAWebUserPrefsMeUser");
    const ids = [(me.getMaybeMePnUser ?? me.getMaybeMeUser)?.(), me.getMaybeMeLidUser?.()];
    return ids.filter((id) => id !== void 0 && id !== null);
  }
  var isGroup = (id) => id.server === "g.us";
  var isPerson = (id) => id.server === "c.us" || id.server === "lid";
  var idText = (id) => `${id.user}@${id.server}`;
  function chatName(chat) {
    return chat?.groupMetadata?.subject || chat?.formattedTitle || chat?.name || "";
  }
  function personOf(store, id) {
    const seen = store.Contact.get(id);
    const known = seen?.phoneNumber ? store.Contact.get(seen.phoneNumber) : void 0;
    const name = known?.name || seen?.name || seen?.verifiedName || seen?.pushname || known?.pushname || "";
    return { id: seen?.phoneNumber ?? id, name };
  }
  var TEXT = "chat";
  var DELETED = "revoked";
  var UNDECRYPTED = "ciphertext";
  function keyOf(message2) {
    return message2.type === DELETED && message2.protocolMessageKey?.id && message2.protocolMessageKey || message2.id;
  }
  var hiddenTypes = /* @__PURE__ */ new Set(["protocol", "reaction", "reaction_enc", "poll_update", "event_response", "keep_in_chat", "pin_message", "album", "debug"]);
  var noticeTypes = /* @__PURE__ */ new Set([
    "gp2",
    "e2e_notification",
    "notification",
    "notification_template",
    "group_notification",
    "broadcast_notification",
    "call_log",
    "pinned_message",
    "message_history_notice"
  ]);
  var mediaKinds = new Map(Object.entries({
    [TEXT]: "",
    [DELETED]: "",
    hsm: "",
    buttons_response: "",
    list_response: "",
    template_button_reply: "",
    image: "image",
    video: "video",
    ptv: "video",
    audio: "audio",
    ptt: "audio",
    document: "document",
    sticker: "sticker",
    poll_creation: "poll",
    event_creation: "event",
    location: "location",
    vcard: "contact",
    multi_vcard: "contact"
  }));
  function textOf2(content) {
    switch (mediaKinds.get(content.type)) {
      case "":
        return content.body;
      case "poll":
        return [content.pollName, ...(content.pollOptions ?? []).map(({ name }) => `- ${name}`)].join("\n");
      case "event":
        return content.eventName;
      case "location":
        return content.loc || (content.lat === void 0 ? void 0 : `${content.lat}, ${content.lng}`);
      case "contact":
        return content.vcardFormattedName ?? content.vcardList?.map((card) => card.displayName).join(", ");
      // Without a caption of its own, a document has its name there.
      case "document":
        return content.isCaptionByUser || content.caption !== content.filename ? content.caption : void 0;
      default:
        return content.caption;
    }
  }
  function nameMentions(text, { mentionedJidList }, nameOf) {
    return text.replaceAll(/@(\d+)/g, (mention, digits) => {
      const id = mentionedJidList?.find(({ user }) => user === digits);
      return id ? `@${nameOf(id)}` : mention;
    });
  }
  function noticeText({ type, subtype, body }, actor, others) {
    switch (`${type}/${subtype}`) {
      case "gp2/create":
        return `${actor} created the group`;
      case "gp2/subject":
        return `${actor} changed the group name to "${body}"`;
      case "gp2/description":
        return `${actor} changed the group description`;
      case "gp2/picture":
        return `${actor} changed the group picture`;
      case "gp2/add":
        return `${actor} added ${others}`;
      case "gp2/remove":
        return `${actor} removed ${others}`;
      case "gp2/invite":
        return `${others} joined by link`;
      case "gp2/leave":
        return `${others || actor} left`;
      case "gp2/promote":
        return `${others} became an admin`;
      case "gp2/demote":
        return `${others} is no longer an admin`;
      case "e2e_notification/encrypt":
        return "Messages are end-to-end encrypted";
      default:
        return `Notice: ${type} ${subtype ?? ""}`.trim();
    }
  }
  var LAST_SECOND = 221877e6;
  function missingField(message2) {
    const { id, t, type } = message2;
    if (typeof id?.id !== "string" || typeof id.fromMe !== "boolean" || typeof id.remote?.server !== "string") return "id";
    if (!(t >= 1 && t < LAST_SECOND)) return "t";
    if (typeof type !== "string") return "type";
    return type === TEXT && typeof message2.body !== "string" ? "body" : void 0;
  }
  var SAMPLE_SIZE = 30;
  var MIN_TEXT_SAMPLE = 3;
  function checkShape(store) {
    const messages = store.Msg.getModelsArray().slice(-SAMPLE_SIZE);
    const texts = messages.filter((message2) => message2.type === TEXT);
    for (const sample of texts.length >= MIN_TEXT_SAMPLE ? [messages, texts] : [messages]) {
      if (sample[0] && sample.every(missingField)) throw outdatedStore(`messages have no field "${missingField(sample[0])}"`);
    }
    const chats = store.Chat.getModelsArray().slice(0, SAMPLE_SIZE);
    if (chats.length === 0) return;
    if (!chats.some((chat) => typeof chat.id?.server === "string")) throw outdatedStore('chats have no field "id"');
    if (!chats.some((chat) => typeof chat.msgs?.getModelsArray === "function")) throw outdatedStore('chats have no field "msgs"');
    if (!chats.some(chatName)) throw outdatedStore("chats have no name");
    if (chats.some((chat) => chat.msgs?.length > 0) && !chats.some((chat) => typeof chat.t === "number")) throw outdatedStore('chats have no field "t"');
  }

  // read/ids.ts
  function parseId(id) {
    const [, first = id, count] = albumId.exec(id) ?? [];
    const [, fromMe, chat = null, bare = first] = longId.exec(first) ?? [];
    return { bare, direction: fromMe ? fromMe === "true" ? "out" : "in" : null, chat, album: count ? Number(count) : null };
  }

  // selectors/chat-models.ts
  var identityFields = ["id", "formattedTitle", "isLocked"];
  var stateFields = ["t", "unreadCount", "archive", "pin", "muteExpiration", "draftMessage"];
  var codedMention = /\u200B(\d+)@([a-z.]+)\u200B/g;
  function outdatedChats(what) {
    return new Failure("outdated", `${what}; see js/selectors/chat-models.ts`);
  }
  function needFields(model, kind, fields) {
    const lacking = model && fields.find((field) => !(field in model));
    if (lacking) throw outdatedChats(`${kind} have no field "${lacking}"`);
  }
  function pageFunction(module, ...path) {
    let [owner, found] = [void 0, moduleNamed(module)];
    for (const name of path) [owner, found] = [found, found?.[name]];
    if (typeof found !== "function") throw outdatedChats(`${[module, ...path].join(".")} is not a function`);
    return found.bind(owner);
  }
  var chatModels = () => openStore().Chat.getModelsArray();
  var contactModel = (id) => openStore().Contact.get(id);
  var page = {
    isListed: () => pageFunction("WAWebFrontendChatGetters", "getShouldAppearInList"),
    previewMessage: () => pageFunction("WAWebFrontendChatGetters", "getPreviewMessage"),
    phoneOfLid: () => pageFunction("WAWebApiContact", "getPhoneNumber"),
    lidOfPhone: () => pageFunction("WAWebApiContact", "getCurrentLid"),
    /** "You", the saved name or else the number, in the interface's language. */
    contactName: () => pageFunction("WAWebFrontendContactGetters", "getFormattedName"),
    listTime: () => pageFunction("WAWebClock", "Clock", "relativeStr"),
    openChat: () => pageFunction("WAWebCollections", "Chat", "getActive")
  };
  function savedContacts() {
    return pageFunction("WAWebCollections", "Contact", "getFilteredContacts")({ showMe: true });
  }
  function chatTitle({ groupMetadata: group, formattedTitle }) {
    if (!group?.isUnnamed) return formattedTitle ?? "";
    return pageFunction("WAWebParticipantListUtils", "calculateUnnamedGroupFullParticipantsList")(group, true);
  }
  function previewText(msg) {
    return String(pageFunction("WAWebFormatMsgText")({ msg, options: { unformat: true } }) ?? "");
  }
  function pictureAddress(id) {
    const { ProfilePicThumb } = moduleNamed("WAWebCollections");
    return ProfilePicThumb?.get(id)?.img;
  }
  function showChat(chat) {
    pageFunction("WAWebCmd", "Cmd", "openChatBottom")({ chat });
  }
  var isLid = (id) => id.server === "lid";
  var isPhone = (id) => id.server === "c.us";
  var isBroadcast = (id) => id.server === "broadcast";

  // selectors/files.ts
  var fileTypes = /* @__PURE__ */ new Set(["image", "video", "ptv", "audio", "ptt", "document", "sticker"]);
  async function messageByKey(key) {
    const held = openStore().Msg.get(key);
    if (held) return held;
    return await pageFunction("WAWebDBMsgUtils", "getMsgByMsgKey")(key) ?? void 0;
  }
  var noLog = new Proxy({}, { get: () => () => noLog });
  function download(message2, signal, directPath = message2.directPath) {
    const { downloadManager } = moduleNamed("WAWebDownloadManager");
    if (!downloadManager?.downloadAndMaybeDecrypt) throw outdatedStore("WAWebDownloadManager has no downloadAndMaybeDecrypt");
    const { filehash, encFilehash, mediaKey, mediaKeyTimestamp, mimetype } = message2;
    const type = message2.type === "video" && message2.isGif ? "gif" : message2.type;
    return downloadManager.downloadAndMaybeDecrypt({ directPath, filehash, encFilehash, mediaKey, mediaKeyTimestamp, mimetype, type, signal, downloadQpl: noLog });
  }
  var isGoneFromServer = (error) => error?.name === "MediaNotFoundError";
  async function askPhoneFor(key) {
    const { Msg } = openStore();
    const model = (await Msg.getMessagesById?.([key]))?.messages[0];
    if (typeof model?.downloadMedia !== "function") throw outdatedStore("messages have no downloadMedia");
    await model.downloadMedia({ downloadEvenIfExpensive: true, rmrReason: 1, isUserInitiated: true });
    const stage = model.mediaData?.mediaStage;
    if (stage === "RESOLVED") return { outcome: "uploaded", directPath: model.mediaObject?.entries?.getDownloadEntry(true)?.directPath };
    return { outcome: stage === "ERROR_MISSING" ? "missing" : "silent" };
  }

  // store/details.ts
  var asText = (value) => typeof value === "string" && value !== "" ? value : void 0;
  function asCount(value) {
    const count = Math.round(Number(value));
    return Number.isSafeInteger(count) && count > 0 ? count : void 0;
  }
  var ownName = () => asText(optionalModule("WAWebConnModel")?.Conn?.pushname);
  function detailsOf(message2) {
    if (fileTypes.has(message2.type)) return fileOf(message2);
    switch (message2.type) {
      case "poll_creation": {
        const options = (message2.pollOptions ?? []).map(({ name }) => ({ name: asText(name) ?? "" }));
        return { poll: { options, multiple: message2.pollSelectableOptionsCount === 0 || void 0 } };
      }
      case "event_creation":
        return { event: eventOf(message2) };
      case "location":
        return { location: locationOf(message2) };
      case "vcard":
        return { contacts: [contactOf(message2.vcardFormattedName, message2.body)] };
      case "multi_vcard":
        return { contacts: message2.vcardList?.map((card) => contactOf(card.displayName, card.vcard)) };
      default:
        return {};
    }
  }
  function fileOf(message2) {
    return {
      attachment: { size: asCount(message2.size), sha256: hexOf(message2.filehash), mimeType: asText(message2.mimetype) },
      duration: asCount(message2.duration),
      voice: message2.type === "ptt" || void 0,
      viewOnce: message2.isViewOnce === true || void 0,
      album: message2.viewMode === "MEDIA_ALBUM" ? asText(message2.parentMsgKey?.id) : void 0,
      groupable: isGroupable(message2) || void 0
    };
  }
  function isGroupable({ type, isGif, isViewOnce, caption, quotedMsg }) {
    return (type === "image" || type === "video" && !isGif) && !isViewOnce && !caption && !quotedMsg;
  }
  function hexOf(base64) {
    if (typeof base64 !== "string" || !/^[A-Za-z\d+/]{43}=$/.test(base64)) return void 0;
    return [...atob(base64)].map((byte) => byte.charCodeAt(0).toString(16).padStart(2, "0")).join("");
  }
  function eventOf(message2) {
    const place = [message2.eventLocation?.name, message2.eventLocation?.address].filter(asText).join(", ");
    return {
      name: asText(message2.eventName),
      description: asText(message2.eventDescription),
      start: asCount(message2.eventStartTime),
      end: asCount(message2.eventEndTime),
      place: asText(place),
      link: asText(message2.eventJoinLink),
      canceled: message2.isEventCanceled === true || void 0
    };
  }
  function locationOf({ lat, lng, loc, isLive }) {
    if (!Number.isFinite(lat) || !Number.isFinite(lng)) return void 0;
    const [name, ...address] = asText(loc)?.split("\n") ?? [];
    return { latitude: Number(lat), longitude: Number(lng), name: asText(name), address: asText(address.join(", ")), live: isLive === true || void 0 };
  }
  var VCARD_NUMBER = /^(?:\w+\.)?TEL\b[^:\n]*:(.+)$/gim;
  function contactOf(name, vcard) {
    return { name: asText(name), numbers: [...(asText(vcard) ?? "").matchAll(VCARD_NUMBER)].map(([, number = ""]) => number.trim()) };
  }
  function statusOf({ ack }) {
    return ack === void 0 ? void 0 : ["pending", "sent", "delivered", "read", "read"][ack];
  }
  var NOTICE_KINDS = new Map(Object.entries({
    invite: "joined",
    linked_group_join: "joined",
    add: "added",
    leave: "left",
    remove: "removed",
    create: "created",
    subject: "renamed"
  }));
  function noticeOf({ type, subtype, recipients }) {
    const kind = type === "gp2" && subtype && NOTICE_KINDS.get(subtype);
    return kind ? { kind, people: recipients ?? [] } : void 0;
  }

  // tap/describe.ts
  var QUOTE_LENGTH = 200;
  var Describer = class {
    constructor(store, addOns) {
      this.store = store;
      this.addOns = addOns;
    }
    store;
    addOns;
    people = /* @__PURE__ */ new Map();
    me = ownIds();
    chat(id) {
      const chat = this.store.Chat.get(id);
      const name = chatName(chat);
      const locked = chat?.isLocked === true;
      if (isGroup(id)) return { id: idText(id), name, locked };
      const person = this.person(id);
      const aliases = [.../* @__PURE__ */ new Set([person.id, idText(id)])];
      const self = this.me.some((own) => aliases.includes(idText(own)));
      const listed = self && name !== person.name ? name.replace(/ \([^()]*\)$/, "") : name;
      return { id: person.id, name: listed || person.name, locked, direct: true, self, aliases };
    }
    senderOf(message2) {
      const key = keyOf(message2);
      return key.fromMe ? this.me[0] : key.participant ?? message2.author ?? (isGroup(key.remote) ? void 0 : key.remote);
    }
    message(message2) {
      const { type, quotedStanzaID } = message2;
      const key = keyOf(message2);
      const from = this.senderOf(message2);
      const sender = from && this.person(from);
      const view = { id: key.id, key: String(message2.id), ts: Math.floor(message2.t) };
      if (noticeTypes.has(type)) {
        const others = (message2.recipients ?? []).map((id) => this.label(id)).join(", ");
        return { ...view, system: true, body: noticeText(message2, from ? this.label(from) : "Someone", others), notice: this.notice(message2, from) };
      }
      view.senderId = sender?.id;
      view.senderName = sender?.name || asText(message2.notifyName);
      view.body = this.text(message2);
      view.media = (mediaKinds.get(type) ?? "unknown") || void 0;
      if (view.media === "document") view.filename = asText(message2.filename);
      if (key.fromMe) view.fromMe = true;
      if (type === DELETED) view.deleted = true;
      if (message2.isForwarded) view.forwarded = true;
      if (message2.latestEditMsgKey) view.edited = true;
      if (quotedStanzaID) view.replyTo = this.quote(message2);
      if (key.fromMe && !view.deleted) view.status = statusOf(message2);
      if (message2.mentionedJidList?.length) view.mentions = message2.mentionedJidList.map((id) => this.named(id));
      Object.assign(view, detailsOf(message2));
      if (this.addOns && view.poll) view.poll.options = this.tally(message2, this.addOns.votes(view.key));
      if (this.addOns && message2.hasReaction) view.reactions = countEmoji(this.addOns.reactions(view.key));
      return view;
    }
    tally({ pollOptions }, votes) {
      return (pollOptions ?? []).map(({ name, localId }, index) => {
        const voters = votes.filter(({ chosen }) => chosen.includes(localId ?? index)).map(({ voter }) => this.label(voter));
        return { name: asText(name) ?? "", votes: voters.length, voters };
      });
    }
    notice(message2, by) {
      const notice = noticeOf(message2);
      if (!notice) return void 0;
      const people = notice.people.length === 0 && by && ["joined", "left"].includes(notice.kind) ? [by] : notice.people;
      return { kind: notice.kind, by: by && this.named(by), people: people.map((id) => this.named(id)) };
    }
    named(id) {
      return { id: this.person(id).id, name: this.label(id), me: this.isMe(id) || void 0 };
    }
    isMe(id) {
      return this.me.some((own) => idText(own) === idText(id));
    }
    quote({ quotedMsg, quotedStanzaID, quotedParticipant }) {
      const text = quotedMsg && this.text(quotedMsg);
      return {
        msgId: asText(quotedStanzaID),
        senderName: quotedParticipant && this.person(quotedParticipant).name,
        body: text && [...text.slice(0, 2 * QUOTE_LENGTH)].slice(0, QUOTE_LENGTH).join("")
      };
    }
    text(content) {
      const text = asText(textOf2(content));
      return text && nameMentions(text, content, (id) => this.label(id));
    }
    /** Somebody without a name goes by their phone number, if the page knows it. */
    label(id) {
      const person = this.person(id);
      return this.isMe(id) && ownName() || person.name || person.id.replace(/@.*/, "");
    }
    person(id) {
      const key = idText(id);
      let person = this.people.get(key);
      if (!person) {
        const found = personOf(this.store, id);
        this.people.set(key, person = { id: idText(found.id), name: asText(found.name) ?? "" });
      }
      return person;
    }
  };
  function countEmoji(all) {
    return [...Map.groupBy(all, (emoji) => emoji)].map(([emoji, { length }]) => ({ emoji, count: length }));
  }

  // read/picture.ts
  function picturePath(address) {
    return /^https?:\/\/[^/]+(\/[^?#]+)/.exec(address)?.[1] ?? null;
  }

  // store/people.ts
  var People = class {
    own = ownIds().map(idText);
    phoneOfLid = page.phoneOfLid();
    lidOfPhone = page.lidOfPhone();
    of(id) {
      const phone = isLid(id) ? this.phoneOfLid(id) ?? contactModel(id)?.phoneNumber : id;
      const other = isPhone(id) ? this.lidOfPhone(id) : isLid(id) && phone && id;
      const main = idText(phone ?? id);
      const aliases = other ? [main, idText(other)] : [main];
      return {
        id: main,
        aliases,
        number: phone && isPhone(phone) ? `+${phone.user}` : void 0,
        me: aliases.some((alias) => this.own.includes(alias))
      };
    }
  };

  // store/chats.ts
  function chatModel(pageId) {
    const chat = openStore().Chat.get(pageId);
    if (!chat) throw outdatedChats("a chat is not found by its id");
    return chat;
  }
  function identify(id, title, people) {
    if (isGroup(id) || isBroadcast(id)) {
      return { id: idText(id), pageIds: [], aliases: [idText(id)], name: title, kind: isGroup(id) ? "group" : "broadcast" };
    }
    const { id: main, aliases, number, me } = people.of(id);
    const name = me && title !== contactModel(id)?.name ? title.replace(/ \([^()]*\)$/, "") : title;
    return { id: main, pageIds: [], aliases, number, name, kind: me ? "self" : "direct" };
  }
  function identifyChat(chat, people) {
    const view = identify(chat.id, withoutMarks(chatTitle(chat)), people);
    view.pageIds.push(idText(chat.id));
    view.locked = chat.isLocked || void 0;
    return view;
  }
  function checkedModels(fields) {
    const chats = chatModels();
    needFields(chats[0], "chats", fields);
    if (!chats.some((chat) => chat.formattedTitle)) throw outdatedChats("the page holds no chat with a name");
    return chats;
  }
  function identifyChats() {
    const people = new People();
    return checkedModels(identityFields).map((chat) => identifyChat(chat, people));
  }
  function readChats() {
    const [people, isListed, previewMessage] = [new People(), page.isListed(), page.previewMessage()];
    const chats = checkedModels([...identityFields, ...stateFields]);
    page.openChat();
    const lasts = chats.map((chat) => previewMessage(chat));
    const sample = lasts.find((last) => last);
    if (sample && lasts.every((last) => !last || missingField(last))) throw outdatedChats(`messages have no field "${missingField(sample)}"`);
    const views = chats.map((chat, index) => {
      const last = lasts[index];
      return Object.assign(identifyChat(chat, people), {
        listed: isListed(chat) || void 0,
        archived: chat.archive || void 0,
        unread: Math.abs(chat.unreadCount ?? 0) || void 0,
        muted: Boolean(chat.muteExpiration) || void 0,
        pinned: Boolean(chat.pin) || void 0,
        draft: draftOf(chat),
        lastTs: Math.floor(last?.t ?? chat.t ?? 0) || void 0,
        newestTs: Math.floor(chat.msgs.getModelsArray().reduce((newest, { t }) => Math.max(newest, t || 0), chat.t ?? 0)) || void 0,
        lastFromMe: isWritten(last) ? keyOf(last).fromMe : void 0
      });
    });
    if (!views.some((view) => view.listed)) throw outdatedChats("the page lists none of its chats");
    return views;
  }
  function draftOf(chat) {
    return chat.draftMessage?.text?.trim().replace(codedMention, (_, user, server) => {
      const store = openStore();
      const contact = store.Contact.get(`${user}@${server}`);
      return `@${contact && personOf(store, contact.id).name || user}`;
    }) || void 0;
  }
  var isWritten = (message2) => Boolean(message2?.id) && !noticeTypes.has(message2?.type ?? "");
  function readPreviews({ pageIds }) {
    const [store, previewMessage, listTime] = [openStore(), page.previewMessage(), page.listTime()];
    const authorOf = (message2) => {
      const key = keyOf(message2);
      if (key.fromMe) return void 0;
      const person = personOf(store, key.participant ?? message2.author ?? key.remote);
      return person.name || message2.notifyName || person.id.user;
    };
    return pageIds.map(chatModel).map((chat) => {
      const last = previewMessage(chat);
      const community = chat.groupMetadata?.parentGroup;
      return {
        text: last && withoutMarks(previewText(last)) || void 0,
        time: last && withoutMarks(String(listTime(Math.max(chat.t ?? 0, last.t)))),
        author: isWritten(last) ? authorOf(last) : void 0,
        community: community && store.Chat.get(community)?.formattedTitle,
        picture: picturePath(pictureAddress(chat.id) ?? "")
      };
    });
  }
  function readContacts() {
    const [people, contacts] = [new People(), savedContacts()];
    needFields(contacts[0], "contacts", ["id", "name"]);
    return contacts.map((contact) => identify(contact.id, withoutMarks(contact.name ?? page.contactName()(contact)), people));
  }

  // store/messages.ts
  function keyFrom(text) {
    return pageFunction("WAWebMsgKey", "fromString")(text);
  }
  var NOT_STORED = 404;
  async function recordsBefore(anchor, count) {
    const { messages, status } = await pageFunction("WAWebDBMessageFindLocal", "msgFindBefore")({ anchor, count });
    if (status === NOT_STORED) return void 0;
    if (!Array.isArray(messages)) throw outdatedStore('msgFindBefore gives no "messages"');
    checkRecords(messages);
    if ("id" in anchor && messages.some(({ id }) => String(id) === String(anchor))) throw outdatedStore("msgFindBefore ignores its anchor");
    return messages.toReversed();
  }
  var PROOF_OF_END = 2e3;
  var MORE_ON_PHONE = /* @__PURE__ */ new Set([0, 2, 3, 4, 5]);
  var INCOMPLETE = 2;
  function isSyncing() {
    const progress = pageFunction("WAWebHistorySyncProgressModel", "getHistorySyncProgressModel")();
    return pageFunction("WAWebHistorySyncProgressGetters", "getInProgress")(progress) === true;
  }
  async function readHistory({ chatId, before, count }) {
    const store = openStore();
    const chat = chatModel(chatId);
    const describer = new Describer(store);
    const transfer = Reflect.get(chat, "endOfHistoryTransferType");
    const about = { chat: describer.chat(chat.id), moreOnPhone: MORE_ON_PHONE.has(transfer), syncing: transfer === INCOMPLETE && isSyncing() };
    const anchor = before ? keyFrom(before) : { remote: chat.id };
    const mustHaveSome = !before && chat.msgs.getModelsArray().some(isSurelyStored);
    const records = await recordsBefore(anchor, count);
    if (!records && !before) throw outdatedStore("msgFindBefore does not know the end of a chat");
    if (!records) return { ...about, messages: [], end: false, anchorGone: true };
    const rest = records.length < count ? await recordsBefore(records.at(-1)?.id ?? anchor, PROOF_OF_END) : void 0;
    records.push(...rest ?? []);
    if (mustHaveSome && records.length === 0) throw outdatedStore("msgFindBefore finds nothing in a chat that has messages");
    const oldest = records.at(-1);
    return {
      ...about,
      messages: await describeStored(store, records.filter(isShown)),
      end: rest?.length === 0,
      next: oldest && { key: String(oldest.id), ts: Math.floor(oldest.t) }
    };
  }
  function isSurelyStored({ type, id, ack }) {
    return !noticeTypes.has(type) && !hiddenTypes.has(type) && (!id?.fromMe || (ack ?? 0) > 0);
  }
  async function findMessage({ chatId, id: given }) {
    const store = openStore();
    const id = parseId(given).bare;
    const findRows = pageFunction("WAWebDBMsgUtils", "getMsgsByMsgIdsAndChatId");
    const load = pageFunction("WAWebDBMsgUtils", "getMsgByMsgKey");
    const row = (await findRows([id], chatModel(chatId).id)).find((candidate) => keyFrom(candidate.id).id === id);
    const record = row && await load(row.id);
    if (!record) return null;
    checkRecords([record]);
    return isShown(record) || record.type === "album" ? (await describeStored(store, [record]))[0] ?? null : null;
  }
  var CONTENT_FIELDS = new Map(Object.entries({
    chat: ["body"],
    image: ["caption"],
    video: ["caption"],
    document: ["caption"],
    vcard: ["body"],
    poll_creation: ["pollName", "pollOptions"],
    event_creation: ["eventName"],
    location: ["loc", "lat", "lng"]
  }));
  function checkRecords(records) {
    for (const record of records) {
      const missing = missingField(record);
      if (missing && missing !== "body") throw outdatedStore(`stored messages have no field "${missing}"`);
      const namesAll = "matchedText" in record;
      const lost = CONTENT_FIELDS.get(record.type)?.find((field) => !(field in record) && (namesAll || field === "body"));
      if (lost) throw outdatedStore(`stored messages have no field "${lost}"`);
    }
  }
  var HIDDEN_MODES = /^(HIDDEN|INVISIBLE_PLACEHOLDER|POLL_MEDIA|SCHEDULED_MESSAGE)$|CALL_LOG/;
  var isShown = ({ type, viewMode }) => !hiddenTypes.has(type) && !HIDDEN_MODES.test(viewMode ?? "");
  async function describeStored(store, records) {
    const describer = new Describer(store, await addOnsOf(records));
    const [labelOf, quotedLabelOf] = [labeller(store, pageFunction("WAWebFrontendContactGetters", "getFormattedUser")), labeller(store, page.contactName())];
    return records.map((record) => {
      const view = describer.message(record);
      const sender = describer.senderOf(record);
      if (record.id.id !== view.id) view.newId = record.id.id;
      view.local = localTime(view.ts);
      if (sender && !view.system) view.author = view.fromMe && ownName() || labelOf(sender) || view.senderName;
      if (view.replyTo && record.quotedParticipant) view.quotedAuthor = quotedLabelOf(record.quotedParticipant);
      if (view.system) view.sentence = sentenceOf(record);
      return view;
    });
  }
  function sentenceOf(notice) {
    const modelOf = pageFunction("WAWebMsgModelFromData", "msgModelFromMsgData");
    try {
      return withoutMarks(previewText(modelOf(notice))).trim() || void 0;
    } catch (error) {
      if (error instanceof Failure) throw error;
      console.warn("a notice could not be worded", error);
      return void 0;
    }
  }
  function localTime(ts) {
    const offset = new Date(ts * 1e3).getTimezoneOffset() * 60;
    return new Date((ts - offset) * 1e3).toISOString().slice(0, 16).replace("T", " ");
  }
  function labeller(store, format) {
    const labels = /* @__PURE__ */ new Map();
    return (id) => {
      const key = idText(id);
      if (!labels.has(key)) {
        const contact = store.Contact.get(id);
        labels.set(key, contact && withoutMarks(format(contact)));
      }
      return labels.get(key);
    };
  }
  async function addOnsOf(messages) {
    const [votes, reactions] = await Promise.all([
      rowsAbout(messages.filter(({ type }) => type === "poll_creation"), "WAWebPollsVotesSchema", "getTable", ["sender", "selectedOptionLocalIds"]),
      rowsAbout(messages.filter(({ hasReaction }) => hasReaction), "WAWebSchemaReactions", "getReactionsTable", ["reactionText"])
    ]);
    const widOf = (text) => pageFunction("WAWebWidFactory", "createWid")(text);
    return {
      votes: (key) => (votes.get(key) ?? []).map((vote) => ({ voter: widOf(vote.sender), chosen: [...new Uint8Array(vote.selectedOptionLocalIds)] })),
      // A reaction that was taken back stays, with an empty text.
      reactions: (key) => (reactions.get(key) ?? []).filter((row) => row.reactionText !== "" && row.orphan !== 1).map((row) => row.reactionText)
    };
  }
  async function rowsAbout(parents, module, getter, columns) {
    if (parents.length === 0) return /* @__PURE__ */ new Map();
    const rows = await pageFunction(module, getter)().anyOf(["parentMsgKey"], parents.map(({ id }) => String(id)));
    const lost = ["parentMsgKey", ...columns].find((column) => rows.some((row) => !(column in row)));
    if (lost) throw outdatedStore(`the table of ${module} has no column "${lost}"`);
    return Map.groupBy(rows, (row) => row.parentMsgKey);
  }

  // store/arrivals.ts
  var ABANDONED_MS = 3e4;
  var mark = Date.now();
  var lastMarks = /* @__PURE__ */ new Map();
  var waiting = /* @__PURE__ */ new Set();
  var watchdog;
  function onAdd(message2) {
    if (!message2.isNewMsg || !message2.id?.remote || message2.id.fromMe || noticeTypes.has(message2.type) || !isShown(message2)) return;
    lastMarks.set(idText(message2.id.remote), ++mark);
    for (const wake of waiting) wake();
  }
  function listen() {
    const { Msg } = openStore();
    if (watchdog === void 0) Msg.on(addEvent, onAdd);
    clearTimeout(watchdog);
    watchdog = setTimeout(() => {
      Msg.off(addEvent, onAdd);
      watchdog = void 0;
    }, ABANDONED_MS);
  }
  function takeArrivals({ after }) {
    listen();
    return { mark, chatIds: [...lastMarks].filter(([, last]) => after > 0 && last > after).map(([id]) => id) };
  }
  async function awaitArrival({ after }) {
    if (takeArrivals({ after }).chatIds.length > 0) return;
    await new Promise((resolve) => {
      const wake = () => {
        waiting.delete(wake);
        resolve();
      };
      waiting.add(wake);
      setTimeout(wake, ABANDONED_MS);
    });
  }

  // store/groups.ts
  function readGroup(pageId) {
    const [store, people, contactName] = [openStore(), new People(), page.contactName()];
    const group = chatModel(pageId).groupMetadata;
    needFields(group, "groups", ["desc", "participants"]);
    const participants = group?.participants.getModelsArray() ?? [];
    if (participants.length === 0) throw outdatedChats("the page holds no member of the group");
    needFields(participants[0], "members", ["id", "isAdmin"]);
    const members = participants.map(({ id, isAdmin }) => {
      const { aliases, number, me } = people.of(id);
      const [contact, known] = [contactModel(id), personOf(store, id)];
      needFields(contact, "contacts", ["name", "pushname"]);
      const shown = contact && contactName(contact);
      const saved = Boolean(contact?.name || contactModel(known.id)?.name);
      return { id: idText(id), aliases, name: (me ? shown : known.name || shown) || number || idText(id), saved, number, me, admin: isAdmin === true };
    });
    return { description: group?.desc || void 0, members: members.toSorted((a, b) => Number(b.me) - Number(a.me)) };
  }

  // store/jump.ts
  function openChatWith(key) {
    const chat = page.openChat()();
    if (!chat || idText(chat.id) !== idText(keyFrom(key).remote)) throw new Failure("moved", "another chat was opened");
    return chat;
  }
  function jumpToMessage({ key }) {
    const openAt = pageFunction("WAWebCmd", "Cmd", "openChatAt");
    const contextOf = pageFunction("WAWebChatMessageSearch", "getSearchContext");
    const [chat, msgKey] = [openChatWith(key), keyFrom(key)];
    openAt({ chat, msgContext: { ...contextOf({ chat, msgKey }), highlightMsg: false, enableAnimation: false }, noFocus: true });
  }
  function viewPicture({ key }) {
    const show = pageFunction("WAWebCmd", "Cmd", "mediaViewerModal");
    openChatWith(key);
    const msg = openStore().Msg.get(key);
    if (!msg) throw new Failure("moved", "the picture left the screen");
    show({ msg });
  }

  // store/after.ts
  async function readAfter({ key, count }) {
    const { messages } = await pageFunction("WAWebDBMessageFindLocal", "msgFindAfter")({ anchor: keyFrom(key), count });
    if (!Array.isArray(messages)) throw outdatedStore('msgFindAfter gives no "messages"');
    return describeStored(openStore(), messages.filter(isShown));
  }

  // blob.ts
  function readPart(blob, { offset, length }) {
    if (!blob) throw new Failure("moved", "the page was reloaded");
    return new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.addEventListener("load", () => resolve(String(reader.result).replace(/^[^,]*,/, "")));
      reader.addEventListener("error", () => reject(reader.error));
      reader.readAsDataURL(blob.slice(offset, offset + length));
    });
  }

  // store/media.ts
  var ABANDONED_MS2 = 3e5;
  var transfers = /* @__PURE__ */ new Map();
  function touch(key, transfer) {
    transfers.set(key, transfer);
    clearTimeout(transfer.watchdog);
    transfer.watchdog = setTimeout(() => releaseFile({ key }), ABANDONED_MS2);
  }
  function refusal(message2, maxBytes) {
    const missing = missingField(message2);
    if (missing) throw outdatedStore(`messages have no field "${missing}"`);
    if (message2.isViewOnce) return { state: "view-once" };
    if (!fileTypes.has(message2.type)) return { state: "no-file" };
    if (typeof message2.filehash !== "string") throw outdatedStore('a message with a file has no field "filehash"');
    return (message2.size ?? 0) > maxBytes ? { state: "too-large", size: message2.size } : void 0;
  }
  async function fetchBytes(message2, { key, askPhone }, signal) {
    try {
      return await download(message2, signal);
    } catch (error) {
      if (!isGoneFromServer(error)) throw error;
    }
    const answer = askPhone ? await askPhoneFor(key) : void 0;
    if (answer?.outcome === "uploaded") return download(message2, signal, answer.directPath);
    return answer?.outcome === "silent" ? { state: "failed", detail: "the server no longer has it, and the phone did not send it again" } : { state: "expired" };
  }
  async function run(request, transfer) {
    const message2 = await messageByKey(request.key);
    if (!message2) return { state: "no-message" };
    const fetched = refusal(message2, request.maxBytes) ?? await fetchBytes(message2, request, transfer.stop.signal).catch((error) => {
      if (error instanceof Failure || error instanceof TypeError) throw error;
      return { state: "failed", detail: String(error) };
    });
    if ("state" in fetched) return fetched;
    if (fetched.byteLength > request.maxBytes) return { state: "too-large", size: fetched.byteLength };
    transfer.blob = new Blob([fetched]);
    return { state: "ready", size: transfer.blob.size, sha256: message2.filehash };
  }
  function fetchFile(request) {
    const transfer = transfers.get(request.key) ?? { stop: new AbortController() };
    touch(request.key, transfer);
    return transfer.outcome ??= run(request, transfer);
  }
  function readFile({ key, ...part }) {
    const transfer = transfers.get(key);
    if (transfer) touch(key, transfer);
    return readPart(transfer?.blob, part);
  }
  function releaseFile({ key }) {
    const transfer = transfers.get(key);
    transfer?.stop.abort();
    clearTimeout(transfer?.watchdog);
    transfers.delete(key);
  }

  // selectors/newchat.ts
  function functionIn(module, name) {
    const found = moduleNamed(module)[name];
    if (typeof found !== "function") throw outdatedStore(`${module} has no function ${name} (js/selectors/newchat.ts)`);
    return found;
  }
  function queryNumber(number) {
    return functionIn("WAWebQueryExistsJob", "queryPhoneExists")(number);
  }
  function findOrCreateChat(id) {
    const wid = functionIn("WAWebWidFactory", "createWid")(id);
    return functionIn("WAWebFindChatAction", "findOrCreateLatestChat")(wid, "newChatFlow");
  }

  // store/newchat.ts
  async function within(waitMs, step) {
    const late = new Promise((resolve) => setTimeout(resolve, waitMs, { problem: "the server did not answer" }));
    try {
      return await Promise.race([step().then((id) => ({ id })), late]);
    } catch (error) {
      if (error instanceof Failure) throw error;
      return { problem: String(error) };
    }
  }
  function lookUpNumber({ number, waitMs }) {
    return within(waitMs, async () => {
      const account = await queryNumber(number);
      if (account === null) return null;
      if (!account?.wid?.user) throw outdatedStore('the answer about a number has no field "wid"');
      return idText(account.wid);
    });
  }
  function createChat({ id, waitMs }) {
    return within(waitMs, async () => {
      const made = (await findOrCreateChat(id))?.chat?.id;
      if (!made?.user) throw outdatedStore('a new chat has no field "id"');
      return idText(made);
    });
  }

  // store/ask.ts
  var QUESTION2 = "store-asked";
  var ANSWER2 = "store-answered";
  var SUPERSEDED2 = "store-served";
  function serve(functions) {
    dispatchEvent(new Event(SUPERSEDED2));
    const own = new AbortController();
    addEventListener(SUPERSEDED2, () => own.abort(), { signal: own.signal });
    addEventListener(QUESTION2, (event) => {
      let answer;
      try {
        const [name, argument] = JSON.parse(event.detail);
        answer = { value: functions[name]?.(argument) ?? null };
      } catch (error) {
        answer = { tag: "outdated", detail: error instanceof Failure ? error.message : String(error) };
      }
      dispatchEvent(new CustomEvent(ANSWER2, { detail: JSON.stringify(answer) }));
    }, { signal: own.signal });
  }

  // store/open.ts
  function openChatIds() {
    const chat = page.openChat()();
    return chat ? new People().of(chat.id).aliases : [];
  }
  function openChat(pageId) {
    const chat = chatModel(pageId);
    if (chat.isLocked) throw outdatedChats("the chat has left the list");
    showChat(chat);
  }
  function answerForChats() {
    serve({ openChatIds, openChat });
  }

  // tap/reactions.ts
  var MAX_FOLLOWED = 5e3;
  var Reactions = class {
    constructor(store, onChange, warn) {
      this.store = store;
      this.onChange = onChange;
      this.warn = warn;
    }
    store;
    onChange;
    warn;
    followed = /* @__PURE__ */ new Map();
    asked = /* @__PURE__ */ new WeakSet();
    /** Returns undefined until the page has loaded the reactions, and calls onChange once it has. */
    of(message2) {
      try {
        const groups = this.store.Reactions?.get(message2.id)?.reactions;
        if (!groups) return this.load(message2);
        this.follow(groups, message2);
        return groups.getModelsArray().map((group) => ({ emoji: String(group.aggregateEmoji), count: group.senders.length })).filter(({ count }) => count > 0);
      } catch (error) {
        return this.fail(error);
      }
    }
    stop() {
      for (const groups of this.followed.keys()) this.forget(groups);
    }
    load(message2) {
      if (!this.store.Reactions) throw new Error("the page has no such collection");
      if (this.asked.has(message2)) return;
      this.asked.add(message2);
      this.store.Reactions.find(message2.id).then(() => this.onChange(message2), (error) => this.fail(error));
    }
    fail(error) {
      this.warn(`reactions cannot be read (${String(error)}); see js/selectors/collection.ts`);
    }
    follow(groups, message2) {
      if (this.followed.has(groups)) return;
      const listener2 = () => this.onChange(message2);
      for (const event of reactionEvents) groups.on(event, listener2);
      this.followed.set(groups, listener2);
      const [oldest] = this.followed.keys();
      if (oldest && this.followed.size > MAX_FOLLOWED) this.forget(oldest);
    }
    forget(groups) {
      const listener2 = this.followed.get(groups);
      if (listener2) for (const event of reactionEvents) groups.off(event, listener2);
      this.followed.delete(groups);
    }
  };

  // tap/votes.ts
  var Votes = class {
    constructor(store, onChange, warn) {
      this.store = store;
      this.onChange = onChange;
      this.warn = warn;
    }
    store;
    onChange;
    warn;
    voted = /* @__PURE__ */ new WeakSet();
    /** The keys of the polls that are being loaded. Many votes can come at once. */
    loading = /* @__PURE__ */ new Set();
    start() {
      if (!this.store.PollVote) this.fail("the page has no such collection");
      for (const event of voteEvents) this.store.PollVote?.on(event, this.onVote);
    }
    stop() {
      for (const event of voteEvents) this.store.PollVote?.off(event, this.onVote);
    }
    /** Reports whether a vote for this message came, which makes it news at any age. */
    concern(message2) {
      return this.voted.has(message2);
    }
    /** Returns undefined if the votes of the polls among the messages cannot be read. */
    load(messages) {
      const polls = new Map(messages.filter(({ type }) => mediaKinds.get(type) === "poll").map((poll) => [String(poll.id), poll]));
      return addOnsOf([...polls.values()]).catch(this.fail);
    }
    onVote = (vote) => {
      const key = pollOf(vote);
      if (this.loading.has(key)) return;
      this.loading.add(key);
      messageByKey(key).finally(() => this.loading.delete(key)).then(this.onPoll, this.fail);
    };
    onPoll = (poll) => {
      if (!poll) return;
      this.voted.add(poll);
      this.onChange(poll);
    };
    fail = (error) => {
      this.warn(`votes cannot be read (${String(error)}); see js/selectors/collection.ts`);
    };
  };

  // tap/listener.ts
  var DECRYPTION_WAIT_SECONDS = 60;
  var Listener = class {
    constructor(settings) {
      this.settings = settings;
      checkShape(this.store);
      this.reactions = new Reactions(this.store, this.enqueue, (warning) => this.warnings.add(warning));
      this.votes = new Votes(this.store, this.enqueue, (warning) => this.warnings.add(warning));
    }
    settings;
    store = openStore();
    queue = /* @__PURE__ */ new Set();
    /** This keeps the last batch, by chat, until Go confirms that it is stored. */
    unacknowledged = /* @__PURE__ */ new Map();
    undecrypted = /* @__PURE__ */ new Set();
    /** A model maps to false if it was there at the start, and to true if it was added since. */
    known = /* @__PURE__ */ new WeakMap();
    /** The order in which messages first came. The archive takes a batch's order for the chat's, and changes come in any. */
    places = /* @__PURE__ */ new WeakMap();
    placed = 0;
    chatVersions = /* @__PURE__ */ new WeakMap();
    reportedChats = /* @__PURE__ */ new WeakSet();
    reportedLocks = /* @__PURE__ */ new WeakMap();
    warnings = /* @__PURE__ */ new Set();
    reactions;
    votes;
    maxQueued = Infinity;
    ended;
    wake;
    watchdog;
    /** Queues what the page holds and begins to listen, in one step, so that no message is missed. */
    start() {
      const ranges = this.enqueueNewChats();
      for (const message2 of this.store.Msg.getModelsArray()) {
        this.known.set(message2, false);
        if (message2.t >= this.settings.since) this.queue.add(message2);
      }
      this.maxQueued = this.queue.size + this.settings.capacity;
      this.store.Msg.on(addEvent, this.onAdd);
      for (const event of changeEvents) this.store.Msg.on(event, this.enqueue);
      this.votes.start();
      this.resetWatchdog();
      return ranges;
    }
    stop(why) {
      this.ended ??= why;
      this.store.Msg.off(addEvent, this.onAdd);
      for (const event of changeEvents) this.store.Msg.off(event, this.enqueue);
      this.reactions.stop();
      this.votes.stop();
      for (const held of [this.queue, this.unacknowledged, this.undecrypted]) held.clear();
      clearTimeout(this.watchdog);
      this.wake?.();
    }
    /** Resolves when there is something to take. It sets no timer, which a hidden page would slow down. */
    async wait() {
      this.wake?.();
      if (this.queue.size === 0 && !this.ended) await new Promise((resolve) => this.wake = resolve);
    }
    async take({ again, limit, audit }) {
      if (this.ended) return { chats: [], locks: [], more: false, unreadable: [], warnings: [], ended: this.ended };
      this.resetWatchdog();
      for (const id of again ?? []) for (const message2 of this.unacknowledged.get(id) ?? []) this.queue.add(message2);
      const appeared = this.enqueueNewChats();
      const outdated = audit ? this.findUnannounced() : void 0;
      const batch = await this.read(limit);
      if (batch.unreadable.length > 0) checkShape(this.store);
      this.warnings.clear();
      return { ...batch, appeared, delivering: isDelivering(), outdated };
    }
    onAdd = (message2) => {
      this.known.set(message2, true);
      this.enqueue(message2);
    };
    enqueue = (message2) => {
      if (this.ended) return;
      if (this.queue.add(message2).size > this.maxQueued) return this.stop("messages came faster than they could be stored");
      const { wake } = this;
      this.wake = void 0;
      wake?.();
    };
    resetWatchdog() {
      clearTimeout(this.watchdog);
      this.watchdog = setTimeout(() => this.stop("the tap or the computer was suspended"), this.settings.abandonMs);
    }
    wants(id) {
      return isGroup(id) || this.settings.direct && isPerson(id);
    }
    chats() {
      return this.store.Chat.getModelsArray().filter((chat) => this.wants(chat.id));
    }
    enqueueNewChats() {
      const describer = new Describer(this.store);
      return this.chats().filter((chat) => !this.reportedChats.has(chat)).map((chat) => this.enqueueHeld(chat, describer));
    }
    enqueueHeld(chat, describer) {
      this.reportedChats.add(chat);
      const all = chat.msgs.getModelsArray();
      const arrived = all.filter((message2) => !missingField(message2) && isShown(message2));
      const messages = arrived.toSorted((a, b) => a.t - b.t);
      for (const message2 of messages) this.queue.add(message2);
      for (const message2 of all) this.known.set(message2, this.known.get(message2) ?? false);
      const oldest = all.some(({ t }) => t >= (chat.t ?? 0)) ? arrived[0]?.t ?? 0 : 0;
      return {
        chat: describer.chat(chat.id),
        pageId: idText(chat.id),
        latest: Math.floor(Math.max(chat.t ?? 0, messages.at(-1)?.t ?? 0)),
        oldest: Math.floor(oldest),
        oldestIds: messages.filter((message2) => message2.t === oldest).map((message2) => keyOf(message2).id),
        ids: messages.map((message2) => keyOf(message2).id),
        whole: chat.msgs.msgLoadState?.noEarlierMsgs === true
      };
    }
    /** Queues messages that came without an event. If one of them is new, it reports that the events have changed. */
    findUnannounced() {
      if (openStore().Msg !== this.store.Msg) throw outdatedStore("the collection was replaced");
      checkShape(this.store);
      for (const message2 of this.undecrypted) this.queue.add(message2);
      this.undecrypted.clear();
      let unannounced = 0;
      for (const chat of this.chats()) {
        const version = `${chat.t} ${chat.msgs.length}`;
        if (this.chatVersions.get(chat) === version) continue;
        this.chatVersions.set(chat, version);
        const messages = chat.msgs.getModelsArray();
        for (const message2 of messages.slice(messages.findLastIndex((held) => this.known.has(held)) + 1)) {
          this.onAdd(message2);
          if (message2.isNewMsg) unannounced++;
        }
      }
      return unannounced > 0 ? outdatedStore(`new messages fire no "${addEvent}" event`).message : void 0;
    }
    dequeue(limit) {
      const messages = [];
      for (const message2 of this.queue) {
        if (messages.length === limit) break;
        this.queue.delete(message2);
        messages.push(message2);
        if (!this.places.has(message2)) this.places.set(message2, this.placed++);
      }
      return messages.toSorted((a, b) => Number(this.places.get(a)) - Number(this.places.get(b)));
    }
    async read(limit) {
      const messages = this.dequeue(limit);
      const addOns = await this.votes.load(messages);
      const describer = new Describer(this.store, addOns);
      const chats = /* @__PURE__ */ new Map();
      const unreadable = [];
      this.unacknowledged = /* @__PURE__ */ new Map();
      for (const message2 of messages) {
        const live = message2.isNewMsg === true && this.known.get(message2) === true;
        try {
          const view = this.view(message2, live, describer);
          if (!view) continue;
          if (!addOns) view.poll = void 0;
          const { remote } = message2.id;
          let entry = chats.get(remote.user);
          if (!entry) chats.set(remote.user, entry = { chat: describer.chat(remote), messages: [] });
          entry.messages.push(view);
          const unacknowledged = this.unacknowledged.get(entry.chat.id) ?? [];
          if (unacknowledged.push(message2) === 1) this.unacknowledged.set(entry.chat.id, unacknowledged);
        } catch (error) {
          unreadable.push({ why: String(error), live });
        }
      }
      const more = this.queue.size > 0 || this.ended !== void 0;
      return { chats: [...chats.values()], locks: this.changedLocks(describer), more, unreadable, warnings: [...this.warnings] };
    }
    /** Direct chats are always included, because an import may have put one into the archive. */
    changedLocks(describer) {
      const changed = this.store.Chat.getModelsArray().filter((chat) => (isGroup(chat.id) || isPerson(chat.id)) && this.reportedLocks.get(chat) !== (chat.isLocked === true));
      for (const chat of changed) this.reportedLocks.set(chat, chat.isLocked === true);
      return changed.map((chat) => describer.chat(chat.id));
    }
    view(message2, live, describer) {
      const missing = missingField(message2);
      if (missing !== "id" && !this.wants(message2.id.remote)) return void 0;
      if (missing) throw new Error(`it has no field "${missing}"`);
      if (!isShown(message2) || !(live || this.votes.concern(message2) || this.isRecentHistory(message2))) return void 0;
      if (message2.type === UNDECRYPTED && message2.t > Date.now() / 1e3 - DECRYPTION_WAIT_SECONDS) {
        this.undecrypted.add(message2);
        return void 0;
      }
      const view = describer.message(message2);
      if (live) view.live = true;
      if (message2.hasReaction) {
        view.reactions = this.reactions.of(message2);
        view.reactionsPending = !view.reactions;
      }
      return view;
    }
    /** Msg also gets search hits. Storing one from years ago would make the archive seem to reach that far back. */
    isRecentHistory(message2) {
      if (message2.t >= this.settings.since) return true;
      const held = this.store.Chat.get(message2.id.remote)?.msgs;
      return Boolean(held?.get(message2.id) ?? held?.get(keyOf(message2)));
    }
  };

  // entries/tap.ts
  var listener;
  function running() {
    if (!listener) throw new Failure("moved", "the page was reloaded");
    return listener;
  }
  function stop() {
    listener?.stop("the tap was stopped");
    listener = void 0;
  }
  function start(settings) {
    stop();
    listener = new Listener(settings);
    return listener.start();
  }
  function check() {
    const store = openStore();
    checkShape(store);
    ownIds();
    return { chats: store.Chat.length, messages: store.Msg.length };
  }
  function summarize() {
    const chats = openStore().Chat.getModelsArray();
    return {
      connected: isConnected(),
      unlocked: chatsAreUnlocked(),
      lockedNames: chats.filter((chat) => chat.isLocked).map(chatName),
      hasArchived: hasArchivedChats(chats)
    };
  }
  function answerGuards() {
    answerForEditors();
    answerForChats();
  }
  var wait = () => running().wait();
  var take = (request) => running().take(request);
  var dispatch = dispatcher({
    answerGuards,
    check,
    summarize,
    start,
    wait,
    take,
    stop,
    identifyChats,
    readChats,
    readContacts,
    readGroup,
    readPreviews,
    fetchFile,
    readFile,
    releaseFile,
    readAfter,
    createChat,
    lookUpNumber,
    findMessage,
    readHistory,
    jumpToMessage,
    viewPicture,
    takeArrivals,
    awaitArrival
  });
  return __toCommonJS(tap_exports);
})();
return bundle;
})()
