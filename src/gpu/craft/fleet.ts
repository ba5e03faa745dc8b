import { vec3d } from 'wgpu-matrix';
import craftSource from '../../../shaders/craft.wgsl';
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vector.ts';
import { rgba, withOpacity } from '../colour.ts';
import type { Painter } from '../frame/painter.ts';
import { Style } from '../frame/style.ts';
import { constantsOf, recordOf } from '../records.ts';
import { RowBuffer, Rows } from '../rows.ts';
import { type CraftDrawing, USUAL_FLAME } from '../scene.ts';
import { buildCraftModel, DESIGN_COUNT, PART } from './craft-model.ts';

const CRAFT = recordOf('Craft', [
  'position',
  'forward',
  'up',
  'colour',
  'thrust',
  'design',
  'trim',
  'flame',
  'boost',
  'flash',
  'recharge',
  'opacity',
]);

const { rows: MODEL, sharedCorners, bladeCorners } = buildCraftModel();
const HULL_CORNERS = sharedCorners + bladeCorners;
const FIRST_FLAME = sharedCorners + DESIGN_COUNT * bladeCorners;

const HULL = new Style({
  source: constantsOf({ ...PART, BLADE_CORNERS: bladeCorners, SHARED_CORNERS: sharedCorners }) + craftSource,
  vertex: 'hullCorner',
  fragment: 'hull',
  mode: 'solid',
  groups: ['rows', 'rows'],
});
/** Its depth is drawn first, so that only its nearest surface shows. */
const TRANSLUCENT: readonly Style[] = [HULL.with({ mode: 'depthOnly' }), HULL.with({ mode: 'translucent' })];
const FLAMES = HULL.with({ vertex: 'flameCorner', fragment: 'flame', mode: 'glow' });

const USUAL_TRIM = rgba('#dbe0eb');
/** A camera further than this from its craft is not chasing it, and nothing needs to give way. */
const LONGEST_CHASE = 5;
/** A rival starts to fade when it is this much nearer the eye than the followed craft, and is faintest so much later. */
const [CROWDING, CROWDING_DEPTH, FAINTEST] = [0.3, 0.5, 0.25];

const isFollowed = (craft: CraftDrawing) => craft.followed;

/** Draws every craft of a scene from one model. */
export class Fleet {
  private readonly model: RowBuffer;
  /** The solid ones, then the translucent ones, then the ghosts. */
  private readonly crafts: RowBuffer;
  private solid = 0;
  private lit = 0;
  private eye: Vec3 = [0, 0, 0];
  /** From the eye to the craft that it chases, or 0. */
  private chase = 0;

  constructor(private readonly painter: Painter) {
    this.model = new RowBuffer(painter.device, MODEL);
    this.model.upload();
    this.crafts = new RowBuffer(painter.device, new Rows(CRAFT));
  }

  prepare(crafts: readonly CraftDrawing[], eye: Vec3): void {
    const { rows } = this.crafts;
    const followed = crafts.find(isFollowed);
    const distance = followed ? vec3d.distance(followed.position, eye) : 0;
    this.eye = eye;
    this.chase = distance < LONGEST_CHASE ? distance : 0;
    rows.count = 0;
    for (const craft of crafts) if (!craft.ghost && this.opacityOf(craft) >= 1) this.add(craft);
    this.solid = rows.count;
    for (const craft of crafts) if (!craft.ghost && this.opacityOf(craft) < 1) this.add(craft);
    this.lit = rows.count;
    for (const craft of crafts) if (craft.ghost) this.add(craft);
    this.crafts.upload();
  }

  drawHulls(): void {
    this.painter.bind(this.model.bindGroup(this.painter.layouts.rows));
    this.painter.draw(HULL, this.crafts, HULL_CORNERS, 0, this.solid);
  }

  drawGhostsAndFlames(): void {
    const { painter, crafts, model, solid } = this;
    painter.bind(model.bindGroup(painter.layouts.rows));
    painter.draw(FLAMES, crafts, MODEL.count - FIRST_FLAME, FIRST_FLAME, this.lit);
    for (const style of TRANSLUCENT)
      painter.draw(style, crafts, HULL_CORNERS, 0, crafts.rows.count - solid, solid);
  }

  destroy(): void {
    this.model.destroy();
    this.crafts.destroy();
  }

  private opacityOf({ position, opacity = 1 }: CraftDrawing): number {
    const nearer = this.chase - vec3d.distance(position, this.eye);
    return Math.min(opacity, clamp(1 - (nearer - CROWDING) / CROWDING_DEPTH, FAINTEST, 1));
  }

  private add(craft: CraftDrawing): void {
    const { rows } = this.crafts;
    const at = rows.add();
    rows.setOffset(at + CRAFT.position, craft.position, this.eye);
    rows.setVector(at + CRAFT.forward, craft.forward);
    rows.setVector(at + CRAFT.up, craft.up);
    rows.words[at + CRAFT.colour] = withOpacity(craft.colour, craft.ghost ? 0 : 1);
    rows.words[at + CRAFT.design] = ((craft.design ?? 0) >>> 0) % DESIGN_COUNT;
    rows.words[at + CRAFT.trim] = craft.trim ?? USUAL_TRIM;
    rows.words[at + CRAFT.flame] = craft.flame ?? USUAL_FLAME;
    rows.floats[at + CRAFT.thrust] = craft.thrust;
    rows.floats[at + CRAFT.boost] = craft.boost ?? 0;
    rows.floats[at + CRAFT.flash] = craft.flash ?? 0;
    rows.floats[at + CRAFT.recharge] = craft.recharge ?? 0;
    rows.floats[at + CRAFT.opacity] = this.opacityOf(craft);
  }
}
