// Gathers what happened in races into the few stretches of track where it keeps happening.
import type { Triple } from '../../math/vector.ts';
import { TICK_RATE } from '../tick.ts';

/** @internal */
export interface Incident {
  readonly kind: 'contact' | 'pass' | 'out';
  readonly tick: number;
  /** Indices in the field. Of a pass, the one who passed comes first. */
  readonly craft: readonly number[];
  /** The rest are the first craft's. */
  readonly lap: number;
  readonly position: Readonly<Triple>;
  readonly route: number;
  readonly node: number;
  /** 0 on the lap, and another number for each way off it. */
  readonly lane: number;
  /** Along the lap, from the line. */
  readonly distance: number;
}

/**
 * What one race tells of a track.
 * @internal
 */
export interface RaceLog {
  readonly incidents: readonly Incident[];
  /** The leader's, with any part of one. */
  readonly laps: number;
  /** Whether it ran until nobody was racing. */
  readonly over: boolean;
  readonly lapLength: number;
  readonly closed: boolean;
}

/** A stretch of track on which craft touched or passed again and again. */
export interface Hotspot {
  /** `start` is the contacts of the scramble off the grid, which count towards no `pile-up`. */
  readonly kind: 'start' | 'pile-up' | 'passing';
  /** Of the middle incident. `route` and `node` are indices, of the node that its span leaves. */
  readonly position: Readonly<Triple>;
  readonly route: number;
  readonly node: number;
  /** Contacts or passes. */
  readonly count: number;
  /** For each lap of the race; null at the start, which comes once. */
  readonly perLap: number | null;
  /** Those of `count` that came on a first lap, when the field is still bunched. */
  readonly onFirstLap: number;
  /** The separate events behind `count`: one craft that is hit or passed by four is one. */
  readonly occasions: number;
  /** Craft whose race ended there. */
  readonly out: number;
  /** Whether it has more occasions than chance would be likely to give any stretch of the lap. */
  readonly clear: boolean;
}

/** Ticks for which the field is still getting away from the grid. */
const SCRAMBLE = 4 * TICK_RATE;
/** Incidents this near in time that share a craft are one occasion. */
const ONE_OCCASION = 2 * TICK_RATE;
/** Units: about a second's flight, and on a short lap a share of it. */
const [STRETCH, FEWEST_STRETCHES] = [30, 8];
/** Of each kind; the second limit is for those that are not clear. */
const [MOST_PLACES, MOST_DOUBTFUL] = [4, 2];
/** A stretch needs this many occasions, and unless it is clear this many times its even share of them. */
const [FEWEST_OCCASIONS, LEAST_EXCESS] = [3, 2];

/** An incident, and the first of those on the same occasion. */
interface Part {
  readonly incident: Incident;
  readonly occasion: Incident;
}

function partsOf(incidents: readonly Incident[]): Part[] {
  const latest: Part[] = [];
  return incidents
    .toSorted((a, b) => a.tick - b.tick)
    .map((incident) => {
      const cause = incident.craft
        .map((craft) => latest[craft])
        .find((part) => part && incident.tick - part.occasion.tick < ONE_OCCASION);
      const part = { incident, occasion: cause?.occasion ?? incident };
      for (const craft of incident.craft) latest[craft] = part;
      return part;
    });
}

const occasionsIn = (parts: readonly Part[]) => new Set(parts.map(({ occasion }) => occasion)).size;

/**
 * The root of a count of chance events has a standard deviation of a half. The bar rises with the stretches among
 * which this one is the busiest, so that an even scatter clears it less than once in twenty times.
 */
function standsOut(occasions: number, expected: number, stretches: number): boolean {
  return 2 * (Math.sqrt(occasions) - Math.sqrt(expected)) > Math.sqrt(2 * Math.log(stretches) + 5);
}

class Survey {
  private readonly laps: number;
  private readonly stretch: number;
  /** In the part of the lap that anyone reached. */
  private readonly stretches: number;

