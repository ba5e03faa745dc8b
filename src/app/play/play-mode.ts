import type { LayoutChange } from '../../editor/session.ts';
import { DrawList } from '../../gpu/draw-list.ts';
import type { PlaySettings } from '../../layout/layout.ts';
import type { Zone, ZoneId } from '../../layout/zone.ts';
import { DEGREE } from '../../math/scalar.ts';
import { triple } from '../../math/vector.ts';
import { createInput, PadReader, readKeys } from '../../play/input.ts';
import type { Driver } from '../../play/kept-ghosts.ts';
import type { Outing } from '../../play/outing.ts';
import { PlaySession } from '../../play/play-session.ts';
import { type AnyProgramme, isRace, showingOf } from '../../play/programmes.ts';
import type { Recording, Run } from '../../play/run.ts';
import { LIVERY, Stage } from '../../play/stage.ts';
import { CAMERA_NAMES, type CameraName } from '../../sim/camera-views.ts';
import { isTrackOf } from '../../sim/replay/comparison.ts';
import type { Conditions } from '../../sim/simulation.ts';
import { Track } from '../../track/track.ts';
import type { App, Features } from '../app.ts';
import { keyHint } from '../commands/key-hint.ts';
import { Speaker } from '../sound/speaker.ts';
import { readPreference, writePreference } from '../storage/preferences.ts';
import { notify, report } from '../widgets/notices.ts';
import type { Board } from './hud/board.ts';
import { Hud } from './hud/hud.ts';
import { TrialBoard } from './hud/trial-board.ts';
import { GhostShelf } from './recordings/ghost-shelf.ts';
import { openLayout } from './recordings/known-layouts.ts';

interface Preferences {
  readonly camera: CameraName;
  readonly ghost: boolean;
  readonly hud: boolean;
}

const DEFAULT_PREFERENCES: Preferences = { camera: 'Chase', ghost: true, hud: true };
/** How the editor's camera looks at the place where play was left. */
const FRAMING = { distance: 45, pitch: 35, orthographic: false };
const PIN_SIZE = 22;
const DISPLACED = 'The node that this run started from is gone, so it starts from the nearest.';

const anyPad = () => navigator.getGamepads?.().some(Boolean) ?? false;

/** Joins a time trial or a race to the page: its frame loop, keys, gamepads, HUD and edits. */
export class PlayMode {
  /** The zone that governs the craft, or else the last that did. */
  lastZone: ZoneId | null = null;
  lastJumpZone: ZoneId | null = null;
  preferences: Preferences = readPreference('play', DEFAULT_PREFERENCES);
  /** How the last run that was flown began, to fly it again after an edit. */
  lastProgramme: AnyProgramme | null = null;
  readonly shelf: GhostShelf;
  private readonly stage = new Stage();
  /** Marks the place that Edit Here framed, until the next run. */
  private readonly pin = new DrawList('top');
  private readonly hud: Hud;
  private readonly speaker: Speaker;
  private readonly input = createInput();
  private readonly pads: PadReader;
  /** Reading the gamepads makes garbage, so it waits until there is one. */
  private hasPad = anyPad();
  private readonly dialogs = document.getElementsByTagName('dialog');
  private board: Board | null = null;
  private lastRun: Run | null = null;
  private zone: Zone | null = null;
  private conditions: Conditions | null = null;
  private dismissOutdated?: () => void;
  private dismissDisplaced?: () => void;
  private release: (() => void) | null = null;

  constructor(private readonly app: App) {
    this.shelf = new GhostShelf(app);
    this.shelf.changed.on(() => this.findRival());
    this.hud = new Hud(app, () => this.hasPad);
    this.speaker = new Speaker(app);
    this.pads = new PadReader((id) => app.commands.run(id));
    app.viewport.addLayer({ contexts: ['play'], lists: this.stage.lists });
    app.viewport.addLayer({ lists: [this.pin] });
    app.session.changed.on((change) => this.followEdit(change));
    for (const type of ['gamepadconnected', 'gamepaddisconnected']) {
      window.addEventListener(type, () => {
        this.hasPad = anyPad();
      });
    }
  }

