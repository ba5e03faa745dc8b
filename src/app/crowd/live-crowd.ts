import type { Session } from '../../editor/session.ts';
import { Signal } from '../../editor/signal.ts';
import type { Layout } from '../../layout/layout.ts';
import { SPEED_CLASSES, type SpeedClass } from '../../layout/modes.ts';
import type { isNumberedAfresh, labelCorners, Numbering } from '../../playtest/corners/labels.ts';
import type { CrowdReport, Footprint } from '../../playtest/crowd/reports.ts';
import { flyAlike } from '../../playtest/workers/patch.ts';
import type { Playtesting } from '../playtest/playtesting.ts';
import { type Flight, Flights, hasEveryLap, isAlike, type Order } from './flights.ts';

/** A crowd is a hundred laps, so beyond this it is flown only when asked for. */
const MOST_SECTIONS_UNASKED = 5000;
/** How long the layout must have been left alone, where the crowd is on show and where only its chip is. */
const PAUSE_MS = { shown: 200, unseen: 2000 };
const NONE: readonly never[] = [];

export interface Errand extends Order {
  readonly signal: AbortSignal;
  /** Nobody is waiting for it, so it should leave cores free. */
  readonly unseen: boolean;
  /** Called as the flight fills in, and with the whole of it. */
  onProgress(flight: Flight): void;
}

/** What loads with the first flight. */
export interface Flyer {
  fly(errand: Errand): Promise<void>;
  readonly isNumberedAfresh: typeof isNumberedAfresh;
  readonly labelCorners: typeof labelCorners;
}

/** The track shows the class in focus, the corners' table its baseline too, and the Crowd window every class's. */
export type Viewer = 'track' | 'corners' | 'crowd';

/** Why the crowd is not about to fly the layout as it is. */
export type Excuse = 'no-track' | 'off' | 'too-large' | 'trouble' | 'unseen' | 'stopped' | 'held';

/** Keeps the crowd's flights of the open layout coming, in the time that edits and their playtests leave. */
export class LiveCrowd {
  readonly changed = new Signal();
  /** Why the crowd could not fly the layout as it is. */
  trouble: string | null = null;
  /** The latest flight of the class in focus. It stays on show, outdated, until a newer one has something to show. */
  shown: Flight | null = null;
  /** Of the corners that were last on show. */
  numbering: Numbering | null = null;
  private flyer: Flyer | null = null;
  private readonly flights = new Flights();
  private readonly lastReports = new Map<SpeedClass, CrowdReport>();
  private readonly viewers = new Set<Viewer>();
  private flying: (Order & { readonly controller: AbortController }) | null = null;
  /** The layout that `wish`, `trouble` and the pause are about. */
  private subject: Layout;
  /** What the designer last said about flying it. */
  private wish: 'fly' | 'stop' | null = null;
  private held = false;
  private restingSince = 0;
  private timer = 0;

  constructor(
    private readonly session: Session,
    private readonly playtesting: Pick<Playtesting, 'live' | 'focus' | 'settings' | 'changed'>,
    private readonly load: () => Promise<Flyer>,
  ) {
    this.subject = session.layout;
    session.changed.on(({ cause }) => {
      if (cause === 'replace') this.forget();
      this.followEdit();
    });
    playtesting.changed.on(() => this.reconsider());
  }

  get report(): CrowdReport | null {
    return this.shown?.report ?? null;
  }

  get footprints(): readonly Footprint[] {
    return this.shown?.footprints ?? NONE;
  }

  /** As it was flown. */
  get layout(): Layout | null {
    return this.shown?.layout ?? null;
  }

  /** Of the report's corners. */
  get labels(): readonly string[] {
    return (this.shown && this.numbering?.labels) ?? NONE;
  }

  /** Whether the report is of the class in focus and the layout as it is now. It may still be filling in. */
  get current(): boolean {
    return this.shown !== null && isAlike(this.shown, this.orderOf(this.playtesting.focus));
  }

  /** Whether its reading is also that of the whole crowd. */
  get settled(): boolean {
    return this.current && hasEveryLap(this.shown as Flight);
  }

  /** Whether anything is being flown, or is about to be. */
  get busy(): boolean {
    return this.flying !== null || this.timer !== 0;
  }

  get excuse(): Excuse | null {
    const { live, settings } = this.playtesting;
    const { result } = live;
    const isEmpty = this.session.layout.routes.every(({ nodes }) => nodes.length === 0);
    if (isEmpty || (live.current && result?.classes[0].failure?.cause === 'no-track')) return 'no-track';
    if (this.trouble ?? live.trouble) return 'trouble';
    if (this.wish === 'stop') return 'stopped';
    if (this.wish !== 'fly') {
      if (!live.automatic) return 'off';
      if (live.tooLarge || (result?.survey.sections ?? 0) > MOST_SECTIONS_UNASKED) return 'too-large';
      if (this.viewers.size === 0 && !settings.crowdUnseen) return 'unseen';
    }
    return this.held ? 'held' : null;
  }

  /** Whether to offer Fly Crowd Now. */
  get awaitsAsking(): boolean {
    const { excuse } = this;
    return excuse !== null && excuse !== 'no-track' && excuse !== 'held' && this.nextOrder() !== undefined;
  }

  /** Whether a flight that was asked for has more to come. */
  get canStop(): boolean {
    const { excuse } = this;
    return this.wish === 'fly' && (excuse === null || excuse === 'held') && this.nextOrder() !== undefined;
  }

