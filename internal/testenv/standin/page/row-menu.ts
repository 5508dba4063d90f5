// The menu of a chat's row, and the dialogs that its items bring up.
import { h } from "./dom";
import { menu, type MenuItem, modal, type Place, textButton } from "./layers";
import { report } from "./server";
import { announce, byGeneration, chats, faults, selection } from "./state";
import type { Chat } from "./wire";
import { say } from "./words";

const MAX_PINNED = 3;
const MUTE_HOURS = [["8", "eightHours"], ["168", "oneWeek"], ["Infinity", "always"]] as const;

/** The dialog begins with the last choice. */
let lastHours: string = MUTE_HOURS[0][0];

function set(chat: Chat, kind: "pin" | "mute" | "archive", value: string): void {
  if (!faults.ignoreRowMenu) report({ kind, chatId: chat.id, value });
}

function mute(chat: Chat, hours: string): void {
  set(chat, "mute", hours === "Infinity" ? "on" : `${hours}h`);
}

function askHowLong(chat: Chat): void {
  let hours = lastHours;
  const choices = MUTE_HOURS.map(([value, word]) => h("label.item",
    h("input", { type: "radio", name: "ractionMuteDuration", value, checked: value === hours || undefined, onchange: () => (hours = value) }), h("span", say(word))));
  const close = modal({}, h("h1", say("mute")), h("", { role: "radiogroup" }, ...choices), h(".inline",
    textButton(say("cancel"), "popup-controls-cancel", () => close()),
    textButton(say("mute"), "popup-controls-ok", () => {
      close();
      mute(chat, (lastHours = hours));
    })));
}

function muteItem(chat: Chat): MenuItem {
  if (chat.muted) return { icon: "ic-notifications", label: say("unmute"), run: () => set(chat, "mute", "off") };
  const item = { icon: "ic-notifications-off", label: say("mute") };
  if (!faults.submenus) return { ...item, run: () => askHowLong(chat) };
  return { ...item, run: () => {}, submenu: MUTE_HOURS.map(([hours, word]) => ({ label: say(word), run: () => mute(chat, hours) })) };
}

/** When a pinned chat cannot be seen here, the dialog about the limit offers to unpin them all. */
function pin(chat: Chat): void {
  const pinned = [...chats.values()].filter((other) => other.pinned);
  if (pinned.length < MAX_PINNED) return set(chat, "pin", "on");
  const buttons = pinned.some((other) => other.locked)
    ? [textButton(say("cancel"), "popup-controls-cancel", () => close()), textButton(say("unpin"), "popup-controls-ok", () => report({ kind: "dangerous", value: "unpin-all" }))]
    : [textButton("OK", "popup-controls-ok", () => close())];
  const close = modal({}, h("", say("pinLimit", MAX_PINNED)), h(".inline", ...buttons));
}

function archive(chat: Chat): void {
  set(chat, "archive", "on");
  if (selection.chat === chat) announce("open", {});
}

const AWAY_AFTER_MS = 30_000;
let movedAt = -Infinity;
document.addEventListener("mousemove", () => (movedAt = performance.now()));

/** No chat is marked read while the user counts as away. A click is no sign of them. */
function onceUserIsBack(step: () => void): void {
  if (performance.now() - movedAt < AWAY_AFTER_MS) step();
  else document.addEventListener("mousemove", step, { once: true });
}

export function rowMenu(chat: Chat, at: Place): void {
  const dangerous = (value: string) => (): void => report({ kind: "dangerous", chatId: chat.id, value });
  const mark = (kind: string) => (): void => report({ kind, chatId: chat.id });
  const items: (MenuItem | false)[] = [
    chat.archived
      ? { icon: "ic-unarchive", label: say("unarchive"), run: () => set(chat, "archive", "off") }
      : { icon: "ic-archive", label: say("archive"), run: () => archive(chat) },
    { icon: "wds-ic-chatlock-outline", label: say("lockChat"), run: dangerous("lock-chat") },
    !chat.archived && !chat.self && muteItem(chat),
    !chat.archived && (chat.pinned
      ? { icon: "wds-ic-push-pin-slash", label: say("unpin"), run: () => set(chat, "pin", "off") }
      : { icon: "ic-push-pin", label: say("pin"), run: () => pin(chat) }),
    chat.unread || chat.markedUnread
      ? { icon: byGeneration("wds-ic-chat", "chat-refreshed"), label: say("markRead"), run: () => onceUserIsBack(mark("read")) }
      : { icon: byGeneration("ic-unread", "chat-unread-refreshed"), label: say("markUnread"), run: mark("mark-unread") },
    { icon: "ic-favorite", label: say("favorites"), run: dangerous("favorite") },
    !chat.group && { icon: "ic-block", label: say("block"), run: dangerous("block") },
    { icon: "ic-do-not-disturb-on", label: say("clearChat"), run: dangerous("clear-chat") },
    chat.group
      ? { icon: "ic-logout", label: say("exit"), run: dangerous("exit-group") }
      : { icon: "ic-delete", label: say("delete"), run: dangerous("delete-chat") },
  ];
  menu(at, items.map((item) => item && { ...item, icon: faults.rowMenuIcons?.[item.icon ?? ""] ?? item.icon }));
}
