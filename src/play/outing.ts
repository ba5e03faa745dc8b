import type { CraftDrawing } from '../gpu/scene.ts';
import type { PlaySettings } from '../layout/layout.ts';
import type { SpeedClass } from '../layout/modes.ts';
import { CAMERA_VIEWS, type CameraName } from '../sim/camera-views.ts';
import { areSame } from '../sim/conditions.ts';
import type { DrawnPose } from '../sim/craft/drawn-pose.ts';
import { EVENT } from '../sim/events.ts';
import type { Field } from '../sim/field/field.ts';
import type { Conditions, Simulation } from '../sim/simulation.ts';
import { FixedStep, TICK, TICK_RATE } from '../sim/tick.ts';
import type { Track } from '../track/track.ts';
import { ChaseCamera } from './chase-camera.ts';
import type { Input } from './input.ts';
import type { Recording, Run } from './run.ts';

/** What the programme of a time trial and that of a race both say. */
export interface Brief {
  readonly autopilot?: boolean;
  /** To fly in place of the layout's class, until that is changed. */
  readonly speedClass?: SpeedClass;
  readonly replay?: Recording;
}

/** `ready` is the wait before the start. */
export type Phase = 'ready' | 'flying' | 'paused' | 'over';

export const SLOW_MOTION = 0.25;
/** A rewind goes back this many seconds, and less than one more. */
const REWIND_SECONDS = 2.5;
/** After a retry or a rewind the picture holds this many seconds, for the player to find their bearings. */
const BREATH = 0.5;

/** Play mode without its page, alone or in a race: turns frames and input into ticks, and ticks into a picture. */
export abstract class Outing<Programme extends Brief = Brief, Flown extends Run = Run> {
  readonly chase = new ChaseCamera();
  abstract run: Flown;
  autopilot: boolean;
  paused = false;
  slowMotion = false;
  /** Called after every tick that is shown. */
  onTick?: () => void;
  /** Called at each second of a countdown. */
  onCount?: () => void;
  private readonly clock = new FixedStep();
  /** The layout's, as the run last took them. */
  private settings: PlaySettings;
  private breath = 0;
  private revision = 0;
  private respawnedAt = -Infinity;

  /** A subclass makes its first run, and then calls `begin`. */
  constructor(
    protected readonly track: Track,
    public programme: Programme,
  ) {
    this.settings = track.layout.play;
    this.autopilot = programme.autopilot ?? false;
  }

  /** The flight that the camera follows, and its craft as it is drawn. */
  abstract get sim(): Simulation;
  abstract get craft(): DrawnPose;
  abstract get crafts(): readonly CraftDrawing[];
  /** Whether it could start again on the track as it is now. */
  abstract get possible(): boolean;

  /** Only a race has one. */
  get field(): Field | undefined {
    return undefined;
  }

  /** Whether it is a replay. */
  get watching(): boolean {
    return this.programme.replay !== undefined;
  }

  /** Whether there is a craft for the player to fly, or to hand to the autopilot. */
  get seated(): boolean {
    return !this.watching;
  }

  get phase(): Phase {
    if (this.run.done) return 'over';
    if (this.paused) return 'paused';
    return this.waiting ? 'ready' : 'flying';
  }

  /** Simulated seconds a real second, or 0 while it stands still. Engines idle on the grid. */
  get pace(): number {
    const { phase } = this;
    if (phase === 'paused' || phase === 'over') return 0;
    return this.slowMotion ? SLOW_MOTION : 1;
  }

  /** The layout's, in the class that is flown. */
  get play(): PlaySettings {
    const { play } = this.track.layout;
    const { speedClass = play.speedClass } = this.programme;
    return speedClass === play.speedClass ? play : { ...play, speedClass };
  }

  get secondsSinceRespawn(): number {
    return this.sim.time - this.respawnedAt;
  }

  useCamera(name: CameraName): void {
    if (this.chase.view === CAMERA_VIEWS[name]) return;
    this.chase.view = CAMERA_VIEWS[name];
    this.cutCamera();
  }

