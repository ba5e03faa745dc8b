import { vec3d } from 'wgpu-matrix';
import { DEFAULT_SHAPE } from '../../layout/create.ts';
import type { Shape } from '../../layout/layout.ts';
import { shapeSharer } from '../../layout/shared-shapes.ts';
import { lerp } from '../../math/scalar.ts';
import { type Triple, triple, type Vec3 } from '../../math/vector.ts';
import type { Side } from '../../track/span.ts';
import {
  directionOf,
  type Flags,
  fractionsOfStraight,
  mirroredIn,
  rounded,
  type Sample,
  squareTo,
} from '../fit/sample.ts';
import { chordOf, type Ring, samePoint, type Wall } from './sections.ts';
import { GAME_SECTION, isStraight } from './straights.ts';
import type { Piece, TracedRoute } from './topology.ts';

const EXTENT_STEPS = 100;
/** The game's meshes widen towards a junction over fewer rings than this. */
const FLARE_RINGS = 4;
/** Rings that lean less than this, forward for each unit across, are set square to the centre line. */
const SLIGHT_SKEW = 0.3;
/** An edge that was welded along its host's is made to overlap it by this, so that it is welded again. */
const MOUTH_OVERLAP = 0.1;

/** A ring in its place on a route. */
interface Station {
  ring: Ring;
  readonly piece: Piece;
  /** Which of the piece's rings it is. */
  readonly end: 'start' | 'end';
  /** How far along the piece it lies, if it is none of the file's rings but was put there to hold a straight. */
  readonly fraction?: number;
  /** The direction of the straights that it bounds or lies on. */
  readonly straight?: Triple;
}

function stationsOf({ pieces, closed }: TracedRoute): Station[] {
  return pieces.flatMap((piece, index) => {
    const ends =
      piece.gap || (!closed && index === pieces.length - 1)
        ? (['start', 'end'] as const)
        : (['start'] as const);
    return ends.map((end) => ({ ring: piece[end], piece, end }));
  });
}

const isWelded = ({ piece, end, fraction }: Station) =>
  !fraction && (end === 'start' ? piece.forks : piece.merges);

/**
 * The game's meshes keep the centre midway between the edges, so it swerves where one edge flares out to meet
 * a branch. This slides it back along each ring, which leaves the floor as it is and the racing line straight.
 */
function straightenFlare(stations: readonly Station[], host: number, side: Side): void {
  const flare = stations.slice(Math.max(0, host - FLARE_RINGS), host + FLARE_RINGS + 1);
  const halved = ({ ring }: Station) => samePoint(ring.centre, triple(vec3d.midpoint(ring.left, ring.right)));
  if (flare.length < 3 || !flare.every((station) => halved(station) && !isWelded(station))) return;
  const far = side === 'left' ? 'right' : 'left';
  const [first, last] = [flare[0], flare[flare.length - 1]].map(({ ring }) =>
    vec3d.distance(ring[far], ring.centre),
  );
  for (const [index, station] of flare.entries()) {
    const { ring } = station;
    const share = lerp(first, last, index / (flare.length - 1)) / vec3d.distance(ring.left, ring.right);
    if (share < 0.5) station.ring = { ...ring, centre: triple(vec3d.lerp(ring[far], ring[side], share)) };
  }
}

/** Of the circle through three points, at the middle one. */
function tangentThrough(before: Vec3, point: Vec3, after: Vec3): Triple {
  const [into, out] = [vec3d.sub(point, before), vec3d.sub(after, point)];
  const sum = vec3d.addScaled(vec3d.mulScalar(into, vec3d.lengthSq(out)), out, vec3d.lengthSq(into));
  return directionOf(sum);
}

function tangentsOf(stations: readonly Station[], closed: boolean): Triple[] {
  const beside = (index: number, step: number) => {
    const other = closed ? stations.at((index + step) % stations.length) : stations[index + step];
    return other && (step > 0 ? stations[index] : other).end === 'start' ? other.ring.centre : undefined;
  };
  const inner = (index: number) => {
    if (stations[index].straight) return stations[index].straight;
    const [before, after] = [beside(index, -1), beside(index, 1)];
    return before && after && tangentThrough(before, stations[index].ring.centre, after);
  };
  return stations.map((station, index) => {
    const tangent = inner(index);
    if (tangent) return tangent;
    // Where the floor ends, its last section is taken for an arc, whose end tangents mirror each other.
    const { ring, piece, end } = station;
    const chord = directionOf(chordOf(piece));
    const other = inner((index + (end === 'start' ? 1 : stations.length - 1)) % stations.length) ?? chord;
    const mirrored = mirroredIn(chord, other);
    if (isWelded(station)) return directionOf(mirrored);
    return squareTo(directionOf(vec3d.sub(ring.right, ring.left)), mirrored);
  });
}

