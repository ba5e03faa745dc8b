// Speed pads: the game's tiles in 2159 and Floorhugger, and its 3D pads in 2280. docs/pads.md says which figures are ours.
import { PAD_BOX, type PadRow, padRowsOf } from '../../track/fittings/pads.ts';
import type { Span } from '../../track/span.ts';
import { sectionLengthOf } from '../../track/walk.ts';
import type { Floor } from '../collision/floor.ts';
import { type Craft, HULL_RADIUS, STANCE } from './craft.ts';
import type { Situation } from './situation.ts';

/** Each of the first `most` tiles adds `force` to the engine's and `time` to one timer; a later one adds `laterTime`. */
export const TILE_BOOST = { force: 4, most: 3, time: 1.5, laterTime: 0.5 } as const;
/** A 3D pad pushes for this long. The game's force is unknown, so ours gives as much speed in all as a tile does. */
export const PAD_KICK = { force: 25, time: 0.24 } as const;

/** What pads have given a craft. */
/** @internal */
export type Boost = Pick<Craft, 'boosts' | 'boostTime' | 'kickTime'>;
/** @internal */
export const NO_BOOST: Boost = { boosts: 0, boostTime: 0, kickTime: 0 };

/** So near the centre line a craft is over both tiles, or rounding would choose between them. */
const ON_THE_SEAM = 1e-6;

/** What pads add to the force along the nose. */
export function padForce({ boosts, kickTime, throttle }: Readonly<Boost & Pick<Craft, 'throttle'>>): number {
  return TILE_BOOST.force * boosts * throttle + (kickTime > 0 ? PAD_KICK.force : 0);
}

export function spendPads(craft: Boost, dt: number): void {
  if (craft.kickTime > 0) craft.kickTime = Math.max(0, craft.kickTime - dt);
  if (craft.boosts === 0) return;
  craft.boostTime -= dt;
  if (craft.boostTime <= 0) craft.boostTime = craft.boosts = 0;
}

export function takePad(craft: Boost, solid: boolean): void {
  if (solid) craft.kickTime = PAD_KICK.time;
  else if (craft.boosts === TILE_BOOST.most) craft.boostTime += TILE_BOOST.laterTime;
  else {
    craft.boosts++;
    craft.boostTime += TILE_BOOST.time;
  }
}

/** Where a craft is over a span's floor, or no span if it is over none. */
class Spot {
  span: Span | null = null;
  /** In sections. */
  along = 0;
  offset = 0;
  height = 0;
  toLeft = 0;
  toRight = 0;

  read({ stance }: Craft, floor: Floor): void {
    this.span = stance === STANCE.OVER ? floor.span : null;
    this.along = floor.section + floor.fraction;
    this.offset = floor.offset;
    this.height = floor.height;
    this.toLeft = floor.left.clearance;
    this.toRight = floor.right.clearance;
  }

  /** Whether it is in line with a row's speed pad. 3D pads on both tiles are a row with no way between them. */
  isInLine({ left, right }: PadRow, solid: boolean): boolean {
    const { offset } = this;
    const onLeft = left === 'speed';
    const onRight = right === 'speed';
    if (solid && this.height > PAD_BOX.top) return false;
    if (onLeft && onRight) return true;
    if (!solid) return (onLeft && offset < ON_THE_SEAM) || (onRight && offset > -ON_THE_SEAM);
    const fromMiddle = (onLeft ? offset + this.toLeft : this.toRight - offset) / 2;
    return (onLeft || onRight) && Math.abs(fromMiddle) < PAD_BOX.width / 2 + HULL_RADIUS;
  }
}

/**
 * Finds the pads that a step comes on to. It compares the step's two ends, so the craft need remember no pad.
 * @internal
 */
export class PadSensor {
  /** The row of the latest pad that was taken. */
  last: PadRow | null = null;
  /** Lets a trial find what would come of missing every pad. */
  idle = false;
  private readonly from = new Spot();
  private readonly to = new Spot();

  constructor(private readonly situation: Situation) {}

  beforeStep(): void {
    this.from.read(this.situation.craft, this.situation.floor);
  }

  /** Gives the craft the pads that it has come on to, and returns their number. */
  afterStep(): number {
    const { from, to } = this;
    const { craft, floor } = this.situation;
    if (this.idle || (!floor.span.from.pads?.length && !from.span?.from.pads?.length)) return 0;
    to.read(craft, floor);
    if (!to.span) return 0;
    const ranOn = from.span !== null && from.span !== to.span && from.span.next === to.span;
    return (ranOn ? this.cross(from.span as Span, true) : 0) + this.cross(to.span, ranOn);
  }

  /** A step may pass over a short section altogether. */
  private cross(span: Span, ranOn: boolean): number {
    const { from, to } = this;
    const { craft, handling } = this.situation;
    const solid = handling.solidPads;
    const reach = solid ? PAD_BOX.length / 2 / sectionLengthOf(span) : 0.5;
    const end = span === to.span ? to.along : span.sections;
    const start = span === from.span ? from.along : ranOn ? 0 : end;
    const rows = padRowsOf(span);
    let taken = 0;
    for (let i = 0; i < rows.length; i++) {
      const first = rows[i].section + 0.5 - reach;
      const last = rows[i].section + 0.5 + reach;
      if (first > Math.max(start, end)) break;
      if (last < Math.min(start, end) || !to.isInLine(rows[i], solid)) continue;
      if (span === from.span && start >= first && start <= last && from.isInLine(rows[i], solid)) continue;
      takePad(craft, solid);
      this.last = rows[i];
      taken++;
    }
    return taken;
  }
}
