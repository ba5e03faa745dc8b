import listsSource from '../../../shaders/lists.wgsl';
import { type DrawList, type Layer, MARKER_SHAPES } from '../draw-list.ts';
import { constantsOf } from '../records.ts';
import { RowBuffer } from '../rows.ts';
import { type Mode, type Painter, QUAD, type Style } from './painter.ts';

/** Frames for which a list's buffers are kept after it was last drawn. */
const KEPT_FRAMES = 30;
const DIMMED = 0.3;
const FADED = { opacity: 0.5, vividness: 0.25 };

const source =
  constantsOf(Object.fromEntries(MARKER_SHAPES.map((shape, index) => [shape.toUpperCase(), index]))) +
  listsSource;

/** For triangles, fringes, lines and markers: the order in which they are drawn. */
function stylesOf(mode: Mode, OPACITY: number, VIVIDNESS: number): Style[] {
  const line = mode === 'glow' ? 'glowingLine' : 'line';
  return Object.entries({ triangle: 'triangle', fringe: line, line, marker: 'marker' }).map(
    ([kind, fragment]) => ({
      source,
      vertex: `${kind}Corner`,
      fragment,
      mode,
      constants: { OPACITY, VIVIDNESS },
      groups: ['rows'],
    }),
  );
}

const passOf = (mode: Mode, opacity = 1) => ({
  styles: stylesOf(mode, opacity, 1),
  fadedStyles: stylesOf(mode, opacity * FADED.opacity, FADED.vividness),
});

const VERTICES_A_ROW = [1, QUAD, QUAD, QUAD];
const WORLD = passOf('translucent');
const PASSES: readonly { layer: Layer; styles: Style[]; fadedStyles: Style[] }[] = [
  { layer: 'world', ...WORLD },
  { layer: 'glow', ...passOf('glow') },
  { layer: 'through', ...passOf('hidden', DIMMED) },
  { layer: 'through', ...WORLD },
  { layer: 'top', ...passOf('top') },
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
    for (const { layer, styles, fadedStyles } of PASSES) {
      for (const list of lists) {
        if (list.layer !== layer) continue;
        const buffers = this.buffersOf(list);
        for (let kind = 0; kind < buffers.length; kind++) {
          const style = (list.faded ? fadedStyles : styles)[kind];
          this.painter.draw(style, buffers[kind], buffers[kind].rows.count * VERTICES_A_ROW[kind]);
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
