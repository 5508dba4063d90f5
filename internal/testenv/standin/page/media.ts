// Files in rows: blob URLs that live while the row is in view, and downloads.
import { type Child, h, present, sleep, wrap } from "./dom";
import { icon, iconButton, spinner } from "./icons";
import { openLayer } from "./layers";
import { openPDF } from "./pdf";
import { reactionTray } from "./reactions";
import { fetchFile, messageWithKey, reportOn } from "./server";
import { announce, byGeneration, faults, newer } from "./state";
import type { Message } from "./wire";
import { lengthOf, say, sizeOf } from "./words";

const AUTO_DOWNLOAD_LIMIT = 16 * 2 ** 20;
const NEVER_LOADS = new Set<Message["media"]>(["blurred", "pending", "expired", "view-once"]);
const DOWNLOAD_URL_LIFE_MS = 10_000;

/** Hears when its row enters and leaves the viewport. */
export type Watcher = (inView: boolean) => void;

let thumbnailAddress: string | undefined;

/** A JPEG of a few pixels, as a data URL. It is no message's file. */
export function thumbnail(): string {
  if (!thumbnailAddress) {
    const canvas = h("canvas", { width: 8, height: 6 }) as HTMLCanvasElement;
    const pen = canvas.getContext("2d");
    if (!pen) throw new Error("no 2D canvas");
    pen.fillStyle = "#9db4ab";
    pen.fillRect(0, 0, 8, 6);
    thumbnailAddress = canvas.toDataURL("image/jpeg");
  }
  return thumbnailAddress;
}

const fetchedByClick = new Set<string>();

function needsClick(message: Message): boolean {
  return (message.media === "unfetched" || (message.file?.size ?? 0) > AUTO_DOWNLOAD_LIMIT) && !fetchedByClick.has(message.id);
}

/** Shows the file through draw, which gets no address until it has loaded, and none after it is revoked. */
function loader(message: Message, watchers: Watcher[], draw: (address?: string) => Child[], holder = h(".full")): HTMLElement {
  let address: string | undefined;
  let visit = 0;
  let clicked = false;
  const state = (): Child => {
    if (message.media === "pending" || (clicked && !address)) return h(".state", { testid: "media-state-pending" }, spinner());
    return needsClick(message) && h(".state", { testid: "media-state-download" },
      h("button.inline", { tabindex: 0, onclick }, icon("ic-download"), h("span", sizeOf(message.file?.size))));
  };
  const redraw = (): void => holder.replaceChildren(...present([h("span", state()), ...draw(address)]));
  const watch = async (inView: boolean): Promise<void> => {
    const current = ++visit;
    if (address) {
      URL.revokeObjectURL(address);
      address = undefined;
      redraw();
    }
    if (!inView || NEVER_LOADS.has(message.media) || needsClick(message)) return;
    await sleep(faults.mediaDelayMs);
    const file = current === visit && (await fetchFile(message));
    if (!file || current !== visit) return;
    if (message.kind === "image") {
      // The frame is empty between the thumbnail and the picture.
      holder.replaceChildren(h("span", state()));
      await sleep((faults.mediaDelayMs ?? 0) / 3);
      if (current !== visit) return redraw();
    }
    [address, clicked] = [URL.createObjectURL(file), false];
    redraw();
  };
  const onclick = (event: MouseEvent): Promise<void> => {
    event.stopPropagation();
    fetchedByClick.add(message.id);
    clicked = true;
    redraw();
    return watch(true);
  };
  watchers.push(watch);
  redraw();
  return holder;
}

/** It is the only place where one picture of an album can be answered or reacted to. */
export function openViewer(message: Message): void {
  const reply = (): void => {
    close();
    announce("reply", message);
  };
  const close = openLayer(h(".backdrop", { testid: "media-viewer-modal", class: "overlay" },
    h("img.photo", { src: thumbnail(), alt: "" }),
    iconButton("ic-reply", say("reply"), { onclick: reply }),
    iconButton("ic-mood", say("react"), { onclick: (event) => reactionTray(messageWithKey(`false_${message.chatId}_${message.id}`) ?? message, event) }),
    iconButton("ic-download", say("download"), { onclick: () => download(message) }),
    iconButton("ic-close", say("close"), { onclick: () => close() })));
}

