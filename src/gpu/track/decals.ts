import decalsSource from '../../../shaders/decals.wgsl';
import type { Vec3 } from '../../math/vector.ts';
import { PLAN } from '../../track/plan/plan.ts';
import { coordinateOf, type Rings } from '../../track/rings/read-rings.ts';
import { RING } from '../../track/rings/ring-layout.ts';
import { floorIsDrawn, ringsOf } from '../../track/rings/rings.ts';
import { SIDES, type Side, type Span } from '../../track/span.ts';
import type { Track } from '../../track/track.ts';
import { sectionLengthOf } from '../../track/walk.ts';
import type { View } from '../camera.ts';
import { type Painter, QUAD } from '../frame/painter.ts';
import { Style } from '../frame/style.ts';
import { PAGE_RINGS, PAGE_SECTIONS, type Pages } from '../mesh/pages.ts';
import { constantsOf, recordOf } from '../records.ts';
import { RowBuffer, Rows } from '../rows.ts';
import type { CraftDrawing } from '../scene.ts';
import { PATCH, type Piece, padPiecesOf } from './patches.ts';

const DECAL = recordOf('Decal', ['origin', 'ring', 'face', 'kind', 'start', 'end', 'length', 'width']);

/** Where a pixel is more units than this, the track is a line, and its pads are left out. */
const COARSEST = 4;

const PAINT = new Style({
  source: constantsOf({ ...PATCH, COARSEST }) + decalsSource,
  vertex: 'patchCorner',
  fragment: 'paint',
  mode: 'translucent',
  groups: ['rows', 'pool'],
});
const SHADOWS = PAINT.with({ vertex: 'shadeCorner', fragment: 'shade' });
const BEACONS = PAINT.with({ vertex: 'beaconCorner', fragment: 'beacon' });

/** How far below a craft its shadow falls, and how far along the floor that and its engines' light reach. */
const [SHADOW_DEPTH, SHADOW_REACH] = [6, 2];

/** Units from a ring's plane on to a point. */
function aheadOf(rings: Rings, ring: number, point: Vec3): number {
  let ahead = 0;
  for (let axis = 0; axis < 3; axis++)
    ahead +=
      (point[axis] - coordinateOf(rings, ring, RING.CENTRE, axis)) *
      coordinateOf(rings, ring, RING.FORWARD, axis);
  return ahead;
}

/** One pool's tiles. Its rows are the lap's markings, then the pads, which cover them, then the shadows. */
class Sheet extends RowBuffer {
  firstPad = 0;
  firstShadow = 0;
}

/**
 * What lies on the floor: pads, the grid and craft's shadows. Each is drawn over single tiles, from the mesh's own
 * rings, so it follows any floor, and the rest of the floor pays nothing for it.
 */
export class Decals {
  private readonly sheets: Sheet[] = [];
  private solidPads = false;
  private caster = 0;
  private casterAt: Vec3 = [0, 0, 0];
  private readonly box = new Float64Array(6);
  /** The page last found, from which the next is looked for. */
  private readonly cursor = { span: null as Span | null, first: 0, page: 0 };

  constructor(
    private readonly painter: Painter,
    private readonly pages: Pages,
    private readonly track: Track,
    private readonly view: View,
  ) {}

  begin(markings: readonly Piece[], solidPads: boolean): void {
    const { sheets } = this;
    this.solidPads = solidPads;
    this.cursor.span = null;
    while (sheets.length < this.pages.pools.length)
      sheets.push(new Sheet(this.painter.device, new Rows(DECAL)));
    for (const { rows } of sheets) rows.count = 0;
    if (markings.some(this.mayShow)) this.addPieces(markings);
    for (const sheet of sheets) sheet.firstPad = sheet.rows.count;
  }

