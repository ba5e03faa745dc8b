// What is wrong with the way that the centre line passes a node.

import { vec3d } from 'wgpu-matrix';
import { floorWidth } from '../../layout/shapes.ts';
import { degreesBetween, type Vec3 } from '../../math/vector.ts';
import { coordinateOf } from '../rings/read-rings.ts';
import { RING } from '../rings/ring-layout.ts';
import { baseRingsOf, baseRingValue } from '../rings/rings.ts';
import type { Span } from '../span.ts';
import type { Track } from '../track.ts';
import { sectionLengthOf } from '../walk.ts';
import { whereIs } from './places.ts';
import type { Fault } from './problem.ts';

export const COINCIDENT = 0.01;
/** Degrees from one chord to the next. */
const REVERSAL = 150;
/** The cosine of the turn, from one ring to the next, that is a cusp. Longer sections may hold a whole hairpin. */
const CUSP = -0.5;
const LONGEST_CUSP_SECTION = 4;
/** A turn of more degrees than this, at a node whose handles are shorter than this, is made at a point. */
const KINK = 40;
const SHORTEST_HANDLE = 0.5;

const chordOf = ({ from, to }: Span): Vec3 => vec3d.sub(to.position, from.position);
const hasChord = (span: Span) => !span.from.teleporter && vec3d.length(chordOf(span)) >= COINCIDENT;

/** The span that leads up to this one's node, past any node that is repeated. */
function leadingTo(span: Span): Span | null {
  const { previous } = span;
  const before = previous && !previous.from.teleporter && !hasChord(previous) ? previous.previous : previous;
  return before && hasChord(before) && hasChord(span) ? before : null;
}

/** Whether the next node lies back over the floor that led here. A tangent that is aimed by hand may make a turn of it. */
function reversesAtNode(span: Span): boolean {
  const before = leadingTo(span);
  const { shape, tangentYaw, tangentPitch } = span.from;
  if (!before) return false;
  const [into, out] = [chordOf(before), chordOf(span)];
  if (vec3d.dot(into, out) >= 0 || degreesBetween(into, out) < REVERSAL) return false;
  const apart = vec3d.length(vec3d.cross(into, out)) / Math.max(vec3d.length(into), vec3d.length(out));
  const aimed = Math.abs(tangentYaw) + Math.abs(tangentPitch) > 180 - REVERSAL;
  return !aimed && apart < Math.abs(floorWidth(shape));
}

/** The section in which the centre line stops and turns back, or −1. */
function cuspOf(span: Span): number {
  if (span.isGap || !hasChord(span) || sectionLengthOf(span) > LONGEST_CUSP_SECTION) return -1;
  const rings = baseRingsOf(span);
  for (let section = 0; section < span.sections; section++) {
    let cosine = 0;
    for (let axis = 0; axis < 3; axis++)
      cosine +=
        coordinateOf(rings, section, RING.FORWARD, axis) *
        coordinateOf(rings, section + 1, RING.FORWARD, axis);
    if (cosine < CUSP) return section;
  }
  return -1;
}

/** A node that is out of order turns the track round twice, which is one fault. */
export function doublingsBack(track: Track): Fault[] {
  const faults: Fault[] = [];
  let last: Span | undefined;
  for (const span of track.spans()) {
    const atNode = reversesAtNode(span);
    const section = atNode ? 0 : cuspOf(span);
    if (section < 0 || (!atNode && span.next && reversesAtNode(span.next))) continue;
    const known = last !== undefined && last.next === span;
    last = known ? undefined : span;
    if (known) continue;
    faults.push({
      kind: 'doubles-back',
      cause: `The track doubles back ${atNode ? 'at' : 'after'} node ${span.index}`,
      remedy: atNode
        ? 'move it and the next into order, or delete one of them'
        : 'aim its tangent and the next along the track, or shorten them',
      ...whereIs(track, { span, section }),
    });
  }
  return faults;
}

/** Degrees by which the floor turns at a span's first node, if its handles are too short to round that. */
function kinkAt(span: Span): number {
  const before = span.from.tangentDistance < 1 ? leadingTo(span) : null;
  if (!before || before.isGap || span.isGap) return 0;
  const handle = (span.from.tangentDistance * Math.min(before.length, span.length)) / 3;
  if (handle >= SHORTEST_HANDLE) return 0;
  const [behind, here, ahead] = [
    { span: before, section: before.sections - 1 },
    { span, section: 0 },
    { span, section: 1 },
  ].map((ring) => baseRingValue(ring, RING.CENTRE));
  return degreesBetween(vec3d.sub(here, behind), vec3d.sub(ahead, here));
}

export function sharpCorners(track: Track): Fault[] {
  return track.spans().flatMap((span): Fault[] => {
    const kink = kinkAt(span);
    if (kink <= KINK) return [];
    return [
      {
        kind: 'sharp-corner',
        cause: `The track turns ${Math.round(kink)}° at a point`,
        remedy: `raise the tangent distance of node ${span.index}`,
        ...whereIs(track, { span, section: 0 }),
      },
    ];
  });
}

export function coincidentNodes(track: Track): Fault[] {
  return (
    track
      .spans()
      .filter((span) => !span.from.teleporter && !hasChord(span))
      // A link may well start where its route ends.
      .filter((span) => span.index + 1 < track.routeOf(span).nodes.length || track.routeOf(span).closed)
      .map((span) => ({
        kind: 'coincident-nodes',
        cause: `Node ${span.index} and the next are in the same place`,
        remedy: 'delete or move one',
        ...whereIs(track, { span, section: 0 }),
      }))
  );
}
