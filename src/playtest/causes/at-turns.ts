// Causes that lie where a craft goes from one route to another.
import { vec3d } from 'wgpu-matrix';
import { degreesBetween } from '../../math/vector.ts';
import { routeIndexOf } from '../../track/checks/places.ts';
import type { Fault, Words } from '../../track/checks/problem.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringValue } from '../../track/rings/rings.ts';
import type { Track } from '../../track/track.ts';
import type { Turn } from '../../track/ways/turns.ts';
import { waysOf } from '../../track/ways/ways.ts';
import { whereTurns } from '../detours.ts';
import { REACH } from './by-place.ts';
import type { Suspect } from './suspect.ts';

/** Units of height, and degrees between two floors, that a weld takes up unnoticed. */
const EASY_STEP = 1;
const EASY_TWIST = 20;

function whatIsAwkward(track: Track, { junction, angle, from, to }: Turn, route: number): Words {
  if (!junction) {
    return {
      cause: `The side connection of route ${route} is too short or uneven to change lane over`,
      remedy: 'lengthen it, and level the two floors',
    };
  }
  const { branch, host, end } = junction;
  const joins = `Route ${route} ${end === 'entrance' ? 'forks from' : 'merges into'} route ${routeIndexOf(track, host.span)}`;
  const { position } = end === 'entrance' ? branch.span.from : branch.span.to;
  const step = vec3d.dot(vec3d.sub(position, ringValue(branch, RING.CENTRE)), ringValue(host, RING.UP));
  if (Math.abs(step) > EASY_STEP) {
    return {
      cause: `${joins} from ${Math.abs(step).toFixed(1)} units ${step > 0 ? 'above' : 'below'} its edge`,
      remedy: 'move that end on to the edge',
    };
  }
  const twist = degreesBetween(ringValue(from, RING.UP), ringValue(to, RING.UP));
  return twist > EASY_TWIST
    ? {
        cause: `${joins} with its floor ${Math.round(twist)}° out of line`,
        remedy: "match its tilt and slope to the host's",
      }
    : { cause: `${joins} at ${Math.round(angle)}°`, remedy: 'make the junction shallower or wider' };
}

export function awkwardTurn(track: Track, turn: Turn): Fault {
  const where = whereTurns(track, turn);
  return { kind: 'bad-junction', ...whatIsAwkward(track, turn, where.route), ...where };
}

/** Only a turn that the craft had to make, and not one that it was passing. */
export const turn: Suspect = ({ track, where, turns }) => {
  const ways = waysOf(track);
  const ofLap = ways.turns.filter(({ junction }) => junction && ways.isOnLap(junction.branch));
  const away = ({ from, to }: Turn) =>
    Math.min(...[from, to].map((place) => vec3d.dist(ringValue(place, RING.CENTRE), where.position)));
  const [nearest] = [...turns, ...ofLap]
    .filter((each) => away(each) <= REACH.stall)
    .sort((a, b) => away(a) - away(b));
  return nearest && awkwardTurn(track, nearest);
};
