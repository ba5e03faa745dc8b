// Causes that are proved by flying again without them.
import { agreeOn } from '../../layout/key-kinds.ts';
import { STAT_KEYS } from '../../layout/keys.ts';
import { DEFAULT_SHIP } from '../../layout/ship.ts';
import { DEFAULT_ZONE, type Zone } from '../../layout/zone.ts';
import { namesOf } from '../wording.ts';
import { noMaglock, openEdge } from './by-place.ts';
import type { Suspect } from './suspect.ts';

/** Each trial is a flight from the start. */
const MOST_ZONES_TRIED = 3;

function effectsOf(zone: Zone): string[] {
  const numbers = (['gravity', 'grip', 'drag', 'alignment'] as const)
    .filter((setting) => zone[setting] !== DEFAULT_ZONE[setting] && !(setting === 'gravity' && zone.zeroG))
    .map((setting) => `${setting} ${zone[setting]}`);
  return [...numbers, ...(zone.zeroG ? ['zero-g'] : []), ...(zone.spring ? ['a spring'] : [])];
}

export const zones: Suspect = (scene) => {
  const { conditions, loss, passesWith } = scene;
  const felt = loss.zones.filter((zone) => effectsOf(zone).length > 0);
  const trials = [
    ...felt.slice(0, MOST_ZONES_TRIED).map((zone) => [zone]),
    ...(felt.length > 1 ? [felt] : []),
  ];
  const guilty = trials.find((muted) =>
    passesWith({ ...conditions, zones: conditions.zones.filter((zone) => !muted.includes(zone)) }),
  );
  if (!guilty) return undefined;
  const named = guilty
    .slice(0, MOST_ZONES_TRIED)
    .map((zone) => `"${zone.name}" has ${namesOf(effectsOf(zone))}`);
  const edge = openEdge(scene);
  return {
    kind: 'bad-zone',
    cause: `The zone ${named.join(', and the zone ')}${edge ? ` where there is no ${edge} wall` : ''}`,
    remedy: `weaken or move ${guilty.length > 1 ? 'them' : 'it'}${edge ? ', or put up the wall' : ''}`,
  };
};

export const maglock: Suspect = (scene) => {
  const { conditions, passesWith } = scene;
  const fault = noMaglock(scene);
  return fault && passesWith({ ...conditions, play: { ...conditions.play, physics: 'Floorhugger' } })
    ? fault
    : undefined;
};

export const ship: Suspect = ({ conditions, passesWith }) => {
  const { play } = conditions;
  if (
    agreeOn(STAT_KEYS.rows, play.ship.stats, DEFAULT_SHIP.stats) ||
    !passesWith({ ...conditions, play: { ...play, ship: DEFAULT_SHIP } })
  )
    return undefined;
  return {
    kind: 'bad-ship',
    cause: `The ship "${play.ship.name}" cannot fly this stretch, though the standard ${DEFAULT_SHIP.name} can`,
    remedy: 'choose another ship, or change its stats',
  };
};
