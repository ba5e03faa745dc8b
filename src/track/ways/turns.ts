// The places at which a craft can leave one route for another. A crossing is none: routes go straight over it.
import { degreesBetween } from '../../math/vector.ts';
import type { Junction } from '../joins/junction.ts';
import { RING } from '../rings/ring-layout.ts';
import { ringValue } from '../rings/rings.ts';
import { type Opening, type Place, SIDES, type Side, type Span } from '../span.ts';
import type { Track } from '../track.ts';
import { sectionLengthOf } from '../walk.ts';

export interface Turn {
  readonly from: Place;
  readonly to: Place;
  /** Null for a change of lane over a side connection. */
  readonly junction: Junction | null;
  /** Degrees between the two directions of travel. */
  readonly angle: number;
}

/** The run that a change of lane takes if there is room, and the least in which it can be done. */
const LANE_CHANGE = 24;
const SHORTEST_LANE_CHANGE = 6;
/** The share of a side connection that is left at each end, where the wall begins again. */
const SPARE = 0.2;

interface Seam {
  readonly span: Span;
  readonly opening: Opening;
}

function turnBetween(from: Place, to: Place, junction: Junction | null): Turn {
  const angle = degreesBetween(ringValue(from, RING.FORWARD), ringValue(to, RING.FORWARD));
  return { from, to, junction, angle };
}

const lengthOf = ({ span, opening }: Seam) => (opening.to - opening.from) * sectionLengthOf(span);

function continues(seams: readonly Seam[], { span: nextSpan, opening: next }: Seam): boolean {
  const { span, opening } = seams[seams.length - 1];
  if (opening.beyond.span.route !== next.beyond.span.route) return false;
  if (span === nextSpan) return next.from >= opening.from && next.from <= opening.to + 1;
  return span.next === nextSpan && opening.to >= span.sections - 1 && next.from <= 1;
}

/** Each unbroken side connection of the spans, piece by piece. One may run on over a circuit's closure. */
function sideConnectionsOf(spans: readonly Span[], side: Side): Seam[][] {
  const connections: Seam[][] = [];
  for (const span of spans) {
    for (const opening of span.openings) {
      if (opening.kind !== 'side-connection' || opening.side !== side) continue;
      const seams = connections.at(-1);
      if (seams && continues(seams, { span, opening })) seams.push({ span, opening });
      else connections.push([{ span, opening }]);
    }
  }
  const joined = new Set(connections);
  for (const head of connections.filter(([{ span }]) => span.index === 0)) {
    const tail = connections.find(
      (seams) => seams !== head && joined.has(seams) && continues(seams, head[0]),
    );
    if (tail && joined.delete(head)) for (const seam of head) tail.push(seam);
  }
  return [...joined];
}

/** In the middle of the connection, so that a lane that never parts from its host is no way round of its own. */
function laneChangeOver(seams: readonly Seam[]): Turn[] {
  const length = seams.reduce((sum, seam) => sum + lengthOf(seam), 0);
  if (length < SHORTEST_LANE_CHANGE) return [];
  const seamAt = (distance: number) => {
    let passed = 0;
    return seams.find((seam) => {
      passed += lengthOf(seam);
      return passed > distance;
    }) as Seam;
  };
  const spare = Math.max(SPARE * length, (length - LANE_CHANGE) / 2);
  const [start, end] = [spare, length - spare].map(seamAt);
  const turn = turnBetween({ span: end.span, section: end.opening.from }, end.opening.beyond, null);
  return [{ ...turn, from: { span: start.span, section: start.opening.from } }];
}

export function turnsOf(track: Track): Turn[] {
  const atJunctions = track.junctions.map((junction) => {
    const { end, branch, host } = junction;
    return end === 'entrance' ? turnBetween(host, branch, junction) : turnBetween(branch, host, junction);
  });
  const opened = track.spans().filter(({ openings }) => openings.length > 0);
  return [
    ...atJunctions,
    ...SIDES.flatMap((side) => sideConnectionsOf(opened, side)).flatMap(laneChangeOver),
  ];
}
