// The boxes of zones of either kind, and which of them are near a craft.
import { Vec3 } from 'cannon-es';
import type { ZoneFrame } from '../../layout/zone.ts';
import { BOX_SIZE, BoxTree } from '../../math/box-tree.ts';
import { axesOfEuler } from '../../math/euler.ts';
import { distanceAlong } from '../vectors.ts';

/** The index is asked for the zones this near the craft, and again when the craft has gone that far. */
const NEIGHBOURHOOD = 16;

interface ZoneBox<Zone extends ZoneFrame = ZoneFrame> {
  readonly zone: Zone;
  /** Smallest first; equal ones in the layout's order. */
  readonly rank: number;
  readonly centre: Vec3;
  readonly axes: readonly Vec3[];
  readonly halves: readonly number[];
}

const volumeOf = ({ scale }: ZoneFrame) => Math.abs(scale[0] * scale[1] * scale[2]);

function boxOf(zone: ZoneFrame, rank: number): ZoneBox {
  const { right, up, forward } = axesOfEuler(zone.rotation);
  return {
    zone,
    rank,
    centre: new Vec3(...zone.position),
    axes: [right, up, forward].map((axis) => new Vec3(...axis)),
    halves: zone.scale.map((size) => Math.abs(size) / 2),
  };
}

function boundsOf({ zone, axes, halves }: ZoneBox): number[] {
  const reach = (['x', 'y', 'z'] as const).map((key) =>
    axes.reduce((sum, axis, i) => sum + Math.abs(axis[key]) * halves[i], 0),
  );
  return [-1, 1].flatMap((sign) => reach.map((half, axis) => zone.position[axis] + sign * half));
}

const indices = new WeakMap<readonly ZoneFrame[], BoxTree<ZoneBox>>();

function indexOf(zones: readonly ZoneFrame[]): BoxTree<ZoneBox> {
  let index = indices.get(zones);
  if (!index) {
    index = new BoxTree();
    const ranked = zones.filter((zone) => !zone.muted).sort((a, b) => volumeOf(a) - volumeOf(b));
    for (const box of ranked.map(boxOf)) index.insert(box, boundsOf(box));
    indices.set(zones, index);
  }
  return index;
}

/** Whether any of the line from `from` to `to` is in the box. */
export function touches({ centre, axes, halves }: ZoneBox, from: Vec3, to: Vec3): boolean {
  let enters = 0;
  let leaves = 1;
  for (let i = 0; i < 3; i++) {
    const half = halves[i];
    const start = distanceAlong(from, centre, axes[i]);
    const end = distanceAlong(to, centre, axes[i]);
    if ((start > half && end > half) || (start < -half && end < -half)) return false;
    if (Math.abs(start) > half) enters = Math.max(enters, (Math.sign(start) * half - start) / (end - start));
    if (Math.abs(end) > half) leaves = Math.min(leaves, (Math.sign(end) * half - start) / (end - start));
  }
  return enters <= leaves;
}

/** The zones near something that moves in small steps, at a cost that far zones do not raise. */
export class NearbyBoxes<Zone extends ZoneFrame> {
  /** By rank. Only as many count as `find` last said. */
  readonly boxes: ZoneBox<Zone>[] = [];
  private readonly index: BoxTree<ZoneBox>;
  private readonly searchedFrom = new Vec3(Infinity, 0, 0);
  private readonly searchBox = new Float64Array(BOX_SIZE);
  private count = 0;

  constructor(zones: readonly Zone[]) {
    this.index = indexOf(zones);
  }

  /** Puts every zone that a step may touch at the head of `boxes`, and returns their number. */
  find(from: Vec3, to: Vec3): number {
    if (this.index.size > 0 && !(this.covers(from) && this.covers(to))) this.search(to);
    return this.count;
  }

  private covers(point: Vec3): boolean {
    return point.distanceSquared(this.searchedFrom) < NEIGHBOURHOOD * NEIGHBOURHOOD;
  }

  private search(point: Vec3): void {
    this.searchedFrom.copy(point);
    for (let at = 0; at < BOX_SIZE; at += 3) {
      const reach = at === 0 ? -NEIGHBOURHOOD : NEIGHBOURHOOD;
      this.searchBox[at] = point.x + reach;
      this.searchBox[at + 1] = point.y + reach;
      this.searchBox[at + 2] = point.z + reach;
    }
    this.count = 0;
    this.index.query(this.searchBox, this.keep);
  }

  private readonly keep = (box: ZoneBox): void => {
    let at = this.count++;
    for (; at > 0 && this.boxes[at - 1].rank > box.rank; at--) this.boxes[at] = this.boxes[at - 1];
    this.boxes[at] = box as ZoneBox<Zone>;
  };
}
