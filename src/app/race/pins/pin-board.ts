// The races on the editor's track: a dot for each incident, and a pin for each hotspot.
import type { Pointer } from '../../../editor/drag.ts';
import type { View } from '../../../gpu/camera.ts';
import { rgba } from '../../../gpu/colour.ts';
import { DrawList } from '../../../gpu/draw-list.ts';
import type { Layout } from '../../../layout/layout.ts';
import type { RaceLog } from '../../../sim/field/hotspots.ts';
import { withRouteNames } from '../../../track/route-names.ts';
import type { App } from '../../app.ts';
import { LabelsLayer } from '../../crowd/layers/labels-layer.ts';
import { MARK_SCALE } from '../../playtest/layers/marks.ts';
import { whenChanged } from '../../playtest/playtesting.ts';
import type { Box, Layer, Viewport } from '../../view/viewport.ts';
import { notify } from '../../widgets/notices.ts';
import { Legend } from './legend.ts';
import { isOutdated, type Page, RaceBook } from './race-book.ts';
import { describe, INCIDENT_COLOURS, labelOf } from './wording.ts';

/** Pixels. */
const [DOT_SIZE, CROSS_SIZE, CORNER_RADIUS] = [6, 12, 4];
/** Units round a pin that a click brings into view. */
const FRAMED = 24;

/** Labels that also keep off what the layers below have drawn. */
class PinLabels extends LabelsLayer {
  readonly pins = this.addSet(CORNER_RADIUS);

  constructor(private readonly viewport: Viewport) {
    super(viewport.canvas);
  }

  override paint(context: CanvasRenderingContext2D, view: View, taken: Box[]): void {
    if (this.pins.labels.length === 0) return;
    for (const layer of this.viewport.visibleLayers) taken.push(...(layer.marks?.(view) ?? []));
    super.paint(context, view, taken);
  }
}

export class PinBoard implements Layer {
  readonly book = new RaceBook();
  readonly labels: PinLabels;
  readonly dots = new DrawList('through');
  readonly lists = [this.dots];
  private readonly legend: Legend;
  private page: Page | undefined;

  constructor(
    private readonly app: App,
    private readonly choice: { readonly shown: boolean },
  ) {
    const { viewport, session } = app;
    this.labels = new PinLabels(viewport);
    this.legend = new Legend(viewport);
    viewport.addLayer(this.labels);
    viewport.addLayer(this);
    const follow = whenChanged(
      () => [this.wanted, this.wanted && isOutdated(this.wanted, session.layout)],
      () => this.show(this.wanted),
    );
    app.refreshed.on(follow);
    // At once, so that no frame has old races on the new track as if they had been held there.
    session.changed.on(({ cause }) => {
      if (cause === 'replace') this.book.clear();
      follow();
    });
  }

  add(log: RaceLog, raced: Layout, open: Layout): void {
    this.book.add(log, raced, open);
    this.app.refresh();
  }

  click({ x, y }: Pointer): boolean {
    const { page, app } = this;
    const hotspot = page?.hotspots[this.labels.pins.indexAt(x, y)];
    if (!page || !hotspot) return false;
    const [heading, ...details] = describe(hotspot, page, this.dots.faded);
    app.viewport.frame([hotspot.position], FRAMED);
    notify(withRouteNames(heading, app.session.layout, page.layout), { details, until: app.whileOpen });
    return true;
  }

  private get wanted(): Page | undefined {
    return this.choice.shown ? this.book.pageFor(this.app.session.layout) : undefined;
  }

  private show(page: Page | undefined): void {
    const { session, viewport } = this.app;
    const outdated = page !== undefined && isOutdated(page, session.layout);
    if (page !== this.page) this.fill(page);
    this.dots.faded = this.labels.pins.faded = outdated;
    this.legend.show(page, outdated);
    viewport.invalidate();
  }

  private fill(page: Page | undefined): void {
    const { dots, labels } = this;
    this.page = page;
    dots.clear();
    labels.pins.clear();
    if (!page) return;
    for (const { kind, position } of page.logs.flatMap(({ incidents }) => incidents)) {
      const colour = rgba(INCIDENT_COLOURS[kind]);
      if (kind === 'out') dots.marker(position, colour, CROSS_SIZE, 'cross');
      else dots.marker(position, colour, DOT_SIZE, 'disc', MARK_SCALE);
    }
    labels.show(
      labels.pins,
      page.hotspots.map((hotspot) => labelOf(hotspot, page)),
      this.app.session.track,
    );
  }
}
