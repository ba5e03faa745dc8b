// The blockout's window, and those of its commands that have keys. The rest is loaded when a layout first has one.
import type { Blockout } from '../../layout/layout.ts';
import type { App, Features } from '../app.ts';
import { ALWAYS, EDITING } from '../commands/commands.ts';
import { commandGroup, type Entry } from '../editing/commands/command-kit.ts';
import { report } from '../widgets/notices.ts';
import type { BlockoutControls } from './controls.ts';

declare module '../app.ts' {
  interface Features {
    blockout: {
      /** The layout's, unless it is hidden. */
      readonly shown: Blockout | undefined;
      /** Makes a GLB or an OBJ the blockout, unless `open` has aborted by the time that it is read. */
      add(file: File, open: AbortSignal): Promise<void>;
      pick(): Promise<void>;
    };
  }
}

const DRAGS = [
  ['move-level', 'Move Blockout on X/Z', 'I+Space'],
  ['move-up', 'Move Blockout on Y', 'Shift+I+Space'],
  ['turn', 'Turn Blockout', 'Alt+I'],
  ['scale', 'Scale Blockout', 'Shift+I'],
] as const;

export function installBlockout(app: App): void {
  const { session, commands } = app;
  const { bench } = (app.features as Features).editing;
  const { tools } = bench;
  let controls: BlockoutControls;
  let loading: Promise<BlockoutControls> | undefined;
  const load = () => {
    loading ??= import('./controls.ts').then(({ BlockoutControls }) => {
      controls = new BlockoutControls(app, bench);
      return controls;
    });
    return loading;
  };
  const adding = () => load().then(() => import('./add-blockout.ts'));
  const enabled = () => Boolean(controls && session.layout.blockout);
  const selected = (count: number) => () => enabled() && session.selection.nodes.length >= count;
  const onNodes = { menu: 'Node/Height', contexts: ['splines'] } as const;
  commands.add(
    ...commandGroup(bench, { group: 'Blockout', menu: 'Edit/Blockout', contexts: EDITING, enabled }, [
      {
        id: 'blockout.show',
        title: 'Show Blockout',
        keys: ['Shift+B'],
        contexts: ALWAYS,
        checked: () => !controls?.hidden,
        run: () => controls.hide(!controls.hidden),
      },
      {
        id: 'blockout.draw-on',
        title: 'Draw on Blockout',
        description: 'Whether new nodes land on it, or level with the last.',
        keys: ['Shift+G'],
        checked: () => tools.onBlockout,
        run: () => controls.toggleDrawing(),
      },
      {
        ...onNodes,
        id: 'blockout.drop',
        title: 'Drop to Blockout',
        description: 'Brings the selected nodes down, or up, to its surface.',
        keys: ['Shift+H'],
        enabled: selected(1),
        run: () => controls.drop(),
      },
      {
        ...onNodes,
        id: 'blockout.lift',
        title: 'Lift Over Blockout',
        description: 'Adds nodes where the selected track cuts through a hill.',
        keys: ['Alt+H'],
        enabled: selected(2),
        run: () => controls.lift(),
      },
      ...DRAGS.map(
        ([name, title, key]): Entry => ({
          id: `blockout.${name}`,
          title,
          keys: [key],
          contexts: ['splines'],
          follow: (start) => controls.drags[name](start),
        }),
      ),
    ]),
  );
  app.windows.add({
    id: 'blockout',
    title: 'Blockout',
    dock: 'right',
    mount: async (body) => (await import('./blockout-window.ts')).fillBlockoutWindow(await load(), body),
  });
  app.features.blockout = {
    get shown() {
      return controls?.hidden ? undefined : session.layout.blockout;
    },
    add: async (...given) => (await adding()).addBlockout(app, ...given),
    pick: async () => (await adding()).pickBlockout(app),
  };
  session.changed.on(() => session.layout.blockout && !loading && load().catch(report));
}
