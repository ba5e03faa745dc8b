// From a line in the file's units, at a size, to a layout.
import { vec3d } from 'wgpu-matrix';
import { closeCircuit } from '../../edits/close-circuit.ts';
import { checkLimits } from '../../layout/check-limits.ts';
import { createLayout, createRoute } from '../../layout/create.ts';
import type { Layout } from '../../layout/layout.ts';
import { shapeSharer } from '../../layout/shared-shapes.ts';
import { clamp } from '../../math/scalar.ts';
import { type Triple, triple } from '../../math/vector.ts';
import { planSpans } from '../../track/plan/plan-spans.ts';
import { RouteChain } from '../../track/plan/route-chain.ts';
import { tiltedRight } from '../curves/curve.ts';
import type { Size } from '../curves/sizing.ts';
import { fitRoute } from '../fit/fit-route.ts';
import { withMaglock } from '../fit/maglock.ts';
import { directionOf, rounded, type Tolerance } from '../fit/sample.ts';
import type { ReadOptions } from '../format.ts';
import { curveThrough } from './curve-through.ts';
import type { Drawing } from './drawing.ts';
import { isStrip, samplesOf, shapeOf } from './floor.ts';
import type { Jitter } from './jitter.ts';
import { ACROSS, boundsOf, evened, LEFT, lengthOf, type Polyline, RIGHT } from './polyline.ts';
import { meanWidthOf } from './size.ts';
import { smoothed, withoutJitter } from './smooth.ts';
import { type LeastRadius, widenTurns } from './widen-turns.ts';

/** Units: the radius of the arc at a sharp corner, and what the tightest turn leaves inside its inner edge. */
const CORNER_RADIUS = 15;
const INNER_RADIUS = 2.5;
/** So that a corner that was rounded is not then found too tight. */
const ROOM_TO_SPARE = 1.15;
/** A line's own inner edge is drawn in by up to this share before the line itself is moved. */
const EDGE_GIVES = 0.25;
/** Shares of the length by which a curve may bow from the step between two points. */
const MOST_BOW = { exact: 1 / 400, traced: 1 / 100, recorded: 1 / 100 };
/** Metres over which heights are smoothed: a receiver's are far worse than its plan, and a map's come in steps. */
const HEIGHT_REACH = { recorded: 70, mapped: 25 };
const POSITION_STEPS = 10_000;

export interface Plan {
  readonly line: Polyline;
  readonly drawing: Drawing;
  readonly jitter?: Jitter;
  readonly origin: Triple;
}

export interface Built extends Size {
  readonly layout: Layout;
  /** How many sharp corners were rounded and tight turns widened, and the farthest that widening moved the line. */
  readonly corners: number;
  readonly turns: number;
  readonly shift: number;
}

function scaled({ line, origin }: Plan, { scale, width }: Size): Polyline {
  const ownWidth = meanWidthOf(line);
  const points = line.points.map((point) =>
    point.map((value, column) => {
      if (column < 3) return (value - origin[column]) * scale;
      if (column > RIGHT) return value;
      return ownWidth ? (value * width) / ownWidth : width / 2;
    }),
  );
  return { points, closed: line.closed };
}

function grounded({ points, closed }: Polyline): Polyline {
  const [[, lowest]] = boundsOf(points);
  return { points: points.map((point) => point.with(1, point[1] - lowest)), closed };
}

/** Only the part of a turn that is across the floor can fold it. */
const withinOwnEdges: LeastRadius = (point, towards, heading) => {
  const right = isStrip(point) ? triple(point, ACROSS) : tiltedRight(directionOf(triple(heading)), 0);
  const share = vec3d.dot(triple(towards), right);
  return Math.max(INNER_RADIUS, Math.abs(share) * point[share > 0 ? RIGHT : LEFT] * (1 - EDGE_GIVES));
};

