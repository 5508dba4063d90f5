// A message's menu, and the reactions that it leads to.
import { h } from "./dom";
import { findEmoji } from "./emoji-names";
import { iconButton } from "./icons";
import { closePopover, menu, type Place, popover } from "./layers";
import { download } from "./media";
import { chatWith, reportOn } from "./server";
import { announce, byGeneration, chatById } from "./state";
import { emoji } from "./text";
import type { Message } from "./wire";
import { say } from "./words";

const QUICK_REACTIONS = ["👍", "❤️", "😂", "😮", "😢", "🙏"];

function ownReaction(message: Message): string | undefined {
  return message.reactions?.find((reaction) => reaction.fromMe)?.emoji;
}

/** Choosing the present reaction takes it back. */
function react(message: Message, chosen: string): void {
  closePopover();
  reportOn(message, "react", chosen === ownReaction(message) ? "" : chosen);
}

function picker(message: Message, at: Place): void {
  const grid = h(".picker", { role: "list" });
  const input = h("input.search.block", { type: "text", role: "textbox", placeholder: say("find"), oninput: () => draw() }) as HTMLInputElement;
  const draw = (): void => grid.replaceChildren(...findEmoji(input.value).map((choice) =>
    h("span.round", { role: "button", "data-emoji": choice, "aria-label": choice, tabindex: -1, onclick: () => react(message, choice) }, emoji(choice))));
  draw();
  popover(at, h("", { testid: "reaction-picker", role: "application" }, input, grid));
  input.focus();
}

export function reactionTray(message: Message, at: Place): void {
  const own = ownReaction(message);
  const choices = own && !QUICK_REACTIONS.includes(own) ? [...QUICK_REACTIONS, own] : QUICK_REACTIONS;
  popover(at, h(".inline", { role: "toolbar", "data-menu-content": true, "aria-label": say("react") },
    ...choices.map((choice, index) => h("", { testid: choice === own ? "selected" : undefined },
      h("button.round", {
        type: "button", testid: `reactions-option-${index}`, "aria-label": choice, "aria-pressed": choice === own, onclick: () => react(message, choice),
      }, emoji(choice)))),
    iconButton(byGeneration("ic-add", "plus"), say("moreReactions"), { testid: "reactions-show-more", onclick: () => picker(message, at) })));
}

export function messageMenu(message: Message, at: Place): void {
  const chat = chatById(message.chatId);
  const dangerous = (value: string) => (): void => reportOn(message, "dangerous", value);
  const whole = message.kind !== "deleted" && message.kind !== "ciphertext";
  const replyPrivately = (): void => {
    dangerous("reply-privately")();
    announce("open", { chat: chatWith(message.senderId) });
  };
  menu(at, [
    whole && !chat.blocked &&
      { icon: byGeneration("ic-reply", "reply-refreshed"), label: say("reply"), testid: "mi-msg-reply", run: () => announce("reply", message) },
    whole && chat.group && !message.fromMe &&
      { icon: "reply-privately-refreshed", label: say("replyPrivately"), testid: "mi-msg-reply", run: replyPrivately },
    whole && { icon: "ic-mood", label: say("react"), testid: "react-to-message", run: () => reactionTray(message, at) },
    (message.file || message.album) && {
      icon: "ic-download", label: say("download"), testid: "mi-msg-download", run: () => (message.album ?? [message]).forEach(download),
    },
    whole && { icon: byGeneration("ic-fast-forward", "forward-refreshed"), label: say("forward"), testid: "mi-msg-forward", run: dangerous("forward") },
    whole && { icon: "ic-push-pin", label: say("pin"), testid: "mi-msg-pin", run: dangerous("pin") },
    whole && { icon: "ic-grade", label: say("star"), testid: "mi-msg-star", run: dangerous("star") },
    !message.fromMe && { icon: "ic-thumb-down", label: say("report"), testid: "mi-msg-report", run: dangerous("report") },
    { icon: byGeneration("ic-delete", "delete-refreshed"), label: say("delete"), testid: "mi-msg-delete", run: dangerous("delete") },
  ]);
}
