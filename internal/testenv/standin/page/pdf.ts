// The PDF viewer: an iframe on another site, and so in another process.
import { h, junk, sleep } from "./dom";
import { iconButton } from "./icons";
import { escapeLayer, openLayer } from "./layers";
import { fetchFile, reportOn } from "./server";
import { faults, locale } from "./state";
import type { Message } from "./wire";
import { say } from "./words";

const ORIGIN = "https://webtp.whatsapp.net";

interface Viewer {
  frame: HTMLIFrameElement;
  ready: Promise<void>;
}

let preloaded: Viewer | undefined;

function loadViewer(): Viewer {
  const frame = h("iframe.viewer.unseen", { src: `${ORIGIN}/pdf-viewer/?locale=${locale.replace("-", "_")}`, testid: "pdf-viewer-iframe" }) as HTMLIFrameElement;
  const ready = new Promise<void>((resolve) => {
    window.addEventListener("message", (event) => {
      if (event.source !== frame.contentWindow) return;
      if (event.data.type === "APP_READY") resolve();
      if (event.data.type === "ESCAPE") escapeLayer();
    });
  });
  document.body.append(frame);
  return { frame, ready };
}

export async function preloadViewer(): Promise<void> {
  if (faults.preloadViewer) await (preloaded ??= loadViewer()).ready;
}

export async function openPDF(message: Message): Promise<void> {
  reportOn(message, "view-pdf");
  const { frame, ready } = preloaded ?? loadViewer();
  let open = true;
  const overlay = h(".backdrop", { testid: "media-viewer-modal", class: "overlay", tabindex: -1 },
    h(".bar.viewer-bar", h(".grow", message.file?.name), iconButton("ic-close", say("close"), { onclick: () => close() })));
  const close = openLayer(overlay, {
    onClose: () => {
      open = false;
      if (frame === preloaded?.frame) frame.classList.add(junk("unseen"));
      else frame.remove();
    },
  });
  frame.classList.remove(junk("unseen"));
  overlay.focus();
  if (message.media === "pending") return;
  const [file] = await Promise.all([fetchFile(message), ready.then(() => sleep(faults.viewerDelayMs))]);
  if (!open) return;
  const payload = { file, fileName: message.file?.name };
  frame.contentWindow?.postMessage({ type: "RENDER_PDF_PREVIEW", payload, id: crypto.randomUUID(), timestamp: Date.now() }, ORIGIN);
  frame.focus();
}
