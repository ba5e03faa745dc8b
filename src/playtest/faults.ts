// All that is wrong with a layout before it is flown.
import type { Layout } from '../layout/layout.ts';
import { zoneAt } from '../sim/craft/zone-finder.ts';
import { canFly } from '../sim/race/flyable.ts';
import { geometricFaults } from '../track/checks/geometric-problems.ts';
import { whereIs } from '../track/checks/places.ts';
import type { Fault, ProblemKind } from '../track/checks/problem.ts';
import type { Track } from '../track/track.ts';
import { wrongWays } from './detours.ts';

/** What each of these brings about at its own node and so many on either side. Mending it mends them. */
const SYMPTOMS: Partial<Record<ProblemKind, { kinds: readonly ProblemKind[]; nodes: number }>> = {
  'doubles-back': {
    kinds: ['sharp-corner', 'needs-maglock', 'fold', 'low-clearance', 'abrupt-roll', 'grid-does-not-fit'],
    nodes: 2,
  },
  'sharp-corner': { kinds: ['fold', 'grid-does-not-fit'], nodes: 1 },
};

/** A lap of nothing but jumps and teleporters has nowhere to start. */
function lackOfFloor(track: Track): Fault[] {
  const { lap, layout } = track;
  if (lap.legs.length === 0 || !(lap.closed || layout.sprint) || canFly(track)) return [];
  const where = whereIs(track, { span: lap.legs[0].span, section: 0 });
  const remedy = 'take the jump or teleporter flag off a node';
  return [{ kind: 'open-circuit', cause: 'The lap has no floor to drive on', remedy, ...where }];
}

function withoutSymptoms({ routes }: Layout, faults: readonly Fault[]): Fault[] {
  const explained = new Set<string>();
  for (const { kind, route, node } of faults) {
    const { kinds = [], nodes = 0 } = SYMPTOMS[kind] ?? {};
    for (const symptom of kinds) {
      const { length } = routes[route].nodes;
      for (let near = node - nodes; near <= node + nodes; near++)
        explained.add(`${symptom} ${route} ${routes[route].closed ? (near + length) % length : near}`);
    }
  }
  return faults.filter(({ kind, route, node }) => !explained.has(`${kind} ${route} ${node}`));
}

function findFaults(track: Track): Fault[] {
  const { layout } = track;
  const geometric = geometricFaults(track, (point) => {
    const zone = zoneAt(layout.zones, point);
    return zone !== null && (zone.zeroG || zone.gravity <= 0);
  });
  return [...lackOfFloor(track), ...withoutSymptoms(layout, geometric), ...wrongWays(track)];
}

const known = new WeakMap<Layout, readonly Fault[]>();

/** Kept, since each class that fails looks among them for its cause. */
export function faultsOf(track: Track): readonly Fault[] {
  const faults = known.get(track.layout) ?? findFaults(track);
  known.set(track.layout, faults);
  return faults;
}
