// The markup of one message.
import { summary, tickName } from "./cells";
import { type Attributes, type Child, h, wrap } from "./dom";
import { icon } from "./icons";
import { documentCard, picture, sound, sticker, thumbnail, video, type Watcher } from "./media";
import { messageMenu } from "./message-menu";
import { followWithBar, reactionTray } from "./reactions";
import { reportOn } from "./server";
import { byGeneration, chatById, faults, newer, person, phoneNumber } from "./state";
import { emoji, expandable, LINK, selectable, withEmoji } from "./text";
import type { Message } from "./wire";
import { dateOf, digits, say, timeOf } from "./words";

function senderLabel(message: Message): string {
  const chat = chatById(message.chatId);
  if (!chat.group && !message.fromMe) return chat.name;
  const sender = person(message.senderId);
  return sender.unsaved && !message.fromMe ? phoneNumber(sender) : sender.name;
}

function author(message: Message): HTMLElement {
  const sender = person(message.senderId);
  const name = message.fromMe ? say("you") : sender.name;
  return h(".author.inline", { role: "" },
    h("span", { testid: "author", dir: "auto", role: "button", tabindex: 0, "aria-label": sender.unsaved ? `${say("maybe")} ${name}` : undefined }, ...withEmoji(name)),
    sender.unsaved && h("span.faint", { testid: "author", dir: "auto" }, phoneNumber(sender)));
}

export function quote(quoted: Message): HTMLElement {
  const text = h("span", { ...selectable(), class: byGeneration("quoted-mention selectable-text copyable-text", "quoted-mention"), dir: "auto" },
    ...withEmoji(summary(quoted).slice(0, 200)));
  return h("", h("", { testid: "quoted-message" }, h(".card.quote", { role: "button", tabindex: 0, "aria-label": say("quoted") },
    h("span"), h("", h("", author(quoted), h(""), h(".faint", { dir: "ltr", role: "button" }, text))))));
}

function linkPreview(title: string, text: string): HTMLElement {
  const host = /\/\/([^/]+)/.exec(LINK.exec(text)?.[0] ?? "")?.[1];
  return h("", h(".card.quote", { testid: "link-preview-container" }, h("",
    h("", { title }, h("span", { testid: "link-preview-title", dir: "ltr" }, title)),
    h(".faint", { testid: "url-element" }, h("span", { dir: "ltr" }, host)))));
}

function meta(message: Message): HTMLElement {
  const { status } = message;
  return h(".meta", h(".inline", { testid: "msg-meta", role: message.fromMe ? "button" : undefined },
    message.edited && h("span", say("edited")),
    h("span", { dir: "auto" }, h("span", timeOf(message.unix))),
    status && message.fromMe && message.kind !== "deleted" &&
      h(status === "read" ? ".seen" : "", icon(tickName(message, "msg"), 16, { "aria-hidden": false, "aria-label": ` ${say(status)} ` }))));
}

/** The text, and after it an invisible copy of the time that keeps room for the real one. */
function words(message: Message, testid?: string): HTMLElement {
  return h("", ...expandable(message.text ?? "", selectable(testid)),
    h("span", h("span.spacer", { "aria-hidden": true },
      message.fromMe && h("span.tick-room"), message.edited && h("span", say("edited")), h("span", timeOf(message.unix)))));
}

function poll(message: Message): HTMLElement {
  return h(".wide", { testid: "poll-bubble" }, h("", ...expandable(message.text ?? "", selectable())),
    ...(message.options ?? []).map((option, index) =>
      h("label.item", { testid: `poll-option-${index}` },
        h("input", { type: "checkbox", "aria-label": option, onclick: () => reportOn(message, "vote", option) }),
        h("span.grow", { ...selectable(), dir: "ltr" }, ...withEmoji(option)), h("span", digits(0)))));
}

/** The first line of the text is the place's name, and the second its address. */
function place(message: Message): HTMLElement {
  const [name, address] = message.text?.split("\n") ?? [];
  const link = { href: `https://maps.google.com/maps/search/${encodeURIComponent(name ?? "")}/@19.43,-99.13,17z`, target: "_blank", dir: "ltr" };
  return h("",
    h("", { ...selectable(), "data-plain-text": link.href }, h("a", link, h("img.map", { src: thumbnail(), alt: "" }))),
    !!name && wrap(1, h("", h("a.line", link, name), !!address && h("", { ...selectable(), title: address }, address))));
}

function attachment(message: Message, watchers: Watcher[]): Child {
  switch (message.kind) {
    case "image": return picture(message, watchers);
    case "video": return video(message, watchers);
    case "voice": case "audio": return sound(message);
    case "document": return documentCard(message);
    case "sticker": return sticker(message, watchers);
    case "poll": return poll(message);
    case "album": return h(".album", { testid: "media-album" },
      ...(message.album ?? []).slice(0, 4).map((part) => picture(part, watchers, 148)),
      (message.album?.length ?? 0) > 4 && h("span.length", `+${digits((message.album?.length ?? 0) - 3)}`));
    case "location": return place(message);
    case "event": return h("button.wide.item", { type: "button" }, icon("ic-calendar-month"), h("span", { ...selectable(), dir: "auto" }, ...withEmoji(message.text ?? "")));
    case "contact": return h(".wide.item", { testid: "vcard-msg", role: "button" },
      icon("default-contact-refreshed", 40), h("", { ...selectable(), dir: "auto", title: message.text }, message.text));
    case "deleted": return h(".inline.faint", h("", icon("recalled", 18)), h("", h("span", { dir: "auto" }, say("deleted"))));
    case "ciphertext": return h(".inline.faint", { testid: "ciphertext" }, icon("unknown", 18), h("span", say("ciphertext")));
    default: return false;
  }
}

