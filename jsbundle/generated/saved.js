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

  // entries/saved.ts
  var saved_exports = {};
  __export(saved_exports, {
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

  // saved/load.ts
  var POLICY = "default-src 'none'; style-src 'unsafe-inline'";
  var ACTIVE = "script, meta, link, base, iframe, frame, object, embed, noscript";
  function load(html) {
    const policy = document.createElement("meta");
    policy.httpEquiv = "Content-Security-Policy";
    policy.content = POLICY;
    document.head.append(policy);
    const saved = new DOMParser().parseFromString(html, "text/html");
    for (const element of saved.querySelectorAll(ACTIVE)) element.remove();
    document.documentElement.replaceWith(saved.documentElement);
  }

  // entries/saved.ts
  var dispatch = dispatcher({ load });
  return __toCommonJS(saved_exports);
})();
return bundle;
})()
