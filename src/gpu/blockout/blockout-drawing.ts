import { vec3d } from 'wgpu-matrix';
import blockoutSource from '../../../shaders/blockout.wgsl';
import type { Triangles } from '../../layout/key-kinds.ts';
import type { Blockout } from '../../layout/layout.ts';
import { DEGREE } from '../../math/scalar.ts';
import { type Triple, triple } from '../../math/vector.ts';
import { boxOf, boxRoundPoints, cornersOf, placed } from '../../track/blockout/extent.ts';
import { Solid } from '../../track/blockout/solid.ts';
import { footingIn } from '../../track/checks/blockout-footing.ts';
import type { Footing } from '../../track/supports.ts';
import type { Track } from '../../track/track.ts';
import { type Camera, View } from '../camera.ts';
import type { Painter } from '../frame/painter.ts';
import { Style } from '../frame/style.ts';
import { recordOf } from '../records.ts';
import { bindBuffers, RowBuffer, Rows } from '../rows.ts';
import { inTiles, type Run, type Tile } from './tiles.ts';

const PLACEMENT = recordOf('Placement', [
  'pivot',
  'scale',
  'base',
  'opacity',
  'turn',
  'height',
  'contour',
  'firstContour',
]);

const SOLID = new Style({
  source: blockoutSource,
  vertex: 'blockoutCorner',
  fragment: 'blockout',
  mode: 'solid',
  groups: ['rows', 'rows'],
});
/** Its depth comes first, so that only the nearest face is blended, and only one of two that coincide. */
const FADED: readonly Style[] = [
  SOLID.with({ fragment: 'blockoutVeil', mode: 'veil' }),
  SOLID.with({ mode: 'veiling' }),
];

/** A coarse tile will do where its cells are smaller than this. */
const COARSE_PIXELS = 8;

const MOST_CONTOURS = 30;
/** So that a flat blockout has a height to divide by. */
const LEAST_HEIGHT = 1;

/** Units between the contour lines of a blockout of that height: 1, 2 or 5 times a power of ten. */
export function contourOf(height: number): number {
  const least = Math.max(height, LEAST_HEIGHT) / MOST_CONTOURS;
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((step) => step * power >= least) ?? 10);
}

/** One mesh on the GPU. Wherever it is placed, a frame uploads only the placement. */
export class BlockoutDrawing {
  /** For the supports, as it was last prepared. */
  footing: Footing | undefined;
  private readonly vertices: GPUBuffer;
  private readonly indices: GPUBuffer;
  private readonly group: GPUBindGroup;
  private readonly placement: RowBuffer;
  private readonly tiles: readonly Tile[];
  private readonly cell: number;
  /** It has no far plane: a hill that is lost in the haze still stands against the sky. */
  private readonly view = new View();
  private solid: Solid | undefined;
  /** The tiles, with their boxes in the world. */
  private placedTiles: Tile[] = [];
  private visible: Run[] = [];

  constructor(
    private readonly painter: Painter,
    private readonly track: Track,
    readonly mesh: Triangles,
  ) {
    const { device, layouts } = painter;
    const upload = (data: Float32Array | Uint32Array, usage: number) => {
      const buffer = device.createBuffer({ size: data.byteLength, usage: usage | GPUBufferUsage.COPY_DST });
      device.queue.writeBuffer(buffer, 0, data.buffer, data.byteOffset, data.byteLength);
      return buffer;
    };
    const { indices, tiles, cell } = inTiles(mesh);
    this.cell = cell;
    this.tiles = tiles;
    this.indices = upload(indices, GPUBufferUsage.INDEX);
    this.vertices = upload(mesh.positions, GPUBufferUsage.STORAGE);
    this.group = bindBuffers(device, layouts.rows, [{ buffer: this.vertices }]);
    this.placement = new RowBuffer(device, new Rows(PLACEMENT));
    this.placement.rows.add();
  }

  /** A `hurried` frame is one that is drawn with fewer pixels, to keep up. Any other has every triangle. */
  prepare(blockout: Blockout, camera: Camera, { width, height }: GPUTexture, hurried: boolean): void {
    if (blockout !== this.solid?.blockout) this.place(blockout);
    const view = this.view.set(camera, width, height);
    const isSmall = ({ nearest }: { nearest: Triple }) =>
      this.cell * blockout.scale < COARSE_PIXELS * view.unitsPerPixel(nearest);
    // The nearest first, so that what they hide is not shaded.
    this.visible = this.placedTiles
      .filter(({ box }) => blockout.opacity > 0 && view.sees(box, 0))
      .map((tile) => ({
        ...tile,
        nearest: triple(view.forward.map((way, axis) => tile.box[way > 0 ? axis : axis + 3])),
      }))
      .sort((a, b) => vec3d.dot(a.nearest, view.forward) - vec3d.dot(b.nearest, view.forward))
      .map((tile) => (hurried && isSmall(tile) ? tile.coarse : tile.fine));
    this.writePlacement(blockout, view.position);
  }

  drawSolid(): void {
    if (this.solid?.blockout.opacity === 1) this.draw(SOLID);
  }

  /** Call it once all that should show through has been drawn. */
  drawFaded(): void {
    if (this.solid?.blockout.opacity !== 1) for (const style of FADED) this.draw(style);
  }

  destroy(): void {
    for (const part of [this.vertices, this.indices, this.placement]) part.destroy();
  }

  private place(blockout: Blockout): void {
    this.solid = new Solid(blockout);
    this.footing = footingIn(this.solid, this.track);
    this.placedTiles = this.tiles.map((tile) => ({
      ...tile,
      box: boxRoundPoints(cornersOf(blockout, tile.box)),
    }));
  }

  private writePlacement(blockout: Blockout, eye: Triple): void {
    const { turn, scale, opacity } = blockout;
    const { rows } = this.placement;
    const box = boxOf(this.mesh);
    // As the shader will have it, so that a mesh far from its origin does not shift.
    const pivot = Float32Array.of((box[0] + box[3]) / 2, box[1], (box[2] + box[5]) / 2);
    const base = placed(blockout, [...pivot]);
    const height = Math.max(scale * (box[4] - box[1]), LEAST_HEIGHT);
    const contour = contourOf(height);
    rows.setVector(PLACEMENT.pivot, [...pivot]);
    rows.setOffset(PLACEMENT.base, base, eye);
    rows.floats.set([Math.cos(turn * DEGREE), Math.sin(turn * DEGREE)], PLACEMENT.turn);
    rows.floats[PLACEMENT.scale] = scale;
    rows.floats[PLACEMENT.opacity] = opacity;
    rows.floats[PLACEMENT.height] = height;
    rows.floats[PLACEMENT.contour] = contour;
    // Every fifth line is stronger.
    rows.floats[PLACEMENT.firstContour] = (base[1] / contour) % 5;
    this.placement.upload();
  }

  private draw(style: Style): void {
    this.painter.bind(this.group);
    for (const { first, count } of this.visible)
      this.painter.drawIndexed(style, this.placement, this.indices, count, first);
  }
}
