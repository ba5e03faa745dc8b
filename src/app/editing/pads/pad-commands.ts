import { putOn, selectingPad, tilesFor } from '../../../editor/pads/pad-press.ts';
import {
  padAt,
  pickTile,
  type SelectedPad,
  selectedPad,
  type Tiles,
} from '../../../editor/pads/tile-picking.ts';
import type { EditResult } from '../../../editor/session.ts';
import type { Workbench } from '../../../editor/workbench.ts';
import { changePad, removePad } from '../../../edits/pads/pad-edits.ts';
import { InputError } from '../../../layout/input-error.ts';
import type { Layout } from '../../../layout/layout.ts';
import type { Pad } from '../../../layout/pad.ts';
import { ringAtEndOf, sectionFrom } from '../../../track/walk.ts';
import type { Command } from '../../commands/commands.ts';
import { commandGroup, eachNode } from '../commands/command-kit.ts';

/** Sections that are searched for a free tile. */
const FARTHEST_COPY = 200;

function freeTilesAhead(from: Tiles): Tiles {
  for (let step = 0, tiles = from; step < FARTHEST_COPY; step++) {
    const next = sectionFrom(ringAtEndOf(tiles, 1), 1);
    if (!next) break;
    tiles = { ...next, side: from.side };
    if (!padAt(tiles)) return tiles;
  }
  throw new InputError('there is no free tile ahead of this pad; Alt+drag it to copy it elsewhere');
}

/** An `enabled` for the commands that work on either. */
export const nodeOrPadSelected =
  ({ session }: Workbench) =>
  (): boolean =>
    session.selection.nodes.length > 0 || selectedPad(session) !== undefined;

export function changeSelectedPad({ session }: Workbench, layout: Layout, change: Pad): EditResult {
  const selected = selectedPad(session) as SelectedPad;
  return selectingPad(changePad(layout, selected, selected.span, change));
}

export function deleteSelectedPad({ session }: Workbench, label: string): void {
  const selected = selectedPad(session) as SelectedPad;
  session.edit(label, (layout) => ({ layout: removePad(layout, selected), select: { pad: null } }));
}

/** On the tile under the mouse. If that is no place for it, as when a menu is used, ahead of the selected pad. */
export function pastePad(bench: Workbench, layout: Layout, pad: Pad): EditResult {
  const hit = pickTile(bench.session.track, bench.cursor());
  const pointed = hit && tilesFor(pad, hit);
  if (pointed && !padAt(pointed)) return putOn(layout, pointed, pad);
  const selected = selectedPad(bench.session);
  if (!selected) throw new InputError('point at a free tile of the floor to paste the pad');
  return putOn(layout, freeTilesAhead({ ...selected, side: pad.side ?? selected.side }), pad);
}

export function padCommands(bench: Workbench): Command[] {
  const { session, tools } = bench;
  return commandGroup(bench, { group: 'Pads', menu: 'Node/Pads' }, [
    {
      id: 'pad.weapons',
      title: 'Place Weapon Pads',
      description: 'Whether the Pad tool places weapon pads, in place of speed pads.',
      keys: ['W'],
      enabled: () => tools.tool === 'pad',
      checked: () => tools.padKind === 'weapon',
      run: () => {
        tools.padKind = tools.padKind === 'weapon' ? 'speed' : 'weapon';
      },
    },
    {
      id: 'pad.duplicate',
      title: 'Duplicate Pad',
      description: 'Puts a copy on the next free tile ahead.',
      keys: ['Ctrl+D'],
      enabled: () => selectedPad(session) !== undefined,
      edit: (layout) => {
        const selected = selectedPad(session) as SelectedPad;
        return putOn(layout, freeTilesAhead(selected), selected.pad);
      },
    },
    {
      id: 'pad.clear',
      title: 'Clear Pads',
      description: 'Deletes the pads of the spans that leave the selected nodes.',
      enabled: () => session.selectedNodes.some(({ node }) => node.pads?.length),
      edit: eachNode(() => ({ pads: [] })),
    },
  ]);
}
