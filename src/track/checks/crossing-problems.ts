import type { Layout } from '../../layout/layout.ts';
import { crossingFlags, isParallel, type TileDirection } from '../../rules/crossing-flags.ts';
import { rulesFrom } from '../../rules/default-rules.ts';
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

/** The ways in which the rest of a route may lie from a square T, if it is the first of the pair or the second. */
const SQUARE_STUBS = [
  [1, -1].map((north) => [{ east: 0, north }, null]),
  [1, -1].map((east) => [null, { east, north: 0 }]),
];

function whyImpossible({ networks, routes, angle, flags }: Crossing, layout: Layout): Words {
  const rules = rulesFrom(layout.rules);
  const allows = (degrees: number, stubs?: readonly (TileDirection | null)[]) => {
    const [first, second] = crossingFlags(networks, degrees, stubs).map((word, i) => ({
      network: networks[i],
      flags: word,
    }));
    return resolveTile(rules, first, second).outcome !== 'impossible';
  };
  const names = routes.map((id) => `route ${layout.routes.findIndex((route) => route.id === id)}`);
  const ending = [0, 1].filter((i) => flags[i] !== crossingFlags(networks, angle)[i]);
  const ends = ending.map((i) => `${names[i]} ends on the floor of ${names[1 - i]}`).join(' and ');
  const ways = [
    ...(ends ? ['end it on the near edge with its snap on, for a junction'] : []),
    ...(ending.length === 1 && SQUARE_STUBS[ending[0]].every((stubs) => allows(90, stubs))
      ? ['make the T square']
      : []),
    ...ALTERNATIVES.filter((alternative) => allows(alternative.angle)).map(({ advice }) => advice),
    `lift one by ${HEADROOM} units`,
    'give both one network',
  ];
  const meeting = isParallel(angle) ? 'overlap' : 'meet';
  return {
    cause: `No rule lets ${networks.join(' and ')} ${meeting} like this, at ${Math.round(angle)}°${ends && `, where ${ends}`}`,
    remedy: ways.join(', or '),
  };
}

/** Which pair and angle failed, whether one of them ends there, and what the rules would allow. */
export function explainImpossible(crossing: Crossing, layout: Layout): string {
  const { cause, remedy } = whyImpossible(crossing, layout);
  return `${cause}; ${remedy}`;
}

export function impossibleCrossings(track: Track): Fault[] {
  return track.crossings
    .filter((crossing) => crossing.outcome === 'impossible')
    .map((crossing) => ({
      kind: 'impossible-crossing',
      ...whyImpossible(crossing, track.layout),
      ...whereIs(track, crossing.places[0]),
      position: crossing.position,
    }));
}
