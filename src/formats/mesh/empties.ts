// What a GLB carries as named empties: zones, and the fittings of a race. Each faces its own +Z.
import { jumpZonesOf } from '../../layout/jump-zone.ts';
import type { ZoneFrame } from '../../layout/zone.ts';
import { axesOfEuler } from '../../math/euler.ts';
import type { Triple } from '../../math/vector.ts';
import { gridOf } from '../../track/fittings/grid.ts';
import { floorWidthAt } from '../../track/rings/rings.ts';
import type { Track } from '../../track/track.ts';
import { type Pose, padsOf, poseAt, rechargeStretchesOf, sidesOf, startLineOf } from './fittings.ts';
import { SectionNumbers } from './section-numbers.ts';
import { toRightHanded } from './welded-mesh.ts';

export const START_LINE = 'Start line';

/** Its pose is in the game's space, and any position among its extras in glTF's. */
export interface Empty extends Pose {
  readonly name: string;
  readonly scale?: Triple;
  readonly extras: Record<string, unknown>;
}

/** Its transform takes a unit cube to the zone's box. */
export function emptyOfZone({ name, position, rotation, scale }: ZoneFrame, extras: Empty['extras']): Empty {
  return { name, position, axes: axesOfEuler(rotation), scale, extras };
}

export function emptiesOfFittings(track: Track): Empty[] {
  const { layout } = track;
  const numbers = new SectionNumbers(track);
  const start = startLineOf(track);
  const line = start && {
    name: START_LINE,
    ...poseAt(start),
    extras: { startLine: { ...numbers.locate(start), width: floorWidthAt(start) } },
  };
  const slots = gridOf(track).slots.map(({ place, side }, index) => ({
    name: `Grid slot ${index + 1}`,
    ...poseAt(place, side),
    extras: {
      gridSlot: { slot: index + 1, side, ...numbers.locate(place), tile: numbers.tileOf(place, side) },
    },
  }));
  const counts = { speed: 0, weapon: 0 };
  const pads = padsOf(track).map(({ place, side, kind }) => ({
    name: `${kind === 'speed' ? 'Speed' : 'Weapon'} pad ${++counts[kind]}`,
    ...poseAt(place, side),
    extras: {
      pad: {
        kind,
        side,
        ...numbers.locate(place),
        tiles: sidesOf({ side }).map((each) => numbers.tileOf(place, each)),
      },
    },
  }));
  const recharge = rechargeStretchesOf(track).map(({ from, to, length }, index) => ({
    name: `Recharge ${index + 1}`,
    ...poseAt(from),
    extras: {
      recharge: {
        ...numbers.locate(from),
        lastSection: numbers.before(to),
        length,
        end: toRightHanded(poseAt(to).position),
      },
    },
  }));
  const jumpZones = jumpZonesOf(layout).map((zone) =>
    emptyOfZone(zone, { jumpZone: { muted: zone.muted, engine: zone.engine, push: zone.push } }),
  );
  return [...(line ? [line] : []), ...slots, ...pads, ...recharge, ...jumpZones];
}
