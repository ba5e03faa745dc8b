import type { Workbench } from '../../../editor/workbench.ts';
import { addRoute } from '../../../edits/add-nodes.ts';
import { PIECE_KINDS, type PieceKind } from '../../../edits/piece-paths.ts';
import { insertPiece } from '../../../edits/set-pieces.ts';
import { findNode, findStart, type NodePlace } from '../../../layout/lookup.ts';
import type { Command } from '../../commands/commands.ts';
import { commandGroup, type Entry, titleCase } from './command-kit.ts';

/** Where a set piece goes on from: the last node picked, else the end of the active route. */
export function pieceEntry({ session }: Workbench): NodePlace | undefined {
  const end = session.activeRoute?.nodes.at(-1);
  return session.selectedNodes.at(-1) ?? (end && findNode(session.layout, end.id));
}

function pieceCommand(bench: Workbench, kind: PieceKind): Entry {
  const { session, tools, say } = bench;
  const title = `Insert ${titleCase(kind)}`;
  return {
    id: `piece.${kind}`,
    title,
    description: 'Builds it on from the selected node, with the numbers in the Set Pieces window.',
    enabled: () => pieceEntry(bench) !== undefined || findStart(session.layout) === undefined,
    run() {
      const [entry, piece] = [pieceEntry(bench), tools.piece(kind)];
      const started = entry ? session.layout : addRoute(session.layout, [[0, 0, 0]]).layout;
      const { laid, ...edited } = insertPiece(started, entry ?? (findStart(started) as NodePlace), piece);
      session.edit(title, () => edited);
      if (laid.piece.kind !== 'corkscrew') return;
      const changes = [
        laid.piece !== piece && `shortened to ${laid.piece.length} units`,
        laid.bent && 'bent to follow the track',
      ].filter(Boolean);
      if (changes.length > 0)
        say?.(`The corkscrew was ${changes.join(' and ')}, so that it meets the nodes beyond.`);
    },
  };
}

export function pieceCommands(bench: Workbench): Command[] {
  const entries = PIECE_KINDS.map((kind) => pieceCommand(bench, kind));
  return commandGroup(bench, { group: 'Set pieces', menu: 'Route/Insert Set Piece' }, entries);
}
