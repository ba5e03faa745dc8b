import { Signal } from '../../../editor/signal.ts';
import type { Features } from '../../app.ts';
import { type Playtesting, whenChanged } from '../../playtest/playtesting.ts';
import { report } from '../../widgets/notices.ts';
import type { ToolWindow } from '../../widgets/tool-windows.ts';
import { isAlike, type Order } from '../flights.ts';
import type { LiveCrowd } from '../live-crowd.ts';
import { launchCostOf, ownLapsOn, type PlacedLap } from '../own-laps.ts';

const NO_LAPS: readonly PlacedLap[] = [];

/** Keeps the designer's laps of the layout and class on show, as they are flown, stored and forgotten. */
export class OwnLapWatch {
  readonly changed = new Signal();
  private found: { readonly order: Order; readonly laps: readonly PlacedLap[] } | null = null;
  /** Counts the changes of the ghosts, and the visits to play mode. */
  private revision = 0;
  private searches = 0;
  private readonly shelf;

  constructor(
    private readonly crowd: LiveCrowd,
    private readonly playtesting: Playtesting,
    toolWindow: ToolWindow,
  ) {
    const search = whenChanged(
      () => [toolWindow.visible && crowd.current && crowd.layout, playtesting.focus, this.revision],
      () => toolWindow.visible && crowd.current && this.search().catch(report),
    );
    const revise = () => {
      this.revision++;
      search();
    };
    const { commands, features } = playtesting.app;
    this.shelf = (features as Features).play.load().then(({ shelf }) => {
      shelf.changed.on(revise);
      return shelf;
    });
    commands.modeChanged.on(revise);
    crowd.changed.on(search);
    search();
  }

  /** None while they are of another layout or class than the report on show. */
  get laps(): readonly PlacedLap[] {
    const { found, crowd } = this;
    return found && crowd.shown && isAlike(found.order, crowd.shown) ? found.laps : NO_LAPS;
  }

  private async search(): Promise<void> {
    const search = ++this.searches;
    const { app, pool } = this.playtesting;
    const bests = await (await this.shelf).bests();
    const { shown: order, current } = this.crowd;
    if (!order || !current) return;
    const own = ownLapsOn(app.session.track, order.speedClass, bests);
    const launch = own.some(({ flying }) => flying) ? await launchCostOf(pool, order) : null;
    if (search !== this.searches) return;
    const laps = own.map(({ name, lapTime, flying }) => ({
      name,
      lapTime,
      fromRest: !flying ? lapTime : launch === null ? null : lapTime + launch,
    }));
    this.found = { order: { layout: order.layout, speedClass: order.speedClass }, laps };
    this.changed.emit();
  }
}