  /** Null while editing. */
  get session(): Outing<AnyProgramme> | null {
    return this.board?.session ?? null;
  }

  /** The session, if it is a time trial. */
  get trial(): PlaySession | null {
    return this.session instanceof PlaySession ? this.session : null;
  }

  get hasReplay(): boolean {
    return this.lastRun !== null;
  }

  /** The settings and zones of the replay that is being watched, if one is. */
  get watched(): Conditions | undefined {
    return this.session?.watching ? this.session.sim.conditions : undefined;
  }

  /** What decides which ghosts can be raced, in the run or else in the next. */
  get entry(): [track: Track, play: PlaySettings, driver: Driver] {
    const { trial } = this;
    const { track, layout } = this.app.session;
    return trial
      ? [trial.sim.track, trial.sim.conditions.play, trial.driver]
      : [track, layout.play, 'player'];
  }

  /** Of the latest run that got under way, so that a retry does not at once lose it. */
  replay(): Recording | undefined {
    return this.lastRun?.replay();
  }

  /** The programme that shows that run again. */
  get showing(): AnyProgramme | undefined {
    return this.lastRun ? showingOf(this.lastRun.replay()) : undefined;
  }

  /** Says whether it started, which it does not if it is called off, or another layout is opened first. */
  async start(programme: AnyProgramme, calledOff?: AbortSignal): Promise<boolean> {
    const { app } = this;
    const { whileOpen } = app;
    const open = await this.prepare(programme);
    if (whileOpen.aborted || calledOff?.aborted) return false;
    app.session.commit();
    const { replay } = programme;
    // A replay has a track of its own, which no edit can reach.
    const track = replay?.layout ? new Track(replay.layout) : app.session.track;
    this.endSession();
    this.board = open(track);
    this.speaker.follow(this.board.session);
    this.pin.clear();
    this.release ??= app.viewport.takeOver(this.frame);
    app.viewport.scene.camera = this.board.session.chase.camera;
    this.showTrack();
    this.prefer({});
    return true;
  }

  leave(): void {
    if (!this.session) return;
    this.endSession();
    this.board = null;
    this.showTrack();
    this.hud.show(null, false);
    this.app.viewport.scene.crafts = [];
    this.app.viewport.scene.physics = undefined;
    this.release?.();
    this.release = null;
  }

  /** The editor looks on from behind the craft, so that the place is known at once. */
  leaveAtCraft(): void {
    if (!this.session) return;
    const { commands, viewport } = this.app;
    const { rig } = viewport;
    const { position, forward } = this.session.craft;
    const pose = { ...FRAMING, target: triple(position), yaw: Math.atan2(forward[0], forward[2]) / DEGREE };
    const wasFlown = !this.watched;
    this.leave();
    this.pin.marker(position, LIVERY, PIN_SIZE, 'pin');
    rig.jumpTo({ ...pose, distance: pose.distance / 8 });
    rig.glideTo(pose);
    const again = keyHint(commands, commands.get('play.again'));
    if (again && wasFlown) notify(`${again} flies this run again`, { until: this.app.whileOpen });
  }

  /** Call it when the ghosts, or the choice among them, have changed. */
  findRival(): void {
    this.trial?.timer.findRival(this.trial.sim);
  }

  singleTick(): void {
    this.readInput();
    this.session?.singleTick(this.input);
  }

  nextCamera(): void {
    const next = CAMERA_NAMES.indexOf(this.preferences.camera) + 1;
    this.prefer({ camera: CAMERA_NAMES[next % CAMERA_NAMES.length] });
  }

