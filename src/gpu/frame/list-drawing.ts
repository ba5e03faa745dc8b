import listsSource from '../../../shaders/lists.wgsl';
import { type DrawList, type Layer, MARKER_SHAPES } from '../draw-list.ts';
import { constantsOf } from '../records.ts';
import { RowBuffer } from '../rows.ts';
import { type Painter, QUAD } from './painter.ts';
import { type Mode, Style } from './style.ts';

/** Frames for which a list's buffers are kept after it was last drawn. */
const KEPT_FRAMES = 30;
/** The bits of a draw's instance number. As constants of the shader they would double its pipelines. */
const [DIMMED, FADED] = [1, 2];

const source =
  constantsOf({ DIMMED, FADED }) +
  constantsOf(Object.fromEntries(MARKER_SHAPES.map((shape, index) => [shape.toUpperCase(), index]))) +
  listsSource;

/** For triangles, fringes, lines and markers: the order in which they are drawn. */
function stylesOf(mode: Mode): Style[] {
  const line = mode === 'glow' ? 'glowingLine' : 'line';
  return Object.entries({ triangle: 'triangle', fringe: line, line, marker: 'marker' }).map(
    ([kind, fragment]) => new Style({ source, vertex: `${kind}Corner`, fragment, mode, groups: ['rows'] }),
  );
}

const VERTICES_A_ROW = [1, QUAD, QUAD, QUAD];
const WORLD = stylesOf('translucent');
const PASSES: readonly { layer: Layer; styles: Style[]; shade: number }[] = [
  { layer: 'world', styles: WORLD, shade: 0 },
  { layer: 'glow', styles: stylesOf('glow'), shade: 0 },
  { layer: 'through', styles: stylesOf('hidden'), shade: DIMMED },
  { layer: 'through', styles: WORLD, shade: 0 },
  { layer: 'top', styles: stylesOf('top'), shade: 0 },
];

interface Uploaded {
  readonly buffers: readonly RowBuffer[];
  version: number;
  lastFrame: number;
}

/** Keeps the GPU's copy of each draw list. */
export class ListDrawing {
  private readonly uploaded = new Map<DrawList, Uploaded>();
  private frame = 0;

  constructor(private readonly painter: Painter) {}

  draw(lists: readonly DrawList[]): void {
    for (const { layer, styles, shade } of PASSES) {
      for (const list of lists) {
        if (list.layer !== layer) continue;
        const buffers = this.buffersOf(list);
        for (let kind = 0; kind < buffers.length; kind++) {
          const vertices = buffers[kind].rows.count * VERTICES_A_ROW[kind];
          this.painter.draw(styles[kind], buffers[kind], vertices, 0, 1, list.faded ? shade | FADED : shade);
        }
      }
    }
  }

  /** Call once a frame. */
  releaseUnused(): void {
    if (++this.frame % KEPT_FRAMES === 0) this.releaseBefore(this.frame - KEPT_FRAMES);
  }

  destroy(): void {
    this.releaseBefore(Infinity);
  }

  private releaseBefore(frame: number): void {
    for (const [list, { buffers, lastFrame }] of this.uploaded) {
      if (lastFrame >= frame) continue;
      for (const buffer of buffers) buffer.destroy();
      this.uploaded.delete(list);
    }
  }

  private buffersOf(list: DrawList): readonly RowBuffer[] {
    const uploaded = this.uploaded.get(list) ?? this.adopt(list);
    for (const buffer of uploaded.buffers) {
      if (uploaded.version === list.version) buffer.uploadRewritten();
      else buffer.upload();
    }
    uploaded.version = list.version;
    uploaded.lastFrame = this.frame;
    return uploaded.buffers;
  }

  private adopt(list: DrawList): Uploaded {
    const buffers = [list.corners, list.fringes, list.lines, list.markers].map(
      (rows) => new RowBuffer(this.painter.device, rows),
    );
    const uploaded = { buffers, version: -1, lastFrame: this.frame };
    this.uploaded.set(list, uploaded);
    return uploaded;
  }
}
