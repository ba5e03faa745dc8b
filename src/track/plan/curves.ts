// The part of a plan that a plain span's mesh needs: its curve, lengths, level roll and count of sections. This decides
// the time of a rebuild, so spans are planned in runs, a stage at a time, in scalars and with nothing allocated. The
// order of the arithmetic is fixed: replays hang on its last bit.
import type { TrackNode } from '../../layout/layout.ts';
import { DEGREE } from '../../math/scalar.ts';
import { writeFrames } from './frame-runs.ts';
import { FRAME, tiltChange } from './node-frames.ts';
import { GAUSS_EARLY, GAUSS_LATE, PLAN } from './plan.ts';
import type { RouteChain } from './route-chain.ts';
import { writeRoll } from './span-roll.ts';

/** The squared sine of 64°. Steeper than this, the level frame swings too fast to measure roll from. */
const STEEP = 0.81;
/** Newton steps for a curve whose speed varies much, as it does with very short or long handles. */
const UNEVEN_REFINEMENTS = 5;
/** More than a straight's length loses when it is turned and its ends are rounded, and less than anyone would type. */
const LENGTH_ROUNDING = 5e-5;

/** The most spans in a run, whose frames and plans then stay in the processor's nearest caches. */
export const RUN_SPANS = 64;

/** What the last run found besides its plans. It has one more frame than spans. */
export const runFrames = new Float64Array((RUN_SPANS + 1) * FRAME.SIZE);
export const runSections = new Int32Array(RUN_SPANS);
const runChords = new Float64Array(RUN_SPANS);

function writeHandles(
  chain: RouteChain,
  first: number,
  count: number,
  plan: Float64Array,
  start: number,
): void {
  const [frames, chords] = [runFrames, runChords];
  let from = chain.nodeAt(first) as TrackNode;
  for (let i = 0, at = start, frame = 0; i < count; i++, at += PLAN.SIZE, frame += FRAME.SIZE) {
    const to = chain.nodeAt(first + i + 1) as TrackNode;
    const a = from.position;
    const b = to.position;
    plan[at + PLAN.START] = a[0];
    plan[at + PLAN.START + 1] = a[1];
    plan[at + PLAN.START + 2] = a[2];
    plan[at + PLAN.END] = b[0];
    plan[at + PLAN.END + 1] = b[1];
    plan[at + PLAN.END + 2] = b[2];
    const x = b[0] - a[0];
    const y = b[1] - a[1];
    const z = b[2] - a[2];
    const chord = Math.sqrt(x * x + y * y + z * z);
    chords[i] = chord;
    const leaving = (chord / 3) * from.tangentDistance;
    const arriving = (chord / 3) * to.tangentDistance;
    plan[at + PLAN.START_HANDLE] = frames[frame] * leaving;
    plan[at + PLAN.START_HANDLE + 1] = frames[frame + 1] * leaving;
    plan[at + PLAN.START_HANDLE + 2] = frames[frame + 2] * leaving;
    plan[at + PLAN.END_HANDLE] = frames[frame + FRAME.SIZE] * arriving;
    plan[at + PLAN.END_HANDLE + 1] = frames[frame + FRAME.SIZE + 1] * arriving;
    plan[at + PLAN.END_HANDLE + 2] = frames[frame + FRAME.SIZE + 2] * arriving;
    from = to;
  }
}

const squaredSpeeds = new Float64Array(8);

const isUneven = (squares: Float64Array): boolean => Math.max(...squares) > 2 * Math.min(...squares);

