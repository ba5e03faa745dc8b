import { type BrokenJoin, brokenJoins } from '../edits/welds/broken.ts';
import { carryWelds } from '../edits/welds/carry.ts';
import { type Ties, tiesOf } from '../edits/welds/ties.ts';
import { layoutIdOf } from '../formats/layout-id.ts';
import { checkLimits } from '../layout/check-limits.ts';
import { EMPTY_LAYOUT } from '../layout/create.ts';
import { type JumpZone, jumpZonesOf } from '../layout/jump-zone.ts';
import type { Layout, Route } from '../layout/layout.ts';
import { findRoute, type NodePlace, placesAgain, placesAmong } from '../layout/lookup.ts';
import type { Zone, ZoneFrame } from '../layout/zone.ts';
import { Track, type TrackChanges } from '../track/track.ts';
import { checkChange } from './edit-limits.ts';
import { History } from './history.ts';
import { NO_SELECTION, type Selection, settleSelection } from './selection.ts';
import { Signal } from './signal.ts';

/** An edit may also change what is selected. */
export type EditResult = Layout | { readonly layout: Layout; readonly select: Partial<Selection> };

export type Edit = (layout: Layout) => EditResult;

export interface LayoutChange {
  readonly cause: 'edit' | 'preview' | 'cancel' | 'undo' | 'redo' | 'replace';
  readonly before: Layout;
  readonly track: TrackChanges;
}

interface Gesture {
  readonly label: string;
  readonly start: State;
  readonly ties: Ties;
  /** No drag holds it, so other things may be done while it lasts. */
  readonly offered?: boolean;
}

interface State {
  readonly layout: Layout;
  readonly selection: Selection;
}

/**
 * The open layout, with its track, selection and history. Every edit takes welded ends along with their hosts. Edits
 * past a limit throw and change nothing.
 */
export class Session {
  readonly track = new Track();
  /** The track is about to be rebuilt. */
  readonly rebuilding = new Signal();
  /** The layout is different: every step of a drag counts. */
  readonly changed = new Signal<LayoutChange>();
  /** The layout is different and at rest: a drag counts once, when it ends. */
  readonly settled = new Signal<Layout>();
  /** An edit has settled, and these joins did not survive it. */
  readonly broke = new Signal<readonly BrokenJoin[]>();
  readonly selectionChanged = new Signal();
  private state: State = { layout: EMPTY_LAYOUT, selection: NO_SELECTION };
  private history = new History<State>();
  private gesture: Gesture | null = null;
  /** The selected nodes as they were last asked for, and in which state. */
  private found: { readonly state?: State; readonly places: readonly NodePlace[] } = { places: [] };
  private id = layoutIdOf(EMPTY_LAYOUT);

  /** The lasting id of the open layout, which only `replace` changes. Its `id` key may be missing or out of date. */
  get layoutId(): string {
    return this.id;
  }

  get layout(): Layout {
    return this.state.layout;
  }

  /** The layout without the drag in progress: the one to save. */
  get settledLayout(): Layout {
    return (this.gesture?.start ?? this.state).layout;
  }

  get selection(): Selection {
    return this.state.selection;
  }

  /** In the order in which they were picked. */
  get selectedNodes(): readonly NodePlace[] {
    const { state, found } = this;
    if (found.state !== state)
      this.found = { state, places: placesAgain(state.layout, state.selection.nodes, found.places) };
    return this.found.places;
  }

  /** A file may hold a route with no nodes, which no tool can work on. */
  get activeRoute(): Route | undefined {
    const route = findRoute(this.layout, this.selection.route);
    return route?.nodes.length ? route : undefined;
  }

  get selectedZone(): Zone | undefined {
    return this.layout.zones.find(({ id }) => id === this.selection.zone);
  }

  get selectedJumpZone(): JumpZone | undefined {
    return jumpZonesOf(this.layout).find(({ id }) => id === this.selection.zone);
  }

  /** The selected zone, of whichever kind. */
  get selectedBox(): ZoneFrame | undefined {
    return this.selectedZone ?? this.selectedJumpZone;
  }

  get undoLabel(): string | undefined {
    return this.gesture?.offered ? this.gesture.label : this.history.undoLabel;
  }

  get redoLabel(): string | undefined {
    return this.history.redoLabel;
  }

  /** One undoable step, or none if the edit returns the layout that it was given. */
  edit(label: string, edit: Edit): void {
    this.commit();
    const ties = tiesOf(this.track);
    this.step(label, applyEdit(this.state, edit, ties), ties);
  }

  /** Puts a whole layout, such as an earlier version, in this one's place as it is. One undoable step. */
  substitute(label: string, layout: Layout): void {
    this.commit();
    checkLimits(layout);
    this.step(label, { layout, selection: settleSelection(layout, this.selection) });
  }

