// The foot of a conversation: the editor, the quote above it, and the button beside it.
import { acceptDrops, attachMenu, type Destination } from "./attach";
import { quote } from "./bubble";
import { arrange, h, wrap } from "./dom";
import { drill } from "./drill";
import { Editor } from "./editor";
import { iconButton } from "./icons";
import { outgoing } from "./mentions";
import { report } from "./server";
import { announce, byGeneration, faults, listen, newer } from "./state";
import { Suggestions } from "./suggestions";
import type { Chat, Message } from "./wire";
import { say } from "./words";

export function blockNotice(chat: Chat): HTMLElement {
  if (chat.group && !newer) return h("footer.note", h("a", { role: "button", "data-tab": 10 }, say("onlyAdmins")));
  return h("footer.note", h("", { testid: "block-message" }, h("span", chat.group ? say("onlyAdmins") : say("blocked", chat.name))));
}

export class Composer {
  readonly element: HTMLElement;
  private readonly editor: Editor;
  private readonly quoteHolder = h("span");
  private quoted?: Message;

  constructor(private readonly chat: Chat, panel: HTMLElement, signal: AbortSignal) {
    const suggestions = new Suggestions(chat, (length, text) => this.editor.replaceBeforeCaret(length, text));
    const microphone = iconButton(byGeneration("ic-mic", "mic-outlined"), say("voice"), {
      "data-tab": 11, onclick: () => report({ kind: "microphone", chatId: chat.id }),
    });
    const sendButton = iconButton(byGeneration("wds-ic-send-filled", "send"), say("send"), { "data-tab": 11, onclick: () => this.send() });
    const action = h("");
    const showAction = (): void => arrange(action, [chat.draft?.trim() ? sendButton : microphone]);
    this.editor = new Editor({
      attributes: { "data-tab": 10, tabindex: 10, testid: "conversation-compose-box-input", "aria-label": `${say("type")}: ${chat.name}` },
      placeholder: say("type"), text: chat.draft, writesMessages: true, chat,
      onChange: (text) => {
        chat.draft = text;
        announce("touched", chat);
        report({ kind: "draft", chatId: chat.id, value: text });
        showAction();
      },
      onCaret: (before) => suggestions.update(before),
      onEnter: () => this.send(),
      intercept: (key) => suggestions.take(key),
    });
    const destination: Destination = { chat, panel, signal, setDraft: (text) => this.editor.setText(text), takeQuote: () => this.takeQuote() };
    acceptDrops(destination);
    const attach = iconButton(byGeneration("ic-add", "plus-rounded"), say("attach"), {
      "data-tab": 10, "aria-haspopup": "menu",
      onclick: (event) => attachMenu(event, destination),
    });
    const expressions = iconButton(byGeneration("wds-ic-sticker-smiley", "expressions"), say("emojis"), { "data-tab": 10 });
    this.element = h("footer.foot", { tabindex: -1 }, suggestions.element, this.quoteHolder,
      h("", { class: "copyable-area" }, h("", { testid: "compose-box" }, h("span", wrap(2,
        h(".compose", { tabindex: -1 }, wrap(2, h("span", attach)), wrap(2, h("span", expressions)), this.editor.element, wrap(1, action)))))));
    showAction();
    if (faults.renameComposer) drill(this.element, true);

    listen("focus", () => this.focus(), signal);
    listen("reply", (message) => this.reply(message), signal);
    listen("draft", (changed) => changed === chat && this.editor.setText(chat.draft ?? ""), signal);
    signal.addEventListener("abort", () => this.editor.dispose());
  }

  focus(): void {
    this.editor.focusEnd();
  }

  send(): void {
    const text = this.editor.text.trim();
    if (!text || faults.ignoreSend) return;
    report({ kind: "send", chatId: this.chat.id, ...outgoing(text), messageId: this.takeQuote()?.id });
    this.editor.setText("");
    announce("sent");
  }

  takeQuote(): Message | undefined {
    const { quoted } = this;
    this.quoted = undefined;
    this.quoteHolder.replaceChildren();
    return quoted;
  }

  private reply(message: Message): void {
    this.quoted = message;
    const cancel = iconButton(byGeneration("ic-close", "x-alt"), say("cancel"), { onclick: () => this.takeQuote() });
    this.quoteHolder.replaceChildren(h(".compose", { testid: "popup_panel" }, h(".grow", quote(message)), cancel));
    this.focus();
  }
}
