// What is said of a flight over a jump, in the page and on the command line alike.
import { namesOf } from '../wording.ts';
import {
  type Handicap,
  isSound,
  JUMP_FAULTS,
  type JumpFault,
  type JumpFlight,
  needsPad,
  type Obstacle,
} from './jump-report.ts';
import { type Attempt, padlessOf } from './jumps.ts';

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
export function remarkOn(flight: JumpFlight): string {
  const { faults, pullUp, obstacle } = flight;
  const words = faults.map((fault) =>
    fault === 'blocked' && obstacle
      ? `${obstacle.met === 'hit' ? 'hits' : 'lands on'} route ${obstacle.route}`
      : fault,
  );
  return [...words, ...(pullUp ? ['pull-up'] : []), ...(needsPad(flight) ? ['needs pad'] : [])].join(', ');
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

/** A longer run of pads is known by its ends. */
const MOST_PAD_NODES = 4;

/** "the pad after node 3 of route 0", "the pads after nodes 3 and 4 of route 0, and node 1 of route 2". */
function padsBefore(attempts: readonly Attempt[]): string {
  const pads = attempts.flatMap(({ withoutPads }) => withoutPads?.pads ?? []);
  const places = Array.from(new Set(pads.map(({ route }) => route)), (route) => {
    const nodes = [...new Set(pads.filter((pad) => pad.route === route).map(({ node }) => `${node}`))];
    const listed = nodes.length > MOST_PAD_NODES ? `${nodes[0]} to ${nodes.at(-1)}` : namesOf(nodes);
    return `node${nodes.length > 1 ? 's' : ''} ${listed} of route ${route}`;
  });
  const many = new Set(pads.map(({ position }) => position.join())).size > 1;
  return `the pad${many ? 's' : ''} after ${places.join(', and ')}`;
}

/** For attempts that need a pad: "Without the pad after node 3 of route 0, Toxic falls 2.0 units short of the landing". */
export function describeNeed(attempts: readonly Attempt[]): string {
  const lost = padlessOf(attempts);
  const clauses = JUMP_FAULTS.map((fault) =>
    describeFault(
      fault,
      lost.filter(({ faults }) => faults[0] === fault),
    ),
  );
  return `Without ${padsBefore(attempts)}, ${clauses.filter(Boolean).join(', and ')}`;
}

/** For faulty attempts: "Zen lands without the pad after node 3 of route 0". Empty unless pads are to blame. */
export function describeExcess(attempts: readonly Attempt[]): string {
  const spoiled = attempts.filter(({ withoutPads }) => withoutPads && isSound(withoutPads));
  if (spoiled.length === 0) return '';
  const names = namesOf(spoiled.map(({ speedClass }) => speedClass));
  return `${names} land${spoiled.length > 1 ? '' : 's'} well without ${padsBefore(spoiled)}`;
}

export function adviceFor(fault: JumpFault, attempts: readonly Attempt[]): string {
  const remedies = attempts.map(({ handicap }) => handicap && HANDICAPS[handicap].advice);
  const first = fault !== 'blocked' && remedies.find(Boolean);
  return first ? `${first}, or else ${ADVICE[fault]}` : ADVICE[fault];
}
