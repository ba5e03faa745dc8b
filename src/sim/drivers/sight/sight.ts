// How far ahead the floor can be seen from the chase camera, at each point of the racing line.
import { Vec3 } from 'cannon-es';
import type { Blockout, RouteId } from '../../../layout/layout.ts';
import { blockoutKey } from '../../../layout/triangles.ts';
import { Solid } from '../../../track/blockout/solid.ts';
import { RING } from '../../../track/rings/ring-layout.ts';
import { standingWall, topOf } from '../../../track/rings/rings.ts';
import { SectionCursor } from '../../../track/rings/section-cursor.ts';
import { SIDES, type Side } from '../../../track/span.ts';
import type { Track } from '../../../track/track.ts';
import { courseOf } from '../../course.ts';
import { addScaled, readVector, writeVector } from '../../vectors.ts';
import { GOING, type RacingLine, racingLine } from '../racing-line.ts';
import { Backdrop } from './backdrop.ts';
import { Eye } from './eye.ts';
import { Scenery } from './scenery.ts';
import type { Strip } from './strip.ts';

/** Nothing further is looked for: about three seconds at the fastest class. */
export const HORIZON = 100;
/** Hidden floor no longer than this, with floor seen beyond it, is a dip or a post that hides no corner. */
const LONGEST_DIP = 8;
/** The spots of a cross-section that are looked for, from −1 at its left edge to 1 at its right. */
const SPOTS = [0, -0.95, 0.95, -0.5, 0.5];
/** They stand this far off the floor, which would else hide its own spots, or those of a floor that it overlaps. */
export const SPOT_HEIGHT = 0.02;
/** The end of sight is found between two points by halving this often. */
const HALVINGS = 3;

/** Works out each point when it is first asked for, so that a few places of a huge lap cost little. */
export class Sight {
  private readonly distances: Float32Array;
  private readonly spots: (Float64Array | undefined)[];
  private readonly scenery: Scenery;
  private readonly backdrop?: Backdrop;
  private readonly eye: Eye;
  private readonly cursor: SectionCursor;
  private readonly spot = new Vec3();
  private readonly other = new Vec3();
  private readonly up = new Vec3();
  /** The points ahead of the eye that have floor, and how far along the line each is. */
  private readonly ahead: number[] = [];
  private readonly along: number[] = [];
  /** The spot that was last seen, which is tried first. */
  private likeliest = 0;

  /** The line must have points. */
  constructor(
    track: Track,
    readonly line: RacingLine,
    readonly blockout?: Blockout,
  ) {
    this.distances = new Float32Array(line.count).fill(Number.NaN);
    this.spots = new Array(line.count);
    this.scenery = new Scenery(track);
    this.backdrop = blockout && new Backdrop(new Solid(blockout));
    this.eye = new Eye(line);
    this.cursor = new SectionCursor(line.spans[0]);
  }

  /** How far along the line the floor is seen from a point of it. */
  from(point: number): number {
    if (Number.isNaN(this.distances[point])) this.distances[point] = this.look(point);
    return this.distances[point];
  }

  fromEveryPoint(): Float32Array {
    for (let point = 0; point < this.line.count; point++) this.from(point);
    return this.distances;
  }

  /** How far before a point its floor comes into view, to stay there. */
  warningOf(point: number): number {
    const { line } = this;
    let distance = 0;
    for (let at = point; distance < HORIZON; at = line.before(at)) {
      const before = line.before(at);
      // A craft that starts with a place in view has all the time it wants.
      if (before === at) return HORIZON;
      const further = distance + line.lengths[before];
      if (this.from(before) < Math.fround(Math.min(further, HORIZON))) return distance;
      distance = further;
    }
    return HORIZON;
  }

  /** Whether the way at a point shows at all: by its floor, even beyond some that is hidden, or by a wall's top. */
  shows(from: number, point: number): boolean {
    if (this.endOfWay(from, point) !== point) return false;
    this.moveTo(from);
    return SIDES.some((side) => this.seesWall(point, side)) || this.sees(point, point, 0);
  }

  /** The first teleporter on the way from one point to another, or else the other. */
  endOfWay(from: number, point: number): number {
    const { line } = this;
    let at = from;
    while (at !== point && line.goings[at] !== GOING.TELEPORTER) at = line.after(at);
    return at;
  }

  /** For each of a point's spots that is within the picture, the track that stands before it. */
  obstructions(from: number, point: number): Strip[][] {
    const { eye, spot } = this;
    const spots = this.spotsAt(point);
    eye.moveTo(from);
    return SPOTS.flatMap((_, i) =>
      eye.frames(readVector(spots, 3 * i, spot)) ? [this.scenery.between(eye.position, spot)] : [],
    );
  }

  private moveTo(point: number): void {
    const { eye } = this;
    eye.moveTo(point);
    this.backdrop?.watch(eye.craft, eye.position);
  }

  private isInView(spot: Vec3): boolean {
    const { eye } = this;
    return eye.frames(spot) && !this.scenery.hides(eye.position, spot) && !this.backdrop?.hides(spot);
  }

