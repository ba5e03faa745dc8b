// Puts track on the blockout.
import { vec3d } from 'wgpu-matrix';
import { InputError } from '../../layout/input-error.ts';
import type { Layout, NodeId } from '../../layout/layout.ts';
import { type NodePlace, placesOf } from '../../layout/lookup.ts';
import type { Triple } from '../../math/vector.ts';
import { GRAZE, Solid } from '../../track/blockout/solid.ts';
import { footingIn } from '../../track/checks/blockout-footing.ts';
import { planSpan } from '../../track/plan/plan-spans.ts';
import { chainsOf, type RouteChain } from '../../track/plan/route-chain.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringValue } from '../../track/rings/rings.ts';
import type { Span } from '../../track/span.ts';
import type { Footing } from '../../track/supports.ts';
import type { Track } from '../../track/track.ts';
import { changeNodes } from '../changes.ts';
import { insertNode } from '../insert-node.ts';

/** Track counts as clear with this share of the clearance under it, beyond a graze. */
const CLEAR_ENOUGH = 0.25;
/** A new node is this clear at least, or its own spans would cut the hill again. */
const LEAST_LIFT = 1;
/** Units between nodes. Any nearer, and the track would follow every rock. */
const LEAST_SPACING = 6;
/** The steepest climb that is made to clear something. A cliff or a wall needs the designer. */
const STEEPEST_CLIMB = 1;

export interface Dropped {
  readonly layout: Layout;
  /** The nodes that have nothing under them, and stay as they were. */
  readonly missed: readonly NodeId[];
}

export interface Lifted {
  readonly layout: Layout;
  /** The ids of the new nodes. */
  readonly nodes: readonly NodeId[];
  /** The nodes whose spans still run into the blockout. */
  readonly buried: readonly NodeId[];
}

function footingOf(track: Track): Footing {
  const { blockout } = track.layout;
  if (!blockout) throw new InputError('the layout has no blockout');
  return footingIn(new Solid(blockout), track);
}

export const atHeight = ([x, , z]: Triple, y: number): Triple => [x, Math.round(100 * y) / 100 + 0, z];

/** Moves each node straight down to `clearance` above the surface, or up if it is buried. */
export function dropToBlockout(track: Track, places: readonly NodePlace[], clearance: number): Dropped {
  const footing = footingOf(track);
  const missed: NodeId[] = [];
  const dropped = changeNodes(track.layout, places, ({ id, position }) => {
    const height = footing(position);
    if (height === undefined) missed.push(id);
    return height === undefined ? {} : { position: atHeight(position, height + clearance) };
  });
  return { layout: dropped, missed };
}

/** For each ring, how far its floor is above the blockout where it is nearest. */
function gapsUnder(footing: Footing, span: Span): number[] {
  return Array.from({ length: span.sections + 1 }, (_, section) =>
    Math.min(
      ...[RING.LEFT, RING.CENTRE, RING.RIGHT].map((part) => {
        const point = ringValue({ span, section }, part);
        return point[1] - (footing(point) ?? -Infinity);
      }),
    ),
  );
}

/** Where a new node would best lift the span clear, and by how much. */
function liftFor(
  footing: Footing,
  span: Span,
  clearance: number,
): { section: number; rise: number } | undefined {
  const lifts = gapsUnder(footing, span).map((gap, section) => ({
    section,
    gap,
    rise: Math.max(clearance, LEAST_LIFT) - gap,
  }));
  const needed = lifts.filter(({ section, gap, rise }) => {
    if (gap >= CLEAR_ENOUGH * clearance - GRAZE) return false;
    const centre = ringValue({ span, section }, RING.CENTRE);
    const room = Math.min(...[span.from, span.to].map(({ position }) => vec3d.distance(position, centre)));
    return room >= LEAST_SPACING && rise <= STEEPEST_CLIMB * room;
  });
  return needed.sort((a, b) => a.gap - b.gap)[0];
}

/** The spans of floor that have both their nodes among `ids`. */
function spansBetween(layout: Layout, ids: ReadonlySet<NodeId>, from: Iterable<NodeId> = ids): Span[] {
  const chains = chainsOf(layout);
  return placesOf(layout, [...from]).flatMap(({ route, nodeIndex }) => {
    const chain = chains.get(route.id) as RouteChain;
    const span = nodeIndex < chain.spanCount && planSpan(chain, nodeIndex, layout.sectionLength);
    return span && !span.isGap && ids.has(span.to.id) ? span : [];
  });
}

/** The first node of each span between these that runs into the blockout. `layout` may be an edit of the track's. */
export function buriedBetween(track: Track, ids: ReadonlySet<NodeId>, layout = track.layout): NodeId[] {
  const footing = footingOf(track);
  const buried = spansBetween(layout, ids).filter((span) =>
    gapsUnder(footing, span).some((gap) => gap < -GRAZE),
  );
  return buried.map(({ from }) => from.id);
}

/** Adds nodes where the track between these cuts through a hill, so that it goes over. The given nodes stay put. */
export function liftOverBlockout(track: Track, places: readonly NodePlace[], clearance: number): Lifted {
  const footing = footingOf(track);
  const ids = new Set(places.map(({ node }) => node.id));
  const nodes: NodeId[] = [];
  let lifted = track.layout;
  // A new node bends the spans beside its own, so all are looked at again until none needs one.
  for (let before: Layout | undefined; before !== lifted; ) {
    before = lifted;
    for (const id of [...ids]) {
      const [span] = spansBetween(lifted, ids, [id]);
      const lift = span && liftFor(footing, span, clearance);
      if (!lift) continue;
      const { layout: longer, select } = insertNode(lifted, span, lift.section / span.sections);
      const added = select.nodes as NodeId[];
      lifted = changeNodes(longer, placesOf(longer, added), ({ position }) => ({
        position: atHeight(position, position[1] + lift.rise),
      }));
      nodes.push(...added);
      ids.add(added[0]);
    }
  }
  return { layout: lifted, nodes, buried: buriedBetween(track, ids, lifted) };
}
