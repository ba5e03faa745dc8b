import { Vec3 } from 'cannon-es';
import { BOX_SIZE } from '../../math/box-tree.ts';
import { reachBetween } from '../../track/plan/reach.ts';
import { isNearSection } from '../../track/rings/bounds.ts';
import { readRing } from '../../track/rings/read-rings.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { ringsOf } from '../../track/rings/rings.ts';
import type { Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import { sectionLengthOf } from '../../track/walk.ts';
import { Floor } from './floor.ts';

/** Finds the sections near a craft in the air, through the track's index, and shows each to `visit`. */
export class NearbySections {
  private readonly box = new Float64Array(BOX_SIZE);
  private readonly probe: Floor;
  private readonly centre = new Vec3();
  private reach = 0;
  private except: Span | null = null;

  /** `visit` gets each section as measured from `point`, in an order that depends on the track's edits. */
  constructor(
    private readonly track: Track,
    anySpan: Span,
    private readonly point: Vec3,
    private readonly visit: (section: Floor) => void,
  ) {
    this.probe = new Floor(anySpan);
  }

  search(reach: number, except: Span | null): void {
    const { box, point } = this;
    this.reach = reach;
    this.except = except;
    for (let at = 0; at < BOX_SIZE; at += 3) {
      const offset = at === 0 ? -reach : reach;
      box[at] = point.x + offset;
      box[at + 1] = point.y + offset;
      box[at + 2] = point.z + offset;
    }
    this.track.index.query(box, this.visitSpan);
  }

  private readonly visitSpan = (span: Span): void => {
    if (span === this.except) return;
    const { probe, point, reach } = this;
    const rings = ringsOf(span);
    // No further from the centre line can a point be near, unless a weld has moved the floor.
    const girth = span.modifiers ? Infinity : 2 * (reachBetween(span.from, span.to) + reach);
    for (let section = 0; section < span.sections; section++) {
      if (!isNearSection(rings, section, point, reach)) {
        // Half the way there at a time, so that a long span costs little more than a short one.
        const distance = readRing(rings, section, RING.CENTRE, this.centre).distanceTo(point);
        if (distance > girth) section += Math.floor((distance - girth) / (2 * sectionLengthOf(span) + 1e-9));
        continue;
      }
      probe.moveTo(span, section);
      probe.measure(point);
      if (probe.abreast) this.visit(probe);
    }
  };
}
