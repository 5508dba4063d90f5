// Icons, buttons and pictures of people. The names are WhatsApp's; the drawings are not.
import { type Attributes, h, wrap } from "./dom";
import { newer } from "./state";

const DRAWINGS: [RegExp, string][] = [
  [/dblcheck|ic-read/, "M1 13l4 4L15 7M11 16l1 1L22 7"],
  [/check|delivered/, "M5 13l4 4L19 7"],
  [/time|pending/, "M12 4a8 8 0 100 16 8 8 0 000-16M12 8v4h4"],
  [/search/, "M10 4a6 6 0 100 12 6 6 0 000-12M15 15l5 5"],
  [/send/, "M4 5l17 7-17 7 3-7zM7 12h6"],
  [/mic|ptt/, "M9 6a3 3 0 016 0v5a3 3 0 01-6 0zM6 11a6 6 0 0012 0M12 17v4"],
  [/plus|add|new-chat/, "M12 5v14M5 12h14"],
  [/close|^x/, "M6 6l12 12M18 6L6 18"],
  [/download/, "M12 4v11M7 11l5 5 5-5M5 20h14"],
  [/down/, "M6 9l6 6 6-6"],
  [/back|reply/, "M20 12H5M11 6l-6 6 6 6"],
  [/forward/, "M4 12h15M13 6l6 6-6 6"],
  [/more/, "M12 5v2M12 11v2M12 17v2"],
  [/video/, "M3 7h12v10H3zM15 11l6-3v8l-6-3"],
  [/status/, "M12 3a9 9 0 100 18 9 9 0 000-18M12 8a4 4 0 100 8 4 4 0 000-8"],
  [/play/, "M8 5l11 7-11 7z"],
  [/document|description/, "M6 3h8l4 4v14H6zM9 12h6M9 16h6"],
  [/archive/, "M4 5h16v4H4zM6 9v10h12V9M10 13h4"],
  [/chat/, "M3 5h18v12H8l-5 4z"],
  [/pin/, "M9 4h6v7l2 3H7l2-3zM12 14v6"],
  [/default-|community/, "M12 5a3.5 3.5 0 100 7 3.5 3.5 0 000-7M5 20c0-7 14-7 14 0"],
  [/mute|recalled/, "M12 4a8 8 0 100 16 8 8 0 000-16M6 6l12 12"],
  [/tail/, "M0 0h24L12 20z"],
];
const FACE = "M12 3a9 9 0 100 18 9 9 0 000-18M8 14q4 4 8 0M9 9v1M15 9v1";

export function svg(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** The name is always text in an svg title. The design system's icons (ic-, wds-) have no data-icon. */
export function icon(name: string, size = 24, attributes: Attributes = {}): HTMLElement {
  const named = !/^(wds-)?ic-/.test(name);
  const d = DRAWINGS.find(([pattern]) => pattern.test(name))?.[1] ?? FACE;
  return h(
    "span.icon",
    { "aria-hidden": true, "data-icon": named ? name : undefined, testid: named ? name : undefined, ...attributes },
    svg("svg", { viewBox: "0 0 24 24", width: size, height: size }, svg("title", {}, name), svg("path", { d })),
  );
}

export function iconButton(name: string, label: string, attributes: Attributes = {}): HTMLElement {
  return h(
    "button.round",
    { type: "button", tabindex: 0, "aria-label": label, "aria-disabled": false, ...attributes },
    h("", h("", h("", icon(name)), h(""))),
  );
}

export function spinner(): SVGElement {
  return svg("svg", { role: "status", width: 24, height: 24, viewBox: "0 0 46 46" },
    svg("circle", { cx: 23, cy: 23, r: 20, fill: "none", stroke: "#1daa61", "stroke-width": 6, "stroke-dasharray": "90 40" }));
}

/** An icon whose mask has the id of the conversation, as some of WhatsApp's have. */
export function maskedIcon(): SVGElement {
  return svg("svg", { width: 0, height: 0 }, svg("mask", { id: "main" }, svg("rect", { width: 10, height: 10 })));
}

export function avatar(id: string, size: number): HTMLElement {
  const hue = [...id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  const name = id.endsWith("@g.us") ? "default-group-refreshed" : "default-contact-refreshed";
  const style = `height: ${size}px; width: ${size}px; background: hsl(${hue} 60% 90%); color: hsl(${hue} 45% 40%)`;
  return h(".avatar", { style }, wrap(1, icon(name, Math.round(size * 0.6), newer ? { "data-icon": undefined } : {})));
}
