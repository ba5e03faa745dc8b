import { Vec3 } from 'cannon-es';
import { clamp } from '../../math/scalar.ts';
import type { Triple } from '../../math/vector.ts';
import { type Rings, readRing } from '../../track/rings/read-rings.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringsOf } from '../../track/rings/rings.ts';
import type { Span } from '../../track/span.ts';
import { addScaled, distanceAlong, readVector, writeVector } from '../vectors.ts';
import { type Attitude, HULL_RADIUS, HULL_REACH, STANCE } from './craft.ts';
import type { Situation } from './situation.ts';

/** One end of a teleporter. */
class Mouth {
  readonly centre = new Vec3();
  readonly across = new Vec3(1, 0, 0);
  readonly up = new Vec3(0, 1, 0);
  readonly forward = new Vec3(0, 0, 1);
  private readonly left = new Vec3();
  private readonly right = new Vec3();

  read(rings: Rings, ring: number): void {
    readRing(rings, ring, RING.CENTRE, this.centre);
    readRing(rings, ring, RING.ACROSS, this.across);
    readRing(rings, ring, RING.UP, this.up);
    readRing(rings, ring, RING.FORWARD, this.forward);
    readRing(rings, ring, RING.LEFT, this.left);
    readRing(rings, ring, RING.RIGHT, this.right);
  }

  /** The nearest sideways offset at which the hull fits. */
  fit(offset: number): number {
    const low = distanceAlong(this.left, this.centre, this.across);
    const high = distanceAlong(this.right, this.centre, this.across);
    const margin = Math.min(HULL_REACH, (high - low) / 2);
    return offset > low + HULL_RADIUS && offset < high - HULL_RADIUS
      ? offset
      : clamp(offset, low + margin, high - margin);
  }

  /** The floor's height above the centre at a sideways offset. */
  rise(offset: number): number {
    const edge = offset < 0 ? this.left : this.right;
    const width = distanceAlong(edge, this.centre, this.across);
    return width === 0 ? 0 : (distanceAlong(edge, this.centre, this.up) * offset) / width;
  }
}

/** The move from one end of a teleporter to the other, as the craft last made it. */
export class Portal {
  private readonly entry = new Mouth();
  private readonly exit = new Mouth();
  private readonly carried = new Vec3();

  /** Takes the craft through a teleporter, and any that follow it at once, unless they lead nowhere. */
  send({ craft, floor }: Situation, first: Span): boolean {
    const forwards = floor.overrun > 0;
    let last = first;
    let beyond = forwards ? first.next : first.previous;
    while (beyond?.from.teleporter && beyond !== first) {
      last = beyond;
      beyond = forwards ? last.next : last.previous;
    }
    if (!beyond) return false;
    this.entry.read(ringsOf(first), forwards ? 0 : 1);
    this.exit.read(ringsOf(last), forwards ? 1 : 0);
    this.fitExit(craft.position);
    this.carryAttitude(craft);
    this.turn(craft.velocity);
    craft.cameFrom.copy(craft.position);
    floor.moveTo(beyond, forwards ? 0 : beyond.sections);
    floor.follow(craft.position);
    craft.stance = floor.span.isGap ? STANCE.LOOSE : STANCE.OVER;
    return true;
  }

  carryAttitude({ position, nose, up }: Attitude): void {
    position.vsub(this.entry.centre, position);
    this.turn(position);
    position.vadd(this.exit.centre, position);
    this.turn(nose);
    this.turn(up);
  }

  /** Changes the direction in place: for a camera that is to go through with the craft. */
  carryDirection(direction: Triple): void {
    this.turn(readVector(direction, 0, this.carried));
    writeVector(this.carried, direction);
  }

  /** An exit that is narrower, or of another profile, shifts the craft to fit. */
  private fitExit(point: Vec3): void {
    const { entry, exit } = this;
    const offset = distanceAlong(point, entry.centre, entry.across);
    const fitted = exit.fit(offset);
    addScaled(exit.centre, exit.up, exit.rise(fitted) - entry.rise(offset));
    addScaled(exit.centre, exit.across, fitted - offset);
  }

  private turn(direction: Vec3): void {
    const { entry, exit } = this;
    const up = direction.dot(entry.up);
    const forward = direction.dot(entry.forward);
    exit.across.scale(direction.dot(entry.across), direction);
    addScaled(direction, exit.up, up);
    addScaled(direction, exit.forward, forward);
  }
}
