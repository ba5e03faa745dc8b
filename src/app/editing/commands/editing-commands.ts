import type { Workbench } from '../../../editor/workbench.ts';
import type { Command } from '../../commands/commands.ts';
import { padCommands } from '../pads/pad-commands.ts';
import { gridCommands } from './grid-commands.ts';
import { nodeCommands } from './node-commands.ts';
import { pieceCommands } from './piece-commands.ts';
import { precisionCommands } from './precision-commands.ts';
import { routeCommands } from './route-commands.ts';
import { clipboardCommands, selectionCommands } from './selection-commands.ts';
import { referenceCommands, zoneCommands } from './zone-commands.ts';

/** Every command that edits the layout or the selection and needs no page. */
export function editingCommands(bench: Workbench): Command[] {
  return [
    clipboardCommands,
    gridCommands,
    selectionCommands,
    nodeCommands,
    precisionCommands,
    padCommands,
    routeCommands,
    pieceCommands,
    zoneCommands,
    referenceCommands,
  ].flatMap((commandsOf) => commandsOf(bench));
}
