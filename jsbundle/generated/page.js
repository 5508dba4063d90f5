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

  // entries/page.ts
  var page_exports = {};
  __export(page_exports, {
    dispatch: () => dispatch
  });

  // act/index.ts
  var act_exports = {};
  __export(act_exports, {
    nextFrame: () => nextFrame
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

  // act/frame.ts
  var FRAME_TIMEOUT_MS = 5e3;
  function nextFrame() {
    return new Promise((resolve, reject) => {
      const fail = () => reject(new Failure("hidden", "no animation frame ran"));
      if (document.hidden) return fail();
      const timer = setTimeout(fail, FRAME_TIMEOUT_MS);
      requestAnimationFrame(() => {
        clearTimeout(timer);
        setTimeout(resolve);
      });
    });
  }

  // read/index.ts
  var read_exports = {};

  // entries/page.ts
  var dispatch = dispatcher({ ...read_exports, ...act_exports });
  return __toCommonJS(page_exports);
})();
return bundle;
})()