  /** For each span in view. */
  addPads(span: Span): void {
    if (!span.from.pads?.length) return;
    const { view } = this;
    if (Math.min(view.unitsPerPixel(span.from.position), view.unitsPerPixel(span.to.position)) < COARSEST)
      this.addPieces(padPiecesOf(span, this.solidPads));
  }

  /** The casters are in the order in which the frame's uniforms hold them. */
  finish(casters: readonly CraftDrawing[]): void {
    const { sheets, box } = this;
    for (const sheet of sheets) sheet.firstShadow = sheet.rows.count;
    for (this.caster = 0; this.caster < casters.length; this.caster++) {
      this.casterAt = casters[this.caster].position;
      for (let i = 0; i < box.length; i++)
        box[i] = this.casterAt[i % 3] + (i < 3 ? -SHADOW_DEPTH : SHADOW_DEPTH);
      this.track.index.query(box, this.addShadow);
    }
    for (const sheet of sheets) sheet.upload();
  }

  /** With that pool's rings bound. */
  draw(pool: number): void {
    const { painter } = this;
    const sheet = this.sheets[pool];
    const { firstPad, firstShadow, rows } = sheet;
    painter.draw(PAINT, sheet, firstShadow * QUAD);
    painter.draw(SHADOWS, sheet, (rows.count - firstShadow) * QUAD, firstShadow * QUAD);
    painter.draw(BEACONS, sheet, (firstShadow - firstPad) * QUAD, firstPad * QUAD);
  }

  destroy(): void {
    for (const sheet of this.sheets) sheet.destroy();
  }

  private addPieces(pieces: readonly Piece[]): void {
    for (let i = 0; i < pieces.length; i++) {
      const { span, section, start, patch } = pieces[i];
      const { floats, count, size } = this.addTile(span, section, patch.side, patch.kind);
      const at = (count - 1) * size;
      floats[at + DECAL.start] = start;
      floats[at + DECAL.end] = start + sectionLengthOf(span);
      floats[at + DECAL.length] = patch.length;
      floats[at + DECAL.width] = patch.width;
    }
  }

  /** A weld can take floor outside the bounds of its plan. */
  private readonly mayShow = ({ span }: Piece, index: number, pieces: readonly Piece[]): boolean =>
    (index === 0 || span !== pieces[index - 1].span) &&
    (span.modifiers !== null || this.view.sees(span.plan, span.at + PLAN.BOUNDS));

  private readonly addShadow = (span: Span): void => {
    const { casterAt } = this;
    const rings = ringsOf(span);
    let pastEnd = aheadOf(rings, 0, casterAt);
    for (let section = 0; section < span.sections; section++) {
      const pastStart = pastEnd;
      pastEnd = aheadOf(rings, section + 1, casterAt);
      if (pastStart < -SHADOW_REACH || pastEnd > SHADOW_REACH || !floorIsDrawn(span, section)) continue;
      for (const side of SIDES) this.addTile(span, section, side, this.caster);
    }
  };

  /** Returns the rows whose last it is. */
  private addTile(span: Span, section: number, side: Side, kind: number): Rows {
    const { pages, cursor } = this;
    if (span !== cursor.span || section < cursor.first) {
      cursor.span = span;
      cursor.first = 0;
      cursor.page = span.meshHandle;
    }
    for (; cursor.first + PAGE_SECTIONS <= section; cursor.first += PAGE_SECTIONS)
      cursor.page = pages.next[cursor.page];
    const { rows } = this.sheets[pages.poolOf(cursor.page)];
    const at = rows.add();
    for (let i = 0; i < 3; i++)
      rows.floats[at + DECAL.origin + i] = span.plan[span.at + PLAN.START + i] - this.view.position[i];
    rows.words[at + DECAL.ring] = (cursor.page % pages.pagesPerPool) * PAGE_RINGS + section - cursor.first;
    rows.words[at + DECAL.face] = side === 'left' ? 1 : 2;
    rows.words[at + DECAL.kind] = kind;
    return rows;
  }
}
