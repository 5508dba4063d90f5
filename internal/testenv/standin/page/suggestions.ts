// The pop-ups for @ and : that take the next Enter.
import { h } from "./dom";
import { findEmoji } from "./emoji-names";
import { coded, withNames } from "./mentions";
import { folded, withEmoji } from "./text";
import type { Chat } from "./wire";

export class Suggestions {
  readonly element = h("");
  private choices: string[] = [];
  private trigger = "";
  private dismissedAt?: string;
  private textBefore = "";

  constructor(private readonly chat: Chat, private readonly replace: (length: number, text: string) => void) {}

  update(textBefore: string): void {
    if (textBefore === this.textBefore) return;
    this.textBefore = textBefore;
    this.trigger = /(?<=^|\s)(@\S*|:\w{2,})$/.exec(textBefore)?.[0] ?? "";
    this.show(this.trigger && textBefore !== this.dismissedAt ? this.find(this.trigger.slice(1)) : []);
  }

  take(key: string): boolean {
    const [first] = this.choices;
    if (first === undefined) return false;
    if (key === "Enter") this.replace(this.trigger.length, first);
    else this.dismissedAt = this.textBefore;
    this.show([]);
    return true;
  }

  private find(query: string): string[] {
    if (this.trigger.startsWith(":")) return findEmoji(query);
    const { group, members = [], usesLid, name: title } = this.chat;
    const offers = group ? members.map(({ name, id, lid }) => ({ name, text: coded(usesLid ? lid : id) })) : [{ name: title, text: `@${title}` }];
    return [...offers, { name: "Meta AI", text: "@Meta AI" }].filter(({ name }) => ` ${folded(name)}`.includes(` ${folded(query)}`)).map(({ text }) => `${text} `);
  }

  private show(choices: string[]): void {
    this.choices = choices.slice(0, 5);
    const options = this.choices.map((choice, index) =>
      h(".item", { role: "option", "aria-selected": index === 0, onclick: () => this.replace(this.trigger.length, choice) }, ...withEmoji(withNames(choice))));
    this.element.replaceChildren(...(options.length > 0 ? [h(".suggestions", { role: "listbox" }, ...options)] : []));
  }
}