function shapeOf(
  { ring, piece, end, fraction }: Station,
  forward: Triple,
  right: Triple,
  before: Shape,
): Shape {
  const up = vec3d.cross(forward, right);
  const extent = (offset: Vec3): Triple => {
    const [x, y, z] = [right, up, forward].map((axis) => rounded(vec3d.dot(offset, axis), EXTENT_STEPS));
    return [x, y, Math.abs(z) > SLIGHT_SKEW * Math.max(Math.abs(x), Math.abs(y)) ? z : 0];
  };
  const floor = (side: Side) => {
    const offset = vec3d.sub(ring[side], ring.centre);
    const overlap = end === 'start' && !fraction && piece.inMouth === side ? MOUTH_OVERLAP : 0;
    return extent(vec3d.addScaled(offset, right, side === 'left' ? -overlap : overlap));
  };
  const rise = (wall: Wall) => extent(fraction ? vec3d.lerp(wall.start, wall.end, fraction) : wall[end]);
  const { left: leftWall, right: rightWall } = piece.walls;
  return {
    leftFloor: floor('left'),
    leftWall: leftWall ? rise(leftWall) : before.leftWall,
    rightFloor: floor('right'),
    rightWall: rightWall ? rise(rightWall) : before.rightWall,
  };
}

function flagsOf({ piece: { walls, gap }, end }: Station): Flags {
  return { leftWall: !!walls.left, rightWall: !!walls.right, ...(gap && end === 'end' && { [gap]: true }) };
}

/** A welded ring lies along its host's edge. Without the weld, the branch would be as it is one ring away. */
function unwelded(sample: Sample, neighbour: Sample): Sample {
  return { ...sample, right: squareTo(sample.forward, neighbour.right), shape: neighbour.shape };
}

/** Rings that a junction or a section link joins, a straight's ends and the file's first must become nodes. */
function samplesAt(stations: readonly Station[], closed: boolean): Sample[] {
  const share = shapeSharer();
  let shape = DEFAULT_SHAPE;
  const samples = tangentsOf(stations, closed).map((forward, index): Sample => {
    const station = stations[index];
    const { ring, piece, fraction, straight } = station;
    const right = squareTo(forward, vec3d.sub(ring.right, ring.left));
    shape = share(shapeOf(station, forward, right, shape));
    const beforeLink = !closed && !!piece.next && index === stations.length - 2;
    const required = beforeLink || (!fraction && (piece.pinned || piece.index === 0 || !!straight));
    const node = required ? 'required' : undefined;
    return { position: ring.centre, forward, right, shape, flags: flagsOf(station), node };
  });
  return samples.map((sample, index) =>
    isWelded(stations[index]) ? unwelded(sample, samples[index === 0 ? 1 : index - 1]) : sample,
  );
}

function ringBetween(from: Ring, to: Ring, fraction: number): Ring {
  const point = (name: keyof Ring) => triple(vec3d.lerp(from[name], to[name], fraction));
  return { left: point('left'), centre: point('centre'), right: point('right') };
}

/** The same stations, with more along each of the straights. */
function alongStraights(stations: readonly Station[], straights: ReadonlySet<Piece>): Station[] {
  const directionFrom = ({ piece, end }: Station) =>
    end === 'start' && straights.has(piece) ? [directionOf(chordOf(piece))] : [];
  return stations.flatMap((station, index) => {
    const [leaving] = directionFrom(station);
    const met = [stations.at(index - 1) as Station, station].flatMap(directionFrom);
    if (met.length === 0) return station;
    const own = { ...station, straight: directionOf(vec3d.add(met[0], met[met.length - 1])) };
    if (!leaving) return own;
    const next = stations[(index + 1) % stations.length];
    const between = fractionsOfStraight(vec3d.length(chordOf(station.piece)), GAME_SECTION).map(
      (fraction) => ({
        ...station,
        ring: ringBetween(station.ring, next.ring, fraction),
        fraction,
        straight: leaving,
      }),
    );
    return [own, ...between];
  });
}

/** A sample a ring, and the same `filled` in along the sections that are long straights. */
export function ringSamples(route: TracedRoute): { samples: Sample[]; filled: Sample[] } {
  const stations = stationsOf(route);
  for (const [index, { piece, end }] of stations.entries()) {
    if (piece.hosts && end === 'start') straightenFlare(stations, index, piece.hosts);
  }
  const samples = samplesAt(stations, route.closed);
  const sample = (index: number) => samples[index % samples.length];
  const straights = stations.filter(({ piece, end }, index) => {
    const beside = [index - 1, index + 1].flatMap((at) => {
      const other = route.closed ? stations.at(at % stations.length) : stations[at];
      return other?.end === 'start' ? other.piece : [];
    });
    return end === 'start' && isStraight(piece, beside, [sample(index).forward, sample(index + 1).forward]);
  });
  if (straights.length === 0) return { samples, filled: samples };
  const pieces = new Set(straights.map(({ piece }) => piece));
  return { samples, filled: samplesAt(alongStraights(stations, pieces), route.closed) };
}
