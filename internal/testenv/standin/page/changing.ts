// The dialogs that edit and delete a message.
import { h } from "./dom";
import { Editor } from "./editor";
import { iconButton } from "./icons";
import { modal, textButton } from "./layers";
import { coded, mentioned, outgoing } from "./mentions";
import { checkbox, select } from "./selecting";
import { report, reportOn } from "./server";
import { chatById, faults } from "./state";
import type { Message } from "./wire";
import { say } from "./words";

const minutesOld = ({ unix }: Message): number => (Date.now() / 1000 - unix) / 60;

export function canEdit(message: Message): boolean {
  return !!message.fromMe && !!message.text && !message.forwarded && message.status !== "pending" && minutesOld(message) < (faults.editMinutes ?? 15)
    && ["text", "image", "video", "document"].includes(message.kind);
}

/** In the older markup its box has the same data-tab as a caption's. Enter saves, and Escape discards without asking. */
export function editDialog(message: Message): void {
  const text = mentioned(message).reduce((all, member) => all.replaceAll(`@${member.name}`, coded(member.id)), message.text ?? "");
  const save = (): void => {
    const wanted = editor.text.trim();
    if (!wanted) return;
    if (wanted !== text && !faults.ignoreSend) report({ kind: "edit", chatId: message.chatId, messageId: message.id, ...outgoing(wanted) });
    close();
  };
  const editor = new Editor({
    attributes: { "data-tab": "undefined", testid: "edit-message-composer" },
    placeholder: say("type"), text, writesMessages: true, chat: chatById(message.chatId), onEnter: save,
  });
  const close = modal({ inChat: true, onClose: () => editor.dispose() },
    h("header.inline", iconButton("ic-close", say("close"), { onclick: () => close() }), h("h2", say("edit"))),
    h(".clipped", { "data-nohandle": true, style: "max-width: 400px;" }, message.text),
    h(".inline", { style: "width: 400px;" }, editor.element, iconButton("web-ic-check", say("edit"), { onclick: save })));
  editor.focusEnd();
}

function canRevoke(message: Message): boolean {
  return !!message.fromMe && message.kind !== "deleted" && !chatById(message.chatId).self && minutesOld(message) < (faults.revokeMinutes ?? 60 * 60);
}

/** "Delete for me" is the second of three buttons, or of two. */
export function deleteSelection(first: Message): void {
  select(first, "ic-delete", say("delete"), (messages, endSelection) => {
    let withFiles = messages.some(({ file }) => file);
    const answer = (kind: string, value?: string) => (): void => {
      for (const message of faults.ignoreSend ? [] : messages) {
        reportOn(message, kind, value);
        if (withFiles) reportOn(message, "dangerous", "delete-file-from-phone");
      }
      close();
      endSelection();
    };
    const forMe = textButton(say("forMe"), "popup-controls-delete", answer("dangerous", "delete-for-me"));
    const cancel = h("button", { type: "button", onclick: () => close() }, say("cancel"));
    const close = modal({ inChat: true }, h("h1", `${say("delete")}?`), withFiles && checkbox(true, () => (withFiles = !withFiles)),
      ...(messages.every(canRevoke) ? [textButton(say("forEveryone"), "popup-controls-revoke", answer("revoke")), forMe, cancel] : [cancel, forMe]));
  });
}
