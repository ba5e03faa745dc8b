import type { PlaySettings, RouteId } from '../layout/layout.ts';
import type { SpeedClass } from '../layout/modes.ts';
import { CAMERA_VIEWS, type CameraName } from '../sim/camera-views.ts';
import { areSame } from '../sim/conditions.ts';
import type { Controls } from '../sim/controls.ts';
import { EVENT } from '../sim/events.ts';
import type { Replay } from '../sim/replay/replay.ts';
import type { Conditions, Simulation } from '../sim/simulation.ts';
import { FixedStep, TICK, TICK_RATE } from '../sim/tick.ts';
import type { Track } from '../track/track.ts';
import type { BestLaps } from './best-laps.ts';
import { ChaseCamera } from './chase-camera.ts';
import { type Input, isTouched } from './input.ts';
import type { Driver } from './kept-ghosts.ts';
import { LapTimer } from './lap-timer.ts';
import { type Origin, placeNear, placeOf } from './origin.ts';
import { LiveRun, WatchedRun } from './run.ts';
import type { Stage } from './stage.ts';

/** What to fly. With no origin and no replay, the run starts on the grid. */
export interface Programme {
  readonly origin?: Origin;
  readonly autopilot?: boolean;
  /** A detour for the autopilot to take. */
  readonly via?: RouteId;
  /** To fly in place of the layout's class, until that is changed. */
  readonly speedClass?: SpeedClass;
  readonly replay?: Replay;
}

/** `ready` lasts until the player touches a control. */
type Phase = 'ready' | 'flying' | 'paused' | 'over';

export const SLOW_MOTION = 0.25;
/** A rewind goes back this many seconds, and less than one more. */
const REWIND_SECONDS = 2.5;
/** After a retry or a rewind the picture holds this many seconds, for the player to find their bearings. */
const BREATH = 0.5;

/** Play mode without its page: turns frames and input into ticks, and ticks into a picture. */
export class PlaySession {
  readonly chase = new ChaseCamera();
  readonly timer: LapTimer;
  run: LiveRun | WatchedRun;
  autopilot: boolean;
  paused = false;
  slowMotion = false;
  showsGhost = true;
  /** Whether the origin's node has gone, so that the run began at the nearest. */
  displaced = false;
  /** Called after every tick that the player flies. */
  onPlayerTick?: (sim: Simulation, controls: Readonly<Controls>) => void;
  private readonly clock = new FixedStep();
  /** The layout's, as the run last took them. */
  private settings: PlaySettings;
  private breath = 0;
  private revision = 0;
  private respawnedAt = -Infinity;

  /** Throws an InputError if there is no floor to start on. */
  constructor(
    private readonly track: Track,
    bests: BestLaps,
    readonly stage: Stage,
    public programme: Programme = {},
  ) {
    this.settings = track.layout.play;
    this.timer = new LapTimer(bests, JSON.stringify(programme.origin ?? null, ['node', 'along']));
    this.autopilot = programme.autopilot ?? false;
    this.run = this.createRun();
    this.begin();
  }

  get sim(): Simulation {
    return this.run.sim;
  }

  get watching(): boolean {
    return this.run instanceof WatchedRun;
  }

  get phase(): Phase {
    if (this.run.done) return 'over';
    if (this.paused) return 'paused';
    return this.sim.tally.ticks === 0 && !this.autopilot && !this.watching ? 'ready' : 'flying';
  }

  get secondsSinceRespawn(): number {
    return this.sim.time - this.respawnedAt;
  }

  get driver(): Driver {
    return this.autopilot ? 'autopilot' : 'player';
  }

  useCamera(name: CameraName): void {
    if (this.chase.view === CAMERA_VIEWS[name]) return;
    this.chase.view = CAMERA_VIEWS[name];
    this.chase.cut(this.sim);
    this.show(0, false);
  }

  /** Runs the ticks that `seconds` of real time are worth, and returns their number. */
  advance(seconds: number, input: Readonly<Input>): number {
    const { phase, clock } = this;
    this.breath -= seconds;
    const running = this.breath <= 0 && (phase === 'flying' || (phase === 'ready' && isTouched(input)));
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

  /** Call it before the session is dropped. */
  end(): void {
    if (!this.watching && this.track.revision === this.revision) this.timer.abandon(this.sim);
  }

  retry(): void {
    this.end();
    this.run = this.createRun();
    this.paused = false;
    this.breath = BREATH;
    this.begin();
  }

  rewind(): void {
    if (this.sim.tally.ticks === 0) return;
    this.run.rewind(this.sim.tally.ticks - REWIND_SECONDS * TICK_RATE);
    this.breath = BREATH;
    this.timer.spoil('rewound');
    this.timer.findRival(this.sim);
    this.cut();
  }

  /** Call it after the track has been updated. New settings and zones act at once; new geometry starts afresh. */
  followEdit(): void {
    const { sim, track, paused } = this;
    const { play } = track.layout;
    const retuned = !this.watching && !areSame(track.layout, { ...sim.conditions, play: this.settings });
    if (play.speedClass !== this.settings.speedClass)
      this.programme = { ...this.programme, speedClass: undefined };
    this.settings = play;
    if (track.revision !== this.revision || (retuned && sim.tally.ticks === 0)) {
      this.retry();
      this.paused = paused;
    } else if (retuned) {
      sim.retune(this.conditions());
      this.timer.spoil('retuned');
      this.timer.findRival(sim);
    }
  }

  private conditions(): Conditions {
    const { play, zones } = this.track.layout;
    const { speedClass = play.speedClass } = this.programme;
    return { play: speedClass === play.speedClass ? play : { ...play, speedClass }, zones };
  }

  private createRun(): LiveRun | WatchedRun {
    const { track } = this;
    const { origin, replay, via } = this.programme;
    if (replay) return new WatchedRun(track, replay);
    if (!origin) return new LiveRun(track, null, via, this.conditions());
    const place = placeOf(track, origin);
    this.displaced = !place;
    return new LiveRun(track, place ?? placeNear(track, origin), via, this.conditions());
  }

  private begin(): void {
    this.revision = this.track.revision;
    this.timer.begin(this.sim, this.driver);
    this.cut();
  }

  private cut(): void {
    this.respawnedAt = -Infinity;
    this.chase.cut(this.sim);
    this.stage.clear();
    this.show(0, false);
  }

  private tick(input: Readonly<Input>): void {
    const { run, timer } = this;
    if (run instanceof WatchedRun) {
      run.step();
      timer.spoil('replayed');
    } else {
      run.step(this.autopilot ? null : input);
      if (!this.autopilot) this.onPlayerTick?.(run.sim, input);
    }
    if (run.sim.events & EVENT.RESPAWN) this.respawnedAt = run.sim.time;
    timer.observe(run.sim, this.driver);
    this.chase.follow(run.sim);
    this.stage.observe(run.sim);
  }

  private show(seconds: number, lookBack: boolean): void {
    const { sim, stage, timer } = this;
    const fraction = this.run.done ? 1 : this.clock.fraction;
    stage.showCraft(sim, fraction, Math.max(0, seconds));
    stage.showGhost(
      this.showsGhost ? timer.rival?.ghost : undefined,
      timer.ghostTime(sim) - (1 - fraction) * TICK,
    );
    this.chase.frame(stage.craft.position, fraction, lookBack);
  }
}
