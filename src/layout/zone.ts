import type { ValuesOf } from './key-kinds.ts';
import { ZONE_KEYS } from './keys.ts';

export type ZoneId = number;

/** A physics mod zone: a rotated box. Zones never combine; the smallest that holds the craft governs. */
export interface Zone extends ValuesOf<typeof ZONE_KEYS> {
  readonly id: ZoneId;
}

/** What zones of both kinds have: a named box. */
export type ZoneFrame = Pick<Zone, 'id' | 'name' | 'muted' | 'position' | 'rotation' | 'scale'>;

/** What a zone does to a craft inside it. */
export type ZoneSettings = Omit<Zone, keyof ZoneFrame>;

/** Its settings change nothing. */
export const DEFAULT_ZONE = ZONE_KEYS.defaults as Required<Omit<Zone, 'id'>>;

/** The settings that hold a number, and so can be swept. */
export type ZoneNumber = {
  [Key in keyof ZoneSettings]-?: Required<ZoneSettings>[Key] extends number ? Key : never;
}[keyof ZoneSettings];

export const ZONE_NUMBERS = ZONE_KEYS.rows
  .filter(({ kind }) => kind === 'number')
  .map(({ key }) => key as ZoneNumber);
