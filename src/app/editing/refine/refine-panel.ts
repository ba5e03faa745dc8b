// Simplify and Smooth, with a live tolerance. What is shown is only offered until it is applied, by Apply or by going on
// to other work: so whatever is edited, flown or saved next is the track that the designer sees.
import { chooseTool } from '../../../editor/drawing/drawn-route.ts';
import type { Workbench } from '../../../editor/workbench.ts';
import { type Refined, type Refinement, refining } from '../../../edits/refine/refine.ts';
import { describeRefined } from '../../../edits/refine/wording.ts';
import { counted } from '../../../formats/io/text.ts';
import type { Layout, NodeId } from '../../../layout/layout.ts';
import { nodeIdsOf } from '../../../layout/lookup.ts';
import type { App } from '../../app.ts';
import type { Command } from '../../commands/commands.ts';
import { worksControl } from '../../commands/focus.ts';
import { attempt, notify } from '../../widgets/notices.ts';
import { titleCase } from '../commands/command-kit.ts';
import { LatestWork } from './latest-work.ts';
import { drawOldLine } from './old-line.ts';
import { RefineCard } from './refine-card.ts';

/** The last used, for this visit. */
const tolerances: Record<Refinement, number> = { simplify: 0.25, smooth: 0.25 };

const HELD_FOR = {
  simplify: 'kept for flags, widths, jumps, joins, ends or the start',
  smooth: 'held still for jumps or joins',
};

let shown: RefinePanel | null = null;

/** Commands that only change how the layout is looked at. */
const onlyLooks = ({ menu = '' }: { menu?: string }) => /^(View|Window|Help)/.test(menu);

class RefinePanel {
  private readonly start: Layout;
  private readonly ids: readonly NodeId[];
  private readonly card: RefineCard;
  private readonly work = new LatestWork<Refined>(
    (result) => this.show(result),
    () => this.cancel(),
  );
  private readonly stops: (() => void)[];
  private result: Refined | null = null;
  /** The session's signals are of this panel's own doing. */
  private offering = false;
  /** Apply was pressed before the track had caught up with the tolerance. */
  private applying = false;

  constructor(
    private readonly app: App,
    readonly how: Refinement,
  ) {
    const { session, commands, viewport } = app;
    const { nodes } = session.selection;
    this.start = session.layout;
    this.ids = nodes.length > 0 ? nodes : nodeIdsOf(this.start.routes);
    this.card = new RefineCard(
      how,
      nodes.length > 0 ? 'the selection' : 'the whole layout',
      tolerances[how],
      {
        choose: (tolerance) => this.choose(tolerance),
        apply: () => this.applyLatest(),
        cancel: () => this.cancel(),
      },
    );
    // From now on Undo cancels, even before there is anything to show.
    session.offer(titleCase(how), this.start);
    viewport.overlay.append(this.card.element);
    const listening = new AbortController();
    const early = { capture: true, signal: listening.signal };
    window.addEventListener('keydown', (event) => this.keyDown(event), early);
    window.addEventListener('pointerdown', (event) => this.press(event), early);
    this.stops = [
      () => listening.abort(),
      drawOldLine(app, new Set(this.ids)),
      session.changed.on(() => this.offering || this.close()),
      session.settled.on(() => this.committed()),
      // Undo and Cancel bring back the old layout before the old selection, and so have closed the panel by now.
      session.selectionChanged.on(() => this.offering || this.apply()),
      commands.modeChanged.on(() => this.apply()),
      commands.running.on((command) => this.giveWayTo(command)),
    ];
    this.choose(tolerances[how]);
  }

  private choose(tolerance: number): void {
    tolerances[this.how] = tolerance;
    this.work.ask(refining(this.how, this.start, this.ids, tolerance));
    this.card.busy = true;
  }

  private show(result: Refined): void {
    const { app, how, work } = this;
    // A drag holds the nodes that it began with.
    if (app.drags.active) return void this.apply();
    this.offering = true;
    app.session.offer(titleCase(how), result.layout);
    this.offering = false;
    this.result = result;
    const note = result.held > 0 ? `${counted(result.held, 'node')} ${HELD_FOR[how]}` : '';
    this.card.say(describeRefined(how, result), note);
    this.card.busy = work.busy;
    if (this.applying && !work.busy) this.apply();
  }

  private applyLatest(): void {
    this.applying = true;
    if (!this.work.busy) this.apply();
  }

  /** Applies what is shown. */
  private apply(): void {
    attempt(() => this.app.session.commit());
    this.close();
  }

  private committed(): void {
    const { how, result } = this;
    this.close();
    if (result && !this.applying)
      notify(`${titleCase(how)} was applied: ${describeRefined(how, result)}. Undo takes it back.`);
  }

  private cancel(): void {
    this.close();
    this.app.session.cancel();
  }

  private close(): void {
    if (shown !== this) return;
    shown = null;
    for (const stop of this.stops) stop();
    this.work.stop();
    this.card.element.remove();
    this.app.refresh();
  }

  private giveWayTo(command: Command): void {
    if (onlyLooks(command) || command.id === `refine.${this.how}`) return;
    // The session takes the offer back for these.
    if (command.id === 'edit.undo' || command.id === 'edit.redo') this.close();
    else this.apply();
  }

  /** The left button selects and edits. The others, and Alt, move the camera. */
  private press({ target, button, altKey }: PointerEvent): void {
    if (target === this.app.viewport.canvas && button === 0 && !altKey) this.apply();
  }

  private keyDown(event: KeyboardEvent): void {
    const { key, target } = event;
    if ((key !== 'Enter' && key !== 'Escape') || event.repeat) return;
    if (document.querySelector('dialog[open], [role=menu]') || worksControl(event)) return;
    // A field keeps the key for what is being typed in it.
    const field = (target as Element).closest('input[type=text], textarea');
    if (field && (field.matches('.typing') || !this.card.element.contains(field))) return;
    event.stopPropagation();
    event.preventDefault();
    if (key === 'Enter') this.applyLatest();
    else this.cancel();
  }
}

export function showRefinePanel(app: App, bench: Workbench, how: Refinement): void {
  if (shown || app.commands.mode !== 'splines' || app.drags.active) return;
  // These two follow the pointer over the track as it was.
  if (bench.tools.tool === 'draw' || bench.tools.tool === 'pad') chooseTool(bench, 'move');
  shown = new RefinePanel(app, how);
}
