// Track that runs through a blockout, or lies inside it.
import { FARE, type Passage } from '../blockout/passages.ts';
import { Solid } from '../blockout/solid.ts';
import type { Track } from '../track.ts';
import { Passages } from './blockout-passages.ts';
import { HEADROOM, SAME_PLACE } from './clearance.ts';
import { endOf, runsOf, whereIs } from './places.ts';
import type { Fault } from './problem.ts';

function faultOf(track: Track, stretch: readonly Passage[], passages: Passages): Fault {
  const [start, end] = [whereIs(track, stretch[0]), endOf(track, stretch[stretch.length - 1].span)];
  const parts = stretch.filter((passage) => passages.isFaulty(passage));
  const has = (...fares: number[]) => parts.some(({ fare }) => fares.includes(fare));
  const length = Math.max(1, Math.round(parts.reduce((sum, part) => sum + part.length, 0)));
  const room = parts.reduce((least, part) => Math.min(least, part.room), HEADROOM);
  const isCut = parts.some(
    (part) => part.fare === FARE.FLOOR || (part.fare === FARE.LOW && !passages.isAired(part)),
  );
  const [what, remedy] =
    isCut || has(FARE.DEEP, FARE.COVERED)
      ? [
          `The track ${isCut ? 'runs through' : 'lies inside or under'} the blockout`,
          'lift it or move it aside, or model a way through',
        ]
      : has(FARE.ROOF, FARE.LOW)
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
  const passages = new Passages(track, new Solid(track.layout.blockout));
  const faulty = new Set(
    track.spans().flatMap((span) => passages.of(span).filter((passage) => passages.isFaulty(passage))),
  );

  /** The way on from a faulty passage to the next, if that is near enough to be of the same stretch. */
  const bridgeFrom = (passage: Passage): Passage[] => {
    const way: Passage[] = [];
    for (let at = passages.after(passage), gone = 0; at && gone < SAME_PLACE; at = passages.after(at)) {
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
    return faultOf(track, stretch, passages);
  });
}
