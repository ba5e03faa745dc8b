import facesSource from '../../../shaders/track-faces.wgsl';
import markingsSource from '../../../shaders/track-markings.wgsl';
import { PLAN } from '../../track/plan/plan.ts';
import type { Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import type { View } from '../camera.ts';
import { type Painter, QUAD } from '../frame/painter.ts';
import { Style } from '../frame/style.ts';
import { PAGE_RINGS, PAGE_SECTIONS, type Pages } from '../mesh/pages.ts';
import { constantsOf, recordOf } from '../records.ts';
import { bindBuffers, RowBuffer, Rows } from '../rows.ts';
import type { CraftDrawing, Highlight, Scene } from '../scene.ts';
import { Decals } from './decals.ts';
import { LANDING_COLOUR, LIP_COLOUR, lookOf, PIT_COLOUR, PORTAL_COLOUR } from './network-looks.ts';
import { FLOOR_MARKS, MARK, marksOf } from './span-marks.ts';
import { TrackPaint } from './track-paint.ts';
import type { TrackStructures } from './track-structures.ts';

const SLICE = recordOf('Slice', [
  'origin',
  'firstRing',
  'firstSection',
  'sections',
  'length',
  'marks',
  'floor',
  'walls',
  'accent',
  'lanes',
  'sunk',
]);

/** Pages are drawn by halves, so that a short span wastes few vertices. */
const SLICE_SECTIONS = PAGE_SECTIONS / 2;
const constants = { ...MARK, SLICE_SECTIONS, LIP_COLOUR, LANDING_COLOUR, PORTAL_COLOUR };
const WALLS = new Style({
  source: constantsOf(constants) + facesSource + markingsSource,
  vertex: 'wallCorner',
  fragment: 'wall',
  mode: 'solid',
  groups: ['rows', 'pool'],
});
const PLAIN_FLOOR = WALLS.with({ vertex: 'floorCorner', fragment: 'plainFloor' });
const MARKED_FLOOR = PLAIN_FLOOR.with({ fragment: 'markedFloor' });
const WIRE_WALLS = WALLS.with({ fragment: 'wireframe' });
const WIRE_FLOOR = PLAIN_FLOOR.with({ fragment: 'wireframe' });
const SHADOW = WALLS.with({ vertex: 'shadowCorner', fragment: 'shadow', mode: 'translucent' });

/** In a slice's floor, and as many in its walls. Its shadow has half as many. */
const SLICE_VERTICES = 2 * SLICE_SECTIONS * QUAD;

interface Pool {
  /** The slices whose floor is plain, and then those whose floor is marked. */
  readonly visible: RowBuffer;
  readonly group: GPUBindGroup;
  plain: number;
}

/** Lists the pages that the camera can see, and draws each pool's walls, plain floor and marked floor with a call each. */
export class TrackDrawing {
  readonly paint: TrackPaint;
  visibleSections = 0;
  private readonly decals: Decals;
  private pools: Pool[] = [];
  private highlight: Highlight | null = null;
  /** The spans in view that wait until the plain ones are listed. */
  private readonly marked: Span[] = [];

  constructor(
    private readonly painter: Painter,
    private readonly pages: Pages,
    private readonly track: Track,
    private readonly structures: TrackStructures,
    private readonly view: View,
  ) {
    this.paint = new TrackPaint(painter.device, pages);
    this.decals = new Decals(painter, pages, track, view);
  }

  prepare(scene: Scene, casters: readonly CraftDrawing[]): void {
    if (this.paint.use(scene.colouring)) this.bindPools();
    this.highlight = scene.highlight;
    this.visibleSections = 0;
    for (const { visible } of this.pools) visible.rows.count = 0;
    const physics = scene.physics ?? this.track.layout.play.physics;
    this.decals.begin(this.structures.markings.pieces, physics === '2280');
    this.track.index.search(this.view.sees, this.noteSpan);
    for (const pool of this.pools) pool.plain = pool.visible.rows.count;
    for (let span = this.marked.pop(); span; span = this.marked.pop())
      this.listSpan(span, this.marksOf(span));
    this.decals.finish(casters);
    for (const { visible } of this.pools) visible.upload();
    this.paint.upload();
  }

  drawFaces(wireframe: boolean): void {
    const { painter } = this;
    for (const { visible, group, plain } of this.pools) {
      const all = visible.rows.count * SLICE_VERTICES;
      const firstMarked = plain * SLICE_VERTICES;
      painter.bind(group);
      painter.draw(wireframe ? WIRE_WALLS : WALLS, visible, all);
      painter.draw(wireframe ? WIRE_FLOOR : PLAIN_FLOOR, visible, firstMarked);
      painter.draw(wireframe ? WIRE_FLOOR : MARKED_FLOOR, visible, all - firstMarked, firstMarked);
    }
  }

  drawShadow(): void {
    for (const { visible, group } of this.pools) {
      this.painter.bind(group);
      this.painter.draw(SHADOW, visible, (visible.rows.count * SLICE_VERTICES) / 2);
    }
  }

  drawDecals(): void {
    for (let pool = 0; pool < this.pools.length; pool++) {
      this.painter.bind(this.pools[pool].group);
      this.decals.draw(pool);
    }
  }

  destroy(): void {
    this.decals.destroy();
    for (const { visible } of this.pools) visible.destroy();
    this.paint.destroy();
  }

  private bindPools(): void {
    const { device, layouts } = this.painter;
    this.pools = this.pages.pools.map((buffer, pool) => ({
      visible: this.pools[pool]?.visible ?? new RowBuffer(device, new Rows(SLICE)),
      group: bindBuffers(device, layouts.pool, [{ buffer }, { buffer: this.paint.buffers[pool] }]),
      plain: 0,
    }));
  }

  private marksOf(span: Span): number {
    let marks = marksOf(span);
    if (span === this.structures.start) marks |= MARK.START;
    if (span.route === this.highlight?.route) marks |= MARK.ACTIVE_ROUTE;
    if (this.highlight?.nodes.has(span.from.id)) marks |= MARK.HIGHLIGHTED;
    return this.paint.colouring ? marks | MARK.PAINTED : marks;
  }

  private readonly noteSpan = (span: Span): void => {
    if (span.isGap) return;
    const marks = this.marksOf(span);
    if (marks & FLOOR_MARKS) this.marked.push(span);
    else this.listSpan(span, marks);
  };

  private listSpan(span: Span, marks: number): void {
    const { pages, paint } = this;
    const { position } = this.view;
    if (paint.colouring) paint.paint(span, paint.colouring);
    const look = lookOf(this.track.routeOf(span));
    const sunk = span.modifiers ? (this.structures.sunk.get(span.route) ?? 0) : 0;
    this.visibleSections += span.sections;
    this.decals.addPads(span);
    for (let first = 0, page = span.meshHandle; first < span.sections; first += SLICE_SECTIONS) {
      const pool = pages.poolOf(page);
      const { rows } = this.pools[pool].visible;
      const at = rows.add();
      const { floats, words } = rows;
      for (let i = 0; i < 3; i++)
        floats[at + SLICE.origin + i] = span.plan[span.at + PLAN.START + i] - position[i];
      floats[at + SLICE.length] = span.length;
      floats[at + SLICE.sunk] = sunk;
      words[at + SLICE.firstRing] = (page - pool * pages.pagesPerPool) * PAGE_RINGS + (first % PAGE_SECTIONS);
      words[at + SLICE.firstSection] = first;
      words[at + SLICE.sections] = span.sections;
      words[at + SLICE.marks] = marks;
      words[at + SLICE.floor] = look.floor;
      words[at + SLICE.walls] = look.walls;
      words[at + SLICE.accent] = marks & MARK.RECHARGE ? PIT_COLOUR : look.accent;
      words[at + SLICE.lanes] = look.lanes;
      if ((first + SLICE_SECTIONS) % PAGE_SECTIONS === 0) page = pages.next[page];
    }
  }
}
