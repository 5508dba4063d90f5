// The page's start, and the events that the Go server sends it.
import { fillCollections, installRequire, openModules } from "./collections";
import { installStyles, sleep, soon } from "./dom";
import { preloadViewer } from "./pdf";
import { showScreen } from "./screens";
import { report } from "./server";
import { addPerson, announce, applySettings, chatById, faults, listen, load, locale, putChat, windowState } from "./state";
import type { ServerEvent, Snapshot } from "./wire";

const socket = new WebSocket(`wss://${location.host}/events`);

/** Resolves when the page shows what the settings so far ask for. */
let shown: Promise<unknown> = Promise.resolve();

/** The worker is a CDP target on this host until Chromium stops it for being idle. */
async function wakeServiceWorker(): Promise<void> {
  const { active } = await navigator.serviceWorker.register("/sw.js");
  active?.postMessage("wake", []);
}

async function boot(snapshot: Snapshot): Promise<void> {
  load(snapshot);
  window.addEventListener("error", (event) => report({ kind: "error", value: String(event.error?.stack ?? event.message) }));
  window.addEventListener("unhandledrejection", (event) => report({ kind: "error", value: String(event.reason?.stack ?? event.reason) }));
  Object.assign(document.documentElement, { lang: locale === "en-US" ? "en" : locale, dir: locale === "ar" ? "rtl" : "ltr" });
  installStyles();
  fillCollections(snapshot.recent);
  showScreen("loading");
  await Promise.all([sleep(faults.loadingMs), wakeServiceWorker()]);
  openModules();
  listen("settings", () => showScreen(windowState.state ?? "ready"));
  announce("settings");
  await preloadViewer();
}

function apply(event: ServerEvent): void {
  switch (event.kind) {
    case "snapshot":
      shown = boot(event.snapshot).catch(reportError);
      return;
    case "settings":
      applySettings(event.settings);
      shown = shown.then(preloadViewer);
      return announce("settings");
    case "person":
      addPerson(event.person);
      return announce("person", event.person);
    case "chat":
      announce("chat", putChat(event.chat));
      return announce("list");
    case "draft":
      return announce("draft", Object.assign(chatById(event.chat.id), { draft: event.chat.draft }));
    case "message": {
      const { message, unread, rank } = event;
      const chat = chatById(message.chatId);
      Object.assign(chat, { last: message, newest: Math.max(chat.newest ?? 0, message.unix), count: message.position + 1, listed: true, unread, rank });
      announce("message", message);
      return announce("list");
    }
    case "update": {
      const chat = chatById(event.message.chatId);
      if (chat.last?.id === event.message.id) chat.last = event.message;
      announce("update", event.message);
      return announce("list");
    }
    case "open":
      return announce("open", { chat: event.chatId ? chatById(event.chatId) : undefined, by: "user" });
    case "focus":
    case "discard":
      return announce(event.kind);
    case "drop":
      return announce("drop", event.fileName);
    case "settle":
      shown.then(() => soon(() => socket.send(String(event.ticket))), reportError);
  }
}

installRequire();
socket.addEventListener("message", ({ data }) => {
  for (const event of JSON.parse(data) as ServerEvent[]) {
    try {
      apply(event);
    } catch (error) {
      reportError(error);
    }
  }
});