export function picture(message: Message, watchers: Watcher[], width = 300): HTMLElement {
  const image = (spec: string, src: string): HTMLElement => h(spec, h("img.full", { alt: message.text, draggable: true, src, style: "width: 100%;" }));
  const frame = h(".picture", {
    role: "button", tabindex: 0, testid: "image-thumb", "aria-label": say("openPicture"),
    style: `width: ${width}px; height: ${width * 0.75}px;`, onclick: () => openViewer(message),
  });
  return loader(message, watchers, (address) =>
    [h(".full", { testid: "media-url-provider" }, image(".full", thumbnail()), address && image(".cover", address))], frame);
}

export function sticker(message: Message, watchers: Watcher[]): HTMLElement {
  return loader(message, watchers, (address) => [h("span", h("span", { testid: "sticker-container" },
    address ? h("img.full", { src: address, alt: say("sticker"), draggable: false }) : h("", { testid: "sticker-like-msg-placeholder" }, h(""))))],
  h(".picture.sticker"));
}

/** Only the older generation keeps a player in the row. In the newer, the menu is the way to the file. */
export function video(message: Message, watchers: Watcher[]): HTMLElement {
  const frame = h(".picture", { role: "button", testid: "video-content", style: "width: 300px; height: 170px;", onclick: () => openViewer(message) });
  return loader(message, watchers, (address) => [
    h(".full.centered", { style: `background: url("${thumbnail()}") center / cover;` }, icon("media-play", 40)),
    h(".length.inline", icon("msg-video", 14), h("span", lengthOf(message.seconds))),
    !newer && address && h("video.unseen", { src: address, preload: "none" }),
  ], frame);
}

/** The row has no element that holds the sound. */
export function sound(message: Message): HTMLElement {
  const length = lengthOf(message.seconds);
  const voice = message.kind === "voice";
  const controls = h(".inline",
    h("", h("button.round", { type: "button", tabindex: 0, "aria-label": say("play"), onclick: () => reportOn(message, "play") },
      icon(byGeneration("ic-play-arrow-filled", "audio-play")))),
    h(".faint", h("span", { "aria-label": say(voice ? "voice" : "audio") }), h("", { "aria-hidden": true }, length),
      wrap(3, h(".wave", { role: "slider", tabindex: 0, "aria-valuemax": message.seconds ?? 7, "aria-valuetext": `${lengthOf(0)}/${length}` }))),
    wrap(3, icon(voice ? "ptt-status" : byGeneration("ptt-file", "audio-file"))));
  return h("", h("", { tabindex: -1 }, controls));
}

export function documentCard(message: Message): HTMLElement {
  const name = message.file?.name ?? "";
  const extension = /\.(\w+)$/.exec(name)?.[1]?.toUpperCase() ?? "";
  const kind = { DOC: "W", DOCX: "W", XLS: "X", XLSX: "X", PPT: "P", PPTX: "P" }[extension] ?? extension;
  const symbol = { CSV: "ic-spreadsheet", TXT: "ms-office-doc", "": "ms-office-doc" }[extension] ?? `document-${kind}-icon`;
  const size = sizeOf(message.file?.size);
  const onclick = (): Promise<void> => (message.file?.mimeType === "application/pdf" ? openPDF(message) : download(message));
  return h(".card", { role: "button", tabindex: 0, testid: "document-thumb", title: `${say("download")} "${name}"`, onclick }, h("", h(".item",
    wrap(2, h("", icon(symbol, 28), h("", { style: "font-size: 7px;" }, kind))),
    h(".grow", h("", h("span", { dir: "auto", style: "min-height: 0px;" }, name)),
      h(".faint", !!extension && h("span", { "data-meta-key": "type", title: extension }, extension), h("span", " • "), h("span", { title: size }, size))),
    wrap(2, icon("audio-download")))));
}

function downloadName(message: Message): string {
  if (message.file?.name) return message.file.name;
  const label = { image: "Image", sticker: "Image", video: "Video", voice: "Ptt" }[message.kind as string] ?? "Audio";
  const [day, time] = new Date(message.unix * 1000).toLocaleString("sv").split(" ");
  return `WhatsApp ${label} ${day} at ${time?.replaceAll(":", ".")}.${/\/(\w+)/.exec(message.file?.mimeType ?? "")?.[1]}`;
}

export async function download(message: Message): Promise<void> {
  reportOn(message, "download");
  if (message.media === "pending" || message.media === "expired") return;
  await sleep(faults.mediaDelayMs);
  const href = URL.createObjectURL(await fetchFile(message));
  const anchor = h("a", { href, download: downloadName(message), style: "display: none;" });
  document.body.append(anchor);
  anchor.click();
  anchor.remove();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_URL_LIFE_MS);
}
