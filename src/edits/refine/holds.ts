// What Simplify and Smooth must leave as it is.
import { vec3d } from 'wgpu-matrix';
import { NODE_FLAGS, type NodeId, type Shape } from '../../layout/layout.ts';
import { LIMITS } from '../../layout/limits.ts';
import { findStart } from '../../layout/lookup.ts';
import { EXTENTS } from '../../layout/shapes.ts';
import type { Easing } from '../../math/easing.ts';
import { isJump, type Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import type { Draft, Station } from './draft.ts';

/** Units by which held track may move: a node's rate of roll depends on its neighbours, and cannot be set. */
const HELD = 0.01;
/** Units before a lip, over which a craft settles into its take-off, and as many after the landing. */
const RUN_UP = 20;
/** Units within which extents differ only by an import's rounding. */
const SAME_SHAPE = 0.01;

/** Imports choose between these. Any other was a designer's choice. */
export const PLAIN_EASINGS: readonly Easing[] = ['smoothStep', 'linear'];

export const differ = (a: Shape, b: Shape): boolean =>
  a !== b && EXTENTS.some((extent) => vec3d.dist(a[extent], b[extent]) > SAME_SHAPE);

const tapers = ({ from, to }: Span) => differ(from.shape, to.shape);

/** Whether a flag or a change of shape begins, ends or turns back at the node between two spans. */
function isBorder(before: Span, after: Span): boolean {
  if (NODE_FLAGS.some((flag) => !before.from[flag] !== !after.from[flag])) return true;
  if (tapers(before) !== tapers(after)) return true;
  const eased = [before, after].some(({ from }) => !PLAIN_EASINGS.includes(from.interpolation));
  return tapers(before) && (eased || !differ(before.from.shape, after.to.shape));
}

/** The spans that a junction, a side connection or a crossing lies on, each with what that makes of it. */
export function joinedSpans(track: Track): Map<Span, string> {
  const joined = new Map<Span, string>();
  const note = (span: Span, ...facts: unknown[]) =>
    joined.set(span, `${joined.get(span) ?? [span.from.id, span.to.id, span.sections]} ${facts}`);
  for (const span of track.spans())
    if (span.modifiers) note(span, ...span.openings.map(({ kind, side }) => kind + side).sort());
  for (const { end, branch, host, mouth } of track.junctions)
    for (const { span } of [branch, host]) note(span, end, host.section, mouth);
  for (const { places, outcome, flags } of track.crossings)
    for (const { span } of places) note(span, outcome, ...flags);
  return joined;
}

function fix(station: Station): void {
  station.stays = station.fixed = true;
}

function tighten(station: Station): void {
  station.allowance = Math.min(station.allowance, HELD);
}

export function holdSpan(draft: Draft, { from, to }: Span): void {
  tighten(draft.stationOf(from));
  for (const node of [from, to]) fix(draft.stationOf(node));
}

function holdJump(draft: Draft, gap: Span): void {
  for (const way of ['previous', 'next'] as const) {
    for (let span = gap[way], run = 0; span && !span.isGap && run < RUN_UP; span = span[way]) {
      tighten(draft.stationOf(span.from));
      run += span.length;
    }
  }
}

function holdRoutes(draft: Draft): void {
  for (const { chain, all } of draft.routes.values()) {
    if (all.length === 0) continue;
    if (chain.after !== chain) all[0].stays = all[all.length - 1].stays = true;

    // Of several spans that run on to a node, only one is its neighbour's.
    if (chain.after && chain.after.before !== chain) fix(draft.stationOf(chain.after.route.nodes[0]));
    // No span may come to have more pads than it can hold.
    let pads = 0;
    for (const station of all) {
      const own = station.old.pads?.length ?? 0;
      pads += own;
      if (pads > LIMITS.pads) [station.stays, all[0].stays, pads] = [true, true, own];
    }
  }
}

/** Track between two nodes that are not `chosen` is held, as is whatever a join or a jump depends on. */
export function hold(draft: Draft, chosen: ReadonlySet<NodeId>, joined: Iterable<Span>): void {
  for (const station of draft.stations) {
    const { old, span } = station;
    if (!chosen.has(old.id)) fix(station);
    if (!span) continue;
    if (span.isGap || !(chosen.has(old.id) || chosen.has(span.to.id))) holdSpan(draft, span);
    if (isJump(span)) holdJump(draft, span);
    if (span.previous && isBorder(span.previous, span)) station.stays = true;
  }
  for (const span of joined) holdSpan(draft, span);
  holdRoutes(draft);
  const start = findStart(draft.track.layout);
  if (start) draft.stationOf(start.node).stays = true;
}