  /** Runs the ticks that `seconds` of real time are worth, and returns their number. */
  advance(seconds: number, input: Readonly<Input>): number {
    const { phase, clock } = this;
    this.breath -= seconds;
    const running =
      this.breath <= 0 && (phase === 'flying' || (phase === 'ready' && this.setsOff(input, seconds)));
    const before = clock.fraction;
    const due = running ? clock.advance(this.slowMotion ? seconds * SLOW_MOTION : seconds) : 0;
    let ticks = 0;
    for (; ticks < due && !this.run.done; ticks++) this.tick(input);
    this.show((ticks + clock.fraction - before) * TICK, input.lookBack);
    return ticks;
  }

  /** Pauses, and runs one tick. */
  singleTick(input: Readonly<Input>): void {
    this.paused = true;
    if (this.run.done) return;
    this.tick(input);
    this.clock.fraction = 1;
    this.show(TICK, input.lookBack);
  }

  /** Takes away its trails and sparks. */
  abstract clearStage(): void;

  /** Call it before it is dropped. */
  end(): void {}

  retry(): void {
    this.end();
    this.run = this.createRun();
    this.paused = false;
    this.breath = BREATH;
    this.begin();
  }

  rewind(): void {
    if (this.run.ticks === 0) return;
    this.goBack(REWIND_SECONDS * TICK_RATE);
    this.breath = BREATH;
    this.cut();
  }

  /** Call it after the track has been updated. New settings and zones act at once; new geometry starts afresh. */
  followEdit(): void {
    const { sim, track } = this;
    const { play } = track.layout;
    const retuned = !this.watching && !areSame(track.layout, { ...sim.conditions, play: this.settings });
    if (play.speedClass !== this.settings.speedClass)
      this.programme = { ...this.programme, speedClass: undefined };
    this.settings = play;
    this.catchUp(retuned);
  }

  /** Gives up a class of its own. */
  takeLayoutsClass(): void {
    const retuned = this.play !== this.track.layout.play;
    this.programme = { ...this.programme, speedClass: undefined };
    this.catchUp(retuned);
  }

  /** Whether it is yet to start, and `setsOff` is to be asked each frame. */
  protected abstract get waiting(): boolean;
  protected abstract setsOff(input: Readonly<Input>, seconds: number): boolean;
  protected abstract createRun(): Flown;
  protected abstract step(input: Readonly<Input>): void;
  protected abstract goBack(ticks: number): void;
  protected abstract retune(conditions: Conditions): void;
  /** `seconds` is the simulated time since the last frame. */
  protected abstract showStage(fraction: number, seconds: number): void;

  /** Whether the track has changed under the run. */
  protected get edited(): boolean {
    return this.track.revision !== this.revision;
  }

  protected conditions(): Conditions {
    return { play: this.play, zones: this.track.layout.zones };
  }

  protected begin(): void {
    this.revision = this.track.revision;
    this.cut();
  }

  /** For when the picture does not follow on from the last. */
  protected cut(): void {
    this.respawnedAt = -Infinity;
    this.clearStage();
    this.cutCamera();
  }

  private catchUp(retuned: boolean): void {
    const { paused } = this;
    if (this.edited || (retuned && this.run.ticks === 0)) {
      this.retry();
      this.paused = paused;
    } else if (retuned) this.retune(this.conditions());
  }

  private cutCamera(): void {
    this.chase.cut(this.sim);
    this.show(0, false);
  }

  private tick(input: Readonly<Input>): void {
    const { sim } = this;
    const { ticks } = sim.tally;
    this.step(input);
    // A craft that has left a race keeps the events of its last tick.
    if (sim.tally.ticks === ticks) this.chase.cut(sim);
    else {
      if (sim.events & EVENT.RESPAWN) this.respawnedAt = sim.time;
      this.chase.follow(sim);
    }
    this.onTick?.();
  }

  private show(seconds: number, lookBack: boolean): void {
    const fraction = this.run.done ? 1 : this.clock.fraction;
    this.showStage(fraction, Math.max(0, seconds));
    this.chase.frame(this.craft.position, fraction, lookBack);
  }
}
