import { leadOf } from '../../../editor/node-drags.ts';
import { lockIn, lockOn } from '../../../editor/straight-lock.ts';
import { GRID_SIZES, type Workbench } from '../../../editor/workbench.ts';
import { clamp } from '../../../math/scalar.ts';
import { type Command, EDITING } from '../../commands/commands.ts';
import { commandGroup, selected } from './command-kit.ts';

export function gridCommands(bench: Workbench): Command[] {
  const { session, tools } = bench;
  const resize = (step: number) => () => {
    tools.gridSize = GRID_SIZES[clamp(GRID_SIZES.indexOf(tools.gridSize) + step, 0, GRID_SIZES.length - 1)];
  };
  session.changed.on(({ cause }) => {
    if (cause === 'replace') tools.lock = null;
  });
  session.settled.on((layout) => {
    tools.lock &&= lockIn(layout, tools.lock);
  });
  return commandGroup(bench, { group: 'Grid', menu: 'Edit', contexts: EDITING }, [
    {
      id: 'grid.snap',
      title: 'Grid Snap',
      description: 'Keeps positions on the grid, and angles and widths on round numbers.',
      keys: ['G'],
      checked: () => tools.snap,
      run: () => {
        tools.snap = !tools.snap;
      },
    },
    { id: 'grid.smaller', title: 'Decrease Grid Size', keys: [','], run: resize(-1) },
    { id: 'grid.larger', title: 'Increase Grid Size', keys: ['.'], run: resize(1) },
    {
      id: 'grid.lock',
      title: 'Straight Lock',
      description: 'Keeps moved and added nodes on the line along which the selected node faces.',
      keys: ['L'],
      enabled: () => tools.lock !== null || selected(bench)(),
      checked: () => tools.lock !== null,
      run: () => {
        tools.lock = tools.lock ? null : lockOn(session.layout, leadOf(bench));
      },
    },
  ]);
}
