import { rgba } from '../../../gpu/colour.ts';
import { DrawList } from '../../../gpu/draw-list.ts';
import type { NodeId } from '../../../layout/layout.ts';
import { clamp } from '../../../math/scalar.ts';
import { type Triple, triple } from '../../../math/vector.ts';
import { CrossSection } from '../../../track/rings/cross-section.ts';
import type { App } from '../../app.ts';
import { COLOURS } from '../colours.ts';

const [LINE, NODE] = [rgba(COLOURS.plain, 0.55), rgba(COLOURS.plain, 0.45)];
const [FEWEST_PIECES, MOST_PIECES] = [3, 32];

/** A layer cannot be taken out of the view again, so all panels share one. */
let list: DrawList | undefined;

/** Draws the floor's edges and the nodes as they are now, round those chosen. Returns what rubs them out. */
export function drawOldLine({ session, viewport }: App, chosen: ReadonlySet<NodeId>): () => void {
  if (!list) {
    list = new DrawList('top');
    viewport.addLayer({ contexts: ['splines'], lists: [list] });
  }
  const ring = new CrossSection();
  for (const span of session.track.spans()) {
    if (chosen.has(span.from.id)) list.marker(span.from.position, NODE, 4, 'disc');
    // A welded span does not move.
    if (span.isGap || span.modifiers || !(chosen.has(span.from.id) || chosen.has(span.to.id))) continue;
    const pieces = clamp(span.sections, FEWEST_PIECES, MOST_PIECES);
    const edges: Triple[][] = [[], []];
    for (let piece = 0; piece <= pieces; piece++) {
      ring.cut(span, piece / pieces);
      edges[0].push(triple(ring.left));
      edges[1].push(triple(ring.right));
    }
    for (const edge of edges) list.polyline(edge, LINE, 1);
  }
  viewport.invalidate();
  return () => {
    list?.clear();
    viewport.invalidate();
  };
}