  prefer(change: Partial<Preferences>): void {
    this.preferences = { ...this.preferences, ...change };
    writePreference('play', this.preferences);
    this.session?.useCamera(this.preferences.camera);
    if (this.trial) this.trial.showsGhost = this.preferences.ghost;
    this.hud.show(this.board, this.preferences.hud);
  }

  /** Loads what a programme needs, and returns what opens it. */
  private async prepare(programme: AnyProgramme): Promise<(track: Track) => Board> {
    const { race, playtest } = this.app.features as Features;
    if (isRace(programme)) {
      const mode = await race.load();
      return (track) => mode.open(track, programme);
    }
    const bests = await this.shelf.bests();
    return (track) => {
      const session = new PlaySession(track, bests, this.stage, programme);
      session.onPlayerTick = (sim, controls) => playtest.watch(sim, controls);
      return new TrialBoard(session);
    };
  }

  private readonly frame = (seconds: number): void => {
    this.readInput();
    const { session, app } = this;
    if (!session) return;
    const { scene, gpu, timings } = app.viewport;
    // The craft waits while its pilot cannot see it.
    const blind = gpu.state !== 'ready' || this.dialogs.length > 0;
    const start = performance.now();
    const ticks = session.advance(blind ? 0 : seconds, this.input);
    if (ticks > 0) timings.tick = (performance.now() - start) / ticks;
    scene.crafts = session.crafts;
    scene.physics = session.sim.conditions.play.physics;
    this.hud.update(seconds);
    this.speaker.frame(session, blind);
    this.notice(session);
  };

  private readInput(): void {
    readKeys(this.app.keyboard, this.input);
    if (this.hasPad) this.pads.read(navigator.getGamepads(), this.input);
  }

  private endSession(): void {
    const { session } = this;
    if (!session) return;
    if (!session.watching) this.lastProgramme = { ...session.programme, autopilot: session.autopilot };
    session.end();
    session.clearStage();
    this.dismissDisplaced?.();
    this.dismissDisplaced = undefined;
  }

  /** A replay is drawn on the track that it was flown on, and the open layout is left as it is. */
  private showTrack(): void {
    const { app, session } = this;
    const replay = session?.programme.replay;
    const isOutdated = session && replay && !isTrackOf(replay, app.session.layout);
    app.viewport.gpu.show(isOutdated ? session.sim.track : app.session.track);
    this.dismissOutdated?.();
    if (!isOutdated) return;
    const { layout } = session.sim.track;
    this.dismissOutdated = notify(
      `The layout has changed since this replay was flown, so it shows ${layout.name} as it was then.`,
      {
        kind: 'warning',
        action: { label: 'Open That Version', run: () => openLayout(app, layout).catch(report) },
      },
    );
  }

  /** Keeps what the panels show of the run. */
  private notice({ run, sim }: Outing): void {
    const { lastRun, zone, conditions } = this;
    if (run.ticks > 0) this.lastRun = run;
    this.zone = sim.zone;
    this.conditions = sim.conditions;
    if (sim.zone) this.lastZone = sim.zone.id;
    const felt = sim.flight.jumpZones.felt.at(0);
    if (felt && felt.id !== this.lastJumpZone) {
      this.lastJumpZone = felt.id;
      this.app.refresh();
    }
    if (this.lastRun !== lastRun || this.zone !== zone || this.conditions !== conditions) this.app.refresh();
    if (this.trial?.displaced) this.dismissDisplaced ??= notify(DISPLACED, { kind: 'warning' });
  }

  private followEdit({ cause, before }: LayoutChange): void {
    if (this.lastProgramme && this.app.session.layout.play.speedClass !== before.play.speedClass)
      this.lastProgramme = { ...this.lastProgramme, speedClass: undefined };
    if (this.session && (cause === 'replace' || !this.session.possible)) this.leave();
    this.session?.followEdit();
    if (this.watched) this.showTrack();
    if (cause !== 'replace') return;
    this.lastRun = this.lastZone = this.lastJumpZone = this.lastProgramme = null;
    this.pin.clear();
  }
}
