import { deleteNodes } from '../../../editor/deletion.ts';
import { selectedPad } from '../../../editor/pads/tile-picking.ts';
import { pointLevelWith } from '../../../editor/pointer-geometry.ts';
import type { Workbench } from '../../../editor/workbench.ts';
import { centreOfClips, copyNodes, pasteNodes, stretchOf } from '../../../edits/group-edits.ts';
import type { Layout, Route } from '../../../layout/layout.ts';
import { nodeIdsOf } from '../../../layout/lookup.ts';
import { type Command, EDITING } from '../../commands/commands.ts';
import { deleteSelectedPad, nodeOrPadSelected, pastePad } from '../pads/pad-commands.ts';
import { commandGroup, selected } from './command-kit.ts';

export function selectionCommands(bench: Workbench): Command[] {
  const { session } = bench;
  const step = (by: number) => {
    const { nodes } = session.activeRoute as Route;
    const from = session.selectedNodes.at(-1)?.nodeIndex ?? (by > 0 ? -1 : 0);
    session.select({ nodes: [nodes[(from + by + nodes.length) % nodes.length].id] });
  };
  const enabled = () => session.activeRoute !== undefined;
  return commandGroup(bench, { group: 'Selection', menu: 'Select', contexts: EDITING, enabled }, [
    {
      id: 'select.all',
      title: 'Select All',
      keys: ['Alt+A'],
      enabled: () => session.layout.routes.length > 0,
      run: () => session.select({ nodes: nodeIdsOf(session.layout.routes) }),
    },
    {
      id: 'select.route',
      title: 'Select Route',
      description: 'Selects every node of the active route.',
      keys: ['Ctrl+L'],
      run: () => session.select({ nodes: nodeIdsOf([session.activeRoute as Route]) }),
    },
    {
      id: 'select.range',
      title: 'Select Range',
      description: 'Selects the nodes between the first and the last that you picked.',
      keys: ['Shift+L'],
      enabled: selected(bench, 2),
      run: () =>
        session.select({
          nodes: stretchOf(session.layout, session.selectedNodes).map(({ node }) => node.id),
        }),
    },
    { id: 'select.next', title: 'Select Next Node', keys: ['ArrowRight'], repeats: true, run: () => step(1) },
    {
      id: 'select.previous',
      title: 'Select Previous Node',
      keys: ['ArrowLeft'],
      repeats: true,
      run: () => step(-1),
    },
    {
      id: 'select.none',
      title: 'Clear Selection',
      keys: ['Backspace'],
      enabled: () => true,
      run: () => session.select({ nodes: [], zone: null, crossing: null, pad: null }),
    },
  ]);
}

export function clipboardCommands(bench: Workbench): Command[] {
  const { session, tools } = bench;
  const copy = () => {
    tools.copiedPad = selectedPad(session)?.pad ?? null;
    tools.clips = copyNodes(session.layout, session.selectedNodes);
  };
  const paste = (layout: Layout) => {
    if (tools.copiedPad) return pastePad(bench, layout, tools.copiedPad);
    const centre = centreOfClips(tools.clips);
    const target = pointLevelWith(bench.cursor(), centre);
    return pasteNodes(
      layout,
      tools.clips,
      target.map((value, axis) => tools.round(value - centre[axis])),
    );
  };
  return commandGroup(bench, { group: 'Clipboard', menu: 'Edit', enabled: nodeOrPadSelected(bench) }, [
    {
      id: 'edit.cut',
      title: 'Cut',
      keys: ['Ctrl+X'],
      run: () => {
        copy();
        if (tools.copiedPad) deleteSelectedPad(bench, 'Cut');
        else session.edit('Cut', (layout) => deleteNodes(layout, session.selection.nodes, session.selection));
      },
    },
    { id: 'edit.copy', title: 'Copy', keys: ['Ctrl+C'], run: copy },
    {
      id: 'edit.paste',
      title: 'Paste',
      description: 'Adds the copied nodes at the mouse, as new routes, or the copied pad.',
      keys: ['Ctrl+V'],
      enabled: () => tools.clips.length > 0 || tools.copiedPad !== null,
      edit: paste,
    },
  ]);
}
