// Track that runs through a blockout, or lies inside it.
import { blockoutKey } from '../../layout/triangles.ts';
import { FARE, type Passage, passagesOf } from '../blockout/passages.ts';
import { Solid } from '../blockout/solid.ts';
import type { Rings } from '../rings/read-rings.ts';
import { ringsOf } from '../rings/rings.ts';
import type { Place, Span } from '../span.ts';
import type { Track } from '../track.ts';
import { HEADROOM, SAME_PLACE } from './clearance.ts';
import { endOf, runsOf, whereIs } from './places.ts';
import type { Fault } from './problem.ts';

/** Kept with a span's rings, so that an edit costs only the spans that it changes. */
const known = new WeakMap<Rings, { key: string; passages: readonly Passage[] }>();

function passagesBySpan(track: Track, solid: Solid): Map<Span, readonly Passage[]> {
  const key = blockoutKey(solid.blockout);
  return new Map(
    track.spans().map((span) => {
      const kept = known.get(ringsOf(span));
      const passages = kept?.key === key ? kept.passages : passagesOf(solid, span, HEADROOM);
      known.set(ringsOf(span), { key, passages });
      return [span, passages];
    }),
  );
}

type Pair = readonly [Passage, Passage];

/** All that is reached from the passages of one fare through those whose fares it `admits`. */
function flood(all: readonly Passage[], pairs: readonly Pair[], fare: number, admits: readonly number[]) {
  const beside = new Map(all.map((passage): [Passage, Passage[]] => [passage, []]));
  for (const pair of pairs) for (const i of [0, 1]) beside.get(pair[i])?.push(pair[1 - i]);
  const reached = new Set(all.filter((passage) => passage.fare === fare));
  for (const passage of reached)
    for (const other of beside.get(passage) ?? []) if (admits.includes(other.fare)) reached.add(other);
  return reached;
}

/** Covered track that a craft can leave for the open without meeting anything is in a tunnel, unless it runs deep. */
function faultyAmong(all: readonly Passage[], pairs: readonly Pair[]): Set<Passage> {
  const [aired, buried] = [FARE.OPEN, FARE.DEEP].map((fare) => flood(all, pairs, fare, [FARE.COVERED]));
  return new Set(all.filter((each) => buried.has(each) || (each.fare > FARE.OPEN && !aired.has(each))));
}

function faultOf(track: Track, stretch: readonly Passage[], faulty: ReadonlySet<Passage>): Fault {
  const [start, end] = [whereIs(track, stretch[0]), endOf(track, stretch[stretch.length - 1].span)];
  const parts = stretch.filter((passage) => faulty.has(passage));
  const has = (...fares: number[]) => parts.some(({ fare }) => fares.includes(fare));
  const length = Math.max(1, Math.round(parts.reduce((sum, part) => sum + part.length, 0)));
  const room = parts.reduce((least, part) => Math.min(least, part.room), HEADROOM);
  const [what, remedy] = has(FARE.FLOOR, FARE.DEEP, FARE.COVERED)
    ? [
        `The track ${has(FARE.FLOOR) ? 'runs through' : 'lies inside or under'} the blockout`,
        'lift it or move it aside, or model a way through',
      ]
    : has(FARE.ROOF)
      ? [
          `The blockout is as little as ${room.toFixed(1)} units over the floor`,
          `leave the ${HEADROOM} units that a craft needs`,
        ]
      : ['A wall cuts into the blockout', 'move the track aside, or lower the wall'];
  const last = `node ${end.node}${end.route === start.route ? '' : ` of route ${end.route}`}`;
  const nodes =
    last === `node ${start.node}`
      ? `from ${last} round to it again`
      : `between node ${start.node} and ${last}`;
  return {
    kind: 'through-blockout',
    cause: `${what} for ${length} unit${length > 1 ? 's' : ''}, ${nodes}`,
    remedy,
    ...start,
    stretch: runsOf(track, [...new Set(stretch.map(({ span }) => span))]),
  };
}

/** One for each stretch, at its start. */
export function blockoutFaults(track: Track): Fault[] {
  if (!track.layout.blockout) return [];
  const bySpan = passagesBySpan(track, new Solid(track.layout.blockout));
  const all = [...bySpan.values()].flat();
  if (all.every(({ fare }) => fare <= FARE.OPEN)) return [];
  const passageAt = ({ span, section }: Place) =>
    bySpan.get(span)?.findLast((passage) => passage.section <= section) as Passage;
  const next = new Map<Passage, Passage>();
  for (const [{ next: span }, passages] of bySpan) {
    for (const [i, passage] of passages.entries())
      if (passages[i + 1] ?? span) next.set(passage, passages[i + 1] ?? bySpan.get(span as Span)?.[0]);
  }
  const joins = track.junctions.map(({ branch, host }): Pair => [passageAt(branch), passageAt(host)]);
  const faulty = faultyAmong(all, [...next, ...joins]);

  /** The way on from a faulty passage to the next, if that is near enough to be of the same stretch. */
  const bridgeFrom = (passage: Passage): Passage[] => {
    const way: Passage[] = [];
    for (let at = next.get(passage), gone = 0; at && gone < SAME_PLACE; at = next.get(at)) {
      if (at.span.from.teleporter || way.includes(at)) break;
      way.push(at);
      if (faulty.has(at)) return way;
      gone += at.length;
    }
    return [];
  };
  const bridges = new Map(Array.from(faulty, (passage) => [passage, bridgeFrom(passage)]));
  const continued = new Set(Array.from(bridges.values(), (way) => way.at(-1)));
  // Only a circuit that is faulty all the way round has no first.
  const firsts = [...faulty].filter((passage) => !continued.has(passage));
  const left = new Set(faulty);
  return [...firsts, ...faulty].flatMap((first) => {
    if (!left.delete(first)) return [];
    const stretch = [first];
    for (let way = bridges.get(first) ?? []; left.delete(way[way.length - 1]); ) {
      stretch.push(...way);
      way = bridges.get(way[way.length - 1]) ?? [];
    }
    return faultOf(track, stretch, faulty);
  });
}
