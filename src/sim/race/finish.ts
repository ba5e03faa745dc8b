import { Vec3 } from 'cannon-es';
import type { Lap } from '../../track/lap.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringValue } from '../../track/rings/rings.ts';
import type { Craft } from '../craft/craft.ts';
import { distanceAlong } from '../vectors.ts';

/** How far beside, above or below the end a craft may pass, on floor that is joined to the end's or lies under it. */
const MARGIN = 4;

/** The end of an open lap, as a gate. Where other floor lies there, a craft may be on that as it passes. */
export class Finish {
  private readonly centre: Vec3;
  private readonly forward: Vec3;
  private readonly reach: number;

  constructor({ legs }: Lap) {
    // A teleporter that leads nowhere is not entered.
    const { span, to } = legs.findLast((leg) => !leg.span.from.teleporter) ?? legs[0];
    const read = (value: number) => new Vec3(...ringValue({ span, section: span.isGap ? 1 : to }, value));
    this.centre = read(RING.CENTRE);
    this.forward = read(RING.FORWARD);
    this.reach =
      MARGIN + Math.max(...[RING.LEFT, RING.RIGHT].map((edge) => read(edge).distanceTo(this.centre)));
  }

  /** Whether the last step took the craft through. */
  isPassedBy({ cameFrom, position }: Readonly<Craft>): boolean {
    const { centre, forward } = this;
    return (
      distanceAlong(position, centre, forward) >= 0 &&
      distanceAlong(cameFrom, centre, forward) < 0 &&
      position.distanceTo(centre) < this.reach
    );
  }
}
