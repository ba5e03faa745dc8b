import type { Corner } from '../../../playtest/corners/corner.ts';
import { whereIs } from '../../../track/checks/places.ts';
import type { Playtesting } from '../../playtest/playtesting.ts';
import { notify, report } from '../../widgets/notices.ts';
import { nodesThrough, placesThrough, presentCorner, runUpTo } from '../corner-places.ts';
import type { LiveCrowd } from '../live-crowd.ts';

/** What a click on a corner does. Corners are counted in the report on show. */
export class CornerActions {
  constructor(
    private readonly crowd: LiveCrowd,
    private readonly playtesting: Playtesting,
  ) {}

  /** Also selects its nodes, so that one key can widen or bank it. */
  frame(index: number): void {
    const { session, viewport } = this.playtesting.app;
    const { track } = session;
    const corner = this.locate(index);
    if (!corner) return;
    session.select({ nodes: nodesThrough(track, corner) });
    viewport.frame(placesThrough(track, corner).map((place) => whereIs(track, place).position));
  }

  /** Marks its apex on the track, or nothing if there is no such corner. */
  pointAt(index: number): void {
    const { crowd, playtesting } = this;
    playtesting.cursor = (crowd.current && crowd.report?.corners[index]?.position) || null;
    playtesting.app.viewport.repaint();
  }

  /** In the class whose figures are on show, which need not be the layout's. */
  fly(index: number): void {
    const { session, features } = this.playtesting.app;
    const [corner, flown] = [this.locate(index), this.crowd.report];
    if (!corner || !flown) return;
    const start = runUpTo(session.track, corner, flown.corners[index].entrySpeed);
    features.play?.flyFrom(start, flown.speedClass).catch(report);
  }

  private locate(index: number): Corner | undefined {
    const corner = presentCorner(this.playtesting.app.session.track, this.crowd.report?.corners ?? [], index);
    if (!corner) notify('That corner has gone since the crowd flew.');
    return corner;
  }
}
