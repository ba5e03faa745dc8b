// A jump's figures. They are the arc's where it foretold the real flight, and otherwise those of the real flight.
import { vec3d } from 'wgpu-matrix';
import { hypot } from '../../math/repeatable.ts';
import { clamp } from '../../math/scalar.ts';
import { type Triple, triple } from '../../math/vector.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringValue } from '../../track/rings/rings.ts';
import type { Forecast } from './forecast.ts';
import type { JumpFault, JumpFlight } from './jump-report.ts';
import type { Passage } from './passage.ts';

/** Margins are shown in tenths. One that only just decides a result is at least this, so that its sign shows. */
export const LEAST_MARGIN = 0.1;
/** Enough to draw a smooth arc. */
const MOST_POINTS = 48;

export type Figures = Pick<JumpFlight, 'margin' | 'faults' | 'landed' | 'obstacle' | 'arc'>;

/** The point of the landing's lip that is nearest to the end of the path, seen from above. It may be banked. */
function targetOf({ last, path }: Passage): Triple {
  const [left, right] = [RING.LEFT, RING.RIGHT].map((edge) => ringValue({ span: last, section: 1 }, edge));
  const [x, , z] = vec3d.sub(right, left);
  const nearest = path.reduce((a, b) =>
    vec3d.dist(b, last.to.position) < vec3d.dist(a, last.to.position) ? b : a,
  );
  const share = ((nearest[0] - left[0]) * x + (nearest[2] - left[2]) * z) / (x * x + z * z + 1e-9);
  return triple(vec3d.lerp(left, right, clamp(share, 0, 1)));
}

/** The real path as far as where it comes down to the lip's height, and how far past the lip that is. */
function realDescent(passage: Passage): Pick<JumpFlight, 'margin' | 'arc'> {
  const { path, gap, last } = passage;
  const target = targetOf(passage);
  const [x, , z] = vec3d.sub(last.to.position, gap.from.position);
  const past = (point: Triple) =>
    ((point[0] - target[0]) * x + (point[2] - target[2]) * z) / (hypot(x, z) || 1);
  const down = path.findIndex((point, at) => at > 0 && point[1] <= target[1] && point[1] < path[at - 1][1]);
  if (down < 0 || passage.blocked || passage.passed === 'over') {
    return { margin: past(path[path.length - 1]), arc: path };
  }
  // A flight that never rises to the lip is short by the rest of the way from its summit.
  const climb = Math.max(0, target[1] - path[down - 1][1]);
  return { margin: past(path[down]) - climb, arc: path.slice(0, down + 1) };
}

function causeOfLoss({ faults }: Forecast, { blocked, passed, left }: Passage): JumpFault {
  if (blocked) return 'blocked';
  if (passed === 'beside') return 'wide';
  if (passed === 'over') return faults.find((fault) => fault !== 'short') ?? left ?? 'long';
  // Steering for a landing far to one side costs the distance that the arc had.
  return faults.includes('wide') && !faults.includes('short') ? 'wide' : 'short';
}

function faultsOf(forecast: Forecast, passage: Passage): JumpFault[] {
  const { outcome, passed, blocked, obstacle } = passage;
  const onWrongFloor = obstacle?.met === 'landed-on';
  const corrected = passage.hopped ? [] : forecast.faults.filter((fault) => fault !== 'short');
  if (outcome === 'landed' && !onWrongFloor) {
    return [...corrected, ...(blocked ? ['blocked' as const] : [])];
  }
  const cause = causeOfLoss(forecast, passage);
  const fellBeforeLip = passed === null || passed === 'under';
  const agrees = { short: fellBeforeLip, long: blocked, wide: true, blocked };
  return [cause, ...forecast.faults.filter((fault) => fault !== cause && agrees[fault])];
}

function thinned(arc: readonly Triple[]): Triple[] {
  const stride = Math.ceil(arc.length / MOST_POINTS);
  return arc.filter((_, at) => at % stride === 0 || at === arc.length - 1);
}

export function figuresOf(forecast: Forecast, passage: Passage): Figures {
  const faults = faultsOf(forecast, passage);
  const landed = passage.outcome === 'landed';
  const short = faults.includes('short');
  const stopped = passage.blocked && !landed;
  const real = realDescent(passage);
  const foretold = !stopped && short === forecast.margin < 0;
  let { margin } = foretold ? forecast : real;
  if (short) margin = Math.min(margin, -LEAST_MARGIN);
  else if (!foretold && !stopped) margin = Math.max(margin, LEAST_MARGIN);
  const drawsTrue = foretold && !passage.obstacle && (landed || forecast.faults.includes(faults[0]));
  const arc = thinned(passage.obstacle ? passage.path : drawsTrue ? forecast.arc : real.arc);
  return { margin, faults, landed, arc, ...(passage.obstacle && { obstacle: passage.obstacle }) };
}
