// The lap and its branches, as lanes that are tied to each other. Distances on a lane run on past the line, so two
// lanes may count one place whole laps apart. These find how many, by the shortest drive from one place to another.

/** The lap, a branch from its fork to its merge, or a span that lies alongside another. */
export interface Lane {
  /** Higher than that of any lane that it is tied to. The lap's is 0, and it has no ties. */
  readonly rank: number;
  readonly length: number;
  /** The lap distance at its start, and how much more at its end. */
  readonly start: number;
  readonly gain: number;
  readonly ties: readonly Tie[];
}

/** A place, as the length of the drive to it from its lane's start. */
export interface Station {
  readonly lane: Lane;
  readonly along: number;
}

export interface Tie {
  readonly along: number;
  readonly host: Station;
  /** How many laps more the lane counts there than its host does. */
  readonly laps: number;
}

/** A station that can be reached, by how long a drive, and how many laps more the drive's start counts. */
interface Reach extends Station {
  readonly travel: number;
  readonly laps: number;
}

export interface Way {
  /** What the drive gains is the difference of its ends' distances, less this many laps. */
  readonly laps: number;
  /** The distances at which it comes to the lap and leaves it, if it does. */
  readonly onLap: readonly [number, number] | null;
}

const travelTo = (along: number, from: Reach) => from.travel + Math.abs(along - from.along);

/** The shortest drives from a station to the lanes that its own leads to, down to the lap. */
function reachesFrom(station: Station): Map<Lane, Reach[]> {
  const reaches = new Map([[station.lane, [{ ...station, travel: 0, laps: 0 }]]]);
  const waiting = [station.lane];
  for (let lane = waiting.pop(); lane; lane = waiting.sort((a, b) => a.rank - b.rank).pop()) {
    for (const { along, host, laps } of lane.ties) {
      const from = (reaches.get(lane) as Reach[]).reduce((a, b) =>
        travelTo(along, b) < travelTo(along, a) ? b : a,
      );
      if (!reaches.has(host.lane)) waiting.push(host.lane);
      const reach = { ...host, travel: travelTo(along, from), laps: from.laps + laps };
      reaches.set(host.lane, [...(reaches.get(host.lane) ?? []), reach]);
    }
  }
  return reaches;
}

/** The shortest drive between two stations of a closed lap, with the traffic or against it. */
export function shortestWay(from: Station, to: Station, lapLength: number): Way {
  const arrivals = reachesFrom(to);
  let [way, least]: [Way, number] = [{ laps: 0, onLap: null }, Infinity];
  for (const [lane, departures] of reachesFrom(from)) {
    for (const a of departures) {
      for (const b of arrivals.get(lane) ?? []) {
        const lines = lane.rank === 0 ? Math.round((b.along - a.along) / lapLength) : 0;
        const travel = a.travel + Math.abs(b.along - a.along - lines * lapLength) + b.travel;
        if (travel >= least) continue;
        least = travel;
        way = { laps: b.laps - a.laps + lines, onLap: lane.rank === 0 ? [a.along, b.along] : null };
      }
    }
  }
  return way;
}
