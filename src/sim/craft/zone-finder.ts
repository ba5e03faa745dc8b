import { Vec3 } from 'cannon-es';
import type { Zone } from '../../layout/zone.ts';
import type { Triple } from '../../math/vector.ts';
import { NearbyBoxes, touches } from './zone-boxes.ts';

/** Finds the governing zone for something that moves in small steps. */
export class ZoneFinder {
  private readonly nearby: NearbyBoxes<Zone>;

  constructor(zones: readonly Zone[]) {
    this.nearby = new NearbyBoxes(zones);
  }

  /** The smallest zone that a step touches, so that none is too thin to be felt. */
  along(from: Vec3, to: Vec3): Zone | null {
    const { boxes } = this.nearby;
    const count = this.nearby.find(from, to);
    for (let i = 0; i < count; i++) if (touches(boxes[i], from, to)) return boxes[i].zone;
    return null;
  }
}

/** The zone that governs a point: the smallest that holds it and is not muted. */
export function zoneAt(zones: readonly Zone[], point: Triple): Zone | null {
  const at = new Vec3(...point);
  return new ZoneFinder(zones).along(at, at);
}
