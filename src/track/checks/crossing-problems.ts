import { crossingFlags, isParallel } from '../../rules/crossing-flags.ts';
import { rulesFrom } from '../../rules/default-rules.ts';
import type { RuleSet } from '../../rules/rule-set.ts';
import { resolveTile } from '../../rules/solve.ts';
import type { Crossing } from '../crossings/crossing.ts';
import type { Track } from '../track.ts';
import { HEADROOM } from './clearance.ts';
import { whereIs } from './places.ts';
import type { Fault, Words } from './problem.ts';

const ALTERNATIVES = [
  { angle: 90, advice: 'cross right through at 68° to 112°' },
  { angle: 45, advice: 'cross right through at 23° to 67°' },
  { angle: 135, advice: 'cross right through at 113° to 157°' },
  { angle: 0, advice: 'run along each other at under 22°' },
];

function whyImpossible({ networks, angle }: Crossing, rules: RuleSet): Words {
  const allowed = ALTERNATIVES.filter((alternative) => {
    const [first, second] = crossingFlags(networks, alternative.angle).map((flags, i) => ({
      network: networks[i],
      flags,
    }));
    return resolveTile(rules, first, second).outcome !== 'impossible';
  });
  const ways = [
    ...allowed.map(({ advice }) => advice),
    `lift one by ${HEADROOM} units`,
    'give both one network',
  ];
  const meeting = isParallel(angle) ? 'overlap' : 'meet';
  return {
    cause: `No rule lets ${networks.join(' and ')} ${meeting} like this, at ${Math.round(angle)}°`,
    remedy: ways.join(', or '),
  };
}

/** Which pair and angle failed, and what the rules would allow. */
export function explainImpossible(crossing: Crossing, rules: RuleSet): string {
  const { cause, remedy } = whyImpossible(crossing, rules);
  return `${cause}; ${remedy}`;
}

export function impossibleCrossings(track: Track): Fault[] {
  return track.crossings
    .filter((crossing) => crossing.outcome === 'impossible')
    .map((crossing) => ({
      kind: 'impossible-crossing',
      ...whyImpossible(crossing, rulesFrom(track.layout.rules)),
      ...whereIs(track, crossing.places[0]),
      position: crossing.position,
    }));
}