  constructor(private readonly logs: readonly RaceLog[]) {
    const { lapLength } = logs[0];
    const reached = lapLength * Math.min(1, Math.max(...logs.map(({ laps }) => laps)));
    this.laps = logs.reduce((sum, { laps }) => sum + laps, 0);
    this.stretch = Math.min(STRETCH, lapLength / FEWEST_STRETCHES);
    this.stretches = Math.max(1, reached / this.stretch);
  }

  start(): Hotspot[] {
    const parts = this.partsWhere(({ kind, tick }) => kind === 'contact' && tick <= SCRAMBLE);
    if (occasionsIn(parts) < FEWEST_OCCASIONS) return [];
    const inOrder = parts.toSorted((a, b) => a.incident.tick - b.incident.tick);
    const out = this.partsWhere(({ kind, tick }) => kind === 'out' && tick <= SCRAMBLE).length;
    return [{ kind: 'start', ...summaryOf(inOrder), perLap: null, out, clear: true }];
  }

  /** The busiest first. */
  gather(kind: Hotspot['kind'], of: Incident['kind']): Hotspot[] {
    let left = this.partsWhere((incident) => incident.kind === of && incident.tick > SCRAMBLE);
    const ends = this.partsWhere((incident) => incident.kind === 'out' && incident.tick > SCRAMBLE);
    const expected = occasionsIn(left) / this.stretches;
    const found: Hotspot[] = [];
    while (left.length > 0 && found.length < MOST_PLACES) {
      const parts = this.busiest(left);
      const summary = summaryOf(parts);
      const clear = standsOut(summary.occasions, expected, this.stretches);
      const likely = summary.occasions >= LEAST_EXCESS * expected && found.length < MOST_DOUBTFUL;
      if (summary.occasions < FEWEST_OCCASIONS || !(clear || likely)) break;
      const out = this.stretchFrom(parts[0].incident, ends).length;
      found.push({ kind, ...summary, perLap: summary.count / this.laps, out, clear });
      // Its fringes go too, or they would be listed as places of their own.
      const fringes = new Set(this.stretchFrom(parts[0].incident, left, this.stretch / 2));
      left = left.filter((part) => !fringes.has(part));
    }
    return found;
  }

  private partsWhere(holds: (incident: Incident) => boolean): Part[] {
    return this.logs.flatMap(({ incidents }) => partsOf(incidents.filter(holds)));
  }

  /** Those of the stretch with the most occasions, in the order of the track. */
  private busiest(parts: readonly Part[]): Part[] {
    let best = { occasions: 0, parts: [] as Part[] };
    for (const { incident } of parts) {
      const within = this.stretchFrom(incident, parts);
      const occasions = occasionsIn(within);
      if ((occasions - best.occasions || within.length - best.parts.length) > 0)
        best = { occasions, parts: within };
    }
    const [first] = best.parts;
    return best.parts.sort(
      (a, b) => this.wayOn(first.incident, a.incident) - this.wayOn(first.incident, b.incident),
    );
  }

  private stretchFrom(first: Incident, parts: readonly Part[], margin = 0): Part[] {
    return parts.filter(({ incident }) => {
      const way = this.wayOn(first, incident);
      return incident.lane === first.lane && way >= -margin && way <= this.stretch + margin;
    });
  }

  /** Below 0 if `to` lies behind. */
  private wayOn(from: Incident, to: Incident): number {
    const { closed, lapLength } = this.logs[0];
    const way = to.distance - from.distance;
    return closed ? way - lapLength * Math.round(way / lapLength) : way;
  }
}

function summaryOf(parts: readonly Part[]) {
  const { position, route, node } = parts[parts.length >> 1].incident;
  const onFirstLap = parts.filter(({ incident }) => incident.lap === 1).length;
  return { position, route, node, count: parts.length, onFirstLap, occasions: occasionsIn(parts) };
}

/**
 * Of races on one track: the start, then the pile-ups, then the passing places.
 * @internal
 */
export function hotspotsOf(logs: readonly RaceLog[]): Hotspot[] {
  if (logs.length === 0) return [];
  const survey = new Survey(logs);
  const flown = logs.some(({ laps }) => laps > 0);
  return [
    ...survey.start(),
    ...(flown ? [...survey.gather('pile-up', 'contact'), ...survey.gather('passing', 'pass')] : []),
  ];
}
