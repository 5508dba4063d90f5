// The script of the PDF viewer's own page. It keeps no reference to the file.

const PAGE_ORIGIN = "https://web.whatsapp.com";

function publish(type: string): void {
  parent.postMessage({ type, payload: {} }, PAGE_ORIGIN);
}

window.addEventListener("message", (event: MessageEvent<{ type: string; payload: { file: Blob; fileName: string } }>) => {
  if (event.origin !== PAGE_ORIGIN || event.data.type !== "RENDER_PDF_PREVIEW") return;
  document.body.textContent = `${event.data.payload.fileName}: ${event.data.payload.file.size} bytes`;
  publish("RENDER_PDF_PREVIEW_RESPONSE");
});
window.addEventListener("keydown", (event) => event.key === "Escape" && publish("ESCAPE"));
publish("APP_READY");
