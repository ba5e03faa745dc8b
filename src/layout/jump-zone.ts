import type { ValuesOf } from './key-kinds.ts';
import { JUMP_ZONE_KEYS } from './keys.ts';
import type { ZoneFrame, ZoneId } from './zone.ts';

/**
 * A rotated box that multiplies the engine's force, and pushes along its own forward axis. Jump zones act together
 * with each other, and with physics zones.
 */
export interface JumpZone extends Required<ValuesOf<typeof JUMP_ZONE_KEYS>> {
  readonly id: ZoneId;
}

/** Its settings change nothing. */
export const DEFAULT_JUMP_ZONE = JUMP_ZONE_KEYS.defaults as Omit<JumpZone, 'id'>;

const NONE: readonly JumpZone[] = [];

/** A program's own layout may lack the key. */
export function jumpZonesOf({
  jumpZones,
}: {
  readonly jumpZones?: readonly JumpZone[];
}): readonly JumpZone[] {
  return jumpZones?.length ? jumpZones : NONE;
}

/** Physics zones, then jump zones. */
export function allZonesOf(layout: {
  readonly zones: readonly ZoneFrame[];
  readonly jumpZones?: readonly JumpZone[];
}): readonly ZoneFrame[] {
  return [...layout.zones, ...jumpZonesOf(layout)];
}

export const isJumpZone = (zone: ZoneFrame): zone is JumpZone => 'push' in zone;
