import { PREFERENCE_MIGRATIONS } from '../../formats/migrations.ts';

const PREFIX = 'hoverline.';

type PreferenceName = keyof typeof PREFERENCE_MIGRATIONS;

function storedAs(name: PreferenceName): unknown {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? 'null');
  } catch {
    return null;
  }
}

/** What this tab last read or wrote. Its changes are measured from that. */
const known = new Map<PreferenceName, unknown>();

type Members = Record<string, unknown>;

const hasMembers = (value: unknown): value is Members =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/**
 * A small setting of this browser's. Where storage is forbidden or full, it lasts only for the visit. An object
 * takes the members that it lacks from `fallback`.
 */
export function readPreference<Value>(name: PreferenceName, fallback: Value): Value {
  const stored = PREFERENCE_MIGRATIONS[name].unpack<Value>(storedAs(name));
  const value = hasMembers(fallback) ? { ...fallback, ...stored } : (stored ?? fallback);
  known.set(name, structuredClone(value));
  return value;
}

/** Calls `listener` whenever another tab changes the setting. */
export function followPreference<Value>(
  name: PreferenceName,
  fallback: Value,
  listener: (value: Value) => void,
): void {
  addEventListener('storage', ({ key }) => key === PREFIX + name && listener(readPreference(name, fallback)));
}

/** `stored`, with the members changed, added or removed that differ between `before` and `after`. */
function merged(stored: unknown, before: unknown, after: unknown): unknown {
  if (!hasMembers(stored) || !hasMembers(before) || !hasMembers(after)) return after;
  const changed = Object.keys({ ...before, ...after }).filter(
    (key) => JSON.stringify(before[key]) !== JSON.stringify(after[key]),
  );
  return { ...stored, ...Object.fromEntries(changed.map((key) => [key, after[key]])) };
}

/** Of an object, only the members that this tab has changed are written, so another tab's changes stay. */
export function writePreference(name: PreferenceName, value: unknown): void {
  const migrations = PREFERENCE_MIGRATIONS[name];
  const stored = storedAs(name);
  if (migrations.isFromLater(stored)) return;
  try {
    const next = merged(migrations.unpack(stored), known.get(name), value);
    localStorage.setItem(PREFIX + name, JSON.stringify(migrations.pack(next)));
    known.set(name, structuredClone(value));
  } catch {
    // The setting is already in force; only remembering it failed.
  }
}
