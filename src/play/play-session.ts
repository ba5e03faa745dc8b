import type { CraftDrawing } from '../gpu/scene.ts';
import type { RouteId } from '../layout/layout.ts';
import type { Controls } from '../sim/controls.ts';
import type { DrawnPose } from '../sim/craft/drawn-pose.ts';
import { canFly } from '../sim/race/flyable.ts';
import type { Replay } from '../sim/replay/replay.ts';
import type { Conditions, Simulation } from '../sim/simulation.ts';
import { TICK } from '../sim/tick.ts';
import type { Track } from '../track/track.ts';
import type { BestLaps } from './best-laps.ts';
import { type Input, isTouched } from './input.ts';
import type { Driver } from './kept-ghosts.ts';
import { LapTimer } from './lap-timer.ts';
import { type Origin, placeNear, placeOf } from './origin.ts';
import { type Brief, Outing } from './outing.ts';
import { LiveRun, WatchedRun } from './run.ts';
import type { Stage } from './stage.ts';

/** What to fly. With no origin and no replay, the run starts on the line. */
export interface Programme extends Brief {
  readonly origin?: Origin;
  /** A detour for the autopilot to take. */
  readonly via?: RouteId;
  readonly replay?: Replay;
}

/** A time trial: one craft, against its ghost. */
export class PlaySession extends Outing<Programme, LiveRun | WatchedRun> {
  readonly timer: LapTimer;
  run: LiveRun | WatchedRun;
  showsGhost = true;
  /** Whether the origin's node has gone, so that the run began at the nearest. */
  displaced = false;
  /** Called after every tick that the player flies. */
  onPlayerTick?: (sim: Simulation, controls: Readonly<Controls>) => void;

  /** Throws an InputError if there is no floor to start on. */
  constructor(
    track: Track,
    bests: BestLaps,
    readonly stage: Stage,
    programme: Programme = {},
  ) {
    super(track, programme);
    this.timer = new LapTimer(bests, JSON.stringify(programme.origin ?? null, ['node', 'along']));
    this.run = this.createRun();
    this.begin();
  }

  get sim(): Simulation {
    return this.run.sim;
  }

  get craft(): DrawnPose {
    return this.stage.craft;
  }

  get crafts(): readonly CraftDrawing[] {
    return this.stage.crafts;
  }

  get possible(): boolean {
    return canFly(this.track);
  }

  get driver(): Driver {
    return this.autopilot ? 'autopilot' : 'player';
  }

  override end(): void {
    if (!this.watching && !this.edited) this.timer.abandon(this.sim);
  }

  clearStage(): void {
    this.stage.clear();
  }

  protected get waiting(): boolean {
    return this.run.ticks === 0 && !this.autopilot && !this.watching;
  }

  protected setsOff(input: Readonly<Input>): boolean {
    return isTouched(input);
  }

  protected createRun(): LiveRun | WatchedRun {
    const { track } = this;
    const { origin, replay, via } = this.programme;
    if (replay) return new WatchedRun(track, replay);
    if (!origin) return new LiveRun(track, null, via, this.conditions());
    const place = placeOf(track, origin);
    this.displaced = !place;
    return new LiveRun(track, place ?? placeNear(track, origin), via, this.conditions());
  }

  protected override begin(): void {
    this.timer.begin(this.sim, this.driver);
    super.begin();
  }

  protected step(input: Readonly<Input>): void {
    const { run, timer } = this;
    if (run instanceof WatchedRun) {
      run.step();
      timer.spoil('replayed');
    } else {
      run.step(this.autopilot ? null : input);
      if (!this.autopilot) this.onPlayerTick?.(run.sim, input);
    }
    timer.observe(run.sim, this.driver);
    this.stage.observe(run.sim);
  }

  protected goBack(ticks: number): void {
    this.run.rewind(this.run.ticks - ticks);
    this.timer.spoil('rewound');
    this.timer.findRival(this.sim);
  }

  protected retune(conditions: Conditions): void {
    this.sim.retune(conditions);
    this.timer.spoil('retuned');
    this.timer.findRival(this.sim);
  }

  protected showStage(fraction: number, seconds: number): void {
    const { sim, stage, timer } = this;
    stage.showCraft(sim, fraction, seconds);
    stage.showGhost(
      this.showsGhost ? timer.rival?.ghost : undefined,
      timer.ghostTime(sim) - (1 - fraction) * TICK,
    );
  }
}
