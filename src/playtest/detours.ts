// The routes that leave the lap: which of them are ways round, and what is wrong with those that lead back.
import type { RouteId } from '../layout/layout.ts';
import { courseOf } from '../sim/course.ts';
import { bypassOf, gainOf } from '../sim/drivers/path.ts';
import { endsBlind } from '../track/checks/loose-ends.ts';
import { endOf, routeIndexOf, type Where, whereIs } from '../track/checks/places.ts';
import type { Fault } from '../track/checks/problem.ts';
import { isJump, type Span } from '../track/span.ts';
import type { Track } from '../track/track.ts';
import type { Turn } from '../track/ways/turns.ts';
import { type Branch, facesTraffic, stretchesOf, turnsAlong, waysOf } from '../track/ways/ways.ts';
import type { Detour, Failure } from './reports.ts';

/** Each is known by the route on to which it turns; those that it links to are part of it. */
function branchesOf(track: Track): Branch[] {
  const ways = waysOf(track);
  const joined = new Set(ways.turns.flatMap(({ from, to }) => [from.span.route, to.span.route]));
  return track.layout.routes.flatMap(({ id }) => {
    const branch = joined.has(id) ? ways.branchBy(id) : null;
    // A lane that is open to its host from end to end is only a wider floor.
    return branch?.entry && (branch.onward || branch.entry.junction) ? [branch] : [];
  });
}

export function detoursOf(track: Track): Detour[] {
  return branchesOf(track).map((branch) => ({
    id: branch.route,
    route: track.layout.routes.findIndex(({ id }) => id === branch.route),
    hasJumps: stretchesOf(branch).some(({ span }) => isJump(span)),
  }));
}

/** The end of the route that makes a turn, or for a change of lane the place on it. */
export function whereTurns(track: Track, { junction, from, to }: Turn): Where {
  if (!junction) return whereIs(track, waysOf(track).isOnLap(to) ? from : to);
  return junction.end === 'entrance' ? whereIs(track, to) : endOf(track, from.span);
}

/** Why no craft is sent by a route, if it is no way round. */
export function whyUnflown(track: Track, branch: Branch): Failure | null {
  const { route, approach, onward } = branch;
  const facing = turnsAlong(branch).find(facesTraffic);
  if (facing) return { cause: 'wrong-way', ...whereTurns(track, facing) };
  const last = track.spansOf(route).at(-1) as Span;
  if (!onward || endsBlind(track, last)) return { cause: 'dead-end', ...endOf(track, last) };
  return bypassOf(courseOf(track), branch) ? null : { cause: 'wrong-way', ...whereIs(track, approach.lap) };
}

function facingTurns(track: Track): Fault[] {
  const ways = waysOf(track);
  const byRoute = new Map<RouteId, Turn[]>();
  for (const turn of ways.turns.filter(facesTraffic)) {
    // Two sides of the lap may well share a floor.
    if (!turn.junction && (!ways.isOnLap(turn.from) || ways.isOnLap(turn.to))) continue;
    const route = turn.junction?.route ?? turn.to.span.route;
    byRoute.set(route, [...(byRoute.get(route) ?? []), turn]);
  }
  return Array.from(byRoute.values(), (turns): Fault => {
    const [turn] = turns;
    const where = whereTurns(track, turn);
    const host = routeIndexOf(track, (turn.junction?.host ?? turn.from).span);
    const whole = turns.length > 1 || !turn.junction;
    const how = turn.junction?.end === 'exit' ? 'merges into' : 'leaves';
    const words = whole
      ? { cause: `Route ${where.route} faces the traffic of route ${host}`, remedy: 'reverse it' }
      : {
          cause: `Route ${where.route} ${how} route ${host} at ${Math.round(turn.angle)}°, facing its traffic`,
          remedy: 'bend that end to run with the traffic, or reverse the route',
        };
    return { kind: 'wrong-way', ...words, ...where };
  });
}

function loopsBack(track: Track): Fault[] {
  const course = courseOf(track);
  // Until a circuit closes, it is not known which way is forward.
  if (!track.lap.closed && !track.layout.sprint) return [];
  return branchesOf(track).flatMap((branch): Fault[] => {
    const { entry, onward } = branch;
    const gain = onward && !turnsAlong(branch).some(facesTraffic) ? gainOf(course, branch, onward) : Infinity;
    if (gain > 0) return [];
    const where = whereTurns(track, entry as Turn);
    const cause = `Route ${where.route} rejoins the lap ${Math.round(-gain)} units before it leaves it`;
    const remedy = 'reverse it, or move its end on past its fork';
    return [{ kind: 'wrong-way', cause, risk: 'it leads back', remedy, ...where }];
  });
}

export function wrongWays(track: Track): Fault[] {
  return [...facingTurns(track), ...loopsBack(track)];
}
