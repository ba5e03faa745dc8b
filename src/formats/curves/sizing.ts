// A coaster's rails are a metre apart and a floor is four units wide, so one must grow or the other shrink.
import { vec3d } from 'wgpu-matrix';
import { closeCircuit } from '../../edits/close-circuit.ts';
import { findNearClosure } from '../../edits/near-closure.ts';
import { checkLimits } from '../../layout/check-limits.ts';
import { DEFAULT_SHAPE } from '../../layout/create.ts';
import { InputError } from '../../layout/input-error.ts';
import type { Layout, Shape } from '../../layout/layout.ts';
import { shapeSharer } from '../../layout/shared-shapes.ts';
import { clamp } from '../../math/scalar.ts';
import { triple } from '../../math/vector.ts';
import { HEADROOM } from '../../track/checks/clearance.ts';
import { geometricProblems } from '../../track/checks/geometric-problems.ts';
import type { ProblemKind } from '../../track/checks/problem.ts';
import { forNearStrips } from '../../track/joins/near-strips.ts';
import { Track } from '../../track/track.ts';
import { rounded, type Sample } from '../fit/sample.ts';
import type { Course } from './stretches.ts';

export interface Size {
  /** Units a metre. */
  readonly scale: number;
  readonly width: number;
}

export const USUAL_WIDTH = 2 * DEFAULT_SHAPE.rightFloor[0];
const WALL_REACH = DEFAULT_SHAPE.rightWall[0];
const NARROWER_WIDTHS = [3, 2.5, 2, 1.5];
/** Units: the tightest turn that a floor of the usual width takes well. */
const TIGHTEST_RADIUS = 5;
/** A curve that asks for more than this scale is a kink, which no scale would mend. */
const KINK_SCALE = 4;
/** The multiples of the least scale that are tried for clearance. */
const ENLARGEMENTS = [1, 1.1, 1.2, 1.3, 1.45, 1.6, 1.8, 2, 2.25, 2.5];
/** Metres of track that are built, in all, to find a size. A very long design gets fewer tries. */
const SEARCH_LENGTH = 30_000;
/** Pairs of strips near each other that are tried, in all. A design that lies on itself gets fewer tries too. */
const SEARCH_PAIRS = 50_000;
const POSITION_STEPS = 10_000;

/** A layout that was fitted in metres, at a size. Its angles and tangent distances hold at any. */
export function sized(inMetres: Layout, { scale, width }: Size): Layout {
  const shape: Shape = shapeSharer()({
    ...DEFAULT_SHAPE,
    leftFloor: [-width / 2, 0, 0],
    rightFloor: [width / 2, 0, 0],
  });
  const routes = inMetres.routes.map((route) => ({
    ...route,
    nodes: route.nodes.map((node) => ({
      ...node,
      shape,
      position: triple(node.position.map((value) => rounded(value * scale, POSITION_STEPS))),
    })),
  }));
  return { ...inMetres, routes };
}

const CLASHES: readonly ProblemKind[] = ['fold', 'low-clearance'];

/** An end that passes its start is left out: no size mends that overlap, and closing the track does. */
export function trackOf(layout: Layout): Track {
  checkLimits(layout);
  const overshoots = (findNearClosure(layout)?.gap ?? 0) < 0;
  return new Track(overshoots ? closeCircuit(layout) : layout);
}

/** How many places cross, or have a problem of those kinds; Infinity if the track is too tangled to say. */
export function clashesOf(track: Track, kinds = CLASHES): number {
  if (track.tangled) return Infinity;
  return geometricProblems(track).filter(({ kind }) => kinds.includes(kind)).length + track.crossings.length;
}

function countNearPairs(track: Track): number {
  let pairs = 0;
  track.index.pairs((a, b) => forNearStrips(a, b, HEADROOM, () => pairs++));
  return pairs;
}

/** The first size without a clash, even between the walls, or an abrupt roll; failing that, the first with the fewest. */
function firstClear(inMetres: Layout, length: number, sizes: readonly Size[]): Size {
  let [best, fewest, pairs] = [sizes[0], Infinity, 0];
  for (const size of sizes.slice(0, SEARCH_LENGTH / length)) {
    try {
      const toWalls = trackOf(sized(inMetres, { ...size, width: size.width + 2 * WALL_REACH }));
      const clashes =
        clashesOf(toWalls) || clashesOf(trackOf(sized(inMetres, size)), [...CLASHES, 'abrupt-roll']);
      if (clashes < fewest) [best, fewest] = [size, clashes];
      if (clashes === 0 || toWalls.tangled) break;
      pairs += countNearPairs(toWalls);
      if (pairs > SEARCH_PAIRS) break;
    } catch (error) {
      // The layout has outgrown the limits, and would at every later size.
      if (error instanceof InputError) break;
      throw error;
    }
  }
  return best;
}

/** Radians a metre. */
function sharpestCurvature(samples: readonly Sample[]): number {
  return samples.slice(1).reduce((sharpest, { position, forward }, index) => {
    const before = samples[index];
    if (before.flags?.jump || before.flags?.teleporter) return sharpest;
    return Math.max(
      sharpest,
      vec3d.distance(forward, before.forward) / vec3d.distance(position, before.position) || 0,
    );
  }, 0);
}

/** The scale, from `least` up, at which a floor of that width takes every turn and clears itself. */
export function scaleFor(
  inMetres: Layout,
  { samples, length }: Course,
  width: number,
  least: number,
): number {
  const forTurns = clamp(TIGHTEST_RADIUS * sharpestCurvature(samples), least, KINK_SCALE);
  const smallest = forTurns * Math.max(1, width / USUAL_WIDTH);
  const sizes = ENLARGEMENTS.map((factor) => ({
    scale: Math.ceil(10 * smallest * factor - 1e-9) / 10,
    width,
  }));
  return firstClear(inMetres, length, sizes).scale;
}

/** The widest floor, up to the usual one, that fits the design at its true size. */
export function widthFor(inMetres: Layout, { length }: Course): number {
  const sizes = [USUAL_WIDTH, ...NARROWER_WIDTHS].map((width) => ({ scale: 1, width }));
  return firstClear(inMetres, length, sizes).width;
}
