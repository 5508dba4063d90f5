// A message's menu.
import { canEdit, deleteSelection, editDialog } from "./changing";
import { h } from "./dom";
import { canForward, forwardSelection } from "./forwarding";
import { closePopover, menu, type Place, popovers } from "./layers";
import { download } from "./media";
import { tray } from "./reactions";
import { chatWith, reportOn } from "./server";
import { announce, byGeneration, chatById, faults } from "./state";
import type { Message } from "./wire";
import { say } from "./words";

/** A menu fades for a moment after the click, while what it opened already takes Escape. */
const FADE_MS = 100;

function fading(open: (message: Message) => void, message: Message): () => void {
  return () => {
    const ghost = popovers.appendChild(h("", { role: "menu" }));
    setTimeout(() => ghost.remove(), FADE_MS);
    open(message);
  };
}

export function messageMenu(message: Message, at: Place): void {
  const chat = chatById(message.chatId);
  const dangerous = (value: string) => (): void => reportOn(message, "dangerous", value);
  const whole = message.kind !== "deleted" && message.kind !== "ciphertext";
  const single = whole && !message.album;
  const replyPrivately = (): void => {
    dangerous("reply-privately")();
    announce("open", { chat: chatWith(message.senderId) });
  };
  menu(at, [
    single && !chat.blocked &&
      { icon: byGeneration("ic-reply", "reply-refreshed"), label: say("reply"), run: () => announce("reply", message) },
    single && chat.group && !message.fromMe &&
      { icon: "reply-privately-refreshed", label: say("replyPrivately"), run: replyPrivately },
    // This item closes the menu, and with it the tray that stood beside it.
    single && !faults.hoverBar && { icon: "ic-mood", label: say("react"), run: closePopover },
    (message.file || message.album) && {
      icon: "ic-download", label: say("download"), run: () => (message.album ?? [message]).forEach(download),
    },
    canForward(message) && { icon: byGeneration("ic-fast-forward", "forward-refreshed"), label: say("forward"), run: fading(forwardSelection, message) },
    whole && { icon: "ic-push-pin", label: say("pin"), run: dangerous("pin") },
    whole && { icon: "ic-grade", label: say("star"), run: dangerous("star") },
    canEdit(message) && { icon: "ic-edit", label: say("edit"), run: fading(editDialog, message) },
    !message.fromMe && { icon: "ic-thumb-down", label: say("report"), run: dangerous("report") },
    { icon: byGeneration("ic-delete", "delete-refreshed"), label: say("delete"), run: fading(deleteSelection, message) },
  ], single && !faults.hoverBar && tray(message, at));
}
