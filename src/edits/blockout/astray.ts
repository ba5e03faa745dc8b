// A model in other units, or from far out in its scene, would be passed by every check and seem to be in nobody's way.
import type { Layout } from '../../layout/layout.ts';
import { describeFigure } from '../../layout/limits.ts';
import { boxRoundPoints, cornersOf } from '../../track/blockout/extent.ts';
import { sizeOf } from './placing.ts';

/** Units across, outside which a blockout was probably made in other units than the track. */
const LIKELY_WIDTHS = [40, 20_000];
/** Units from the track, beyond which it is no part of its scene. */
const FURTHEST = 200;

/** What is likely to be wrong with the size or the place of a layout's blockout, if anything. */
export function whyAstray({
  blockout,
  routes,
}: Layout): { fault: 'size' | 'place'; why: string } | undefined {
  if (!blockout) return undefined;
  const width = Math.max(...sizeOf(blockout));
  if (width < LIKELY_WIDTHS[0] || width > LIKELY_WIDTHS[1])
    return {
      fault: 'size',
      why: `the blockout is ${describeFigure(width)} units across, and a floor is 4 wide`,
    };
  const nodes = routes.flatMap((route) => route.nodes.map(({ position }) => position));
  const [a, b] = [cornersOf(blockout), nodes].map(boxRoundPoints);
  const gap = Math.hypot(
    ...[0, 1, 2].map((axis) => Math.max(0, a[axis] - b[axis + 3], b[axis] - a[axis + 3])),
  );
  if (nodes.length === 0 || gap <= FURTHEST) return undefined;
  return { fault: 'place', why: `the blockout lies ${describeFigure(gap)} units from the track` };
}