  get canRenumber(): boolean {
    return this.numbering !== null && !this.flyer?.isNumberedAfresh(this.numbering);
  }

  /** What a class last read, on whichever state of the layout was on show. */
  lastReportOf(speedClass: SpeedClass): CrowdReport | undefined {
    return this.lastReports.get(speedClass);
  }

  /** Of the layout as it is now. */
  flightOf(speedClass: SpeedClass): Flight | undefined {
    return this.flights.find(this.orderOf(speedClass));
  }

  /** The same drivers on the layout that the playtest measures changes from, once they are all in. */
  baselineOf(speedClass: SpeedClass): Flight | undefined {
    const { current, reference } = this.playtesting.live;
    const flight = current && reference && this.flights.find({ layout: reference.layout, speedClass });
    return flight && hasEveryLap(flight) ? flight : undefined;
  }

  /** Says whether something shows more of the crowd than its reading, which decides how much is flown and how soon. */
  showIn(viewer: Viewer, shows: boolean): void {
    if (shows === this.viewers.has(viewer)) return;
    if (shows) this.viewers.add(viewer);
    else this.viewers.delete(viewer);
    this.reconsider();
  }

  /** Says whether something else needs the cores, or nobody is looking. */
  hold(held: boolean): void {
    if (held === this.held) return;
    this.held = held;
    this.reconsider();
  }

  /** Flies the layout as it is, whatever the settings and its size. */
  async flyNow(): Promise<void> {
    this.wish = 'fly';
    this.trouble = null;
    this.reconsider();
    await this.playtesting.live.flyNow();
  }

  /** Flies no more until the next edit, or until it is asked again. */
  stop(): void {
    this.wish = 'stop';
    this.reconsider();
  }

  /** Numbers the corners from 1 again. */
  renumber(): void {
    this.number(null);
    this.changed.emit();
  }

  /** Shows what is known, stops what is no longer wanted first, and begins what is. */
  reconsider(): void {
    clearTimeout(this.timer);
    this.timer = 0;
    this.showLatest();
    const { layout, settledLayout } = this.session;
    const isFree = !this.excuse && this.playtesting.live.current && layout === settledLayout;
    const next = isFree ? this.nextOrder() : undefined;
    if (!next || !this.flying || !isAlike(next, this.flying)) this.abort();
    if (next && !this.flying && !this.playtesting.live.busy) {
      const unseen = this.viewers.size === 0 && this.wish !== 'fly';
      const wait = this.restingSince + PAUSE_MS[unseen ? 'unseen' : 'shown'] - performance.now();
      if (wait > 0) this.timer = window.setTimeout(() => this.reconsider(), wait);
      else void this.start(next, unseen);
    }
    this.changed.emit();
  }

  private showLatest(): void {
    if (this.excuse === 'no-track') {
      this.shown = null;
      return;
    }
    for (const speedClass of SPEED_CLASSES) {
      const report = this.flightOf(speedClass)?.report;
      if (report) this.lastReports.set(speedClass, report);
    }
    const flight = this.flightOf(this.playtesting.focus);
    if (!flight || flight === this.shown) return;
    this.shown = flight;
    this.number(this.numbering);
  }

  private number(earlier: Numbering | null): void {
    this.numbering = this.report && (this.flyer?.labelCorners(this.report.corners, earlier) ?? null);
  }

  private orderOf(speedClass: SpeedClass): Order {
    return { layout: this.session.layout, speedClass };
  }

  /** The first that is missing, in the order in which they are read. */
  private nextOrder(): Order | undefined {
    const { live, focus } = this.playtesting;
    const { layout } = this.session;
    const { viewers } = this;
    const baseline = (viewers.has('corners') || viewers.has('crowd')) && live.reference?.layout;
    const ordersOf = (classes: readonly SpeedClass[]) =>
      (baseline ? [layout, baseline] : [layout]).flatMap((each) =>
        classes.map((speedClass) => ({ layout: each, speedClass })),
      );
    const wanted = [...ordersOf([focus]), ...ordersOf(viewers.has('crowd') ? SPEED_CLASSES : [])];
    return wanted.find((order) => this.lacks(order));
  }

  private lacks(order: Order): boolean {
    const flight = this.flights.find(order);
    if (!flight?.report.complete) return true;
    return flight === this.shown && !flight.footprints && this.viewers.has('track');
  }

  /** The rest waits for the playtest, which follows every edit in a task of its own. */
  private followEdit(): void {
    const { layout } = this.session;
    if (flyAlike(layout, this.subject)) return;
    this.abort();
    this.subject = layout;
    this.wish = null;
    this.trouble = null;
    this.restingSince = performance.now();
  }

  private forget(): void {
    this.abort();
    this.flights.clear();
    this.lastReports.clear();
    this.shown = this.numbering = this.wish = null;
  }

  private abort(): void {
    this.flying?.controller.abort();
    this.flying = null;
  }

  private async start(order: Order, unseen: boolean): Promise<void> {
    const controller = new AbortController();
    const { signal } = controller;
    this.flying = { ...order, controller };
    const onProgress = (flight: Flight) => {
      if (signal.aborted) return;
      this.flights.keep(flight);
      this.showLatest();
      if (this.shown) this.flights.makeRoom(this.shown);
      this.changed.emit();
    };
    try {
      this.flyer ??= await this.load();
      await this.flyer.fly({ ...order, signal, unseen, onProgress });
    } catch (error) {
      if (!signal.aborted) this.trouble = (error as Error).message;
    }
    if (signal.aborted) return;
    this.flying = null;
    this.reconsider();
  }
}
