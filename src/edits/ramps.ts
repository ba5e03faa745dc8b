import type { Layout } from '../layout/layout.ts';
import type { NodePlace } from '../layout/lookup.ts';
import { coordinate, rampNodes, stretchOf, WIDTH } from './group-edits.ts';
import { tiltAlong } from './tilts.ts';

export const RAMPS = ['height', 'tilt', 'width'] as const;

/** Changes a value evenly from the first node picked to the last. */
export function rampBetween(
  layout: Layout,
  places: readonly NodePlace[],
  name: (typeof RAMPS)[number],
): Layout {
  const stretch = stretchOf(layout, places);
  return rampNodes(
    layout,
    stretch,
    name === 'tilt' ? tiltAlong(stretch) : name === 'width' ? WIDTH : coordinate(1),
  );
}
