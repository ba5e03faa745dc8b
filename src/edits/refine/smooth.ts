// Moves, turns and tilts nodes as fairing.ts suggests, and then less far wherever the track is measured to stray.
import { vec3d } from 'wgpu-matrix';
import { atan2 } from '../../math/repeatable.ts';
import { clamp, DEGREE, lerp } from '../../math/scalar.ts';
import { type Triple, triple, type Vec3 } from '../../math/vector.ts';
import { tiltChange } from '../../track/plan/node-frames.ts';
import { reachOf } from '../../track/plan/reach.ts';
import { isSteep as isSteepSpan } from '../../track/plan/span-roll.ts';
import type { Span } from '../../track/span.ts';
import { patched } from '../changes.ts';
import { type Draft, isSteep, type Station } from './draft.ts';
import { type Bend, fairCurve, fairRoll } from './fairing.ts';
import { pinches } from './pinch.ts';
import { strayOf, USABLE } from './stray.ts';

/** Units. A shorter span has no direction to speak of. */
const SHORTEST_SPAN = 0.02;
/** A circuit is faired with at least so many nodes of the laps before and after, so that it has no seam. */
const OVERLAP = 24;
/** Handles beyond these pinch the track at their node, or between nodes. */
const [SHORTEST_HANDLE, LONGEST_HANDLE] = [0.4, 2];
/** Units. No node is disturbed for less. */
const WORTH_MOVING = 0.002;
/** After so many rounds of easing off, a node that still strays is left as it was. */
const ROUNDS = 8;
/** A pinch counts as straying by this share of the tolerance. */
const PINCHED = 2;
/** Units of radius. A bend as tight as this may be opened, but not tightened. */
const TIGHT = 15;

/** What smoothing would do to a node, and the share of that which there is room for. */
interface Move {
  readonly shift: Vec3;
  readonly swing: Vec3;
  readonly tilt: number;
  readonly tangentDistance: number;
  share: number;
}

const hasFloor = (span?: Span | null): span is Span => !!span && !span.isGap && span.length > SHORTEST_SPAN;

/** Unbroken runs of floor, through links too. One that is a circuit leads back to its first span. */
function strandsOf(spans: readonly Span[]): Span[][] {
  const left = new Set(spans.filter(hasFloor));
  const starts = [...left].filter(({ previous }) => !hasFloor(previous));
  return [...starts, ...left].flatMap((start) => {
    const strand: Span[] = [];
    for (let span: Span | null = start; span && left.delete(span); ) {
      strand.push(span);
      span = span.next?.previous === span ? span.next : null;
    }
    return strand.length > 0 ? [strand] : [];
  });
}

/** Each node's level right and the up that goes with it, carried through a loop without turning over. */
function axesOf(stations: readonly Station[]): [side: Vec3, up: Vec3][] {
  let side: Vec3 = stations[0].frame.levelRight;
  return stations.map((station) => {
    const { forward, levelRight } = station.frame;
    side = isSteep(station)
      ? vec3d.normalize(vec3d.addScaled(side, forward, -vec3d.dot(side, forward)))
      : vec3d.mulScalar(levelRight, vec3d.dot(levelRight, side) < 0 ? -1 : 1);
    return [side, vec3d.cross(forward, side)];
  });
}

function bendsOf(spans: readonly Span[], stations: readonly Station[], axes: readonly Vec3[][]): Bend[][] {
  const pairs = spans.map(({ from, to, length }, index) => {
    const chord = vec3d.normalize(vec3d.sub(to.position, from.position));
    const angle = (node: number, axis: number) => {
      const sine = vec3d.dot(chord, axes[node][axis]);
      return -atan2(sine, Math.sqrt(Math.max(0, 1 - sine * sine)));
    };
    const line = { length, start: angle(index, 0), end: angle(index + 1, 0) };
    // A chord cuts the corner, and so climbs more steeply than an even helix does.
    const turn = line.end - line.start;
    const climb = (node: number) =>
      angle(node, 1) + (stations[node].frame.forward[1] * axes[node][1][1] * turn * turn) / 6;
    return [line, { length, start: climb(index), end: climb(index + 1) }];
  });
  return [0, 1].map((axis) => pairs.map((pair) => pair[axis]));
}

