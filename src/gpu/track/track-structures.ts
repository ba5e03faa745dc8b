import type { RouteId } from '../../layout/layout.ts';
import { findStart } from '../../layout/lookup.ts';
import type { Place, Span } from '../../track/span.ts';
import type { Footing } from '../../track/supports.ts';
import type { Track, TrackChanges } from '../../track/track.ts';
import { walkFrom } from '../../track/walk.ts';
import type { Painter } from '../frame/painter.ts';
import { RowBuffer, Rows } from '../rows.ts';
import { addGantry, addGapMarkers, addPitGate, BEAM, BEAM_VERTICES, BEAMS } from './beams.ts';
import { LapMarkings } from './lap-markings.ts';
import { addPlate, PLATE_CORNER, PLATES, sunkRoutes } from './plates.ts';
import { SupportRows } from './support-rows.ts';

/** A lane that forks from the track has its gate where it has come clear, so that no post stands on the floor. */
function gateOf(track: Track, span: Span): Place {
  const fork = track.junctions.find(({ end, branch }) => end === 'entrance' && branch.span === span);
  return walkFrom({ span, section: 0 }, 1, fork ? fork.mouth + 1 : 0).rings.at(-1) as Place;
}

/** What stands on, over and under the track. It is made again before the first frame after an edit. */
export class TrackStructures {
  /** The span that leaves the start line. */
  start: Span | undefined;
  sunk: ReadonlyMap<RouteId, number> = new Map();
  readonly markings = new LapMarkings();
  private readonly gaps = new Set<Span>();
  private readonly pitEntrances = new Set<Span>();
  private readonly beams: RowBuffer;
  private readonly plates: RowBuffer;
  private readonly posts: RowBuffer;
  private readonly supports: SupportRows;
  private footing: Footing | undefined;
  private stale = true;

  constructor(
    private readonly painter: Painter,
    private readonly track: Track,
  ) {
    this.beams = new RowBuffer(painter.device, new Rows(BEAM));
    this.plates = new RowBuffer(painter.device, new Rows(PLATE_CORNER));
    this.posts = new RowBuffer(painter.device, new Rows(BEAM));
    this.supports = new SupportRows(track, this.posts.rows);
    this.update({ removed: [], added: track.spans(), modified: [] });
  }

  update(changes: TrackChanges): void {
    const { removed, added } = changes;
    this.supports.update(changes);
    for (const span of removed) this.gaps.delete(span);
    for (const span of added) if (span.isGap) this.gaps.add(span);
    for (const spans of [removed, added])
      for (const span of spans) {
        this.checkEntrance(span);
        if (span.next) this.checkEntrance(span.next);
      }
    this.stale = true;
  }

  prepare(footing: Footing | undefined): void {
    if (!this.stale && footing === this.footing) return;
    this.footing = footing;
    this.stale = false;
    const { track, plates } = this;
    const start = findStart(track.layout);
    this.start = start && track.spansOf(start.route.id)[start.nodeIndex];
    this.markings.follow(track, this.start);
    this.sunk = sunkRoutes(track.crossings);
    plates.rows.count = 0;
    for (const crossing of track.crossings) addPlate(plates.rows, track, crossing);
    plates.upload();
    this.buildBeams();
    this.supports.fill(footing);
    this.posts.uploadRewritten();
  }

  draw(): void {
    this.painter.draw(PLATES, this.plates, this.plates.rows.count);
    this.painter.draw(BEAMS, this.beams, this.beams.rows.count * BEAM_VERTICES);
    this.painter.draw(BEAMS, this.posts, this.posts.rows.count * BEAM_VERTICES);
  }

  destroy(): void {
    for (const buffer of [this.beams, this.plates, this.posts]) buffer.destroy();
  }

  private checkEntrance(span: Span): void {
    if (!span.from.recharge) return;
    const entered = span.alive && !span.isGap && !span.previous?.from.recharge;
    if (entered) this.pitEntrances.add(span);
    else this.pitEntrances.delete(span);
  }

  private buildBeams(): void {
    const { track } = this;
    const { rows } = this.beams;
    rows.count = 0;
    if (this.start && !this.start.isGap) addGantry(rows, { span: this.start, section: 0 });
    if (this.markings.finish) addGantry(rows, this.markings.finish);
    for (const span of this.pitEntrances) addPitGate(rows, gateOf(track, span));
    for (const gap of this.gaps) addGapMarkers(rows, gap);
    this.beams.upload();
  }
}
