// Shorthand for the editing commands, which are plain data over a workbench and need no page.
import type { Drag, Pointer } from '../../../editor/drag.ts';
import type { EditResult } from '../../../editor/session.ts';
import type { Workbench } from '../../../editor/workbench.ts';
import { changeNodes } from '../../../edits/changes.ts';
import type { Layout, TrackNode } from '../../../layout/layout.ts';
import type { NodePlace } from '../../../layout/lookup.ts';
import type { Command, DragCommand, PressCommand } from '../../commands/commands.ts';

type Shared = Partial<Pick<Command, 'menu' | 'contexts' | 'enabled'>> & Pick<Command, 'group'>;
type Own<Kind> = Omit<Kind, keyof Shared> & Partial<Shared>;

export interface EditCommand extends Omit<Own<PressCommand>, 'run'> {
  /** Becomes one undoable step, named by the title. */
  edit(layout: Layout, places: readonly NodePlace[]): EditResult;
}

export interface FollowCommand extends Omit<Own<DragCommand>, 'drag'> {
  follow(start: Pointer): Drag;
}

export type Entry = EditCommand | FollowCommand | Own<PressCommand>;

/** Gives each entry the settings that it does not have itself. By default they work on splines. */
export function commandGroup(bench: Workbench, shared: Shared, entries: readonly Entry[]): Command[] {
  const { session } = bench;
  return entries.map((entry) => {
    const base = { contexts: ['splines'] as const, ...shared };
    if ('follow' in entry) return { ...base, ...entry, drag: () => bench.startDrag(entry.follow) };
    if (!('edit' in entry)) return { ...base, ...entry };
    return {
      ...base,
      ...entry,
      run: () => session.edit(entry.title, (layout) => entry.edit(layout, session.selectedNodes)),
    };
  });
}

/** An `enabled` for commands that need that many nodes selected. */
export const selected =
  ({ session }: Workbench, count = 1) =>
  (): boolean =>
    session.selection.nodes.length >= count;

/** An `edit` that changes every selected node. */
export const eachNode =
  (change: (node: TrackNode, places: readonly NodePlace[]) => Partial<TrackNode>): EditCommand['edit'] =>
  (layout, places) =>
    changeNodes(layout, places, (node) => change(node, places));

export const titleCase = (text: string): string => text.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
