// The problems that only a flight shows.
import type { Problem } from '../../track/checks/problem.ts';
import type { Laps } from '../reports.ts';
import { namesOf } from '../wording.ts';
import { JUMP_FAULTS, type JumpFault } from './jump-report.ts';
import { type Attempt, type Jump, jumpsOf } from './jumps.ts';

const ADVICE: Record<JumpFault, string> = {
  short: 'shorten the gap, steepen the lip or lower the gravity',
  long: 'lengthen or straighten the landing, flatten the lip or raise the gravity',
  wide: 'aim the lip at the landing, or widen the landing',
};

function describe(fault: JumpFault, attempts: readonly Attempt[]): string {
  const many = attempts.length > 1;
  const s = many ? '' : 's';
  const shortfall = Math.max(...attempts.map(({ margin }) => -margin));
  const by = shortfall >= 0.05 ? `${many ? 'up to ' : ''}${shortfall.toFixed(1)} units ` : '';
  const what = {
    short: `fall${s} ${by}short of the landing`,
    long: `overshoot${s} the landing`,
    wide: `pass${many ? '' : 'es'} wide of the landing`,
  }[fault];
  const saved = attempts.every(({ landed }) => landed) ? ' unless corrected in the air' : '';
  return `${namesOf(attempts.map(({ speedClass }) => speedClass))} ${what}${saved}; ${ADVICE[fault]}`;
}

function problemsOf({ site: { route, node, position }, attempts, via }: Jump): Problem[] {
  return JUMP_FAULTS.flatMap((fault): Problem[] => {
    const faulty = attempts.filter(({ faults }) => faults.includes(fault));
    if (faulty.length === 0) return [];
    const severity = via === undefined && faulty.some(({ landed }) => !landed) ? 'error' : 'warning';
    return [{ kind: `jump-${fault}`, severity, message: describe(fault, faulty), route, node, position }];
  });
}

/** A jump that only a detour reaches stops no lap. */
export function jumpProblems(laps: Laps): Problem[] {
  return jumpsOf(laps).flatMap(problemsOf);
}