  /** Shows one step of a gesture. The edit always starts from the layout as it was before the gesture. */
  preview(label: string, edit: Edit): void {
    if (this.gesture?.offered) this.commit();
    const { start, ties } = this.gesture ?? { start: this.state, ties: tiesOf(this.track) };
    const next = applyEdit(start, edit, ties);
    this.gesture = { label, start, ties };
    this.show(next, 'preview');
  }

  /**
   * Shows a layout as it is, in place of the last one offered, until `commit` or `cancel`. Another edit or a drag
   * commits it first, and undo only cancels it.
   */
  offer(label: string, layout: Layout): void {
    const { start, ties } = this.gesture ?? { start: this.state, ties: tiesOf(this.track) };
    checkChange(start.layout, layout);
    this.gesture = { label, start, ties, offered: true };
    this.show({ layout, selection: settleSelection(layout, start.selection) }, 'preview');
  }

  /** Ends the gesture as one undoable step, or none if it changed nothing. */
  commit(): void {
    if (!this.gesture) return;
    const { label, start, ties } = this.gesture;
    this.gesture = null;
    if (this.layout === start.layout) return;
    this.record(label, start, this.state);
    this.settle(ties);
  }

  cancel(): void {
    const start = this.gesture?.start;
    this.gesture = null;
    if (start) this.show(start, 'cancel');
  }

  undo(): void {
    const offered = this.gesture?.offered;
    this.cancel();
    if (!offered) this.restore(this.history.undo(), 'undo');
  }

  redo(): void {
    this.cancel();
    this.restore(this.history.redo(), 'redo');
  }

  /** Opens another document, with no history. */
  replace(layout: Layout, id?: string): void {
    checkLimits(layout);
    this.id = id ?? layoutIdOf(layout);
    this.gesture = null;
    this.history = new History();
    const selection = { ...NO_SELECTION, route: layout.routes[0]?.id ?? null };
    this.restore({ layout, selection }, 'replace');
  }

  /** Give the `places` of the nodes, where they are known, to spare a search of the whole layout. */
  select(change: Partial<Selection>, places = this.selectedNodes): void {
    const { layout } = this;
    const wanted = { ...this.selection, ...change };
    const found = placesAmong(layout, wanted.nodes, places);
    const state = { layout, selection: settleSelection(layout, wanted, found) };
    this.found = { state, places: found };
    this.show(state, 'edit');
  }

  private step(label: string, after: State, ties?: Ties): void {
    const changes = after.layout !== this.layout;
    if (changes) this.record(label, this.state, after);
    this.show(after, 'edit');
    if (changes) this.settle(ties);
  }

  private settle(ties?: Ties): void {
    const broken = ties ? brokenJoins(ties, this.track) : [];
    this.settled.emit(this.layout);
    if (broken.length > 0) this.broke.emit(broken);
  }

  private record(label: string, before: State, after: State): void {
    const shared = new Set(before.layout.routes.map(({ nodes }) => nodes));
    const weight = after.layout.routes.reduce(
      (sum, { nodes }) => sum + (shared.has(nodes) ? 0 : nodes.length),
      0,
    );
    this.history.record(label, before, after, weight);
  }

  private restore(state: State | undefined, cause: LayoutChange['cause']): void {
    if (!state) return;
    this.show(state, cause);
    this.settled.emit(state.layout);
  }

  private show(state: State, cause: LayoutChange['cause']): void {
    const before = this.state;
    this.state = state;
    if (state.layout !== before.layout || cause === 'replace') {
      this.rebuilding.emit();
      this.changed.emit({ cause, before: before.layout, track: this.track.update(state.layout) });
    }
    if (state.selection !== before.selection) this.selectionChanged.emit();
  }
}

const keepsItsMembers = (a: Layout, b: Layout) =>
  a.zones.length === b.zones.length &&
  jumpZonesOf(a).length === jumpZonesOf(b).length &&
  a.routes.length === b.routes.length &&
  a.routes.every((route, index) => route.nodes.length === b.routes[index].nodes.length);

function applyEdit(state: State, edit: Edit, ties: Ties): State {
  const result = edit(state.layout);
  const { layout: edited, select } = 'select' in result ? result : { layout: result, select: null };
  if (edited !== state.layout) checkChange(state.layout, edited);
  const layout = carryWelds(ties, edited);
  if (layout !== edited) checkChange(edited, layout);
  // A drag step keeps every node, and is spared the search for them.
  if (!select && keepsItsMembers(layout, state.layout)) return { layout, selection: state.selection };
  return { layout, selection: settleSelection(layout, { ...state.selection, ...select }) };
}
