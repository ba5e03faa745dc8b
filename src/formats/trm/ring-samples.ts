import { vec3d } from 'wgpu-matrix';
import { DEFAULT_SHAPE } from '../../layout/create.ts';
import type { Shape } from '../../layout/layout.ts';
import { shapeSharer } from '../../layout/shared-shapes.ts';
import { lerp } from '../../math/scalar.ts';
import { type Triple, triple, type Vec3 } from '../../math/vector.ts';
import type { Side } from '../../track/span.ts';
import { directionOf, type Flags, rounded, type Sample, squareTo } from '../fit/sample.ts';
import { type Ring, samePoint } from './sections.ts';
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

const isWelded = ({ piece, end }: Station) => (end === 'start' ? piece.forks : piece.merges);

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
    const [before, after] = [beside(index, -1), beside(index, 1)];
    return before && after && tangentThrough(before, stations[index].ring.centre, after);
  };
  return stations.map((station, index) => {
    const tangent = inner(index);
    if (tangent) return tangent;
    // Where the floor ends, its last section is taken for an arc, whose end tangents mirror each other.
    const { ring, piece, end } = station;
    const chord = directionOf(vec3d.sub(piece.end.centre, piece.start.centre));
    const other = inner((index + (end === 'start' ? 1 : stations.length - 1)) % stations.length) ?? chord;
    const mirrored = vec3d.sub(vec3d.mulScalar(chord, 2 * vec3d.dot(chord, other)), other);
    if (isWelded(station)) return directionOf(mirrored);
    return squareTo(directionOf(vec3d.sub(ring.right, ring.left)), mirrored);
  });
}

function shapeOf({ ring, piece, end }: Station, forward: Triple, right: Triple, before: Shape): Shape {
  const up = vec3d.cross(forward, right);
  const extent = (offset: Vec3): Triple => {
    const [x, y, z] = [right, up, forward].map((axis) => rounded(vec3d.dot(offset, axis), EXTENT_STEPS));
    return [x, y, Math.abs(z) > SLIGHT_SKEW * Math.max(Math.abs(x), Math.abs(y)) ? z : 0];
  };
  const floor = (side: Side) => {
    const offset = vec3d.sub(ring[side], ring.centre);
    const overlap = end === 'start' && piece.inMouth === side ? MOUTH_OVERLAP : 0;
    return extent(vec3d.addScaled(offset, right, side === 'left' ? -overlap : overlap));
  };
  const { left: leftWall, right: rightWall } = piece.walls;
  return {
    leftFloor: floor('left'),
    leftWall: leftWall ? extent(leftWall[end]) : before.leftWall,
    rightFloor: floor('right'),
    rightWall: rightWall ? extent(rightWall[end]) : before.rightWall,
  };
}

function flagsOf({ piece: { walls, gap }, end }: Station): Flags {
  return { leftWall: !!walls.left, rightWall: !!walls.right, ...(gap && end === 'end' && { [gap]: true }) };
}

/** A welded ring lies along its host's edge. Without the weld, the branch would be as it is one ring away. */
function unwelded(sample: Sample, neighbour: Sample): Sample {
  return { ...sample, right: squareTo(sample.forward, neighbour.right), shape: neighbour.shape };
}

/** A sample a ring. Those that a junction or a section link joins, and the file's first, must become nodes. */
export function ringSamples(route: TracedRoute): Sample[] {
  const stations = stationsOf(route);
  for (const [index, { piece, end }] of stations.entries()) {
    if (piece.hosts && end === 'start') straightenFlare(stations, index, piece.hosts);
  }
  const share = shapeSharer();
  let shape = DEFAULT_SHAPE;
  const samples = tangentsOf(stations, route.closed).map((forward, index): Sample => {
    const station = stations[index];
    const { ring, piece } = station;
    const right = squareTo(forward, vec3d.sub(ring.right, ring.left));
    shape = share(shapeOf(station, forward, right, shape));
    const required =
      piece.pinned || piece.index === 0 || (!route.closed && !!piece.next && index === stations.length - 2);
    const node = required ? 'required' : undefined;
    return { position: ring.centre, forward, right, shape, flags: flagsOf(station), node };
  });
  return samples.map((sample, index) =>
    isWelded(stations[index]) ? unwelded(sample, samples[index === 0 ? 1 : index - 1]) : sample,
  );
}
