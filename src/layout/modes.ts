// Each list is in the order in which CTL files number it.
export const SPEED_CLASSES = ['Toxic', 'Apex', 'Halberd', 'Spectre', 'Zen'] as const;
export const PHYSICS_MODES = ['2159', '2280', 'Floorhugger'] as const;
export const SPEED_MODES = ['Normal', 'Drag', 'Drift', 'Precision', 'Small Vehicles'] as const;

export type SpeedClass = (typeof SPEED_CLASSES)[number];
export type PhysicsMode = (typeof PHYSICS_MODES)[number];
export type SpeedMode = (typeof SPEED_MODES)[number];