function content(message: Message, withAuthor: boolean, watchers: Watcher[]): HTMLElement {
  const stamped: Attributes = {
    class: "copyable-text", "data-pre-plain-text": `[${timeOf(message.unix)}, ${dateOf(message.unix)}] ${senderLabel(message)}: `,
  };
  const heading: Child[] = [
    withAuthor && author(message), withAuthor && h(""),
    message.forwarded && h(".inline.faint", { testid: "forwarded-header" }, icon("forward-refreshed", 16), h("span", say("forwarded"))),
  ];
  const quoted = message.quoted && quote(message.quoted);
  if (message.kind === "text") {
    const card = message.linkPreview && linkPreview(message.linkPreview, message.text ?? "");
    return h("", ...heading, h("", stamped, quoted, card, words(message)), meta(message));
  }
  const captioned = !!message.text && ["image", "video", "document"].includes(message.kind);
  const hasStamp = (captioned && message.kind !== "document") || ["poll", "contact", "location"].includes(message.kind);
  return h("", hasStamp ? stamped : {}, h(captioned ? "" : ".above-meta", h("", ...heading), quoted, attachment(message, watchers)),
    captioned && h(".caption", words(message, `${message.kind}-caption selectable-text`)), meta(message));
}

function reactions(message: Message): Child {
  const all = [message, ...(message.album ?? [])].flatMap((part) => part.reactions ?? []);
  const distinct = [...new Set(all.map((reaction) => reaction.emoji))];
  return all.length > 0 && h("button.reactions", {
    testid: "reaction-bubble", tabindex: 0, "aria-haspopup": true, "aria-label": say("reactions", distinct.join(", ")),
  }, h(".inline", ...distinct.slice(0, 4).map((sequence) => h("", { testid: "reaction-bubble-item" }, h("", emoji(sequence)))),
    all.length > 1 && wrap(3, h("span", digits(all.length)))));
}

function notice(message: Message): HTMLElement {
  return h(".message.middle", { class: "focusable-list-item" }, h("span"), h("", { testid: "msg-notification-container" },
    h(".pill", h("", h("", { role: "button" }, h("span", { testid: "system_message" }, h("span", { dir: "ltr" }, ...withEmoji(message.text ?? "")))), h("span"), h(""))), h("")));
}

/** Only the first message of a run has a tail and, in a group, an author. */
export function drawMessage(message: Message, first: boolean, watchers: Watcher[]): HTMLElement {
  if (message.kind === "system") return notice(message);
  const direction = message.fromMe ? "out" : "in";
  const group = chatById(message.chatId).group;
  const [menuHolder, reactHolder] = [h("span"), h("")];
  const hover = (): void => {
    if (menuHolder.hasChildNodes() || faults.hoverBar) return;
    menuHolder.append(h(".chevron", {
      role: "button", tabindex: 0, testid: "icon-down-context", "data-js-context-icon": true, "aria-label": say("contextMenu"),
      onclick: (event) => messageMenu(message, event),
    }, icon(byGeneration("ic-expand-more", "ic-chevron-down-menu"), 18)));
    if (message.kind === "deleted" || message.album) return;
    reactHolder.append(h(".round", {
      role: "button", testid: "reaction-entry-point", "aria-label": say("react"), onclick: (event) => reactionTray(message, event),
    }, icon(byGeneration("ic-mood", "react"), 20)));
  };
  const bubble = h(".bubble", {
    testid: "msg-container", onmousemove: hover, onmouseover: hover,
    oncontextmenu: (event) => {
      event.preventDefault();
      messageMenu(message, event);
    },
  },
  first && h("span.tail", { "aria-hidden": true, "data-icon": `tail-${direction}`, testid: `tail-${direction}` }, ...icon(`tail-${direction}`, 10).children),
  h(".paper", h("",
    (message.fromMe ? newer || first || message.kind === "text" : !group) && h("span", { "aria-label": `${message.fromMe ? say("you") : senderLabel(message)}:` }),
    h("", content(message, first && !!group && !message.fromMe, watchers)), menuHolder, h(""))),
  h(".beside", h("", reactHolder)));
  if (faults.hoverBar) followWithBar(message, bubble, messageMenu);
  return h(`.message.${direction}`, {
    class: byGeneration("focusable-list-item", `message-${direction} focusable-list-item`),
    onmouseleave: () => [menuHolder, reactHolder].forEach((holder) => holder.replaceChildren()),
  }, h("span"), bubble, h("", { testid: "addon-bubble-container" }, reactions(message)));
}
