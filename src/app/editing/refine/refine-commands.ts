import type { Workbench } from '../../../editor/workbench.ts';
import type { Refinement } from '../../../edits/refine/refine.ts';
import type { App } from '../../app.ts';
import type { Command } from '../../commands/commands.ts';
import { commandGroup, titleCase } from '../commands/command-kit.ts';

export function refineCommands(app: App, bench: Workbench): Command[] {
  const entry = (how: Refinement, key: string, does: string) => ({
    id: `refine.${how}`,
    title: `${titleCase(how)}…`,
    description: `${does} the selection, or the whole layout, within a tolerance.`,
    keys: [key],
    run: async () => (await import('./refine-panel.ts')).showRefinePanel(app, bench, how),
  });
  const enabled = () => app.session.track.index.size > 0;
  return commandGroup(bench, { group: 'Simplify and Smooth', menu: 'Node', enabled }, [
    entry('simplify', 'Shift+N', 'Removes nodes from'),
    entry('smooth', 'Shift+M', 'Takes wobbles out of'),
  ]);
}
