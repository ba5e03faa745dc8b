// From a line in the file's units to the smooth line, at a size, that nodes are fitted to.
import { vec3d } from 'wgpu-matrix';
import { clamp } from '../../math/scalar.ts';
import { type Triple, triple } from '../../math/vector.ts';
import { tiltedRight } from '../curves/curve.ts';
import type { Size } from '../curves/sizing.ts';
import { directionOf } from '../fit/sample.ts';
import { curveThrough } from './curve-through.ts';
import type { Drawing } from './drawing.ts';
import { isStrip } from './floor.ts';
import type { Jitter } from './jitter.ts';
import { ACROSS, BANK, boundsOf, evened, LEFT, lengthOf, type Polyline, RIGHT } from './polyline.ts';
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
/** Units between the samples that are fitted, if that gives neither too few nor too many. */
const SPACING = 1;
const STEPS = { fewest: 400, most: 16_000 };

/** A line that has been chosen, set upright, steadied and closed. */
export interface Plan {
  readonly line: Polyline;
  readonly drawing: Drawing;
  readonly jitter?: Jitter;
  readonly origin: Triple;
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

/** Without its jitter, and without the noise or steps in its heights. */
function steady(
  curve: Polyline,
  { drawing, jitter, origin }: Plan,
  scale: number,
  spacing: number,
): Polyline {
  const isMap = drawing.units === 'metres' && drawing.up === 'fixed';
  if (!jitter && !isMap) return curve;
  const reach = jitter?.reach ?? 0;
  const forHeights = Math.max(2 * reach, isMap ? HEIGHT_REACH[jitter ? 'recorded' : 'mapped'] : 0);
  const plan = jitter ? withoutJitter(curve, { size: jitter.size * scale, reach: reach * scale }) : curve;
  const line = smoothed(plan, jitter ? [1, LEFT, RIGHT, BANK] : [1], forHeights * scale);
  return evened(origin[1] === 0 ? line : grounded(line), spacing);
}

/** The line in units and in even steps, smooth, and with no turn too tight for its floor. */
export function shaped(plan: Plan, size: Size) {
  const { drawing, jitter } = plan;
  const { scale, width } = size;
  const line = scaled(plan, size);
  const length = lengthOf(line);
  const spacing = clamp(SPACING, length / STEPS.most, length / STEPS.fewest);
  const ownWidths = meanWidthOf(plan.line) > 0;
  const forFloor = 0.6 * width + INNER_RADIUS;
  const leastRadius = ROOM_TO_SPARE * forFloor;
  const { corners, ...curve } = curveThrough(line, {
    spacing,
    mostBow: MOST_BOW[drawing.precision] * length,
    // A strip is the road itself, which a wide arc would leave.
    radius: isStrip(line.points[0])
      ? leastRadius
      : Math.max(leastRadius, Math.min(CORNER_RADIUS, length / 20)),
    leastRadius,
  });
  const smooth = steady(curve, plan, scale, spacing);

  const radius = ownWidths ? Math.max(INNER_RADIUS, width / 2) : forFloor;
  const widened = widenTurns(smooth, spacing, radius, ownWidths ? withinOwnEdges : () => radius);
  return { ...widened, corners: jitter ? 0 : corners, ownWidths };
}
