// What fills the window in each of its states.
import { Conversation } from "./conversation";
import { h } from "./dom";
import { avatar, icon, iconButton } from "./icons";
import { closeLayers, modal, modalMarkup, popovers, textButton } from "./layers";
import { report } from "./server";
import { rail, sidePane } from "./side";
import { announce, faults, me, selection, windowState } from "./state";
import { say } from "./words";

function logOut(): void {
  report({ kind: "dangerous", value: "log-out" });
}

function login(): HTMLElement {
  const canvas = h("canvas", { role: "img", width: 264, height: 264, "aria-label": "Scan this QR code to link a device!" }) as HTMLCanvasElement;
  const pen = canvas.getContext("2d");
  for (let cell = 0; cell < 33 * 33; cell++) if (Math.random() < 0.5) pen?.fillRect((cell % 33) * 8, Math.floor(cell / 33) * 8, 8, 8);
  return h(".centered.grow.wallpaper", h(".modal.stack", h(".inline.brand", icon("wa-logo"), "WhatsApp"), h("h1", say("scan")),
    h("ol", { id: "link-device-phone-number-code-screen-instructions" }),
    h("", { "data-ref": "2@STANDIN-LOGIN-SECRET,c3RhbmQtaW4=,1", testid: "link-device-qr-code" }, h("span"), canvas)));
}

function loading(): HTMLElement {
  return h(".centered.grow", { testid: "wa-web-loading-screen" },
    h(".stack", icon("wa-logo", 64), h("", say("loading")), h("progress", { value: 30, max: 100 }), h(".faint", say("encrypted"))));
}

function locked(): HTMLElement {
  return h(".centered.grow.wallpaper", { testid: "lock-screen-landing-window" }, h("main.modal.stack", avatar(me.id, 80),
    h("span", { title: me.name }, me.name), h("input.search", { type: "password", testid: "password-input", required: "" }),
    textButton(say("unlock"), "unlock-button", () => report({ kind: "dangerous", value: "unlock" })),
    textButton(say("logOut"), "log-out-button", logOut)));
}

function elsewhere(): HTMLElement {
  const useHere = (): void => {
    report({ kind: "dangerous", value: "use-here" });
    report({ kind: "use-here" });
    windowState.state = "ready";
    announce("settings");
  };
  return modalMarkup(h("", say("elsewhere")),
    h(".inline", textButton(say("close"), "popup-controls-cancel", logOut), textButton(say("useHere"), "popup-controls-ok", useHere)));
}

function crashed(): HTMLElement {
  return modalMarkup(h("", say("crashed")), textButton(say("reload"), "popup-controls-ok", () => report({ kind: "dangerous", value: "reload" })));
}

function ready(signal: AbortSignal): HTMLElement {
  const drawerHolder = h(".drawers");
  return h(".panes.grow", { class: "two", tabindex: -1, testid: "wa-web-main-screen" },
    rail(signal), sidePane(signal), new Conversation(drawerHolder, signal).element, drawerHolder);
}

const SCREENS = { login, loading, locked, elsewhere, crashed, ready };

let shown: { state: string; drills: string; end: AbortController } | undefined;
let closeDialog: (() => void) | undefined;

export function showScreen(state: keyof typeof SCREENS): void {
  const drills = String([faults.renameList, faults.renameRows, faults.renameComposer]);
  if (shown?.state !== state || shown.drills !== drills) {
    const { chat } = selection;
    closeLayers();
    shown?.end.abort();
    shown = { state, drills, end: new AbortController() };
    document.getElementById("app")?.replaceChildren(
      h(".column.full", { class: "app-wrapper-web font-fix", tabindex: -1 }, popovers, h("span"), SCREENS[state](shown.end.signal)));
    if (chat) announce("open", { chat, by: "user" });
  }
  showDialog(state === "ready" && !!windowState.dialog);
}

function showDialog(wanted: boolean): void {
  if (!wanted) closeDialog?.();
  if (!wanted || closeDialog) return;
  const dismiss = (): void => {
    windowState.dialog = false;
    report({ kind: "dismiss" });
    closeDialog?.();
  };
  closeDialog = modal({ onEscape: dismiss, onClose: () => (closeDialog = undefined) },
    ...(windowState.unknownDialog
      ? [h("h1", "New terms"), textButton("OK", "popup-controls-ok", () => report({ kind: "dangerous", value: "agree" }))]
      : [icon("wds-picto-whatsapp-outline", 88), h("h1", say("news")), iconButton("ic-close", say("close"), { onclick: dismiss }),
        textButton(say("proceed"), "popup-controls-ok", dismiss)]));
}
