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

/** A small setting of this browser's. Where storage is forbidden or full, it lasts only for the visit. */
export function readPreference<Value>(name: PreferenceName, fallback: Value): Value {
  return PREFERENCE_MIGRATIONS[name].unpack<Value>(storedAs(name)) ?? fallback;
}

export function writePreference(name: PreferenceName, value: unknown): void {
  const migrations = PREFERENCE_MIGRATIONS[name];
  if (migrations.isFromLater(storedAs(name))) return;
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(migrations.pack(value)));
  } catch {
    // The setting is already in force; only remembering it failed.
  }
}
