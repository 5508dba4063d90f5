// People's words as WhatsApp draws them: emoji as pictures, marks as formatting, links as links.
import { type Attributes, type Child, h, styles } from "./dom";
import { byGeneration } from "./state";
import { say } from "./words";

const BLANK = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7";
const EMOJI = new RegExp(String.raw`(\p{RGI_Emoji})`, "v");
export const LINK = /https?:\/\/[^\s<>]*[^\s<>.,;:!?)]/;
const MARKED = /(?<=^|[\s(])([*_~`])(\S|\S.*?\S)\1(?=$|[\s.,;:!?)])/;
const MARK_TAGS: Record<string, string> = { "*": "strong", _: "em", "~": "del", "`": "code" };
const FIRST_CUT = 768;
const NEXT_CUT = 3072;

const sprites = new Map<string, string>();

export function emoji(sequence: string): HTMLElement {
  let sprite = sprites.get(sequence);
  if (!sprite) {
    sprite = `b${sprites.size}`;
    sprites.set(sequence, sprite);
    const drawing = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20"><text y="16" font-size="16">${sequence}</text></svg>`;
    styles.sheet?.insertRule(`.${sprite} { background-image: url("data:image/svg+xml,${encodeURIComponent(drawing)}") }`);
  }
  return h("img.glyph", { class: `${sprite} emoji wa`, alt: sequence, draggable: false, tabindex: -1, src: BLANK });
}

export function withEmoji(text: string): Child[] {
  return text.split(EMOJI).map((part, index) => (index % 2 === 1 ? emoji(part) : part));
}

/** What marks a piece of text as a message's own. */
export function selectable(testid = "selectable-text"): Attributes {
  return { class: "selectable-text copyable-text", testid };
}

function formatted(line: string): Child[] {
  const [link, mark] = [LINK.exec(line), MARKED.exec(line)];
  const found = link && (!mark || link.index < mark.index) ? link : mark;
  if (!found) return withEmoji(line);
  const [whole, sign = "", inner = ""] = found;
  const element = found === link
    ? h("a", { ...selectable(), dir: "ltr", href: whole, title: whole, target: "_blank", rel: "noopener noreferrer" }, whole)
    : h(MARK_TAGS[sign] ?? "span", { ...selectable(), "data-app-text-template": `${sign}\${appText}${sign}` }, ...formatted(inner));
  return [...withEmoji(line.slice(0, found.index)), element, ...formatted(line.slice(found.index + whole.length))];
}

export function directionOf(text: string): string {
  return /^\P{L}*[\p{Script=Arabic}\p{Script=Hebrew}]/u.test(text) ? "rtl" : "ltr";
}

/** A run of list items, a quoted line or any other line, with the line break that ends it. */
const BLOCK = /(?:[*-] \S.*(?:\n|$))+|(?:\d{1,2}\. \S.*(?:\n|$))+|[^\n]*\n|[^\n]+/g;
const BLOCK_MARKER = /^([*>-]|\d{1,2}\.) (?=\S)/;

function listItem(line: string): Child[] {
  const marker = BLOCK_MARKER.exec(line)?.[0] ?? "";
  const words = h("span", { ...selectable(), "data-pre-plain-text": marker }, ...formatted(line.slice(marker.length).replace("\n", "")));
  return [h("li", { dir: "auto", value: Number.parseInt(marker) || undefined }, words), line.endsWith("\n") && "\n"];
}

/** Lists and quoted lines are block elements, and they keep their line breaks as text too. */
function block(source: string): Child[] {
  const marker = BLOCK_MARKER.exec(source)?.[0];
  if (!marker) return formatted(source);
  if (marker === "> ") return [h("blockquote.flush", { ...selectable(), "data-pre-plain-text": marker }, h(""), h("", ...formatted(source.slice(marker.length))))];
  return [h(/\d/.test(marker) ? "ol.list" : "ul.list", ...source.split(/(?<=\n)/).flatMap(listItem))];
}

function lines(text: string): HTMLElement[] {
  return (text.match(BLOCK) ?? [""]).map((source, _, all) => h(all.length > 1 ? "span.line" : "span", ...block(source)));
}

/** The text and, while some of it is cut off, the button that shows more. */
export function expandable(text: string, attributes: Attributes): Child[] {
  const characters = [...text];
  const body = h("span.text", { ...attributes, dir: directionOf(text), style: "min-height: 0px;" });
  let limit = FIRST_CUT;
  const draw = (): void => body.replaceChildren(...lines(characters.length > limit ? `${characters.slice(0, limit).join("")}…` : text));
  draw();
  if (characters.length <= limit) return [body];
  const more = h("span.link", {
    role: "button", tabindex: 0, testid: "caption-read-more-button", class: byGeneration(undefined, "read-more-button"),
    onclick: () => {
      limit += NEXT_CUT;
      draw();
      if (characters.length <= limit) more.remove();
    },
  }, say("readMore"));
  return [body, more];
}

export function folded(text: string): string {
  return text.normalize("NFD").replaceAll(/\p{M}/gu, "").toLowerCase();
}
