import { Vec3 } from 'cannon-es';
import { RING } from '../../track/rings/ring-layout.ts';
import type { Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import { precedes } from '../vectors.ts';
import type { Floor } from './floor.ts';
import { NearbySections } from './nearby-sections.ts';

/** Finds the floor that a craft in the air is coming down on. */
export class FloorSearch {
  /** What the last search found. */
  span: Span | null = null;
  section = 0;
  private height = 0;
  private readonly centre = new Vec3();
  private readonly candidate = new Vec3();
  private readonly nearby: NearbySections;

  constructor(track: Track, anySpan: Span, point: Vec3) {
    this.nearby = new NearbySections(track, anySpan, point, (floor) => this.consider(floor));
  }

  /** Looks for the nearest floor that is less than `limit` under the point. */
  find(limit: number, except: Span | null): void {
    this.span = null;
    this.height = limit;
    if (limit > 0) this.nearby.search(limit, except);
  }

  private consider(floor: Floor): void {
    if (!floor.inside || floor.height < 0 || floor.height > this.height) return;
    floor.read(RING.CENTRE, this.candidate);
    // The index's order must not settle a tie.
    if (floor.height === this.height && !(this.span && precedes(this.candidate, this.centre))) return;
    this.span = floor.span;
    this.section = floor.section;
    this.height = floor.height;
    this.centre.copy(this.candidate);
  }
}
