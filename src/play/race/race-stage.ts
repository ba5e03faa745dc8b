import { Sparks } from '../../gpu/craft/sparks.ts';
import { DrawList } from '../../gpu/draw-list.ts';
import type { CraftDrawing } from '../../gpu/scene.ts';
import { createPose } from '../../sim/craft/pose.ts';
import type { Field } from '../../sim/field/field.ts';
import { COASTING, type Racer } from '../../sim/field/racer.ts';
import { Actor } from '../actor.ts';
import { LIVERIES, liveryOf } from '../liveries.ts';

/** The opacity of a craft that others pass through. */
const PHANTOM = 0.4;
const SPARK_COUNT = 384;
/** From a craft that is out: at once, and then each tick as it coasts. */
const [BURST, EMBERS] = [140, 1];
const BURST_VIOLENCE = 2.5;

/** What is left of a craft that is out or retired, from 1 to 0. */
const remainsOf = ({ card }: Racer, tick: number) => Math.max(0, 1 - (tick - card.ticks) / COASTING);

function opacityOf(racer: Racer, tick: number, followed: boolean): number {
  if (racer.racing) return racer.solid ? 1 : PHANTOM;
  if (racer.card.status === 'finished') return followed ? 1 : PHANTOM;
  return remainsOf(racer, tick);
}

/** What a race puts in the picture: the field in its liveries, with engine trails and sparks. */
export class RaceStage {
  /** Those that the last `show` left in sight. It is always the same array. */
  readonly crafts: CraftDrawing[] = [];
  private readonly sparks = new Sparks(SPARK_COUNT);
  private readonly trails = new DrawList('glow');
  private readonly actors = LIVERIES.map(() => new Actor(this.sparks, this.trails));
  readonly lists = [this.trails, this.sparks.list];
  private readonly pose = createPose();

  /** For a new race or a rewind. */
  clear(): void {
    for (const actor of this.actors) actor.clear();
    this.trails.clear();
    this.sparks.clear();
  }

  /** Call it after every tick. */
  observe({ racers, tick }: Field): void {
    for (let i = 0; i < racers.length; i++) {
      const { sim, card, touch, touching, moving } = racers[i];
      if (!moving) continue;
      const actor = this.actors[i];
      actor.observe(sim);
      // Both craft report a touch, and each throws sparks at its own speed.
      if (touching) actor.strike(sim, touch.position, touch.speed);
      if (card.status !== 'out') continue;
      const bursts = tick === card.ticks;
      if (bursts) actor.drawing.flash = 1;
      actor.shed(sim, sim.craft.position, bursts ? BURST : EMBERS, bursts ? BURST_VIOLENCE : 1);
    }
  }

  /**
   * `seconds` is the simulated time since the last frame, so that effects slow and stop with the race. The craft that
   * is `followed` stays solid when it has finished, and others fade where they would hide it from the camera.
   */
  show({ racers, tick }: Field, fraction: number, seconds: number, followed?: Racer): void {
    const { crafts } = this;
    let count = 0;
    this.trails.clear();
    for (let i = 0; i < racers.length; i++) {
      const racer = racers[i];
      const actor = this.actors[i];
      const { drawing } = actor;
      actor.wear(liveryOf(racer));
      drawing.flame = drawing.colour;
      drawing.followed = racer === followed;
      drawing.opacity = opacityOf(racer, tick, drawing.followed);
      actor.show(racer.sim, racer.pose(fraction, this.pose), seconds);
      if (drawing.opacity > 0) crafts[count++] = drawing;
    }
    crafts.length = count;
    if (seconds > 0) this.sparks.advance(seconds);
  }

  /** As the last `show` left it, even if it is out of sight. */
  drawingOf(racer: Racer): Actor['drawing'] {
    return this.actors[racer.index].drawing;
  }
}
