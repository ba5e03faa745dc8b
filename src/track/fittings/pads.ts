// Where pads lie. The game's floor is tiles, each half the floor by one section, and a pad takes the tile that holds it.
import { DEFAULT_PAD, type Pad } from '../../layout/pad.ts';
import type { Place, Span } from '../span.ts';
import type { Track } from '../track.ts';

/** The game's 3D pad, which 2280 uses: the box that triggers it. It stands in the middle of its tile. */
export const PAD_BOX = { width: 1.3, length: 1.45, top: 2.565 } as const;

export type PadKind = Required<Pad>['kind'];

/** The two tiles of a section that has a pad. */
export interface PadRow extends Place {
  left: PadKind | null;
  right: PadKind | null;
}

export function sectionOfPad({ sections }: Span, { at = DEFAULT_PAD.at }: Pad): number {
  return Math.min(sections - 1, Math.floor(at * sections));
}

/** The `at` of a section's middle, which no rounding can put on another tile. */
export const middleOfSection = ({ span, section }: Place): number =>
  (Math.floor(section) + 0.5) / span.sections;

const NO_ROWS: readonly PadRow[] = [];
const known = new WeakMap<Span, readonly PadRow[]>();

function rowsOn(span: Span, pads: readonly Pad[]): PadRow[] {
  const rows = new Map<number, PadRow>();
  for (const pad of pads) {
    const { side = DEFAULT_PAD.side, kind = DEFAULT_PAD.kind } = pad;
    const section = sectionOfPad(span, pad);
    const row = rows.get(section) ?? { span, section, left: null, right: null };
    if (side !== 'right' && row.left !== 'speed') row.left = kind;
    if (side !== 'left' && row.right !== 'speed') row.right = kind;
    rows.set(section, row);
  }
  return [...rows.values()].sort((a, b) => a.section - b.section);
}

/** In order along the span. A tile has one type, so a speed pad covers a weapon pad. A gap has no floor for any. */
export function padRowsOf(span: Span): readonly PadRow[] {
  const { pads } = span.from;
  if (!pads?.length || span.isGap) return NO_ROWS;
  let rows = known.get(span);
  if (!rows) {
    rows = rowsOn(span, pads);
    known.set(span, rows);
  }
  return rows;
}

/** The nodes whose pads have no floor, since a gap leaves them or, with no `gap`, their route ends there. */
export function floorlessPadsOf(track: Track): { route: number; node: number; count: number; gap?: Span }[] {
  return track.layout.routes.flatMap(({ id, nodes }, route) => {
    const spans = track.spansOf(id);
    return nodes.flatMap(({ pads }, node) =>
      pads?.length && spans[node]?.isGap !== false
        ? { route, node, count: pads.length, gap: spans[node] }
        : [],
    );
  });
}

export const countFloorlessPads = (track: Track): number =>
  floorlessPadsOf(track).reduce((sum, { count }) => sum + count, 0);
