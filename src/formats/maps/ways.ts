// OpenStreetMap holds a circuit as many ways that meet end to end, with a pit lane and other roads among them.
import { atan2, cos, hypot } from '../../math/repeatable.ts';
import { DEGREE, nearestTurn } from '../../math/scalar.ts';
import type { Place } from './projection.ts';

export interface Way {
  readonly name: string;
  readonly places: readonly Place[];
  readonly closed?: boolean;
  /** A pit lane or the like, which the lap takes only where it has no other way. */
  readonly isSideRoad?: boolean;
  /** How many of the file's ways it was joined from. */
  readonly joins?: number;
}

interface Edge {
  readonly way: Way;
  readonly order: number;
  readonly ends: readonly [string, string];
  readonly length: number;
}

/** An edge as it is travelled, from its end 0 or its end 1. */
interface Leg {
  readonly edge: Edge;
  readonly from: number;
}

/** No real junction has more, and looking at all of a damaged file's would be slow. */
const MOST_BRANCHES = 12;

const startOf = ({ edge, from }: Leg) => edge.ends[from];
const endOf = ({ edge, from }: Leg) => edge.ends[1 - from];
const turned = ({ edge, from }: Leg): Leg => ({ edge, from: 1 - from });

class Network {
  private readonly junctions = new Map<string, Set<Edge>>();

  constructor(
    edges: Iterable<Edge>,
    private readonly space: Space,
  ) {
    for (const edge of edges)
      for (const end of edge.ends) this.junctions.set(end, (this.junctions.get(end) ?? new Set()).add(edge));
  }

  has(edge: Edge): boolean {
    return this.junctions.get(edge.ends[0])?.has(edge) ?? false;
  }

  remove(edge: Edge): void {
    for (const end of edge.ends) this.junctions.get(end)?.delete(edge);
  }

  /** Takes away every edge that leads nowhere, looking first at `ends`. */
  prune(ends = [...this.junctions.keys()]): void {
    for (const end of ends) {
      const edges = this.junctions.get(end);
      if (edges?.size !== 1) continue;
      const [edge] = edges;
      this.remove(edge);
      ends.push(...edge.ends);
    }
  }

  private headingOf({ edge: { way }, from }: Leg): number {
    const [start, next] = from ? way.places.slice(-2).reverse() : way.places;
    const [east, north] = this.space.step(start, next);
    return atan2(east, north) / DEGREE;
  }

  /** The straightest way on, that is no side road if it can be helped. */
  after(leg: Leg): Leg | undefined {
    const heading = this.headingOf(turned(leg)) + 180;
    let [best, least, seen]: [Leg | undefined, number, number] = [undefined, Infinity, 0];
    for (const edge of this.junctions.get(endOf(leg)) ?? []) {
      if (++seen > MOST_BRANCHES) break;
      if (edge === leg.edge) continue;
      const next = { edge, from: edge.ends.indexOf(endOf(leg)) };
      const cost = Math.abs(nearestTurn(this.headingOf(next) - heading, 0)) + (edge.way.isSideRoad ? 360 : 0);
      if (cost < least) [best, least] = [next, cost];
    }
    return best;
  }
}

/** With no dead ends, any walk comes round to an edge that it has taken. One that starts on a short cut leaves it. */
function takeLoop(network: Network, edge: Edge): Leg[] {
  const legs: Leg[] = [];
  const taken = new Map<Edge, number>();
  for (let leg: Leg | undefined = { edge, from: 0 }; leg; leg = network.after(leg)) {
    const before = taken.get(leg.edge);
    taken.set(leg.edge, legs.push(leg) - 1);
    if (before === undefined) continue;
    const loop = legs.slice(legs[before].from === leg.from ? before : before + 1, -1);
    for (const each of loop) network.remove(each.edge);
    network.prune(loop.map(startOf));
    return loop;
  }
  return [];
}