/** Writes the four lengths and the Newton steps, and says whether the curve comes near the vertical. */
function writeLengths(plan: Float64Array, at: number): boolean {
  // The velocity is 3·(c + t·(b + t·a)).
  const cx = plan[at + PLAN.START_HANDLE];
  const cy = plan[at + PLAN.START_HANDLE + 1];
  const cz = plan[at + PLAN.START_HANDLE + 2];
  const ex = plan[at + PLAN.END_HANDLE];
  const ey = plan[at + PLAN.END_HANDLE + 1];
  const ez = plan[at + PLAN.END_HANDLE + 2];
  const bx = 2 * (plan[at + PLAN.END] - plan[at + PLAN.START] - ex - 2 * cx);
  const by = 2 * (plan[at + PLAN.END + 1] - plan[at + PLAN.START + 1] - ey - 2 * cy);
  const bz = 2 * (plan[at + PLAN.END + 2] - plan[at + PLAN.START + 2] - ez - 2 * cz);
  const ax = ex - cx - bx;
  const ay = ey - cy - by;
  const az = ez - cz - bz;
  // Handles of the usual length keep the squared speed near the first one's, which spares a search for its extremes.
  const usual = cx * cx + cy * cy + cz * cz;
  const low = 0.75 * usual;
  const high = 1.4 * usual;
  const squares = squaredSpeeds;
  let length = 0;
  let even = true;
  let steep = false;
  for (let quarter = 0; quarter < 4; quarter++) {
    const s = (quarter + GAUSS_EARLY) / 4;
    const t = (quarter + GAUSS_LATE) / 4;
    const x1 = cx + s * (bx + s * ax);
    const y1 = cy + s * (by + s * ay);
    const z1 = cz + s * (bz + s * az);
    const x2 = cx + t * (bx + t * ax);
    const y2 = cy + t * (by + t * ay);
    const z2 = cz + t * (bz + t * az);
    const early = x1 * x1 + y1 * y1 + z1 * z1;
    const late = x2 * x2 + y2 * y2 + z2 * z2;
    if (y1 * y1 > STEEP * early || y2 * y2 > STEEP * late) steep = true;
    if (early < low || early > high || late < low || late > high) even = false;
    squares[2 * quarter] = early;
    squares[2 * quarter + 1] = late;
    length += Math.sqrt(early) * (3 / 8);
    length += Math.sqrt(late) * (3 / 8);
    plan[at + PLAN.LENGTHS + quarter] = length;
  }
  plan[at + PLAN.REFINEMENTS] = even || !isUneven(squares) ? 1 : UNEVEN_REFINEMENTS;
  return steep;
}

/** Also writes the axis of each span that is not steep. */
function measure(
  chain: RouteChain,
  first: number,
  count: number,
  sectionLength: number,
  plan: Float64Array,
  start: number,
): void {
  const [frames, chords, sections] = [runFrames, runChords, runSections];
  const { nodes } = chain.route;
  for (let i = 0, at = start; i < count; i++, at += PLAN.SIZE) {
    const { jump, teleporter } = nodes[first + i];
    if (jump || teleporter) {
      plan[at + PLAN.LENGTHS + 3] = teleporter ? 0 : chords[i];
      plan[at + PLAN.AXIS + 1] = sections[i] = 0;
      continue;
    }
    const leaving = frames[i * FRAME.SIZE + 1];
    const arriving = frames[(i + 1) * FRAME.SIZE + 1];
    const steep = writeLengths(plan, at) || leaving * leaving > STEEP || arriving * arriving > STEEP;
    plan[at + PLAN.AXIS + 1] = steep ? 0 : 1;
    // A straight is often exactly half way between two counts, and then has the greater at every heading.
    const length = plan[at + PLAN.LENGTHS + 3];
    const generous = length - chords[i] < LENGTH_ROUNDING ? length + LENGTH_ROUNDING : length;
    sections[i] = Math.max(1, Math.round(generous / sectionLength));
  }
}

function writeLevelRolls(
  chain: RouteChain,
  first: number,
  count: number,
  plan: Float64Array,
  start: number,
): void {
  const frames = runFrames;
  const { nodes } = chain.route;
  for (
    let index = first, at = start, rate = FRAME.ROLL_RATE;
    index < first + count;
    index++, at += PLAN.SIZE, rate += FRAME.SIZE
  ) {
    if (plan[at + PLAN.AXIS + 1] === 0) continue;
    const { tilt } = nodes[index];
    const change = index + 1 < nodes.length ? nodes[index + 1].tilt - tilt : tiltChange(chain, index);
    writeRoll(plan, at, tilt * DEGREE, change * DEGREE, frames[rate], frames[rate + FRAME.SIZE]);
  }
}

/**
 * Begins the plans of `count` of the chain's spans from `first`, in rows from `plan[start]` on. A steep span and a
 * gap are left with no axis and no roll.
 */
export function writeCurves(
  chain: RouteChain,
  first: number,
  count: number,
  sectionLength: number,
  plan: Float64Array,
  start: number,
): void {
  writeFrames(chain, first, count + 1, runFrames);
  writeHandles(chain, first, count, plan, start);
  measure(chain, first, count, sectionLength, plan, start);
  writeLevelRolls(chain, first, count, plan, start);
}
