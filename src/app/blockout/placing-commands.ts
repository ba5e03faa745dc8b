import type { Edit } from '../../editor/session.ts';
import type { Workbench } from '../../editor/workbench.ts';
import { centreBlockout, changeBlockout, fitBlockout, swapUpAxis } from '../../edits/blockout/placing.ts';
import type { App } from '../app.ts';
import { type Command, EDITING } from '../commands/commands.ts';
import { commandGroup, type Entry } from '../editing/commands/command-kit.ts';
import { frameBlockout, keepInSight } from './framing.ts';

export function placingCommands(app: App, bench: Workbench, show: () => void): Command[] {
  const { session, tools } = bench;
  const enabled = () => session.layout.blockout !== undefined;
  const placing = (name: string, title: string, description: string, edit: Edit): Entry => ({
    id: `blockout.${name}`,
    title,
    description,
    run() {
      session.edit(title, edit);
      keepInSight(app);
    },
  });
  return commandGroup(bench, { group: 'Blockout', menu: 'Edit/Blockout', contexts: EDITING, enabled }, [
    placing('fit', 'Fit Blockout to Track', 'Scales it to lie under the whole track.', (layout) =>
      fitBlockout(layout, session.track, tools.clearance),
    ),
    placing('centre', 'Centre Blockout', 'Puts it just under the middle of the track.', (layout) =>
      centreBlockout(layout, session.track, tools.clearance),
    ),
    placing('reset', 'Reset Blockout', 'Puts it where its file has it.', (layout) =>
      changeBlockout(layout, { position: [0, 0, 0], turn: 0, scale: 1 }),
    ),
    placing(
      'upright',
      'Stand Blockout Upright',
      'Swaps Y and Z as up, for a model that came in on its edge.',
      swapUpAxis,
    ),
    {
      id: 'blockout.frame',
      title: 'Frame Blockout',
      run() {
        show();
        frameBlockout(app);
      },
    },
    { id: 'blockout.remove', title: 'Remove Blockout', edit: ({ blockout: _gone, ...layout }) => layout },
  ]);
}
