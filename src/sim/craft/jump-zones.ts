import { Vec3 } from 'cannon-es';
import type { JumpZone } from '../../layout/jump-zone.ts';
import { LIMITS } from '../../layout/limits.ts';
import { clamp } from '../../math/scalar.ts';
import { addScaled } from '../vectors.ts';
import { NearbyBoxes, touches } from './zone-boxes.ts';

/**
 * What the jump zones that hold a craft do to it, all together: their engines multiply, and their pushes add.
 * @internal
 */
export class JumpZoneForces {
  engine = 1;
  readonly push = new Vec3();
  /** Those that act. */
  readonly felt: JumpZone[] = [];
  private readonly nearby: NearbyBoxes<JumpZone>;

  /** `speedClass` counts from Toxic. */
  constructor(
    private readonly zones: readonly JumpZone[],
    private readonly speedClass: number,
  ) {
    this.nearby = new NearbyBoxes(zones);
  }

  /** For another craft of the class. */
  twin(): JumpZoneForces {
    return new JumpZoneForces(this.zones, this.speedClass);
  }

  /** Feels every zone that a step touches, so that none is too thin to be felt. */
  along(from: Vec3, to: Vec3): void {
    const { nearby, push, speedClass } = this;
    if (this.felt.length > 0) {
      this.engine = 1;
      push.setZero();
      this.felt.length = 0;
    }
    const count = nearby.find(from, to);
    for (let i = 0; i < count; i++) {
      const box = nearby.boxes[i];
      if (!touches(box, from, to)) continue;
      // Enough zones would otherwise multiply to infinity.
      this.engine = clamp(this.engine * box.zone.engine[speedClass], -LIMITS.setting, LIMITS.setting);
      addScaled(push, box.axes[2], box.zone.push[speedClass]);
      this.felt.push(box.zone);
    }
  }
}