/** The line in units and in even steps, smooth, and with no turn too tight for its floor. */
function shaped(plan: Plan, size: Size) {
  const { drawing, jitter } = plan;
  const { scale, width } = size;
  const line = scaled(plan, size);
  const length = lengthOf(line);
  const spacing = clamp(length / 8000, Math.min(1, length / 400), 2.5);
  const ownWidths = meanWidthOf(plan.line) > 0;
  const forFloor = 0.6 * width + INNER_RADIUS;
  const leastRadius = ROOM_TO_SPARE * forFloor;
  const { corners, ...curve } = curveThrough(line, {
    spacing,
    mostBow: MOST_BOW[drawing.precision] * length,
    radius: Math.max(leastRadius, Math.min(CORNER_RADIUS, length / 20)),
    leastRadius,
  });
  let smooth: Polyline = curve;
  if (jitter) smooth = withoutJitter(smooth, { size: jitter.size * scale, reach: jitter.reach * scale });
  if (drawing.precision === 'recorded') smooth = smoothed(smooth, [1], HEIGHT_REACH.recorded * scale);
  else if (jitter) smooth = smoothed(smooth, [1], 2 * jitter.reach * scale);
  else if (drawing.units === 'metres' && drawing.up === 'fixed')
    smooth = smoothed(smooth, [1], HEIGHT_REACH.mapped * scale);
  if (smooth !== curve) smooth = evened(plan.origin[1] === 0 ? smooth : grounded(smooth), spacing);

  const radius = ownWidths ? Math.max(INNER_RADIUS, width / 2) : forFloor;
  const widened = widenTurns(smooth, spacing, radius, ownWidths ? withinOwnEdges : () => radius);
  return { ...widened, corners: jitter ? 0 : corners, ownWidths };
}

/** A model is followed to within a few hundredths. Other lines are only as true as their survey or their scale. */
function toleranceFor({ drawing }: Plan, length: number, scale: number): Tolerance {
  if (drawing.precision === 'exact' && drawing.units === 'model') return { distance: 0.05, degrees: 2 };
  const surveyed = drawing.precision === 'recorded' ? scale / 2 : 0;
  return {
    distance: clamp(Math.max(length / 8000, surveyed), Math.min(0.1, length / 1000), 0.3),
    degrees: 4,
  };
}

/** As a Track would measure it. */
function lapLengthOf({ routes: [route], sectionLength }: Layout): number {
  const chain = new RouteChain(route);
  return planSpans(chain, 0, chain.spanCount, sectionLength).reduce((sum, { length }) => sum + length, 0);
}

function stretched(layout: Layout, times: number): Layout {
  const [route] = layout.routes;
  const nodes = route.nodes.map((node) => ({
    ...node,
    position: triple(node.position.map((value) => rounded(value * times, POSITION_STEPS))),
  }));
  return { ...layout, routes: [{ ...route, nodes }] };
}

export function build(plan: Plan, wanted: Size, options: ReadOptions): Built {
  let size = wanted;
  let line = shaped(plan, size);
  const ownWidth = line.ownWidths && options.width === undefined;
  const growth = options.length === undefined ? 1 : Math.min(2, options.length / lengthOf(line));
  // Rounding shortens the line, and how much depends on the scale.
  if (Math.abs(growth - 1) > 0.002) {
    size = { scale: size.scale * growth, width: size.width * (ownWidth ? growth : 1) };
    line = shaped(plan, size);
  }
  const { closed, corners, turns, shift, ownWidths } = line;
  const tolerance = toleranceFor(plan, lengthOf(line), size.scale);
  const fitted = fitRoute(samplesOf(line, ownWidths), closed, tolerance);
  const shape = shapeSharer()(shapeOf(size.width / 2, size.width / 2));
  const nodes = ownWidths ? fitted : fitted.map((node) => ({ ...node, shape }));
  const asFitted = createLayout({ routes: [createRoute(nodes, { closed })] });
  checkLimits(asFitted);
  const layout = options.close && !closed ? closeCircuit(asFitted) : asFitted;
  const times = options.length === undefined ? 1 : options.length / lapLengthOf(layout);
  return {
    layout: withMaglock(times === 1 ? layout : stretched(layout, times)),
    scale: size.scale * times,
    width: size.width,
    corners,
    turns,
    shift,
  };
}
