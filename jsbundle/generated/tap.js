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

  // selectors/collection.ts
  var addEvent = "add";
  var changeEvents = ["change:type", "change:body", "change:caption", "change:latestEditMsgKey", "change:hasReaction"];
  var reactionEvents = ["add", "remove", "change:senders"];
  function outdatedStore(what) {
    return new Failure("outdated", `${what}; see js/selectors/collection.ts`);
  }
  function moduleNamed(name) {
    const page = globalThis;
    let module;
    try {
      module = page.require?.(name);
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
    const state = optionalModule("WAWebSocketModel")?.Socket?.state;
    return typeof state === "string" ? state === "CONNECTED" : null;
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
  function keyOf(message) {
    return message.type === DELETED && message.protocolMessageKey?.id && message.protocolMessageKey || message.id;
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
  function textOf(content) {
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
  function missingField(message) {
    const { id, t, type } = message;
    if (typeof id?.id !== "string" || typeof id.fromMe !== "boolean" || typeof id.remote?.server !== "string") return "id";
    if (!(t >= 1 && t < LAST_SECOND)) return "t";
    if (typeof type !== "string") return "type";
    return type === TEXT && typeof message.body !== "string" ? "body" : void 0;
  }
  var SAMPLE_SIZE = 30;
  var MIN_TEXT_SAMPLE = 3;
  function checkShape(store) {
    const messages = store.Msg.getModelsArray().slice(-SAMPLE_SIZE);
    const texts = messages.filter((message) => message.type === TEXT);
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

  // tap/describe.ts
  var QUOTE_LENGTH = 200;
  var Describer = class {
    constructor(store) {
      this.store = store;
    }
    store;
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
    message(message) {
      const { type, quotedStanzaID } = message;
      const key = keyOf(message);
      const from = key.fromMe ? this.me[0] : key.participant ?? message.author ?? (isGroup(key.remote) ? void 0 : key.remote);
      const sender = from && this.person(from);
      const view = { id: key.id, ts: Math.floor(message.t) };
      if (noticeTypes.has(type)) {
        const others = (message.recipients ?? []).map((id) => this.label(id)).join(", ");
        return { ...view, system: true, body: noticeText(message, from ? this.label(from) : "Someone", others) };
      }
      view.senderId = sender?.id;
      view.senderName = sender?.name || asText(message.notifyName);
      view.body = this.text(message);
      view.media = (mediaKinds.get(type) ?? "unknown") || void 0;
      if (view.media === "document") view.filename = asText(message.filename);
      if (key.fromMe) view.fromMe = true;
      if (type === DELETED) view.deleted = true;
      if (message.isForwarded) view.forwarded = true;
      if (message.latestEditMsgKey) view.edited = true;
      if (quotedStanzaID) view.replyTo = this.quote(message);
      return view;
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
      const text = asText(textOf(content));
      return text && nameMentions(text, content, (id) => this.label(id));
    }
    /** Somebody without a name goes by their phone number, if the page knows it. */
    label(id) {
      const person = this.person(id);
      return person.name || person.id.replace(/@.*/, "");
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
  function asText(value) {
    return typeof value === "string" && value !== "" ? value : void 0;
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
    of(message) {
      try {
        const groups = this.store.Reactions?.get(message.id)?.reactions;
        if (!groups) return this.load(message);
        this.follow(groups, message);
        return groups.getModelsArray().map((group) => ({ emoji: String(group.aggregateEmoji), count: group.senders.length })).filter(({ count }) => count > 0);
      } catch (error) {
        return this.fail(error);
      }
    }
    stop() {
      for (const groups of this.followed.keys()) this.forget(groups);
    }
    load(message) {
      if (!this.store.Reactions) throw new Error("the page has no such collection");
      if (this.asked.has(message)) return;
      this.asked.add(message);
      this.store.Reactions.find(message.id).then(() => this.onChange(message), (error) => this.fail(error));
    }
    fail(error) {
      this.warn(`reactions cannot be read (${String(error)}); see js/selectors/collection.ts`);
    }
    follow(groups, message) {
      if (this.followed.has(groups)) return;
      const listener2 = () => this.onChange(message);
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

  // tap/listener.ts
  var DECRYPTION_WAIT_SECONDS = 60;
  var Listener = class {
    constructor(settings) {
      this.settings = settings;
      checkShape(this.store);
      this.reactions = new Reactions(this.store, this.enqueue, (warning) => this.warnings.add(warning));
    }
    settings;
    store = openStore();
    queue = /* @__PURE__ */ new Set();
    /** This keeps the last batch, by chat, until Go confirms that it is stored. */
    unacknowledged = /* @__PURE__ */ new Map();
    undecrypted = /* @__PURE__ */ new Set();
    /** A model maps to false if it was there at the start, and to true if it was added since. */
    known = /* @__PURE__ */ new WeakMap();
    chatVersions = /* @__PURE__ */ new WeakMap();
    reportedLocks = /* @__PURE__ */ new WeakMap();
    warnings = /* @__PURE__ */ new Set();
    reactions;
    maxQueued = Infinity;
    ended;
    wake;
    watchdog;
    /** Queues what the page holds and begins to listen, in one step, so that no message is missed. */
    start() {
      const describer = new Describer(this.store);
      const ranges = this.chats().map((chat) => this.enqueueHeld(chat, describer));
      for (const message of this.store.Msg.getModelsArray()) {
        this.known.set(message, false);
        if (message.t >= this.settings.since) this.queue.add(message);
      }
      this.maxQueued = this.queue.size + this.settings.capacity;
      this.store.Msg.on(addEvent, this.onAdd);
      for (const event of changeEvents) this.store.Msg.on(event, this.enqueue);
      this.resetWatchdog();
      return ranges;
    }
    stop(why) {
      this.ended ??= why;
      this.store.Msg.off(addEvent, this.onAdd);
      for (const event of changeEvents) this.store.Msg.off(event, this.enqueue);
      this.reactions.stop();
      for (const held of [this.queue, this.unacknowledged, this.undecrypted]) held.clear();
      clearTimeout(this.watchdog);
      this.wake?.();
    }
    /** Resolves when there is something to take. It sets no timer, which a hidden page would slow down. */
    async wait() {
      this.wake?.();
      if (this.queue.size === 0 && !this.ended) await new Promise((resolve) => this.wake = resolve);
    }
    take({ again, limit, audit }) {
      if (this.ended) return { chats: [], locks: [], more: false, unreadable: [], warnings: [], ended: this.ended };
      this.resetWatchdog();
      for (const id of again ?? []) for (const message of this.unacknowledged.get(id) ?? []) this.queue.add(message);
      const outdated = audit ? this.findUnannounced() : void 0;
      const batch = this.read(limit);
      if (batch.unreadable.length > 0) checkShape(this.store);
      this.warnings.clear();
      return { ...batch, outdated };
    }
    onAdd = (message) => {
      this.known.set(message, true);
      this.enqueue(message);
    };
    enqueue = (message) => {
      if (this.ended) return;
      if (this.queue.add(message).size > this.maxQueued) return this.stop("messages came faster than they could be stored");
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
    enqueueHeld(chat, describer) {
      const all = chat.msgs.getModelsArray();
      const messages = all.filter((message) => !missingField(message) && !hiddenTypes.has(message.type)).toSorted((a, b) => a.t - b.t);
      for (const message of messages) this.queue.add(message);
      for (const message of all) this.known.set(message, false);
      const oldest = messages[0]?.t ?? 0;
      return {
        chat: describer.chat(chat.id),
        latest: Math.floor(Math.max(chat.t ?? 0, messages.at(-1)?.t ?? 0)),
        oldest: Math.floor(oldest),
        oldestIds: messages.filter((message) => message.t === oldest).map((message) => keyOf(message).id),
        whole: chat.msgs.msgLoadState?.noEarlierMsgs === true
      };
    }
    /** Queues messages that came without an event. If one of them is new, it reports that the events have changed. */
    findUnannounced() {
      if (openStore().Msg !== this.store.Msg) throw outdatedStore("the collection was replaced");
      checkShape(this.store);
      for (const message of this.undecrypted) this.queue.add(message);
      this.undecrypted.clear();
      let unannounced = 0;
      for (const chat of this.chats()) {
        const version = `${chat.t} ${chat.msgs.length}`;
        if (this.chatVersions.get(chat) === version) continue;
        this.chatVersions.set(chat, version);
        const messages = chat.msgs.getModelsArray();
        for (const message of messages.slice(messages.findLastIndex((held) => this.known.has(held)) + 1)) {
          this.onAdd(message);
          if (message.isNewMsg) unannounced++;
        }
      }
      return unannounced > 0 ? outdatedStore(`new messages fire no "${addEvent}" event`).message : void 0;
    }
    read(limit) {
      const describer = new Describer(this.store);
      const chats = /* @__PURE__ */ new Map();
      const unreadable = [];
      this.unacknowledged = /* @__PURE__ */ new Map();
      let left = limit;
      for (const message of this.queue) {
        if (left-- === 0) break;
        this.queue.delete(message);
        const live = message.isNewMsg === true && this.known.get(message) === true;
        try {
          const view = this.view(message, live, describer);
          if (!view) continue;
          const { remote } = message.id;
          let entry = chats.get(remote.user);
          if (!entry) chats.set(remote.user, entry = { chat: describer.chat(remote), messages: [] });
          entry.messages.push(view);
          const unacknowledged = this.unacknowledged.get(entry.chat.id) ?? [];
          if (unacknowledged.push(message) === 1) this.unacknowledged.set(entry.chat.id, unacknowledged);
        } catch (error) {
          unreadable.push({ why: String(error), live });
        }
      }
      return { chats: [...chats.values()], locks: this.changedLocks(describer), more: this.queue.size > 0, unreadable, warnings: [...this.warnings] };
    }
    /** Direct chats are always included, because an import may have put one into the archive. */
    changedLocks(describer) {
      const changed = this.store.Chat.getModelsArray().filter((chat) => (isGroup(chat.id) || isPerson(chat.id)) && this.reportedLocks.get(chat) !== (chat.isLocked === true));
      for (const chat of changed) this.reportedLocks.set(chat, chat.isLocked === true);
      return changed.map((chat) => describer.chat(chat.id));
    }
    view(message, live, describer) {
      const missing = missingField(message);
      if (missing !== "id" && !this.wants(message.id.remote)) return void 0;
      if (missing) throw new Error(`it has no field "${missing}"`);
      if (hiddenTypes.has(message.type) || !(live || this.isRecentHistory(message))) return void 0;
      if (message.type === UNDECRYPTED && message.t > Date.now() / 1e3 - DECRYPTION_WAIT_SECONDS) {
        this.undecrypted.add(message);
        return void 0;
      }
      const view = describer.message(message);
      if (live) view.live = true;
      if (message.hasReaction) {
        view.reactions = this.reactions.of(message);
        view.reactionsPending = !view.reactions;
      }
      return view;
    }
    /** Msg also gets search hits. Storing one from years ago would make the archive seem to reach that far back. */
    isRecentHistory(message) {
      if (message.t >= this.settings.since) return true;
      const held = this.store.Chat.get(message.id.remote)?.msgs;
      return Boolean(held?.get(message.id) ?? held?.get(keyOf(message)));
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
  var wait = () => running().wait();
  var take = (request) => running().take(request);
  var dispatch = dispatcher({ check, summarize, start, wait, take, stop });
  return __toCommonJS(tap_exports);
})();
return bundle;
})()
