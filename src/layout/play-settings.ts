import { DEFAULT_SHIP, type Ship } from './ship.ts';

// Each list is in the order in which CTL files number it.
export const SPEED_CLASSES = ['Toxic', 'Apex', 'Halberd', 'Spectre', 'Zen'] as const;
export const PHYSICS_MODES = ['2159', '2280', 'Floorhugger'] as const;
export const SPEED_MODES = ['Normal', 'Drag', 'Drift', 'Precision', 'Small Vehicles'] as const;

export type SpeedClass = (typeof SPEED_CLASSES)[number];
export type PhysicsMode = (typeof PHYSICS_MODES)[number];
export type SpeedMode = (typeof SPEED_MODES)[number];

export interface PlaySettings {
  readonly speedClass: SpeedClass;
  readonly physics: PhysicsMode;
  readonly speedMode: SpeedMode;
  readonly hyperspeed: boolean;
  /** Ride the flat triangles instead of the smooth surface. */
  readonly meshFloor: boolean;
  readonly ship: Ship;
}

export const DEFAULT_PLAY_SETTINGS: PlaySettings = {
  speedClass: 'Halberd',
  physics: '2159',
  speedMode: 'Normal',
  hyperspeed: false,
  meshFloor: false,
  ship: DEFAULT_SHIP,
};
