// Problems and failures count routes and nodes in the layout that was flown, which may have been edited since.
import { vec3d } from 'wgpu-matrix';
import type { Layout } from '../../layout/layout.ts';
import { findNode, type NodePlace, placesOf } from '../../layout/lookup.ts';
import { type Triple, triple } from '../../math/vector.ts';
import type { Where } from '../../track/checks/places.ts';
import type { Problem } from '../../track/checks/problem.ts';

export type Finding = Where & Pick<Problem, 'stretch'>;

export interface PresentPlace {
  readonly place: NodePlace;
  /** It has moved with its node. */
  readonly position: Triple;
  /** What is left of its stretch. */
  readonly covered: readonly NodePlace[];
}

/** Undefined if its node has gone. */
export function presentPlaceOf(finding: Finding, flown: Layout, present: Layout): PresentPlace | undefined {
  const { route, node, position, stretch = [] } = finding;
  const was = flown.routes[route]?.nodes[node];
  const place = was && findNode(present, was.id);
  if (!place) return undefined;
  const nodes = stretch.flatMap((run) => flown.routes[run.route].nodes.slice(run.from, run.to + 1));
  return {
    place,
    position: triple(vec3d.add(position, vec3d.sub(place.node.position, was.position))),
    covered: placesOf(present, [...new Set(nodes.map(({ id }) => id))]),
  };
}
