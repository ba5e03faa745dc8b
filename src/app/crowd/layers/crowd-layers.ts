// Keeps what is drawn of the crowd in step with it. Each layer is filled in a task of its own, and never by the camera.
import { DrawList } from '../../../gpu/draw-list.ts';
import type { Footprint } from '../../../playtest/crowd/reports.ts';
import { flyAlike } from '../../../playtest/workers/patch.ts';
import { routeNamesKey } from '../../../track/route-names.ts';
import type { PlayerLap } from '../../playtest/player-lap.ts';
import { type Playtesting, whenChanged } from '../../playtest/playtesting.ts';
import { type Flight, isAlike } from '../flights.ts';
import type { LiveCrowd } from '../live-crowd.ts';
import type { CrowdLayer, CrowdView } from './crowd-view.ts';
import { drawFan, drawLandings, drawOwnLap } from './fan.ts';
import { GhostsLayer } from './ghosts-layer.ts';
import { drawHeat } from './heat-drawing.ts';
import { cornerLabelsOf, shortcutLabelsOf } from './labels.ts';
import { CrowdLabels } from './labels-layer.ts';
import { Legend } from './legend.ts';
import { wallHeatOf } from './wall-heat.ts';

interface Drawing {
  faded: boolean;
  clear(): void;
}

interface Filled {
  readonly drawings: readonly Drawing[];
  /** What they show. */
  flight: Flight | null;
}

export class CrowdLayers {
  /** In the order in which they are drawn. */
  readonly lists = {
    walls: new DrawList('world'),
    fan: new DrawList('world'),
    ownLap: new DrawList('world'),
    heat: new DrawList('through'),
    landings: new DrawList('through'),
  };
  readonly ghosts = new GhostsLayer();
  readonly labels: CrowdLabels;
  private readonly filled = new Map<CrowdLayer, Filled>();
  private readonly legend: Legend;
  private ownLap: PlayerLap | null = null;
  private linesLeftOut = 0;
  private lostLandings = 0;

  constructor(
    private readonly crowd: LiveCrowd,
    private readonly playtesting: Playtesting,
    private readonly view: CrowdView,
  ) {
    const { app } = playtesting;
    const { viewport, session } = app;
    this.legend = new Legend(viewport);
    this.labels = new CrowdLabels(viewport.canvas);
    const { lists, ghosts, labels } = this;
    const { walls, fan, heat, landings } = lists;
    for (const layer of [{ lists: Object.values(lists) }, ghosts, labels]) viewport.addLayer(layer);

    this.follow('heat', [walls, heat], (flown) => drawHeat(walls, heat, wallHeatOf(session.track, flown)));
    this.follow('landings', [landings], (flown) => {
      this.lostLandings = drawLandings(landings, flown);
    });
    this.follow('lines', [fan], (flown) => {
      this.linesLeftOut = drawFan(fan, flown);
    });
    this.follow('ghosts', [ghosts], (flown) => ghosts.load(flown));
    this.follow('corners', [labels.corners], (_, { report }) =>
      labels.show(labels.corners, cornerLabelsOf(session.track, report, crowd.labels), session.track),
    );
    this.follow('shortcuts', [labels.shortcuts], (_, { report }) =>
      labels.show(
        labels.shortcuts,
        shortcutLabelsOf(report, view.settings.skill, session.layout),
        session.track,
      ),
    );
    playtesting.follow(() => this.followOwnLap());
    playtesting.follow(() => this.explain());
    crowd.changed.on(
      whenChanged(
        () => [crowd.shown, crowd.labels],
        () => view.showsAny && app.refresh(),
      ),
    );
    // At once, so that no frame has the old crowd on the new track as if it had flown there.
    session.changed.on(({ cause }) => {
      if (cause === 'replace') for (const filled of this.filled.values()) this.empty(filled);
      this.fadeOutdated();
    });
    playtesting.changed.on(() => this.fadeOutdated());
  }

  /** `fill` is called only while the track is the one that was flown. Until then what is outdated stays, faded. */
  private follow(
    layer: CrowdLayer,
    drawings: readonly Drawing[],
    fill: (footprints: readonly Footprint[], flight: Flight) => void,
  ): void {
    const { crowd, view, playtesting } = this;
    const filled: Filled = { drawings, flight: null };
    this.filled.set(layer, filled);
    const followChoice = whenChanged(
      () => [
        view.shows(layer),
        view.settings.skill,
        layer === 'shortcuts' && routeNamesKey(playtesting.app.session.layout),
      ],
      () => this.empty(filled),
    );
    let labels = crowd.labels;
    playtesting.follow(() => {
      followChoice();
      const flight = crowd.shown;
      if (!flight) this.empty(filled);
      const isFilled = flight === filled.flight && labels === crowd.labels;
      if (isFilled || !view.shows(layer) || !crowd.current || !flight?.footprints) return;
      this.empty(filled);
      filled.flight = flight;
      labels = crowd.labels;
      const { skill } = view.settings;
      fill(
        flight.footprints.filter((footprint) => skill === null || footprint.skill === skill),
        flight,
      );
      playtesting.app.viewport.invalidate();
    });
  }

  private empty(filled: Filled): void {
    if (!filled.flight) return;
    filled.flight = null;
    for (const drawing of filled.drawings) {
      drawing.clear();
      drawing.faded = false;
    }
    this.playtesting.app.viewport.invalidate();
  }

  private followOwnLap(): void {
    const lap = this.view.shows('lines') ? this.playtesting.playerLaps.latest : null;
    if (lap === this.ownLap) return;
    this.ownLap = lap;
    this.lists.ownLap.clear();
    if (lap) drawOwnLap(this.lists.ownLap, lap.trace);
    this.fadeOutdated();
    this.playtesting.app.viewport.invalidate();
  }

  private fadeOutdated(): void {
    const { app, focus } = this.playtesting;
    const { layout } = app.session;
    const fade = (drawing: Drawing, faded: boolean) => {
      if (drawing.faded !== faded) app.viewport.invalidate();
      drawing.faded = faded;
    };
    for (const { drawings, flight } of this.filled.values()) {
      const outdated = flight !== null && !isAlike(flight, { layout, speedClass: focus });
      for (const drawing of drawings) fade(drawing, outdated);
    }
    fade(this.lists.ownLap, this.ownLap !== null && !flyAlike(this.ownLap.layout, layout));
  }

  private explain(): void {
    const { lists, ghosts, ownLap } = this;
    const drawn = [...this.filled].filter(([, { flight }]) => flight);
    const has = (layer: CrowdLayer) => drawn.some(([each]) => each === layer);
    const [first] = drawn.map(([, filled]) => filled);
    this.legend.show({
      report: first?.flight?.report ?? null,
      outdated: first?.drawings[0].faded ?? false,
      skill: this.view.settings.skill,
      heat: has('heat'),
      skills: lists.fan.lines.count + lists.landings.markers.count + ghosts.count > 0,
      lost: has('landings') && this.lostLandings > 0,
      linesLeftOut: has('lines') ? this.linesLeftOut : 0,
      own: ownLap && { speedClass: ownLap.speedClass, outdated: lists.ownLap.faded },
    });
  }
}
