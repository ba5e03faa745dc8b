import { vec3d } from 'wgpu-matrix';
import { rgba } from '../gpu/colour.ts';
import { Sparks } from '../gpu/craft/sparks.ts';
import { Trail } from '../gpu/craft/trail.ts';
import type { CraftDrawing } from '../gpu/scene.ts';
import { zeroVector } from '../math/vector.ts';
import { createDrawnPose, leanPose } from '../sim/craft/drawn-pose.ts';
import { createPose } from '../sim/craft/pose.ts';
import { EVENT } from '../sim/events.ts';
import { type Ghost, placeGhost } from '../sim/replay/ghost.ts';
import type { Simulation } from '../sim/simulation.ts';
import { writeVector } from '../sim/vectors.ts';

export const LIVERY = rgba('#ff5a2e');
const GHOST_COLOUR = rgba('#8fe6ff');
/** From the craft's centre to its nozzles. */
const NOZZLE = { aside: 0.092, behind: 0.47 };
/** A ghost nearer than this would only flicker through the hull. */
const COINCIDENT = 0.05;
const SPARKS_A_SCRAPE = 1;
/** For each unit a second at which the wall is struck. */
const SPARKS_A_HIT = 3;
const MOST_SPARKS_A_HIT = 40;

/** What a run puts in the picture: the craft, its ghost, engine trails and sparks. */
export class Stage {
  readonly craft = { ...createDrawnPose(), colour: LIVERY, thrust: 0, ghost: false };
  readonly ghost = { ...createDrawnPose(), colour: GHOST_COLOUR, thrust: 0, ghost: true };
  ghostShows = false;
  private readonly trails = [new Trail(), new Trail()];
  private readonly sparks = new Sparks();
  readonly lists = [...this.trails, this.sparks].map(({ list }) => list);
  private readonly alone = [this.craft];
  private readonly haunted = [this.craft, this.ghost];
  private readonly pose = createPose();
  private readonly point = zeroVector();
  private readonly vector = zeroVector();

  get crafts(): readonly CraftDrawing[] {
    return this.ghostShows ? this.haunted : this.alone;
  }

  /** For when the craft is suddenly somewhere else. */
  clear(): void {
    for (const trail of this.trails) trail.clear();
    this.sparks.clear();
  }

  /** Call it after every tick. */
  observe(sim: Simulation): void {
    if (sim.events & (EVENT.TELEPORT | EVENT.RESPAWN)) this.clear();
    if (!sim.scraping || sim.speed < 1) return;
    const { point, vector } = this;
    const struck =
      sim.events & EVENT.WALL_HIT ? Math.min(MOST_SPARKS_A_HIT, SPARKS_A_HIT * sim.contact.speed) : 0;
    writeVector(sim.contact.position, point);
    writeVector(sim.craft.velocity, vector);
    this.sparks.emit(point, vector, SPARKS_A_SCRAPE + struck);
  }

  /** `seconds` is the simulated time since the last frame, so that effects slow and stop with the craft. */
  showCraft(sim: Simulation, fraction: number, seconds: number): void {
    const { craft, trails, point, vector } = this;
    leanPose(sim.pose(fraction, this.pose), craft);
    craft.thrust = sim.craft.throttle;
    if (seconds === 0) return;
    vec3d.cross(craft.up, craft.forward, vector);
    for (let side = 0; side < trails.length; side++) {
      vec3d.addScaled(craft.position, craft.forward, -NOZZLE.behind, point);
      vec3d.addScaled(point, vector, (2 * side - 1) * NOZZLE.aside, point);
      trails[side].advance(seconds, point, craft.thrust);
    }
    this.sparks.advance(seconds);
  }

  showGhost(ghost: Ghost | undefined, time: number): void {
    if (ghost) placeGhost(ghost, time, this.ghost);
    const apart = vec3d.distance(this.ghost.position, this.craft.position) > COINCIDENT;
    this.ghostShows = ghost !== undefined && time <= ghost.lapTime && apart;
  }
}
