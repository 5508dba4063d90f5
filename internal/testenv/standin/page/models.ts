// The Backbone-like models and collections that WhatsApp's own modules are made of.
import { me, newer } from "./state";

type Listener = (...values: unknown[]) => void;

export class Emitter {
  #listeners?: Map<string, { listener: Listener; context: unknown }[]>;

  on(names: string, listener: Listener, context?: unknown): this {
    this.#listeners ??= new Map();
    for (const name of names.split(" ")) this.#listeners.set(name, [...(this.#listeners.get(name) ?? []), { listener, context }]);
    return this;
  }

  once(name: string, listener: Listener): this {
    const single: Listener = (...values) => {
      this.off(name, single);
      listener(...values);
    };
    return this.on(name, single);
  }

  /** Without a listener this also removes everybody else's, as the real one does. */
  off(names?: string, listener?: Listener): this {
    for (const [name, entries] of this.#listeners ?? []) {
      if (!names || names.split(" ").includes(name)) this.#listeners?.set(name, entries.filter((entry) => listener && entry.listener !== listener));
    }
    return this;
  }

  trigger(name: string, ...values: unknown[]): void {
    for (const { listener, context } of this.#listeners?.get(name) ?? []) {
      try {
        listener.apply(context, values);
      } catch (error) {
        reportError(error);
      }
    }
  }
}

/** The id of a person or a group. */
export class Wid {
  readonly user: string;
  readonly server: string;

  constructor(serialized: string) {
    [this.user = "", this.server = ""] = serialized.split("@");
    Object.assign(this, { _serialized: serialized });
  }

  toString(): string { return `${this.user}@${this.server}`; }
  toJSON(): string { return this.toString(); }
  equals(other: unknown): boolean { return String(other) === this.toString(); }
  isGroup(): boolean { return this.server === "g.us"; }
  isLid(): boolean { return this.server === "lid"; }
  isUser(): boolean { return !this.isGroup(); }
}

/** The id of a message. The newer generation keeps its string under a minified name. */
export class MsgKey {
  constructor(readonly fromMe: boolean, readonly remote: Wid, readonly id: string, readonly participant?: Wid) {
    Object.assign(this, { [newer ? "$1" : "_serialized"]: this.toString() });
  }

  toString(): string {
    return [this.fromMe, this.remote, this.id, ...(this.remote.equals(me.id) || this.remote.equals(me.lid) ? ["out"] : []), ...(this.participant ? [this.participant] : [])].join("_");
  }
}

export type Fields = Record<string, unknown>;

const STORED = "__x_";

/** Fields are getters on the prototype over own properties with a prefix, so spreading a model finds none. */
export class Model extends Emitter {
  /** Collections that repeat this model's events. */
  readonly collections: Collection[] = [];

  constructor(fields: Fields) {
    super();
    for (const [name, value] of Object.entries(fields)) this.store(name, value);
  }

  get(name: string): unknown {
    return Reflect.get(this, STORED + name);
  }

  set(fields: Fields): void {
    const changes = Object.entries(fields)
      .map(([name, value]) => ({ name, value, old: this.get(name) }))
      .filter(({ value, old }) => value !== old && (typeof value !== "object" || JSON.stringify(value) !== JSON.stringify(old)));
    for (const { name, value } of changes) this.store(name, value);
    for (const target of changes.length > 0 ? [this, ...this.collections] : []) {
      for (const { name, value, old } of changes) target.trigger(`change:${name}`, this, value, old);
      target.trigger("change", this);
    }
  }

  serialize(): Fields {
    return Object.fromEntries(Object.entries(this)
      .filter(([name, value]) => name.startsWith(STORED) && value !== undefined)
      .map(([name, value]) => [name.slice(STORED.length), value instanceof Collection ? value.serialize() : value]));
  }

  toJSON(): Fields {
    return this.serialize();
  }

  private store(name: string, value: unknown): void {
    if (!(name in Model.prototype)) Object.defineProperty(Model.prototype, name, { get(this: Model) { return this.get(name); } });
    if (value !== undefined || this.get(name) !== undefined) Reflect.set(this, STORED + name, value);
  }
}

export class Collection extends Emitter {
  readonly #index = new Map<string, Model>();

  get length(): number { return this.#index.size; }
  get(id: unknown): Model | undefined { return this.#index.get(String(id)); }
  getModelsArray(): Model[] { return [...this.#index.values()]; }
  toArray(): Model[] { return this.getModelsArray(); }
  forEach(visit: (model: Model) => void): void { this.getModelsArray().forEach(visit); }
  map<T>(convert: (model: Model) => T): T[] { return this.getModelsArray().map(convert); }
  filter(keep: (model: Model) => unknown): Model[] { return this.getModelsArray().filter(keep); }
  last(): Model | undefined { return this.getModelsArray().at(-1); }
  serialize(): Fields[] { return this.map((model) => model.serialize()); }
  toJSON(): Fields[] { return this.serialize(); }

  /** Takes an id, not a predicate. */
  async find(id: unknown): Promise<Model | undefined> { return this.get(id); }

  add(id: unknown, model: Model): Model {
    this.#index.set(String(id), model);
    model.collections.push(this);
    this.trigger("add", model, this);
    return model;
  }

  remove(id: unknown): void {
    const model = this.get(id);
    if (model && this.#index.delete(String(id))) this.trigger("remove", model, this);
  }

  /** Changes the model with this id, or adds one. */
  put(id: unknown, fields: Fields): Model {
    const known = this.get(id);
    known?.set(fields);
    return known ?? this.add(id, new Model(fields));
  }
}
