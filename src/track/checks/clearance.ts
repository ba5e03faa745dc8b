import { BoxTree, boxAround } from '../../math/box-tree.ts';
import { compareVectors } from '../../math/vector.ts';
import { CRAFT_CLEARANCE, isAtOneLevel } from '../crossings/patch-finder.ts';
import { forNearStrips, onSameStretch } from '../joins/near-strips.ts';
import { COST, OverlapSearch } from '../joins/overlap-search.ts';
import { areClear, heightsOver, overlapOf } from '../joins/overlaps.ts';
import { middleOf } from '../joins/strips.ts';
import type { Place } from '../span.ts';
import type { Track } from '../track.ts';
import { whereIs } from './places.ts';
import type { Fault } from './problem.ts';

/** Room over the floor for a craft, its bounce and the chase camera. */
export const HEADROOM = 2;
/** Findings nearer each other than this are one place to a designer. */
export const SAME_PLACE = 12;

/** The room that strip `above` leaves over strip `below`, if it is too little. */
function roomOver(below: Place, above: Place): number | null {
  const heights = heightsOver(below, above);
  if (!heights || heights[0] >= HEADROOM || heights[1] < CRAFT_CLEARANCE / 2) return null;
  // Floors at one level are a crossing, which the rules decide.
  const overlap = overlapOf(below, above);
  return overlap && isAtOneLevel(overlap) ? null : Math.max(0, heights[0]);
}

type Finding = ReturnType<typeof whereIs> & { readonly room: number; readonly overhead: number };

/** Null if the track is too tangled to search. */
function findLowPlaces(track: Track): Finding[] | null {
  const findings: Finding[] = [];
  const search = new OverlapSearch(track.index);
  const inspect = (below: Place, above: Place) => {
    const room = roomOver(below, above);
    if (room === null) return;
    findings.push({ ...whereIs(track, middleOf(below)), room, overhead: whereIs(track, above).route });
  };
  const inspectBoth = (a: Place, b: Place) => {
    search.spend(COST.stripPair);
    if (track.areJoined(a, b) || areClear(a, b, HEADROOM) || onSameStretch(a, b)) return;
    search.spend(COST.polygons);
    inspect(a, b);
    inspect(b, a);
  };
  const everyPair = () => search.pairs((a, b) => forNearStrips(a, b, HEADROOM, inspectBoth));
  return !track.tangled && search.attempt(everyPair) ? findings : null;
}

function tangle(track: Track): Fault {
  const skipped = track.tangled ? 'junctions, crossings and clearance were' : 'clearance was';
  return {
    kind: 'low-clearance',
    cause: `So much track lies in one place that ${skipped} not worked out`,
    remedy: 'spread it out, or use longer sections',
    ...whereIs(track, { span: track.spans()[0], section: 0 }),
  };
}

/** The places where track passes over track with too little room, or through it. */
export function lowClearances(track: Track): Fault[] {
  const findings = findLowPlaces(track);
  if (!findings) return [tangle(track)];
  const places = new BoxTree<Finding>();
  findings.sort((a, b) => a.room - b.room || compareVectors(a.position, b.position));
  return findings.flatMap((finding): Fault[] => {
    let known = false;
    places.query(boxAround(finding.position, SAME_PLACE), () => {
      known = true;
    });
    if (known) return [];
    places.insert(finding, boxAround(finding.position, 0));
    const { room, overhead, ...where } = finding;
    const words =
      room > 0
        ? {
            cause: `Route ${overhead} passes only ${room.toFixed(1)} units over this floor`,
            remedy: `leave the ${HEADROOM} units that a craft needs`,
          }
        : {
            cause: `Route ${overhead} passes through this floor`,
            remedy: `lift one by ${HEADROOM} units, or level them into a crossing`,
          };
    return [{ kind: 'low-clearance', ...words, ...where }];
  });
}
