// Edits of where the blockout lies. Each returns the very layout that it was given if nothing is different.
import { vec3d } from 'wgpu-matrix';
import { type Limits, quantityOf } from '../../layout/key-kinds.ts';
import { BLOCKOUT_KEYS } from '../../layout/keys.ts';
import type { Blockout, Layout } from '../../layout/layout.ts';
import { clamp } from '../../math/scalar.ts';
import type { Triple, Vec3 } from '../../math/vector.ts';
import { boxOf, boxRoundPoints, placed } from '../../track/blockout/extent.ts';
import { Solid } from '../../track/blockout/solid.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringValue } from '../../track/rings/rings.ts';
import type { Track } from '../../track/track.ts';
import { tidyPoint } from '../add-nodes.ts';
import { patched } from '../changes.ts';

export type Placement = Partial<Omit<Blockout, 'mesh'>>;

const SCALES: Limits = quantityOf(BLOCKOUT_KEYS, 'scale').limits;
/** A fitted blockout is this many times as wide as the track… */
const FIT_MARGIN = 1.3;
/** …and with no track to go by, this many units: room for a lap of about a thousand. */
const USUAL_WIDTH = 400;

export function changeBlockout(layout: Layout, patch: Placement): Layout {
  const blockout = layout.blockout && patched<Blockout>(layout.blockout, patch);
  return blockout === layout.blockout ? layout : { ...layout, blockout };
}

/** The middle of its base. A model's own origin may be miles off. */
export function pivotOf(blockout: Blockout): Triple {
  const box = boxOf(blockout.mesh);
  return placed(blockout, [(box[0] + box[3]) / 2, box[1], (box[2] + box[5]) / 2]);
}

/** Its width, height and length, along its own axes. */
export function sizeOf({ mesh, scale }: Blockout): number[] {
  const box = boxOf(mesh);
  return [0, 1, 2].map((axis) => scale * (box[axis + 3] - box[axis]));
}

function movedTo(blockout: Blockout, pivot: Vec3): Blockout {
  const position = tidyPoint(vec3d.add(blockout.position, vec3d.subtract(pivot, pivotOf(blockout))));
  return { ...blockout, position };
}

/** Turns or scales it about its pivot. */
export function pivotBlockout(layout: Layout, patch: Pick<Placement, 'turn' | 'scale'>): Layout {
  const { blockout: before } = layout;
  const { blockout } = changeBlockout(layout, patch);
  if (!before || !blockout || blockout === before) return layout;
  return { ...layout, blockout: movedTo(blockout, pivotOf(before)) };
}

/** To three figures, and within the limits. */
export const tidyScale = (scale: number): number => clamp(Number(scale.toPrecision(3)), ...SCALES);

function edgesOf(track: Track): Triple[] {
  const rings = track
    .spans()
    .flatMap((span) => Array.from({ length: span.sections + 1 }, (_, section) => ({ span, section })));
  return rings.flatMap((ring) => [ringValue(ring, RING.LEFT), ringValue(ring, RING.RIGHT)]);
}

/** Puts its middle under the track's, as high as leaves `clearance` everywhere. With no track it stands on the origin. */
export function centreBlockout(layout: Layout, track: Track, clearance: number): Layout {
  if (!layout.blockout) return layout;
  const edges = edgesOf(track);
  const box = boxRoundPoints(edges);
  const [x, z] = [(box[0] + box[3]) / 2, (box[2] + box[5]) / 2];
  const solid = new Solid(movedTo(layout.blockout, [x, 0, z]));
  // Where the track is off it, or passes between its buildings, the base counts as its ground.
  const gaps = edges.map(([east, y, north]) => y - (solid.heightUnder(east, north) ?? 0) - clearance);
  const base = gaps.reduce((least, gap) => Math.min(least, gap), gaps[0] ?? 0);
  const { position } = movedTo(layout.blockout, [x, Math.floor(100 * base) / 100, z]);
  return changeBlockout(layout, { position });
}

/** Centres it, at the scale at which it lies under the whole track. */
export function fitBlockout(layout: Layout, track: Track, clearance: number): Layout {
  const { blockout } = layout;
  if (!blockout) return layout;
  const turnedBack = { ...blockout, turn: -blockout.turn, scale: 1 };
  const edges = edgesOf(track).map((edge) => placed(turnedBack, edge));
  const box = boxRoundPoints(edges);
  const size = sizeOf(turnedBack);
  const needs = [0, 2].map((axis) => (FIT_MARGIN * (box[axis + 3] - box[axis])) / size[axis]);
  const scale =
    edges.length > 0 ? Math.max(0, ...needs.filter(Number.isFinite)) : USUAL_WIDTH / Math.max(...size);
  return centreBlockout(changeBlockout(layout, { scale: tidyScale(scale) }), track, clearance);
}

/** Gives what reading its OBJ with the other axis up would have. Doing it again undoes it. */
export function swapUpAxis(layout: Layout): Layout {
  if (!layout.blockout) return layout;
  const { positions, indices } = layout.blockout.mesh;
  const swapped = positions.map((value, at) =>
    at % 3 === 0 ? 0 - value : positions[at % 3 === 1 ? at + 1 : at - 1],
  );
  return { ...layout, blockout: { ...layout.blockout, mesh: { positions: swapped, indices } } };
}
