// The drawer about a group or a contact.
import { drawCell, ROW_HEIGHT } from "./cells";
import { type Child, h } from "./dom";
import { avatar, icon, iconButton } from "./icons";
import { modal, openLayer } from "./layers";
import { chatWith, report } from "./server";
import { announce, byGeneration, me, newer, person, phoneNumber } from "./state";
import { expandable, selectable, withEmoji } from "./text";
import { type Item, VirtualList } from "./virtual-list";
import type { Chat, Person } from "./wire";
import { say } from "./words";

const MEMBERS_IN_DRAWER = 10;
const HEADING_HEIGHT = 50;
const TAGGED_HEIGHT = 91;

function memberItem(member: Person): Item {
  // Somebody who is not a contact has both a name and a number, and the generations differ in which comes first.
  const [name, beside] = member.unsaved
    ? byGeneration([`~\u202f${member.name}`, phoneNumber(member)] as const, [phoneNumber(member), member.name] as const)
    : [member.id === me.id ? say("you") : member.name];
  return {
    key: member.id, height: ROW_HEIGHT,
    activate: () => announce("open", { chat: chatWith(member.id) }),
    draw: () => drawCell({
      id: member.id, name,
      detail: member.admin && h(".pill", { testid: "group-admin-marker" }, say("admin")),
      secondary: h("span", { ...selectable(), dir: "auto", title: "Hey there! I am using WhatsApp." }, "Hey there! I am using WhatsApp."),
      badges: [beside && h("span", beside)],
    }),
  };
}

function memberList(items: Item[], scroller: HTMLElement): HTMLElement {
  const list = new VirtualList(scroller, {}, "listitem");
  queueMicrotask(() => list.show(items));
  return list.element;
}

/** A long list has a heading wherever the initial changes. A member with a tag has a taller row. */
function withHeadings(members: Person[]): Item[] {
  const heading = (key: string, text: string): Item => ({ key, height: HEADING_HEIGHT, draw: () => h(".item.faint", text) });
  return members.flatMap((member, index) => {
    const initial = [...member.name][0] ?? "";
    const item = { ...memberItem(member), height: member.admin ? TAGGED_HEIGHT : ROW_HEIGHT };
    return members.length <= MEMBERS_IN_DRAWER || members[index - 1]?.name.startsWith(initial) ? [item] : [heading(`heading ${index}`, initial), item];
  });
}

/** Unlike the drawer, the dialog has no role="list". */
function viewAll(members: Person[]): void {
  const scroller = h(".scroller.members");
  scroller.append(memberList(withHeadings(members), scroller));
  const close = modal({}, h("", { testid: "contacts-modal" },
    h("header.bar", iconButton(byGeneration("ic-close", "x"), say("close"), { testid: "btn-closer-drawer", onclick: () => close() }), h("h1", say("find"))),
    scroller));
}

function dangerousItem(chat: Chat, label: string, testid: string, value: string): HTMLElement {
  return h(".item.danger", { role: "button", testid, onclick: () => report({ kind: "dangerous", chatId: chat.id, value }) }, icon("ic-logout"), h("span", label));
}

function groupBody(chat: Chat, scroller: HTMLElement): Child[] {
  const members = [me, ...(chat.members ?? []).filter((member) => member.id !== me.id)];
  const count = say("members", members.length);
  const more = members.length - MEMBERS_IN_DRAWER;
  return [
    h(".stack", avatar(chat.id, 120),
      h("h2", h("span", { ...selectable("group-info-drawer-subject-input-read-only selectable-text"), dir: "auto" }, ...withEmoji(chat.name))),
      h(".faint", { testid: "group-info-top-card-subtitle" }, h("span", h("span", h("button", count))))),
    h(".item", { testid: "group-info-drawer-description-container" }, h("", ...(chat.description
      ? expandable(chat.description, selectable("group-info-drawer-description-title-input-read-only selectable-text"))
      : [h("span.link", { testid: "group-info-drawer-description-title-input-empty-placeholder" }, say("addDescription"))]))),
    // In the newer markup the heading stands before the section, and only its button, which has no test id, does anything.
    newer && h(".item.faint", h("span.grow", count), iconButton("ic-search", say("find"), { onclick: () => viewAll(members) })),
    h("", { testid: "group-info-participants-section" },
      !newer && h(".item.faint", { role: "button", onclick: () => viewAll(members) }, h("span.grow", count), icon("ic-search", 20)),
      h("", dangerousItem(chat, say("invite"), "cell-frame-container", "invite-link"),
        // The real drawer repeats the id of the chat list.
        h("", { id: "pane-side" }, h("", { role: "list" }, h("", memberList(members.slice(0, MEMBERS_IN_DRAWER).map(memberItem), scroller))))),
      more > 0 && h(".item.link", { role: "button", onclick: () => viewAll(members) }, h("", say("viewAll", more)))),
    dangerousItem(chat, say("exit"), "li-delete-group", "exit-group"),
  ];
}

function contactBody(chat: Chat): Child[] {
  return [
    h(".stack", avatar(chat.id, 120),
      h("h2", h("span", { ...selectable("contact-info-title selectable-text"), dir: "auto" }, ...withEmoji(chat.name))),
      h(".faint", h("span", { ...selectable("contact-info-subtitle selectable-text"), dir: "auto" }, phoneNumber(person(chat.id))))),
    dangerousItem(chat, say("block"), "li-block", "block"),
  ];
}

export function openInfo(chat: Chat, parent: HTMLElement, signal: AbortSignal): void {
  if (parent.hasChildNodes()) return;
  const scroller = h(".scroller");
  scroller.append(chat.group
    ? h("section", { testid: "group-info-drawer-body" }, ...groupBody(chat, scroller))
    : h("section", { testid: "contact-info-drawer" }, ...contactBody(chat)));
  const closer = iconButton(byGeneration("ic-close", "x"), say("close"), { testid: "btn-closer-drawer", onclick: () => close() });
  const close = openLayer(h(".right.column", { testid: "drawer-right" }, h(".column.grow", { testid: "chat-info-drawer", class: "copyable-area" },
    h("header.bar", closer, h("h1", say(chat.group ? "groupInfo" : "contactInfo"))), scroller)), { parent });
  signal.addEventListener("abort", close);
}
