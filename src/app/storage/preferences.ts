const PREFIX = 'hoverline.';

/** A small setting of this browser's. Where storage is forbidden or full, it lasts only for the visit. */
export function readPreference<Value>(name: string, fallback: Value): Value {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? 'null') ?? fallback;
  } catch {
    return fallback;
  }
}

export function writePreference(name: string, value: unknown): void {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    // The setting is already in force; only remembering it failed.
  }
}
