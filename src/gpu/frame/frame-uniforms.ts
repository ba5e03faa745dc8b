import { vec3d } from 'wgpu-matrix';
import type { Triple } from '../../math/vector.ts';
import type { View } from '../camera.ts';
import { recordOf, WORD_BYTES } from '../records.ts';
import { Rows } from '../rows.ts';
import { type CraftDrawing, type Scene, USUAL_FLAME } from '../scene.ts';

const FRAME = recordOf('Frame', [
  'projection',
  'eye',
  'eyeRemainder',
  'pixelRatio',
  'orthographic',
  'right',
  'up',
  'forward',
  'halfWidth',
  'halfHeight',
  'drawDistance',
  'size',
  'casters',
  'ground',
  'gridOffset',
  'gridAcross',
  'gridAlong',
  'gridCell',
  'gridOpacity',
]);
const CASTER = recordOf('Caster', ['position', 'forward', 'right', 'thrust', 'opacity', 'light']);
const MOST_CASTERS = (FRAME.words - FRAME.casters) / CASTER.words;

const AXES: readonly Triple[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
const [X, Y, Z] = [0, 1, 2];
/** The shader draws three levels of grid, each ten times the last. */
const LEVEL = 10;
/** Pixels across a cell that is too small to draw. */
const SMALLEST_CELL = 5;
/** An orthographic view flatter than this sine sees the ground edge on, and gets an upright grid. */
const SIDE_ON = 0.1;
/** A craft that is shorter than this many pixels casts no shadow. */
const SMALLEST_CASTER = 4;

/** What every shader knows about the camera, the ground and the craft. */
export class FrameUniforms {
  readonly buffer: GPUBuffer;
  /** The craft that cast a shadow in this frame. */
  readonly casters: CraftDrawing[] = [];
  private readonly row = new Rows(FRAME);
  private readonly projection = this.row.floats.subarray(FRAME.projection);
  private readonly casterRight: Triple = [0, 0, 0];

  constructor(private readonly device: GPUDevice) {
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    this.buffer = device.createBuffer({ size: FRAME.words * WORD_BYTES, usage });
  }

  write(view: View, scene: Scene, ground: number): void {
    const { row } = this;
    this.writeView(view);
    this.writeGrid(view, scene, ground);
    row.floats[FRAME.pixelRatio] = scene.pixelRatio;
    row.floats[FRAME.ground] = ground - view.position[Y];
    this.writeCasters(view, scene.crafts);
    this.device.queue.writeBuffer(this.buffer, 0, row.floats, 0, FRAME.words);
  }

  private writeView(view: View): void {
    const { row } = this;
    const { floats } = row;
    view.writeProjection(this.projection);
    row.setVector(FRAME.eye, view.position);
    for (let i = 0; i < 3; i++) floats[FRAME.eyeRemainder + i] = view.position[i] - floats[FRAME.eye + i];
    row.setVector(FRAME.right, view.right);
    row.setVector(FRAME.up, view.up);
    row.setVector(FRAME.forward, view.forward);
    row.words[FRAME.orthographic] = Number(view.orthographic);
    floats[FRAME.halfWidth] = view.halfWidth;
    floats[FRAME.halfHeight] = view.halfHeight;
    floats[FRAME.drawDistance] = view.drawDistance;
    floats[FRAME.size] = view.width;
    floats[FRAME.size + 1] = view.height;
  }

  private writeCasters(view: View, crafts: readonly CraftDrawing[]): void {
    const { row, casters } = this;
    let count = 0;
    for (const craft of crafts) {
      if (craft.ghost || count === MOST_CASTERS || view.unitsPerPixel(craft.position) * SMALLEST_CASTER > 1)
        continue;
      const at = FRAME.casters + count * CASTER.words;
      casters[count++] = craft;
      row.setOffset(at + CASTER.position, craft.position, view.position);
      row.setVector(at + CASTER.forward, craft.forward);
      row.setVector(at + CASTER.right, vec3d.cross(craft.up, craft.forward, this.casterRight));
      row.floats[at + CASTER.thrust] = craft.thrust;
      row.floats[at + CASTER.opacity] = craft.opacity ?? 1;
      row.words[at + CASTER.light] = craft.flame ?? USUAL_FLAME;
    }
    casters.length = count;
  }

  private writeGrid(view: View, { gridSize, pixelRatio }: Scene, height: number): void {
    const { row } = this;
    const { floats } = row;
    const { position, forward, orthographic } = view;
    const upright = orthographic && Math.abs(forward[Y]) < SIDE_ON;
    const across = upright && Math.abs(forward[X]) > Math.abs(forward[Z]) ? Z : X;
    const along = upright ? Y : Z;
    const pixel =
      ((2 * view.halfHeight) / view.height) * pixelRatio * (orthographic ? 1 : position[Y] - height);
    let cell = gridSize || 1;
    while (cell < SMALLEST_CELL * pixel) cell *= LEVEL;
    row.setVector(FRAME.gridAcross, AXES[across]);
    row.setVector(FRAME.gridAlong, AXES[along]);
    floats[FRAME.gridCell] = cell;
    floats[FRAME.gridOffset] = (position[across] / cell) % (LEVEL * LEVEL);
    floats[FRAME.gridOffset + 1] = (position[along] / cell) % (LEVEL * LEVEL);
    floats[FRAME.gridOpacity] = Number(gridSize > 0 && pixel > 0);
  }
}