  private look(point: number): number {
    const { ahead, along } = this;
    const open = this.listAhead(point);
    this.moveTo(point);
    let seen = 0;
    for (let next = this.nextSeen(0); next > seen; next = this.nextSeen(seen)) seen = next;
    if (seen === ahead.length - 1) return open ? HORIZON : Math.min(HORIZON, along[seen]);
    if (this.line.goings[ahead[seen]] === GOING.JUMP) return Math.min(HORIZON, along[seen]);
    let share = 0;
    for (let i = 0, step = 0.5; i < HALVINGS; i++, step /= 2)
      if (this.sees(ahead[seen], ahead[seen + 1], share + step)) share += step;
    return Math.min(HORIZON, along[seen] + share * (along[seen + 1] - along[seen]));
  }

  /** Says whether the way is open as far as it matters: a teleporter hides what follows, and a finish does not. */
  private listAhead(point: number): boolean {
    const { line, ahead, along } = this;
    ahead.length = along.length = 0;
    for (let at = point, distance = 0, steps = 0; steps < line.count; at = line.after(at), steps++) {
      const midair = line.goings[at] === GOING.JUMP && line.goings[line.before(at)] === GOING.JUMP;
      if (!midair || at === point) {
        ahead.push(at);
        along.push(distance);
      }
      if (distance >= HORIZON || line.after(at) === at) break;
      if (line.goings[at] === GOING.TELEPORTER) return false;
      distance += line.lengths[at];
    }
    return true;
  }

  /** The furthest point in view that is within a dip's length of floor from one that is; failing any, that one. */
  private nextSeen(seen: number): number {
    const { line, ahead } = this;
    let next = seen;
    for (let floor = 0; next + 1 < ahead.length && floor < LONGEST_DIP; next++)
      if (line.goings[ahead[next]] !== GOING.JUMP) floor += line.lengths[ahead[next]];
    while (next > seen && !this.sees(ahead[next], ahead[next], 0)) next--;
    return next;
  }

  /** Whether any of the floor's width is in view, a share of the way from one point to another. */
  private sees(point: number, next: number, share: number): boolean {
    const { spot, other } = this;
    const [near, far] = [this.spotsAt(point), this.spotsAt(next)];
    for (let tried = 0; tried < SPOTS.length; tried++) {
      const at = 3 * this.likeliest;
      readVector(near, at, spot).lerp(readVector(far, at, other), share, spot);
      if (this.isInView(spot)) return true;
      this.likeliest = (this.likeliest + 1) % SPOTS.length;
    }
    return false;
  }

  private seesWall(point: number, side: Side): boolean {
    const { cursor, spot, up } = this;
    const { span, section } = this.line.placeOf(point);
    cursor.moveTo(span, section);
    if (span.isGap || !standingWall(span, cursor.section, side)) return false;
    cursor.read(topOf(side), spot);
    cursor.read(RING.UP, up);
    addScaled(spot, up, SPOT_HEIGHT);
    return this.isInView(spot);
  }

  private spotsAt(point: number): Float64Array {
    const known = this.spots[point];
    if (known) return known;
    const { cursor, spot, other, up } = this;
    const { span, section } = this.line.placeOf(point);
    const spots = new Float64Array(3 * SPOTS.length);
    cursor.moveTo(span, section);
    cursor.read(RING.UP, up);
    for (const [i, across] of SPOTS.entries()) {
      cursor.read(RING.CENTRE, spot);
      cursor.read(across < 0 ? RING.LEFT : RING.RIGHT, other);
      spot.lerp(other, Math.abs(across), spot);
      addScaled(spot, up, SPOT_HEIGHT);
      writeVector(spot, spots, 3 * i);
    }
    this.spots[point] = spots;
    return spots;
  }
}

const sights = new WeakMap<RacingLine, Sight>();

/** The sight along `racingLine(track, via)`, kept as long as that is and the blockout stays; null if there is no lap. */
export function sightOf(track: Track, via?: RouteId): Sight | null {
  const line = racingLine(track, via);
  if (line.count === 0) return null;
  const [kept, { blockout }] = [sights.get(line), track.layout];
  const holds = kept && blockoutKey(kept.blockout) === blockoutKey(blockout);
  const sight = holds ? kept : new Sight(track, line, blockout);
  sights.set(line, sight);
  return sight;
}

/** For each point of `racingLine(track, via)`, how far ahead along the line the floor is seen. */
export function sightAlong(track: Track, via?: RouteId): Float32Array {
  return sightOf(track, via)?.fromEveryPoint() ?? new Float32Array(0);
}

/** How far before a distance round the lap its floor comes into view, to stay there; at most the horizon. */
export function firstSeenFrom(track: Track, lapDistance: number): number {
  const sight = sightOf(track);
  if (!sight) return 0;
  const course = courseOf(track);
  const { line } = sight;
  let [nearest, least] = [0, Infinity];
  for (let point = 0; point < line.count; point++) {
    const place = line.placeOf(point);
    const apart = Math.abs(course.nearestWay((course.distanceOf(place) ?? Infinity) - lapDistance));
    if (apart < least) [nearest, least] = [point, apart];
  }
  return sight.warningOf(nearest);
}
