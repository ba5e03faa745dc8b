// Causes that are proved by flying again without them.
import type { JumpZone } from '../../layout/jump-zone.ts';
import { agreeOn } from '../../layout/key-kinds.ts';
import { STAT_KEYS } from '../../layout/keys.ts';
import { SPEED_CLASSES, type SpeedClass } from '../../layout/modes.ts';
import { DEFAULT_SHIP } from '../../layout/ship.ts';
import { DEFAULT_ZONE, type Zone, type ZoneFrame } from '../../layout/zone.ts';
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

/** A jump zone is described without its figures, so that the classes that it stops share one problem. */
function jumpEffectsOf({ engine, push }: JumpZone, speedClass: SpeedClass): string[] {
  const at = SPEED_CLASSES.indexOf(speedClass);
  const engines = engine[at] === 1 ? [] : [engine[at] > 1 ? 'more engine' : 'less engine'];
  return [...engines, ...(push[at] === 0 ? [] : ['a push'])];
}

export const zones: Suspect = (scene) => {
  const { conditions, loss, passesWith } = scene;
  const felt = [
    ...loss.zones.map((zone) => ({ zone, kind: 'zone', effects: effectsOf(zone) })),
    ...loss.jumpZones.map((zone) => ({
      zone,
      kind: 'jump zone',
      effects: jumpEffectsOf(zone, conditions.play.speedClass),
    })),
  ].filter(({ effects }) => effects.length > 0);
  const trials = [
    ...felt.slice(0, MOST_ZONES_TRIED).map((each) => [each]),
    ...(felt.length > 1 ? [felt] : []),
  ];
  const guilty = trials.find((muted) => {
    const stays = (other: ZoneFrame) => muted.every(({ zone }) => zone !== other);
    const [zones, jumpZones] = [conditions.zones.filter(stays), conditions.jumpZones?.filter(stays)];
    return passesWith({ ...conditions, zones, jumpZones });
  });
  if (!guilty) return undefined;
  const named = guilty
    .slice(0, MOST_ZONES_TRIED)
    .map(({ zone, kind, effects }) => `${kind} "${zone.name}" has ${namesOf(effects)}`);
  const edge = openEdge(scene);
  return {
    kind: 'bad-zone',
    cause: `The ${named.join(', and the ')}${edge ? ` where there is no ${edge} wall` : ''}`,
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
