import craftSource from '../../../shaders/craft.wgsl';
import type { Vec3 } from '../../math/vector.ts';
import { withOpacity } from '../colour.ts';
import type { Painter, Style } from '../frame/painter.ts';
import { constantsOf, recordOf } from '../records.ts';
import { RowBuffer, Rows } from '../rows.ts';
import type { CraftDrawing } from '../scene.ts';
import { buildCraftModel, PART } from './craft-model.ts';

const CRAFT = recordOf('Craft', ['position', 'forward', 'up', 'colour', 'thrust']);

const HULL: Style = {
  source: constantsOf(PART) + craftSource,
  vertex: 'hullCorner',
  fragment: 'craft',
  mode: 'solid',
  groups: ['rows', 'rows'],
};
/** Its depth is drawn first, so that only its nearest surface shows. */
const GHOST: readonly Style[] = [
  { ...HULL, mode: 'depthOnly' },
  { ...HULL, mode: 'translucent' },
];
const FLAMES: Style = { ...HULL, vertex: 'flameCorner', mode: 'glow' };

/** Draws every craft of a scene from one model. */
export class Fleet {
  private readonly model: RowBuffer;
  private readonly hullCorners: number;
  /** The solid ones, then the ghosts. */
  private readonly crafts: RowBuffer;
  private solid = 0;

  constructor(private readonly painter: Painter) {
    const { rows, hullCorners } = buildCraftModel();
    this.hullCorners = hullCorners;
    this.model = new RowBuffer(painter.device, rows);
    this.model.upload();
    this.crafts = new RowBuffer(painter.device, new Rows(CRAFT));
  }

  prepare(crafts: readonly CraftDrawing[], eye: Vec3): void {
    const { rows } = this.crafts;
    rows.count = 0;
    for (const craft of crafts) if (!craft.ghost) this.add(craft, eye);
    this.solid = rows.count;
    for (const craft of crafts) if (craft.ghost) this.add(craft, eye);
    this.crafts.upload();
  }

  drawHulls(): void {
    this.painter.bind(this.model.bindGroup(this.painter.layouts.rows));
    this.painter.draw(HULL, this.crafts, this.hullCorners, 0, this.solid);
  }

  drawGhostsAndFlames(): void {
    const { painter, crafts, model, hullCorners, solid } = this;
    painter.bind(model.bindGroup(painter.layouts.rows));
    painter.draw(FLAMES, crafts, model.rows.count - hullCorners, hullCorners, solid);
    for (const style of GHOST) painter.draw(style, crafts, hullCorners, 0, crafts.rows.count - solid, solid);
  }

  destroy(): void {
    this.model.destroy();
    this.crafts.destroy();
  }

  private add(craft: CraftDrawing, eye: Vec3): void {
    const { rows } = this.crafts;
    const at = rows.add();
    rows.setOffset(at + CRAFT.position, craft.position, eye);
    rows.setVector(at + CRAFT.forward, craft.forward);
    rows.setVector(at + CRAFT.up, craft.up);
    rows.words[at + CRAFT.colour] = withOpacity(craft.colour, craft.ghost ? 0 : 1);
    rows.floats[at + CRAFT.thrust] = craft.thrust;
  }
}
