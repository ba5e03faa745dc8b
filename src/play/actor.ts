import type { Vec3 } from 'cannon-es';
import { vec3d } from 'wgpu-matrix';
import { type Colour, rgba } from '../gpu/colour.ts';
import type { Sparks } from '../gpu/craft/sparks.ts';
import { Trail } from '../gpu/craft/trail.ts';
import type { DrawList } from '../gpu/draw-list.ts';
import { zeroVector } from '../math/vector.ts';
import { createDrawnPose, leanPose } from '../sim/craft/drawn-pose.ts';
import { PAD_KICK, TILE_BOOST } from '../sim/craft/pads.ts';
import type { Pose } from '../sim/craft/pose.ts';
import { EVENT } from '../sim/events.ts';
import type { Simulation } from '../sim/simulation.ts';
import { writeVector } from '../sim/vectors.ts';
import { LIVERIES, type Livery } from './liveries.ts';

/** From the craft's centre to its nozzles. */
const NOZZLE = { aside: 0.092, behind: 0.47 };
const SPARKS_A_SCRAPE = 1;
/** For each unit a second at which something is struck. */
const SPARKS_A_HIT = 3;
const MOST_SPARKS_A_HIT = 40;
const FLASH_SECONDS = 0.3;
/** In a second, the share of the way by which the flame and the pit's glow follow what the craft does. */
const EASING_RATE = 9;

/** From 0 to 1. One pad already shows as more than half of it. */
function boostOf({ craft: { boosts, kickTime, throttle } }: Simulation): number {
  const tiles = boosts > 0 ? (0.4 + (0.6 * boosts) / TILE_BOOST.most) * throttle : 0;
  return Math.max(tiles, Math.min(1, (2 * kickTime) / PAD_KICK.time));
}

/** One craft in the picture, with its engines' trails and the sparks that it strikes. */
export class Actor {
  readonly drawing = {
    ...createDrawnPose(),
    colour: 0,
    trim: 0,
    design: 0,
    flame: undefined as Colour | undefined,
    thrust: 0,
    ghost: false,
    opacity: 1,
    boost: 0,
    flash: 0,
    recharge: 0,
    followed: false,
  };
  private readonly trails = [new Trail(), new Trail()];
  private livery: Livery | null = null;
  private readonly point = zeroVector();
  private readonly vector = zeroVector();

  /** Each `show` adds to `trailList`, which its owner clears. */
  constructor(
    private readonly sparks: Sparks,
    private readonly trailList: DrawList,
  ) {
    this.wear(LIVERIES[0]);
  }

  wear(livery: Livery): void {
    if (livery === this.livery) return;
    const { drawing } = this;
    this.livery = livery;
    drawing.colour = rgba(livery.colour);
    drawing.trim = rgba(livery.trim);
    drawing.design = livery.design;
  }

  /** For when the craft is suddenly somewhere else. */
  clear(): void {
    const { drawing, trails } = this;
    for (let side = 0; side < trails.length; side++) trails[side].clear();
    drawing.boost = drawing.flash = drawing.recharge = 0;
  }

  /** Call it after every tick that flew the craft. */
  observe(sim: Simulation): void {
    const { events, contact } = sim;
    if (events & (EVENT.TELEPORT | EVENT.RESPAWN)) this.clear();
    if (events & EVENT.PAD) this.drawing.flash = 1;
    if (sim.scraping) this.strike(sim, contact.position, events & EVENT.WALL_HIT ? contact.speed : 0);
  }

  /** `speed` is that of the blow, and 0 for rubbing. */
  strike(sim: Simulation, position: Vec3, speed: number): void {
    if (sim.speed < 1) return;
    this.shed(sim, position, SPARKS_A_SCRAPE + Math.min(MOST_SPARKS_A_HIT, SPARKS_A_HIT * speed));
  }

  shed(sim: Simulation, position: Vec3, count: number, violence = 1): void {
    const { point, vector } = this;
    writeVector(position, point);
    writeVector(sim.craft.velocity, vector);
    this.sparks.emit(point, vector, count, violence);
  }

  /** `seconds` is the simulated time since the last frame, so that effects slow and stop with the craft. */
  show(sim: Simulation, pose: Pose, seconds: number): void {
    const { drawing, trails } = this;
    leanPose(pose, drawing);
    drawing.thrust = sim.ended ? 0 : sim.craft.throttle;
    if (seconds > 0) this.advance(sim, seconds);
    for (let side = 0; side < trails.length; side++) trails[side].addTo(this.trailList, drawing.flame);
  }

  private advance(sim: Simulation, seconds: number): void {
    const { drawing, trails, point, vector } = this;
    const easing = Math.min(1, EASING_RATE * seconds);
    drawing.boost += ((sim.ended ? 0 : boostOf(sim)) - drawing.boost) * easing;
    drawing.recharge += ((sim.events & EVENT.RECHARGE ? 1 : 0) - drawing.recharge) * easing;
    drawing.flash = Math.max(0, drawing.flash - seconds / FLASH_SECONDS);
    vec3d.cross(drawing.up, drawing.forward, vector);
    for (let side = 0; side < trails.length; side++) {
      vec3d.addScaled(drawing.position, drawing.forward, -NOZZLE.behind, point);
      vec3d.addScaled(point, vector, (2 * side - 1) * NOZZLE.aside, point);
      trails[side].advance(seconds, point, drawing.thrust * drawing.opacity * (1 + drawing.boost / 3));
    }
  }
}
