// Sending a file: the menu, the input that is made on demand, and the preview with its caption.
import { arrange, h } from "./dom";
import { Editor } from "./editor";
import { icon, iconButton } from "./icons";
import { menu, modal, openLayer, type Place, textButton } from "./layers";
import { outgoing } from "./mentions";
import { report, uploadFile } from "./server";
import { announce, byGeneration, faults, listen, newer, selection } from "./state";
import type { Chat, Kind, Message } from "./wire";
import { say, sizeOf } from "./words";

export interface Destination {
  chat: Chat;
  panel: HTMLElement;
  /** Ends when the chat is left. */
  signal: AbortSignal;
  setDraft: (text: string) => void;
  takeQuote: () => Message | undefined;
}

export function attachMenu(at: Place, to: Destination): void {
  const choose = (accept: string, kindOf: (file: File) => Kind) => (): void => {
    const input = h("input", { type: "file", accept, multiple: "", style: "display: none;" }) as HTMLInputElement;
    input.addEventListener("change", () => {
      const file = input.files?.[0];
      input.remove();
      if (file && !to.signal.aborted) preview(file, kindOf(file), to);
    });
    to.panel.append(input);
    input.click();
  };
  menu({ x: at.x, y: at.y - 24 }, [
    {
      icon: byGeneration("ic-description-filled", "document-filled-refreshed"), label: say("document"),
      run: choose("*", () => "document"),
    },
    {
      icon: byGeneration("ic-filter-filled", "media-filled-refreshed"), label: say("photos"),
      run: choose("image/*,video/mp4,video/3gpp,video/quicktime", mediaKind),
    },
    { icon: "ic-poll", label: say("poll"), run: () => report({ kind: "dangerous", chatId: to.chat.id, value: "poll" }) },
    { icon: "wds-ic-sticker-plus", label: say("sticker"), run: choose("image/*", () => "sticker") },
  ]);
}

export function acceptDrops(to: Destination): void {
  const { panel, signal } = to;
  panel.addEventListener("drop", ({ dataTransfer }) => {
    for (const file of dataTransfer?.files ?? []) preview(file, mediaKind(file), to);
  }, { signal });
  listen("drop", (name) => {
    // The list already marks another chat, so the user sees that this one is going.
    if (selection.chat !== to.chat) return;
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([name], name));
    panel.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, signal);
}

function mediaKind(file: File): Kind {
  if (file.type.startsWith("image/")) return "image";
  return file.type.startsWith("video/") ? "video" : "document";
}

/** The files in the open preview. The caption goes with the first. */
let waiting: { file: File; kind: Kind }[] = [];

function preview(file: File, kind: Kind, to: Destination): void {
  report({ kind: "attach", value: file.name });
  if (waiting.push({ file, kind }) > 1) return;
  const address = URL.createObjectURL(file);
  const send = async (): Promise<void> => {
    if (faults.ignoreSend) return;
    const [files, value, messageId] = [waiting, caption.text.trim(), to.takeQuote()?.id];
    if (value === to.chat.draft?.trim()) to.setDraft("");
    close();
    for (const [index, sent] of files.entries()) {
      const upload = { kind: sent.kind, name: sent.file.name, mimeType: sent.file.type, ...(await uploadFile(sent.file)) };
      report({ kind: "send", chatId: to.chat.id, ...outgoing(index === 0 ? value : ""), messageId, upload });
    }
    announce("sent");
  };
  // The draft is copied into the caption, and stays in the composer behind.
  const clear = iconButton("ic-close", "Clear caption", { onclick: () => caption.setText("") });
  const clearHolder = h("", !!to.chat.draft && clear);
  const caption = new Editor({
    attributes: { "data-tab": "undefined", testid: "media-caption-input-container" },
    placeholder: say("type"), text: to.chat.draft, writesMessages: true, chat: to.chat, onEnter: send,
    onChange: (text) => arrange(clearHolder, text ? [clear] : []),
  });
  let closeQuestion: (() => void) | undefined;
  const askToDiscard = (): void => {
    closeQuestion = modal({}, h("h1", say("discardSelection")), h(".inline",
      textButton(say("cancel"), "popup-controls-cancel", () => closeQuestion?.()),
      textButton(say("discard"), "popup-controls-ok", () => {
        // The newer client keeps a discarded caption as the draft.
        if (newer && caption.text) to.setDraft(caption.text);
        close();
      })));
  };
  const element = h(".cover.column.below-header", { testid: "drawer-middle" },
    h(".bar", iconButton("ic-close", say("close"), { onclick: askToDiscard }), h(".grow", kind === "document" && file.name)),
    h(".centered.grow", { testid: "media-editor-canvas" },
      kind === "image" ? h("img.photo", { src: address, alt: "" }) : h(".stack", icon("preview-generic", 96), sizeOf(file.size))),
    h(".compose", { class: "copyable-area" }, caption.element, clearHolder,
      h(".round", { role: "button", tabindex: 0, "aria-label": say("send"), onclick: send }, icon(byGeneration("wds-ic-send-filled", "send")))));
  const close = openLayer(element, {
    parent: to.panel, onEscape: askToDiscard,
    onClose: () => {
      closeQuestion?.();
      waiting = [];
      report({ kind: "detach" });
      URL.revokeObjectURL(address);
      caption.dispose();
    },
  });
  to.signal.addEventListener("abort", close);
  listen("discard", close, to.signal);
  caption.focusEnd();
}
