// The track as it is drawn, for what it hides: floors from both sides, and walls at their real height.
import type { Vec3 } from 'cannon-es';
import { type BoxTest, BoxTree } from '../../../math/box-tree.ts';
import { Ray } from '../../../math/ray.ts';
import { ringsOf } from '../../../track/rings/rings.ts';
import type { Span } from '../../../track/span.ts';
import type { Track } from '../../../track/track.ts';
import { type Strip, stripsOf } from './strip.ts';

const known = new WeakMap<Float64Array, BoxTree<Strip>>();

/** Kept with the span's rings, so that an edit costs only the spans that it changes. */
function treeOf(span: Span): BoxTree<Strip> {
  let tree = known.get(ringsOf(span));
  if (!tree) {
    tree = new BoxTree();
    tree.load(stripsOf(span), (strip, boxes, at) => strip.writeBox(boxes, at));
    known.set(ringsOf(span), tree);
  }
  return tree;
}

export class Scenery {
  private readonly ray = new Ray();
  /** What hid one point is likely to hide the next. */
  private lastToHide: Strip | null = null;
  private hidden = false;

  constructor(private readonly track: Track) {}

  hides(eye: Vec3, point: Vec3): boolean {
    this.ray.aim(eye, point);
    this.hidden = this.lastToHide?.stops(this.ray) ?? false;
    this.track.index.search(this.entersBox, this.searchSpan);
    return this.hidden;
  }

  /** All that stands between two points, in no order. */
  between(eye: Vec3, point: Vec3): Strip[] {
    const { ray, entersBox } = this;
    const found: Strip[] = [];
    ray.aim(eye, point);
    this.hidden = false;
    this.track.index.search(entersBox, (span) =>
      treeOf(span).search(entersBox, (strip) => strip.stops(ray) && found.push(strip)),
    );
    return found;
  }

  private readonly entersBox: BoxTest = (boxes, at) => !this.hidden && this.ray.entersBox(boxes, at);

  private readonly searchSpan = (span: Span): void => treeOf(span).search(this.entersBox, this.tryStrip);

  private readonly tryStrip = (strip: Strip): void => {
    if (!strip.isNear(this.ray) || !strip.stops(this.ray)) return;
    this.lastToHide = strip;
    this.hidden = true;
  };
}
