import type { Workbench } from '../../../editor/workbench.ts';
import { layPiece } from '../../../edits/lay-piece.ts';
import { PIECE_KINDS, type PieceKind, quantityOfPiece } from '../../../edits/piece-paths.ts';
import { buildPiece } from '../../../edits/set-pieces.ts';
import { rgba } from '../../../gpu/colour.ts';
import { DrawList } from '../../../gpu/draw-list.ts';
import { placesOf } from '../../../layout/lookup.ts';
import { triple } from '../../../math/vector.ts';
import { planSpans } from '../../../track/plan/plan-spans.ts';
import { chainsOf, type RouteChain } from '../../../track/plan/route-chain.ts';
import { CrossSection } from '../../../track/rings/cross-section.ts';
import type { Side } from '../../../track/span.ts';
import type { App } from '../../app.ts';
import { el } from '../../widgets/dom.ts';
import { decimals, Form } from '../../widgets/form.ts';
import type { ToolWindow } from '../../widgets/tool-windows.ts';
import { COLOURS } from '../colours.ts';
import { titleCase } from '../commands/command-kit.ts';
import { pieceEntry } from '../commands/piece-commands.ts';

const EDGE = rgba(COLOURS.accent);
const FLOOR = rgba(COLOURS.accent, 0.2);
const STRIPS_A_SPAN = 6;

function drawGhost(list: DrawList, bench: Workbench): void {
  const entry = pieceEntry(bench);
  const laid = entry && layPiece(bench.session.layout, entry, bench.tools.piece());
  if (!laid) return;
  const { layout, select } = buildPiece(bench.session.layout, entry, laid);
  const [exit] = placesOf(layout, select.nodes ?? []);
  const chain = chainsOf(layout).get(exit.route.id) as RouteChain;
  const ring = new CrossSection();
  const edges = planSpans(chain, entry.nodeIndex, exit.nodeIndex, layout.sectionLength).flatMap((span) =>
    Array.from({ length: STRIPS_A_SPAN + 1 }, (_, strip) => {
      ring.cut(span, strip / STRIPS_A_SPAN);
      return [triple(ring.left), triple(ring.right)];
    }),
  );
  for (let i = 1; i < edges.length; i++)
    list.quad(edges[i - 1][0], edges[i - 1][1], edges[i][1], edges[i][0], FLOOR);
  for (const side of [0, 1])
    list.polyline(
      edges.map((pair) => pair[side]),
      EDGE,
      1.5,
    );
}

/** Shows where the piece would go, for as long as its window does. */
function showGhost(app: App, bench: Workbench, toolWindow: ToolWindow): void {
  const { session, viewport } = app;
  const list = new DrawList('top');
  let drawn: readonly unknown[] = [];
  viewport.addLayer({ contexts: ['splines'], lists: [list] });
  const update = () => {
    const wanted = toolWindow.visible
      ? [session.layout, session.selection, JSON.stringify(bench.tools.piece())]
      : [];
    if (wanted.length === drawn.length && wanted.every((part, i) => part === drawn[i])) return;
    drawn = wanted;
    list.clear();
    if (toolWindow.visible) drawGhost(list, bench);
    viewport.invalidate();
  };
  session.changed.on(update);
  app.refreshed.on(update);
  update();
}

export function fillPieceWindow(app: App, bench: Workbench, toolWindow: ToolWindow): void {
  const { tools } = bench;
  toolWindow.body.append(
    el(
      'p',
      'window-note',
      'Builds on from the selected node. A straight or a corkscrew replaces the nodes that it runs past.',
    ),
  );
  const form = Form.in(app, toolWindow.body);
  form.field<PieceKind>('Piece', 'arc', {
    options: Object.fromEntries(PIECE_KINDS.map((kind) => [titleCase(kind), kind])),
    read: () => tools.pieceKind,
    write: (pieceKind) => Object.assign(tools, { pieceKind }),
  });
  form.field<Side>('Towards', 'right', {
    options: { Left: 'left', Right: 'right' },
    read: () => (tools.pieceKind === 'straight' ? undefined : tools.pieceSide),
    write: (pieceSide) => Object.assign(tools, { pieceSide }),
  });
  for (const kind of PIECE_KINDS) {
    const folder = form.folder(titleCase(kind)).showWhile(() => tools.pieceKind === kind);
    const numbers: Record<string, number> = tools.pieces[kind];
    for (const key of Object.keys(numbers)) {
      folder.field<number>(kind === 'helix' && key === 'rise' ? 'Rise a turn' : titleCase(key), 0, {
        ...decimals(2, key === 'turns' ? 0.01 : 0.2),
        ...quantityOfPiece(kind, key),
        read: () => numbers[key],
        write: (value) => Object.assign(numbers, { [key]: value }),
      });
    }
    folder.buttons({ [`Insert ${kind}`]: `piece.${kind}` }).firstElementChild?.classList.add('primary');
  }
  showGhost(app, bench, toolWindow);
}