function takeChain(network: Network, edge: Edge): Leg[] {
  const onFrom = (first: Leg) => {
    const legs: Leg[] = [];
    for (let leg = network.after(first); leg; leg = network.after(leg)) {
      network.remove(leg.edge);
      legs.push(leg);
    }
    return legs;
  };
  network.remove(edge);
  const ahead = onFrom({ edge, from: 0 });
  return [...onFrom({ edge, from: 1 }).map(turned).reverse(), { edge, from: 0 }, ...ahead];
}

/** It runs the way that most of its length was drawn, and a loop starts with its first way in the file. */
function wayAlong(walked: readonly Leg[]): { way: Way; order: number } {
  const drawn = walked.reduce((sum, { edge, from }) => sum + (from ? -edge.length : edge.length), 0);
  const directed = drawn < 0 ? walked.map(turned).reverse() : walked;
  const first = directed.reduce((a, b) => (b.edge.order < a.edge.order ? b : a));
  const closed = startOf(directed[0]) === endOf(directed[directed.length - 1]);
  const start = closed ? directed.indexOf(first) : 0;
  const legs = [...directed.slice(start), ...directed.slice(0, start)];
  const places = legs.flatMap(({ edge: { way }, from }, index) =>
    (from ? way.places.toReversed() : way.places).slice(index > 0 ? 1 : 0),
  );
  const names = new Set(legs.map(({ edge }) => edge.way.name).filter(Boolean));
  const name = names.size === 1 ? [...names][0] : `${legs.length} ways joined`;
  const way =
    legs.length > 1 ? { name, places, closed: closed || undefined, joins: legs.length } : first.edge.way;
  return { way, order: first.edge.order };
}

/** How near places are told apart and measured. */
export interface Space {
  /** The same for places within about a centimetre. */
  key(place: Place): string;
  /** East and north, in any one unit. */
  step(from: Place, to: Place): readonly [number, number];
}

export const GLOBE: Space = {
  key: ([longitude, latitude]) =>
    `${Math.round((longitude + 360) * 1e7) % 360e7} ${Math.round(latitude * 1e7)}`,
  step: (from, to) => [nearestTurn(to[0] - from[0], 0) * cos(from[1] * DEGREE), to[1] - from[1]],
};

export const GRID: Space = {
  key: ([x, y]) => `${Math.round(x * 100)} ${Math.round(y * 100)}`,
  step: (from, to) => [to[0] - from[0], to[1] - from[1]],
};

/** The ways, with those that meet as one: loops before all else. They keep the file's order. */
export function joined(ways: readonly Way[], space: Space): Way[] {
  const found: { way: Way; order: number }[] = [];
  const distinct = new Map<string, Edge>();
  for (const [order, way] of ways.entries()) {
    const { places } = way;
    const ends = [space.key(places[0]), space.key(places[places.length - 1])] as const;
    if (way.closed || ends[0] === ends[1]) {
      found.push({ way, order });
      continue;
    }
    const length = places
      .slice(1)
      .reduce((sum, to, index) => sum + hypot(...space.step(places[index], to)), 0);
    // An export of a relation has each way twice: within it, and alone.
    const shape = places.map(space.key).sort().join();
    if (!distinct.has(shape) || way.isSideRoad) distinct.set(shape, { way, order, ends, length });
  }
  const edges = [...distinct.values()].sort(
    (a, b) => Number(a.way.isSideRoad ?? false) - Number(b.way.isSideRoad ?? false) || b.length - a.length,
  );
  const [loops, rest] = [new Network(edges, space), new Network(edges, space)];
  loops.prune();
  for (const edge of edges) {
    const loop = loops.has(edge) ? takeLoop(loops, edge) : [];
    for (const leg of loop) rest.remove(leg.edge);
    if (loop.length > 0) found.push(wayAlong(loop));
  }
  for (const edge of edges) if (rest.has(edge)) found.push(wayAlong(takeChain(rest, edge)));
  return found.sort((a, b) => a.order - b.order).map(({ way }) => way);
}
