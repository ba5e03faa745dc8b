// What is wrong with what stands on the floor: the starting grid, and pads.
import { acos } from '../../math/repeatable.ts';
import { DEGREE } from '../../math/scalar.ts';
import { degreesBetween, type Triple } from '../../math/vector.ts';
import { GRID_SLOTS, gridOf } from '../fittings/grid.ts';
import { floorlessPadsOf, sectionOfPad } from '../fittings/pads.ts';
import { RING } from '../rings/ring-layout.ts';
import { floorIsDrawn, floorWidthAt, ringValue } from '../rings/rings.ts';
import { otherSide, type Place, SIDES, type Span } from '../span.ts';
import { LEAST_UP } from '../steepness.ts';
import type { Track } from '../track.ts';
import { sectionLengthOf } from '../walk.ts';
import { whereIs, whereStarts } from './places.ts';
import type { Fault, Words } from './problem.ts';

/** Two hulls side by side: on less, the slots are in single file. */
const NARROWEST = 0.8;
/** Units. In a tighter bend a slot points at the wall, and not at the slot ahead. */
const LEAST_RADIUS = 4;

type Weightless = (point: Triple) => boolean;

/** The cause follows "Slot 3 of the grid", and the remedy comes before moving the start. */
function flawAt(track: Track, place: Place, weightless: Weightless): Words | null {
  const { span } = place;
  const section = Math.floor(place.section);
  const width = floorWidthAt(place);
  if (width < NARROWEST) {
    const cause = `is on floor only ${width.toFixed(2)} units wide`;
    return { cause, risk: 'no craft can pass a slow starter', remedy: `widen it to ${NARROWEST} or more` };
  }
  const [, up] = ringValue(place, RING.UP);
  const held = span.from.maglock || track.layout.play.physics === 'Floorhugger';
  if (up < LEAST_UP.resting && !held && !weightless(ringValue(place, RING.CENTRE))) {
    const cause = `is on floor ${Math.round(acos(up) / DEGREE)}° from level`;
    return { cause, risk: 'a craft at rest slides off it', remedy: 'level it, turn maglock on' };
  }
  if (!floorIsDrawn(span, section)) {
    const cause = "is in a crossing, where another route's floor takes the place of its own";
    return { cause, remedy: 'move the crossing' };
  }
  const [from, to] = [section, section + 1].map((ring) => ringValue({ span, section: ring }, RING.FORWARD));
  const radius = sectionLengthOf(span) / (degreesBetween(from, to) * DEGREE);
  if (!(radius < LEAST_RADIUS)) return null;
  const cause = `is in a bend with a radius of ${radius.toFixed(1)} units`;
  return { cause, risk: 'its craft starts facing the wall', remedy: 'straighten it' };
}

/** The gravest fault alone, since moving the start mends them all. A lap that is still open has no grid to judge. */
export function gridFaults(track: Track, weightless: Weightless): Fault[] {
  const { lap, layout } = track;
  if (!(lap.closed || layout.sprint) || lap.legs.every(({ span }) => span.isGap)) return [];
  const kind = 'grid-does-not-fit';
  const { slots, broken } = gridOf(track);
  const side = lap.closed ? 'before' : 'after';
  const moveStart = `move the start to where there is plain floor ${side} it`;
  if (slots.length < GRID_SLOTS) {
    const cause = `The lap has floor for only ${slots.length} of the grid's ${GRID_SLOTS} slots`;
    const risk = 'a full race cannot start';
    return [{ kind, cause, risk, remedy: 'lengthen it', ...whereStarts(layout) }];
  }
  if (broken) {
    const cause = `A jump or a teleporter breaks the grid, which lies ${side} the start`;
    const risk = 'some craft meet it with no run-up';
    return [{ kind, cause, risk, remedy: moveStart, ...whereStarts(layout) }];
  }
  for (const [index, { place }] of slots.entries()) {
    const flaw = flawAt(track, place, weightless);
    if (!flaw) continue;
    const [cause, remedy] = [
      `Slot ${index + 1} of the grid ${flaw.cause}`,
      `${flaw.remedy}, or ${moveStart}`,
    ];
    return [{ kind, ...flaw, cause, remedy, ...whereIs(track, place) }];
  }
  return [];
}

export function padsWithoutFloor(track: Track): Fault[] {
  return floorlessPadsOf(track).map(({ route, node, count, gap }) => {
    const { teleporter, position } = track.layout.routes[route].nodes[node];
    const why = gap ? `${teleporter ? 'a teleporter' : 'a jump'} leaves it` : 'its route ends there';
    const [has, them] = count > 1 ? [`${count} pads`, 'them'] : ['a pad', 'it'];
    const cause = `This node has ${has}, but ${why}`;
    const risk = `there is no floor for ${them}`;
    const remedy = `put ${them} on the span before, or delete ${them}`;
    return { kind: 'pad-without-floor', cause, risk, remedy, route, node, position };
  });
}

/** The first section of which one tile holds two pads. */
function sharedSection(span: Span): number | undefined {
  const taken = { left: new Set<number>(), right: new Set<number>() };
  for (const pad of span.from.pads ?? []) {
    const section = sectionOfPad(span, pad);
    for (const side of SIDES) {
      if (pad.side === otherSide(side)) continue;
      if (taken[side].has(section)) return section;
      taken[side].add(section);
    }
  }
  return undefined;
}

/** No edit of pads does this, but a span may shrink under them, and a file may say anything. */
export function padsSharingTiles(track: Track): Fault[] {
  return track.spans().flatMap((span): Fault[] => {
    const section = span.from.pads?.length && !span.isGap ? sharedSection(span) : undefined;
    if (section === undefined) return [];
    const cause = `Two pads share a tile of section ${section} after this node`;
    const [risk, remedy] = ['only one of them counts', 'move or delete one, or lengthen the span'];
    return [
      { kind: 'pads-share-tile', cause, risk, remedy, ...whereIs(track, { span, section: section + 0.5 }) },
    ];
  });
}
