// Fits nodes to a line at a size, and gives the lap the length that was asked for.
import { closeCircuit } from '../../edits/close-circuit.ts';
import { checkLimits } from '../../layout/check-limits.ts';
import { createLayout, createRoute } from '../../layout/create.ts';
import type { Layout } from '../../layout/layout.ts';
import { floorWidth } from '../../layout/shapes.ts';
import { shapeSharer } from '../../layout/shared-shapes.ts';
import { clamp } from '../../math/scalar.ts';
import { triple } from '../../math/vector.ts';
import { planSpans } from '../../track/plan/plan-spans.ts';
import { RouteChain } from '../../track/plan/route-chain.ts';
import type { Size } from '../curves/sizing.ts';
import { fitRoute } from '../fit/fit-route.ts';
import { withMaglock } from '../fit/maglock.ts';
import { rounded, type Tolerance } from '../fit/sample.ts';
import type { ReadOptions } from '../format.ts';
import { samplesOf, shapeOf } from './floor.ts';
import { greatest, LEFT, lengthOf, RIGHT } from './polyline.ts';
import { type Plan, shaped } from './shaping.ts';

/** How far the nodes' curve may miss the line: in units, for a model, and otherwise by a share of the length. */
const MODEL_MISS: Tolerance = { distance: 0.05, degrees: 2 };
const MISS = { share: 1 / 8000, least: 0.1, most: 0.3, degrees: 4 };
/** Units beyond which a line is followed less and less closely. */
const LONG = 20_000;
const POSITION_STEPS = 10_000;

export interface Built extends Size {
  readonly layout: Layout;
  /** How many sharp corners were rounded and tight turns widened, and the farthest that widening moved the line. */
  readonly corners: number;
  readonly turns: number;
  readonly shift: number;
  /** The most by which an inner edge was drawn in. */
  readonly drawnIn: number;
}

/** A model is followed to within a few hundredths. Other lines are only as true as their survey or their scale. */
function toleranceFor({ drawing, jitter }: Plan, length: number, scale: number): Tolerance {
  // The fitter's time goes by its nodes, of which a very long line would otherwise have thousands.
  const slack = Math.max(1, length / LONG);
  if (drawing.precision === 'exact' && drawing.units === 'model')
    return { distance: MODEL_MISS.distance * slack, degrees: MODEL_MISS.degrees * slack };
  const wanted = Math.max(MISS.share * length, (jitter?.size ?? 0) * scale);
  const least = Math.min(MISS.least, length / 1000);
  return { distance: clamp(wanted, least, MISS.most) * slack, degrees: MISS.degrees * slack };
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
  const samples = samplesOf(line, ownWidths);
  const fitted = fitRoute(samples, closed, tolerance);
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
    drawnIn: greatest(
      samples.map(({ shape }, i) =>
        shape ? line.points[i][LEFT] + line.points[i][RIGHT] - floorWidth(shape) : 0,
      ),
    ),
  };
}
