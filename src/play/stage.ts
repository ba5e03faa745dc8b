import { vec3d } from 'wgpu-matrix';
import { rgba } from '../gpu/colour.ts';
import { Sparks } from '../gpu/craft/sparks.ts';
import { DrawList } from '../gpu/draw-list.ts';
import type { CraftDrawing } from '../gpu/scene.ts';
import { createDrawnPose } from '../sim/craft/drawn-pose.ts';
import { createPose } from '../sim/craft/pose.ts';
import { EVENT } from '../sim/events.ts';
import { type Ghost, placeGhost } from '../sim/replay/ghost.ts';
import type { Simulation } from '../sim/simulation.ts';
import { Actor } from './actor.ts';
import { LIVERIES } from './liveries.ts';

export const LIVERY = rgba(LIVERIES[0].colour);
const GHOST_COLOUR = rgba('#8fe6ff');
/** A ghost nearer than this would only flicker through the hull. */
const COINCIDENT = 0.05;

/** What a run puts in the picture: the craft, its ghost, engine trails and sparks. */
export class Stage {
  private readonly sparks = new Sparks();
  private readonly trails = new DrawList('glow');
  private readonly actor = new Actor(this.sparks, this.trails);
  readonly craft = this.actor.drawing;
  readonly ghost = { ...createDrawnPose(), colour: GHOST_COLOUR, thrust: 0, ghost: true };
  ghostShows = false;
  readonly lists = [this.trails, this.sparks.list];
  private readonly alone = [this.craft];
  private readonly haunted = [this.craft, this.ghost];
  private readonly pose = createPose();

  get crafts(): readonly CraftDrawing[] {
    return this.ghostShows ? this.haunted : this.alone;
  }

  /** For when the craft is suddenly somewhere else. */
  clear(): void {
    this.actor.clear();
    this.trails.clear();
    this.sparks.clear();
  }

  /** Call it after every tick. */
  observe(sim: Simulation): void {
    if (sim.events & (EVENT.TELEPORT | EVENT.RESPAWN)) this.sparks.clear();
    this.actor.observe(sim);
  }

  /** `seconds` is the simulated time since the last frame, so that effects slow and stop with the craft. */
  showCraft(sim: Simulation, fraction: number, seconds: number): void {
    this.trails.clear();
    this.actor.show(sim, sim.pose(fraction, this.pose), seconds);
    if (seconds > 0) this.sparks.advance(seconds);
  }

  showGhost(ghost: Ghost | undefined, time: number): void {
    if (ghost) placeGhost(ghost, time, this.ghost);
    const apart = vec3d.distance(this.ghost.position, this.craft.position) > COINCIDENT;
    this.ghostShows = ghost !== undefined && time <= ghost.lapTime && apart;
  }
}