function* suggest(draft: Draft, strand: readonly Span[], moves: Map<Station, Move>): Generator<void> {
  const { tolerance, track } = draft;
  const closed = strand[0].previous === strand[strand.length - 1];
  const laps = closed ? Math.ceil(OVERLAP / strand.length) : 0;
  const spans = Array.from({ length: 2 * laps + 1 }, () => strand).flat();
  const stations = [spans[0].from, ...spans.map(({ to }) => to)].map((node) => draft.stationOf(node));
  const freedoms = stations.map(({ fixed }, node) => {
    const ends = [spans[node - 1], spans[node]];
    const free = !fixed && ends.every((span) => !span || draft.stationOf(span.from).allowance === tolerance);
    return { moves: free && ends.every(Boolean), turns: free };
  });
  if (!freedoms.some(({ turns }) => turns)) return;
  const axes = axesOf(stations);
  const curves: Float64Array[] = [];
  for (const bends of bendsOf(spans, stations, axes)) {
    yield;
    curves.push(fairCurve(bends, freedoms, tolerance));
  }
  yield;
  const risePerDegree =
    (DEGREE * strand.reduce((sum, { from }) => sum + reachOf(from.shape), 0)) / strand.length;
  const rolls = spans.map((span) => ({
    length: span.length,
    rise: isSteepSpan(span) ? null : risePerDegree * tiltChange(track.chainOf(span.route), span.index),
  }));
  const rises = fairRoll(rolls, freedoms, tolerance);
  const first = laps * strand.length;
  for (let node = first; node < first + strand.length + (closed ? 0 : 1); node++) {
    const [shift, swing] = [2 * node, 2 * node + 1].map((at) =>
      vec3d.addScaled(vec3d.mulScalar(axes[node][0], curves[0][at]), axes[node][1], curves[1][at]),
    );
    const { old } = stations[node];
    const tangentDistance = clamp(old.tangentDistance, SHORTEST_HANDLE, LONGEST_HANDLE);
    const size =
      vec3d.len(shift) + vec3d.len(swing) * (spans[node] ?? spans[node - 1]).length + Math.abs(rises[node]);
    if (freedoms[node].turns && (size > WORTH_MOVING || tangentDistance !== old.tangentDistance))
      moves.set(stations[node], {
        shift,
        swing,
        tilt: rises[node] / risePerDegree || 0,
        tangentDistance,
        share: 1,
      });
  }
}

/** A value that hardly changes keeps its digits. */
const nudged = (value: number, by: number) =>
  Math.abs(by) < 1e-4 ? value : Math.round((value + by) * 1e4) / 1e4 + 0;

function apply(draft: Draft, station: Station, { shift, swing, tilt, tangentDistance, share }: Move): void {
  const { old, frame } = station;
  station.forward = triple(vec3d.normalize(vec3d.addScaled(frame.forward, swing, share)));
  const change = {
    position: old.position.map((value, axis) => nudged(value, share * shift[axis])) as Triple,
    tilt: nudged(old.tilt, share * tilt),
    tangentDistance: nudged(old.tangentDistance, share * (tangentDistance - old.tangentDistance)),
  };
  draft.put(station, patched(old, change));
}

/** The stations from so many steps before each to so many after. */
function around(draft: Draft, stations: Iterable<Station>, before: number, after: number): Station[] {
  const near = new Set<Station | undefined>();
  for (const station of stations)
    for (let steps = -before; steps <= after; steps++) near.add(draft.beside(station, steps));
  return [...near].filter((station) => station !== undefined);
}

/** It yields after each span that it measures. */
export function* smooth(draft: Draft): Generator<void> {
  const moves = new Map<Station, Move>();
  for (const strand of strandsOf(draft.track.spans())) yield* suggest(draft, strand, moves);
  for (let round = 0, changed = [...moves.keys()]; changed.length > 0; round++) {
    for (const station of changed) apply(draft, station, moves.get(station) as Move);
    draft.aim(around(draft, changed, 2, 2));
    const eased = new Map<Station, number>();
    for (const station of around(draft, changed, 2, 1)) {
      const span = draft.spanFrom(station);
      const share = span
        ? Math.max(strayOf(span, [station]).share, pinches(span, [station.span as Span], TIGHT) ? PINCHED : 0)
        : 0;
      yield;
      if (share <= USABLE) continue;
      const factor = round < ROUNDS ? Math.max(0.3, (0.97 * USABLE) / share) : 0;
      const ends = around(draft, [station], 0, 1).filter((end) => moves.get(end)?.share);
      // The nodes beyond set the rate of roll, and easing off at one node alone would leave a kink.
      for (const near of around(draft, [station], 1, 2)) {
        const own = ends.length === 0 || ends.includes(near) ? factor : lerp(factor, 1, 0.5);
        if (moves.get(near)?.share) eased.set(near, Math.min(own, eased.get(near) ?? 1));
      }
    }
    for (const [station, factor] of eased) (moves.get(station) as Move).share *= factor;
    changed = [...eased.keys()];
  }
}
