// A TRM file stores no links, so routes are traced from the rings that its sections share.
import { vec3d } from 'wgpu-matrix';
import { checkCount } from '../../layout/limits.ts';
import { type Triple, triple } from '../../math/vector.ts';
import { SIDES, type Side } from '../../track/span.ts';
import { couldJump, type Heading } from '../fit/sample.ts';
import { chordOf, pointKey, type Ring, type Section, sameRing } from './sections.ts';

/** The cosine of 10°. A route that merely ends near another's start is not taken to jump there. */
const DEAD_AHEAD = 0.985;

/** A section with what lies beyond its ends. */
export interface Piece extends Section {
  readonly index: number;
  next: Piece | null;
  gap: 'jump' | 'teleporter' | null;
  /** How many pieces run on to this one. */
  arrivals: number;
  /** Whether its start or end ring is welded to another piece's edge. */
  forks: boolean;
  merges: boolean;
  /** The side on which a branch is welded across its start ring. */
  hosts: Side | null;
  /** The side on which its start ring is welded along its host, in the mouth of a shallow junction. */
  inMouth: Side | null;
  /** Whether a junction depends on its start ring staying where it is. */
  pinned: boolean;
}

export interface TracedRoute {
  readonly pieces: readonly Piece[];
  readonly closed: boolean;
}

function join(piece: Piece, next: Piece, gap: Piece['gap']): void {
  piece.next = next;
  piece.gap = gap;
  next.arrivals++;
}

function joinTouching(pieces: readonly Piece[]): void {
  const byStart = new Map(pieces.map((piece) => [pointKey(piece.start.centre), piece]));
  for (const piece of pieces) {
    const next = [pieces[piece.index + 1], byStart.get(pointKey(piece.end.centre))].find(
      (other) => other && sameRing(piece.end, other.start),
    );
    if (next) join(piece, next, null);
  }
}

/** The piece whose start ring has its edge, on one side, at a point. */
type EdgeFinder = (point: Triple) => Piece | undefined;

/** Follows a branch away from its junction for as long as its inner edge stays on the host's. */
function traceMouth(first: Piece | null, step: (piece: Piece) => Piece | null, hostAt: EdgeFinder): void {
  let nose: Piece[] = [];
  for (let piece = first; piece && !piece.inMouth; piece = step(piece)) {
    const { start } = piece;
    const side = SIDES.find((edge) => (hostAt(start[edge]) ?? piece) !== piece);
    if (!side) {
      if (nose.length > 0) nose.push(piece);
      break;
    }
    piece.inMouth = side;
    nose = [piece, hostAt(start[side]) as Piece];
  }
  for (const piece of nose) piece.pinned = true;
}

/** A branch's end ring lies along its host's edge, with its three points on the host's vertices. */
function weldsOn({ centre, left, right }: Ring, side: Side, hostAt: EdgeFinder): boolean {
  const [host, ...posts] = [centre, left, right].map(hostAt);
  // A host that ends at the gate has no piece that starts at its last post.
  const gate = posts.filter((post) => post !== undefined);
  if (!host || gate.length === 0) return false;
  host.hosts = side;
  for (const piece of [host, ...gate]) piece.pinned = true;
  return true;
}

function findJunctions(pieces: readonly Piece[]): void {
  const before = (piece: Piece) => (pieces[piece.index - 1]?.next === piece ? pieces[piece.index - 1] : null);
  const inner = pieces.filter(({ arrivals }) => arrivals > 0);
  for (const side of SIDES) {
    const byEdge = new Map(inner.map((piece) => [pointKey(piece.start[side]), piece]));
    const hostAt: EdgeFinder = (point) => byEdge.get(pointKey(point));
    for (const piece of pieces) {
      if (piece.arrivals === 0 && weldsOn(piece.start, side, hostAt)) {
        piece.forks = true;
        traceMouth(piece.next, ({ next }) => next, hostAt);
      }
      if (!piece.next && weldsOn(piece.end, side, hostAt)) {
        piece.merges = true;
        traceMouth(piece.forks ? null : piece, before, hostAt);
      }
    }
  }
}

const endsLoose = (piece: Piece) => !piece.next && !piece.merges;
const startsLoose = (piece: Piece) => piece.arrivals === 0 && !piece.forks;

function headingAt(piece: Piece, ring: Ring): Heading {
  return { position: ring.centre, forward: triple(vec3d.normalize(chordOf(piece))) };
}

const fliesTo = (lip: Piece, landing: Piece, alignment?: number) =>
  couldJump(headingAt(lip, lip.end), headingAt(landing, landing.start), alignment);

/** A gap that cannot be flown is a teleporter if it breaks a circuit; otherwise one route ends and another starts. */
function joinGapsInOrder(pieces: readonly Piece[]): void {
  const closers = pieces.filter(({ index, next }) => next && next.index <= index && next.arrivals === 1);
  const closedBy = new Map(closers.map(({ index, next }) => [next, index]));
  let circuitEnd = 0;
  for (const piece of pieces) {
    circuitEnd = Math.max(circuitEnd, closedBy.get(piece) ?? 0);
    const next = pieces[piece.index + 1];
    if (!next || !endsLoose(piece) || !startsLoose(next)) continue;
    if (fliesTo(piece, next)) join(piece, next, 'jump');
    else if (piece.index < circuitEnd) join(piece, next, 'teleporter');
  }
}

/** Jumps that close or link a route, whose landings lie elsewhere in the file. */
function joinOtherJumps(pieces: readonly Piece[]): void {
  const [lips, landings] = [pieces.filter(endsLoose), pieces.filter(startsLoose)];
  checkCount('routes', Math.max(lips.length, landings.length));
  for (const lip of lips) {
    const away = ({ start }: Piece) => vec3d.distance(lip.end.centre, start.centre);
    const [landing] = landings
      .filter((other) => startsLoose(other) && fliesTo(lip, other, DEAD_AHEAD))
      .sort((a, b) => away(a) - away(b));
    if (landing) join(lip, landing, 'jump');
  }
}

/** A section link ends on a route's first node, so a route starts wherever two pieces arrive. */
function cutIntoRoutes(pieces: readonly Piece[]): TracedRoute[] {
  const taken = new Set<Piece>();
  const routes: TracedRoute[] = [];
  for (const first of [...pieces.filter(({ arrivals }) => arrivals !== 1), ...pieces]) {
    if (taken.has(first)) continue;
    const run = [first];
    let { next } = first;
    for (; next && next !== first && next.arrivals === 1; next = next.next) run.push(next);
    for (const piece of run) taken.add(piece);
    routes.push({ pieces: run, closed: next === first && run.length > 2 });
  }
  checkCount('routes', routes.length);
  const earliest = (route: TracedRoute) =>
    route.pieces.reduce((low, { index }) => Math.min(low, index), Infinity);
  return routes
    .map((route) => ({ route, place: earliest(route) }))
    .sort((a, b) => a.place - b.place)
    .map(({ route }) => route);
}

/** In the order in which the file first mentions them. */
export function traceRoutes(sections: readonly Section[]): TracedRoute[] {
  const unjoined = {
    next: null,
    gap: null,
    arrivals: 0,
    forks: false,
    merges: false,
    hosts: null,
    inMouth: null,
    pinned: false,
  };
  const pieces = sections.map(
    ({ start, end, walls }, index): Piece => ({ start, end, walls, index, ...unjoined }),
  );
  joinTouching(pieces);
  findJunctions(pieces);
  joinGapsInOrder(pieces);
  joinOtherJumps(pieces);
  return cutIntoRoutes(pieces);
}
