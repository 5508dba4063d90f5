// The fault that takes a part of the store away, as a new build of WhatsApp does.
import { faults } from "./state";

/** Returns value without whatever faults.missing names under path. */
export function without<Value>(path: string, value: Value): Value {
  const missing = faults.missing ?? [];
  if (typeof value !== "object" || !value || !missing.some((name) => name.startsWith(`${path}.`))) return value;
  const isGone = (key: PropertyKey): boolean => missing.includes(`${path}.${String(key)}`);
  return new Proxy(value, {
    has: (target, key) => !isGone(key) && key in target,
    get: (target, key) => {
      const found: unknown = isGone(key) ? undefined : Reflect.get(target, key);
      return typeof found === "function" ? found.bind(target) : without(`${path}.${String(key)}`, found);
    },
  });
}
