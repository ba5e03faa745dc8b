// The problems that the flights over jumps show.
import type { Problem } from '../../track/checks/problem.ts';
import type { Laps } from '../reports.ts';
import { classesNamed } from '../wording.ts';
import { JUMP_FAULTS, type JumpSite, needsPad } from './jump-report.ts';
import { adviceFor, complaintsOf, describeExcess, describeFault, describeNeed } from './jump-wording.ts';
import { type Attempt, endAlike, jumpsOf } from './jumps.ts';

/** One problem for each kind of fault, and one for a need of pads. `way` says how the jump was reached, where that matters. */
function problemsOf(
  { route, node, position }: JumpSite,
  attempts: readonly Attempt[],
  costsLap: (attempt: Attempt) => boolean,
  way = '',
): Problem[] {
  const problems = JUMP_FAULTS.flatMap((fault): Problem[] => {
    const faulty = attempts.filter(
      (attempt) => !attempt.carriedOver && complaintsOf(attempt).includes(fault),
    );
    if (faulty.length === 0) return [];
    const severity = faulty.some((attempt) => attempt.faults[0] === fault && costsLap(attempt))
      ? 'error'
      : 'warning';
    const excess = describeExcess(faulty);
    const pads = excess ? `, though ${excess}; move the pads, or else` : ';';
    const message = `${describeFault(fault, faulty)}${way}${pads} ${adviceFor(fault, faulty)}`;
    return [{ kind: `jump-${fault}`, severity, message, route, node, position }];
  });
  const needing = attempts.filter((attempt) => needsPad(attempt) && !attempt.carriedOver);
  if (needing.length === 0) return problems;
  const message = `${describeNeed(needing)}${way}; unless that is meant, ease the jump or fit a zone to it`;
  return [...problems, { kind: 'needs-pad', severity: 'warning', message, route, node, position }];
}

/** One for each jump, by whatever way it is reached, at the place where the slowest such flight meets it. */
export function flightsThroughBlockout({ classes, detours }: Laps): Problem[] {
  const laps = [classes, ...detours.map((detour) => detour.classes)].flat();
  return classes[0].jumps.flatMap(({ site: { route, node } }, index): Problem | [] => {
    const meetings = laps.flatMap(({ speedClass, jumps }) => {
      const { throughBlockout: position, carriedOver } = jumps[index].flight ?? {};
      return position && !carriedOver ? { speedClass, position } : [];
    });
    if (meetings.length === 0) return [];
    const who = classesNamed(new Set(meetings.map(({ speedClass }) => speedClass)));
    const message = `The jump at node ${node} takes ${who} through the blockout; clear its path, or change the ramp`;
    return {
      kind: 'through-blockout',
      severity: 'warning',
      message,
      route,
      node,
      position: meetings[0].position,
    };
  });
}

/**
 * The fault that loses a class on the lap is an error. What happens only by way of a detour stops no lap, and a jump
 * that is missed just after a respawn may be sound.
 */
export function jumpProblems(laps: Laps): Problem[] {
  const failing = laps.classes.filter(({ finished }) => !finished).map(({ speedClass }) => speedClass);
  return jumpsOf(laps).flatMap(({ site, attempts, via, otherWays = [] }) => {
    const costsLap = ({ blamed = false, handicap, speedClass }: Attempt) =>
      via === undefined && blamed && handicap !== 'respawn' && failing.includes(speedClass);
    const problems = problemsOf(site, attempts, costsLap);
    const told = [...attempts];
    for (const way of otherWays) {
      const news = way.attempts.filter((attempt) => !told.some((old) => endAlike(old, attempt)));
      problems.push(...problemsOf(site, news, () => false, `, coming by route ${way.route}`));
      told.push(...news);
    }
    return problems;
  });
}
