import { Signal } from '../../editor/signal.ts';
import type { Layout } from '../../layout/layout.ts';
import type { SpeedClass } from '../../layout/modes.ts';
import { DEGREE, nearestTurn } from '../../math/scalar.ts';
import type { Triple } from '../../math/vector.ts';
import type { Jump } from '../../playtest/jumps/jumps.ts';
import { Pool } from '../../playtest/workers/pool.ts';
import type { Controls } from '../../sim/controls.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { withRouteNames } from '../../track/route-names.ts';
import type { App, Features } from '../app.ts';
import { readPreference, writePreference } from '../storage/preferences.ts';
import { notify } from '../widgets/notices.ts';
import { BaselineShelf } from './baseline-shelf.ts';
import { LivePlaytest } from './live.ts';
import { LiveSight, type Sights } from './live-sight.ts';
import type { Measure } from './look.ts';
import { PlayerLaps } from './player-lap.ts';
import { type Finding, type PresentPlace, presentPlaceOf } from './present-place.ts';
import { type Standing, standingOf } from './standing.ts';
import { WEB_WORKERS } from './threads.ts';

declare module '../app.ts' {
  interface Features {
    playtest: Playtesting;
  }
}

const DEFAULT_SETTINGS = {
  automatic: true,
  /** Whether the crowd flies while only its chip shows it. */
  crowdUnseen: true,
  arcs: true,
  pins: true,
  line: false,
  craft: false,
  colour: null as Measure | null,
};

export type Settings = Readonly<typeof DEFAULT_SETTINGS>;

/** Room round a place that is framed: about a corner's worth. */
const FRAME_MARGIN = 16;
/** Degrees down: enough to see the floor of a landing. */
const JUMP_PITCH = 20;

/** What the playtest's windows and layers share. */
export class Playtesting {
  readonly pool = new Pool(WEB_WORKERS);
  readonly live: LivePlaytest;
  readonly baselines: BaselineShelf;
  readonly playerLaps = new PlayerLaps();
  /** A result, the class in focus or a setting is different. */
  readonly changed = new Signal();
  settings: Settings = readPreference('playtest', DEFAULT_SETTINGS);
  /** The class whose lap is coloured, plotted and shown. */
  focus: SpeedClass;
  /** The place under the plot's cursor. */
  cursor: Triple | null = null;
  private readonly liveSight = new LiveSight(this.pool, () => this.changed.emit());

  constructor(readonly app: App) {
    const { session, commands } = app;
    this.live = new LivePlaytest(session, this.pool);
    this.live.automatic = this.settings.automatic;
    this.baselines = new BaselineShelf(this.live, (app.features as Features).files.workspace);
    this.focus = session.layout.play.speedClass;
    this.live.changed.on(() => {
      this.liveSight.follow(this.live.result);
      this.changed.emit();
    });
    this.changed.on(() => app.refresh());
    session.changed.on(({ cause, before }) => {
      if (cause === 'replace') this.playerLaps.latest = null;
      const { speedClass } = session.layout.play;
      if (speedClass !== before.play.speedClass) this.focusOn(speedClass);
    });
    commands.modeChanged.on(() => this.playerLaps.finish());
  }

  get standing(): Standing {
    return standingOf(this.app.session, this.live);
  }

  /** Words about the `flown` layout, with the names that its routes have now. */
  named(text: string, flown?: Layout | null): string {
    return withRouteNames(text, this.app.session.layout, flown ?? undefined);
  }

  /** The sight of the class in focus. Asking has it worked out, and `changed` tells of its arrival. */
  sights(): Sights | null {
    return this.liveSight.of(this.focus);
  }

  /** Play mode calls this after every tick that the player flies. */
  watch(sim: Simulation, controls: Readonly<Controls>): void {
    this.playerLaps.watch(sim, controls);
  }

  /**
   * Runs `update` after any change, each in a task of its own. Together, and with the layout and painting that
   * they cause, they would make one frame long.
   */
  follow(update: () => void): void {
    let scheduled = false;
    const run = () => {
      scheduled = false;
      update();
    };
    const schedule = () => {
      if (!scheduled) setTimeout(run);
      scheduled = true;
    };
    this.app.refreshed.on(schedule);
    schedule();
  }

  focusOn(speedClass: SpeedClass): void {
    this.focus = speedClass;
    this.changed.emit();
  }

  set(change: Partial<Settings>): void {
    this.settings = { ...this.settings, ...change };
    this.live.automatic = this.settings.automatic;
    writePreference('playtest', this.settings);
    this.changed.emit();
  }

  /** Frames a place of the `flown` layout and selects its node, or all of its stretch, so that one key can mend that. */
  goTo(finding: Finding, flown: Layout): void {
    const { session, viewport } = this.app;
    const found = this.locate(finding, flown);
    if (!found) return;
    const { id } = found.place.node;
    const covered = found.covered.map(({ node }) => node);
    const ids = new Set(covered.map((each) => each.id));
    // The node picked last is the one that the windows show.
    if (ids.size === 0 || ids.delete(id)) ids.add(id);
    session.select({ nodes: [...ids] });
    const jump = this.live.current && this.live.result?.jumps.find(({ site }) => site.id === id);
    if (jump && ids.size <= 2) this.frameFromSide(jump);
    else viewport.frame([found.position, ...covered.map((each) => each.position)], FRAME_MARGIN);
  }

  /** Where a place of the `flown` layout is now. Says so if it is nowhere. */
  locate(finding: Finding, flown: Layout): PresentPlace | undefined {
    const found = presentPlaceOf(finding, flown, this.app.session.layout);
    if (!found) notify('That node has been deleted since the playtest.');
    return found;
  }

  /** Arcs can be told apart only from the side. The camera takes the side that it is nearer. */
  private frameFromSide({ site: { position, landing }, attempts }: Jump): void {
    const { viewport } = this.app;
    const { rig } = viewport;
    const heading = Math.atan2(landing[0] - position[0], landing[2] - position[2]) / DEGREE;
    if (!rig.goal.orthographic)
      rig.glideTo({ yaw: nearestTurn(heading + 90, rig.goal.yaw, 180), pitch: JUMP_PITCH });
    viewport.frame([position, landing, ...attempts.flatMap(({ arc }) => arc)], FRAME_MARGIN / 3);
  }
}

/** Runs `update` only when one of the values that it depends on is different. */
export function whenChanged(inputs: () => readonly unknown[], update: () => void): () => void {
  let known: readonly unknown[] | undefined;
  return () => {
    const now = inputs();
    if (known?.every((value, index) => value === now[index])) return;
    known = now;
    update();
  };
}
