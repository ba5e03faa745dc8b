import type { Triple } from '../math/vector.ts';

export type ZoneId = number;

/** What a physics mod zone does to a craft inside it. The defaults change nothing. */
export const DEFAULT_ZONE_SETTINGS = {
  gravity: 1,
  alignment: 1,
  grip: 1,
  drag: 1,
  zeroG: false,
  zeroGAlignment: 1,
  zeroGPitchRotation: 1,
  zeroGPitchForce: 0,
  zeroGPitchSpeed: 0,
  spring: false,
  springForce: 0,
  springMinThreshold: 0,
  springMaxThreshold: 0,
  springDamping: 0,
  springAlignment: 0,
  springSpeed: 0,
};

export type ZoneSettings = Readonly<typeof DEFAULT_ZONE_SETTINGS>;

/** The settings that hold a number, and so can be swept. */
export type ZoneNumber = {
  [K in keyof ZoneSettings]: ZoneSettings[K] extends number ? K : never;
}[keyof ZoneSettings];

export const ZONE_NUMBERS = Object.entries(DEFAULT_ZONE_SETTINGS)
  .filter(([, value]) => typeof value === 'number')
  .map(([key]) => key as ZoneNumber);

/** A physics mod zone: a rotated box. Zones never combine; the smallest that holds the craft governs. */
export interface Zone extends ZoneSettings {
  readonly id: ZoneId;
  readonly name: string;
  /** A muted zone stays in the layout and has no effect. */
  readonly muted: boolean;
  readonly position: Triple;
  /** Unity's Euler angles, in degrees. */
  readonly rotation: Triple;
  /** The box's full size. */
  readonly scale: Triple;
}

export const DEFAULT_ZONE: Omit<Zone, 'id'> = {
  name: 'Zone',
  muted: false,
  position: [0, 0, 0],
  rotation: [0, 0, 0],
  scale: [20, 20, 20],
  ...DEFAULT_ZONE_SETTINGS,
};
