// The middle of the window: which chat is open, and #main for it.
import { blockNotice, Composer } from "./composer";
import { h, present, wrap } from "./dom";
import { avatar, iconButton } from "./icons";
import { openInfo } from "./info";
import { closeChatLayers, closePopover, escapeLayer, menu } from "./layers";
import { report } from "./server";
import { announce, byGeneration, faults, listen, type Opener, phoneNumber, selection, windowState } from "./state";
import { selectable, withEmoji } from "./text";
import { Thread } from "./thread";
import type { Chat } from "./wire";
import { say } from "./words";

function header(chat: Chat, showInfo: () => void, signal: AbortSignal): HTMLElement {
  const title = h("span.clipped", { testid: "conversation-info-header-chat-title", dir: "auto", style: "min-height: 0px;" }, ...withEmoji(chat.name));
  let shownName = chat.name;
  listen("chat", () => shownName === chat.name || title.replaceChildren(...present(withEmoji((shownName = chat.name)))), signal);
  const members = [...(chat.members ?? []).map((member) => (member.unsaved ? phoneNumber(member) : member.name)), say("you")].join(", ");
  const clear = { icon: "ic-delete", label: say("delete"), run: () => report({ kind: "dangerous", chatId: chat.id, value: "delete-chat" }) };
  return h("header.bar.head", { testid: "conversation-header" },
    h(".inline.grow",
      h("", { role: "button", title: say("details"), "aria-label": say("details"), onclick: showInfo }, avatar(chat.id, 40)),
      h(".grow.padded", { role: "button", tabindex: 0, "data-tab": 6, testid: "conversation-info-header", onclick: showInfo },
        wrap(2, h(".inline.title", { testid: "conversation-info-header-chat-title-name" }, title, chat.self && h("span", { dir: "auto" }, say("self")))),
        chat.group && h(".clipped.faint", { testid: "chat-subtitle" }, h("span", { ...selectable(), title: members }, members)))),
    h(".inline",
      iconButton("ic-videocam", say("video"), { onclick: () => report({ kind: "dangerous", chatId: chat.id, value: "call" }) }),
      iconButton(byGeneration("ic-search", "search-refreshed"), say("find"), { "data-tab": 6 }),
      iconButton(byGeneration("ic-more-vert", "more-refreshed"), say("menu"), { "data-tab": 6, onclick: (event) => menu(event, [clear]) })));
}

interface Visit {
  chat: Chat;
  blocked: boolean;
  end: AbortController;
  thread: Thread;
  composer?: Composer;
}

export class Conversation {
  readonly element = h(".middle-pane.column.grow");
  private visit?: Visit;
  private opening?: number;

  constructor(private readonly drawerHolder: HTMLElement, signal: AbortSignal) {
    this.showIntro();
    listen("open", ({ chat, at, by }) => (chat ? this.request(chat, at, by) : this.close()), signal);
    listen("chat", (chat) => chat === this.visit?.chat && !!chat.blocked !== this.visit.blocked && this.open(chat), signal);
    document.addEventListener("keydown", (event) => event.key === "Escape" && this.escape(), { signal });
    signal.addEventListener("abort", () => this.close());
  }

  /** The list marks the new chat at once, while the previous one stays here for a moment. */
  private request(chat: Chat, at?: number, by?: Opener): void {
    clearTimeout(this.opening);
    selection.chat = chat;
    announce("list");
    if (chat === this.visit?.chat && at === undefined) report({ kind: "read", chatId: chat.id });
    else if (chat === this.visit?.chat && !by) this.visit.thread.show(at);
    else if (by) this.open(chat, at, by);
    else if (!chat.neverOpens) this.opening = setTimeout(() => this.open(chat, at), chat.openDelayMs || faults.openDelayMs);
  }

  private open(chat: Chat, at?: number, by?: Opener): void {
    this.visit?.end.abort();
    closePopover();
    closeChatLayers();
    const end = new AbortController();
    const thread = new Thread(chat, chat.unread ?? 0, end.signal);
    const composer = chat.blocked ? undefined : new Composer(chat, this.element, end.signal);
    this.visit = { chat, blocked: !!chat.blocked, end, thread, composer };
    [chat.unread, chat.markedUnread] = [0, false];
    selection.shown = chat;
    announce("touched", chat);
    report({ kind: "open", chatId: chat.id, value: by });
    announce("list");
    thread.scroller.addEventListener("keydown", (event) => event.key === "Enter" && composer?.send());
    this.element.replaceChildren(h(".column.grow.wallpaper", { id: "main", testid: "conversation-panel-wrapper" },
      h("", { testid: "conversation-background-default_chat_wallpaper" }),
      header(chat, () => openInfo(chat, this.drawerHolder, end.signal), end.signal),
      thread.element, h(""), composer?.element ?? blockNotice(chat), h("span")));
    thread.open(at);
    if (windowState.dialog) return;
    if (faults.focusDelayMs && !by) setTimeout(() => end.signal.aborted || composer?.focus(), faults.focusDelayMs);
    else composer?.focus();
  }

  private close(): void {
    clearTimeout(this.opening);
    selection.chat = selection.shown = undefined;
    announce("list");
    if (!this.visit) return;
    this.visit.end.abort();
    closeChatLayers();
    this.visit = undefined;
    report({ kind: "close" });
    this.showIntro();
  }

  private escape(): void {
    if (!escapeLayer() && !this.visit?.composer?.takeQuote()) this.close();
  }

  private showIntro(): void {
    this.element.replaceChildren(h(".centered.grow", { testid: "intro-panel" }, h(".stack", h("h1", "WhatsApp Web"), h(".faint", say("encrypted")))));
  }
}
