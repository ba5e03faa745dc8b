// Lines for an artist to build along. They have no faces, so they show in no render.
import { vec3d } from 'wgpu-matrix';
import type { Vec3 } from '../../../math/vector.ts';
import { RING } from '../../../track/rings/ring-layout.ts';
import { ringValue } from '../../../track/rings/rings.ts';
import type { Place, Span } from '../../../track/span.ts';
import { toRightHanded } from '../welded-mesh.ts';

/** Importers keep nothing of a line but its points, so the tilt is a second line, a unit off the floor. */
const POINTS = {
  'centre line': (ring: Place) => ringValue(ring, RING.CENTRE),
  'up line': (ring: Place) => vec3d.add(ringValue(ring, RING.CENTRE), ringValue(ring, RING.UP)),
  'left edge': (ring: Place) => ringValue(ring, RING.LEFT),
  'right edge': (ring: Place) => ringValue(ring, RING.RIGHT),
} satisfies Record<string, (ring: Place) => Vec3>;

export const GUIDES = Object.keys(POINTS);

export interface Guide {
  readonly name: string;
  /** Three numbers a ring, in the order of travel. */
  readonly positions: readonly number[];
  /** Two rings an edge. None crosses a gap. */
  readonly edges: readonly number[];
}

/** `name` is that of the route's objects. */
export function guidesOf(name: string, spans: readonly Span[]): Guide[] {
  const rings: Place[] = [];
  const edges: number[] = [];
  for (const [index, span] of spans.entries()) {
    if (span.isGap) continue;
    if (spans[index - 1]?.isGap ?? true) rings.push({ span, section: 0 });
    for (let section = 1; section <= span.sections; section++) {
      const closes = section === span.sections && span.next === spans[0] && !spans[0].isGap;
      edges.push(rings.length - 1, closes ? 0 : rings.push({ span, section }) - 1);
    }
  }
  if (rings.length === 0) return [];
  return Object.entries(POINTS).map(([line, pointAt]) => ({
    name: `${name} ${line}`,
    positions: rings.flatMap((ring) => toRightHanded(pointAt(ring))),
    edges,
  }));
}
