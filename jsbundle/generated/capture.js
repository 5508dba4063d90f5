// Code generated from js/ by go generate. DO NOT EDIT.
(() => {
"use strict";
var bundle = (() => {
  var __defProp = Object.defineProperty;
  var __getOwnPropDesc = Object.getOwnPropertyDescriptor;
  var __getOwnPropNames = Object.getOwnPropertyNames;
  var __hasOwnProp = Object.prototype.hasOwnProperty;
  var __export = (target, all) => {
    for (var name in all)
      __defProp(target, name, { get: all[name], enumerable: true });
  };
  var __copyProps = (to, from, except, desc) => {
    if (from && typeof from === "object" || typeof from === "function") {
      for (let key of __getOwnPropNames(from))
        if (!__hasOwnProp.call(to, key) && key !== except)
          __defProp(to, key, { get: () => from[key], enumerable: !(desc = __getOwnPropDesc(from, key)) || desc.enumerable });
    }
    return to;
  };
  var __toCommonJS = (mod) => __copyProps(__defProp({}, "__esModule", { value: true }), mod);

  // entries/capture.ts
  var capture_exports = {};
  __export(capture_exports, {
    dispatch: () => dispatch
  });

  // dispatch.ts
  var Failure = class extends Error {
    constructor(tag, detail) {
      super(detail);
      this.tag = tag;
    }
    tag;
  };
  function dispatcher(functions) {
    return async (name, argument) => {
      const run = functions[name];
      if (!run) throw new Error(`the bundle has no function ${name}`);
      try {
        return JSON.stringify({ value: await run(argument) });
      } catch (error) {
        if (error instanceof Failure) return JSON.stringify({ failure: { tag: error.tag, detail: error.message } });
        throw error;
      }
    };
  }

  // blob.ts
  async function fetchBlob(url) {
    return (await fetch(url)).blob();
  }
  function readPart(blob, { offset, length }) {
    if (!blob) throw new Failure("moved", "the page was reloaded");
    return new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.addEventListener("load", () => resolve(String(reader.result).replace(/^[^,]*,/, "")));
      reader.addEventListener("error", () => reject(reader.error));
      reader.readAsDataURL(blob.slice(offset, offset + length));
    });
  }

  // selectors/transfer.ts
  var previewMessage = "RENDER_PDF_PREVIEW";
  var downloadLink = 'a[download][href^="blob:"]';

  // entries/capture.ts
  var KEY = /* @__PURE__ */ Symbol.for("file-capture");
  var shared = globalThis;
  var ABANDONED_MS = 3e4;
  var watchdog;
  function release() {
    shared[KEY]?.stop.abort();
    delete shared[KEY];
  }
  function startCapture() {
    release();
    return shared[KEY] = { stop: new AbortController() };
  }
  function heartbeat() {
    const capture = shared[KEY];
    clearTimeout(watchdog);
    watchdog = setTimeout(() => capture === shared[KEY] && release(), ABANDONED_MS);
  }
  function catchDownload() {
    const capture = startCapture();
    const take = (target) => {
      if (capture.file || !(target instanceof HTMLAnchorElement) || !target.matches(downloadLink)) return false;
      capture.file = fetchBlob(target.href);
      return true;
    };
    addEventListener("click", (event) => take(event.target) && event.preventDefault(), { capture: true, signal: capture.stop.signal });
    HTMLAnchorElement.prototype.click = function() {
      if (!take(this)) HTMLElement.prototype.click.call(this);
    };
    capture.stop.signal.addEventListener("abort", () => Reflect.deleteProperty(HTMLAnchorElement.prototype, "click"));
    heartbeat();
  }
  function blobIn(value, depth) {
    if (value instanceof Blob) return value;
    if (depth === 0 || typeof value !== "object" || value === null) return void 0;
    return Object.values(value).map((inner) => blobIn(inner, depth - 1)).find(Boolean);
  }
  function catchPreview() {
    const capture = startCapture();
    const listen = ({ data }) => {
      const blob = typeof data === "object" && data !== null && Object.values(data).includes(previewMessage) && blobIn(data, 3);
      if (blob) capture.file ??= Promise.resolve(blob);
    };
    addEventListener("message", listen, { capture: true, signal: capture.stop.signal });
  }
  async function caught() {
    heartbeat();
    const capture = shared[KEY];
    if (!capture?.file) return null;
    capture.blob = await capture.file;
    return { size: capture.blob.size };
  }
  function readBlob(part) {
    heartbeat();
    return readPart(shared[KEY]?.blob, part);
  }
  var dispatch = dispatcher({ catchDownload, catchPreview, caught, readBlob, release });
  return __toCommonJS(capture_exports);
})();
return bundle;
})()
