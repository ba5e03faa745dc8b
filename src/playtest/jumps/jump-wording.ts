// What is said of a flight over a jump, in the page and on the command line alike.
import { namesOf } from '../wording.ts';
import type { Handicap, JumpFault, JumpFlight, Obstacle } from './jump-report.ts';
import type { Attempt } from './jumps.ts';

const ADVICE: Record<JumpFault, string> = {
  short: 'shorten the gap, steepen the lip or lower the gravity',
  long: 'lengthen or straighten the landing, flatten the lip or raise the gravity',
  wide: 'aim the lip at the landing, or widen the landing',
  blocked: 'move that track clear of the flight, or aim the lip to pass it',
};

const HANDICAPS: Record<Handicap, { readonly how: string; readonly advice?: string }> = {
  start: { how: 'with too little run-up from the start', advice: 'move the start further from the lip' },
  respawn: { how: 'with too little run-up after a respawn' },
  'wall-hit': { how: 'after hitting a wall on the run-up', advice: 'ease or widen the run-up' },
  airborne: { how: 'after leaving the floor before the lip', advice: 'smooth or lengthen the run-up' },
};

/** What is wrong with a flight, in a few words for a table or a label. Empty if nothing is. */
export function remarkOn({ faults, pullUp, obstacle }: JumpFlight): string {
  const words = faults.map((fault) =>
    fault === 'blocked' && obstacle
      ? `${obstacle.met === 'hit' ? 'hits' : 'lands on'} route ${obstacle.route}`
      : fault,
  );
  return [...words, ...(pullUp ? ['pull-up'] : [])].join(', ');
}

/** A flight that an obstacle ends comes down nowhere, so its margin is not shown. */
export const showsMargin = ({ faults, landed }: JumpFlight): boolean => landed || faults[0] !== 'blocked';

/** The faults under which a flight is listed. One that needs a pull-up is nearly short. */
export const complaintsOf = ({ faults, pullUp }: JumpFlight): readonly JumpFault[] =>
  pullUp ? [...faults, 'short'] : faults;

function meeting({ met, route, node }: Obstacle, s: string): string {
  const place = `at its node ${node}`;
  return met === 'hit'
    ? `hit${s} route ${route} in the air, ${place}`
    : `come${s} down on route ${route}, ${place}`;
}

/** One clause, for attempts that went alike. */
function clauseOf(fault: JumpFault, attempts: readonly Attempt[]): string {
  const [{ landed, pullUp, obstacle, handicap }] = attempts;
  const many = attempts.length > 1;
  const s = many ? '' : 's';
  const shortfall = Math.max(...attempts.map(({ margin }) => -margin));
  const by = `${many ? 'up to ' : ''}${shortfall.toFixed(1)} units`;
  const what = {
    short: pullUp ? `land${s} only by pulling up` : `fall${s} ${by} short of the landing`,
    long: `overshoot${s} the landing`,
    wide: `pass${many ? '' : 'es'} wide of the landing`,
    blocked: obstacle && meeting(obstacle, s),
  }[fault];
  const elsewhere = obstacle && !attempts[0].faults.includes('blocked');
  const words = [namesOf(attempts.map(({ speedClass }) => speedClass)), what];
  if (elsewhere) words.push(`and ${meeting(obstacle, s)}`);
  else if (landed && (fault === 'long' || fault === 'wide')) words.push('unless corrected in the air');
  if (handicap && !landed && fault !== 'blocked') words.push(HANDICAPS[handicap].how);
  return words.join(' ');
}

/** The cause, worst first: "Toxic falls 2.0 units short of the landing, and Apex lands only by pulling up". */
export function describeFault(fault: JumpFault, attempts: readonly Attempt[]): string {
  const groups = new Map<string, Attempt[]>();
  for (const attempt of attempts.toSorted((a, b) => Number(a.landed) - Number(b.landed))) {
    const key = clauseOf(fault, [{ ...attempt, speedClass: attempts[0].speedClass, margin: 0 }]);
    groups.set(key, [...(groups.get(key) ?? []), attempt]);
  }
  return Array.from(groups.values(), (group) => clauseOf(fault, group)).join(', and ');
}

export function adviceFor(fault: JumpFault, attempts: readonly Attempt[]): string {
  const remedies = attempts.map(({ handicap }) => handicap && HANDICAPS[handicap].advice);
  const first = fault !== 'blocked' && remedies.find(Boolean);
  return first ? `${first}, or else ${ADVICE[fault]}` : ADVICE[fault];
}
