import { sizeOf } from '../../edits/blockout/placing.ts';
import { counted } from '../../formats/io/text.ts';
import { readBlockout } from '../../formats/models/read-blockout.ts';
import { aboutFile } from '../../formats/registry.ts';
import type { Blockout } from '../../layout/layout.ts';
import type { App } from '../app.ts';
import { announce, attach } from '../files/attachments.ts';
import { bytesOf, pickFiles } from '../files/disk.ts';
import { notify } from '../widgets/notices.ts';
import { keepInSight } from './framing.ts';

/** Units across, outside which a blockout was probably made in other units than the track. */
const LIKELY_WIDTHS = [40, 20_000];

function offerToFit({ commands }: App, blockout: Blockout, until: AbortSignal): void {
  const width = Math.max(...sizeOf(blockout));
  if (width >= LIKELY_WIDTHS[0] && width <= LIKELY_WIDTHS[1]) return;
  const across = width.toLocaleString('en-US', { maximumSignificantDigits: 3 });
  const action = { label: 'Fit to Track', run: () => commands.run('blockout.fit') };
  notify(`The blockout is ${across} units across, and a floor is 4 wide.`, { action, until });
}

/** One undoable step. A model that takes another's place keeps its placement. */
export async function addBlockout(
  app: App,
  file: File,
  open: AbortSignal,
  options: { up?: 'y' | 'z' } = {},
): Promise<void> {
  const { session, commands } = app;
  const bytes = await aboutFile(file.name, () => bytesOf(file));
  const { blockout, warnings, up, upGuess } = await readBlockout(file.name, bytes, options);
  const { name, mesh } = blockout;
  let replaced: Blockout | undefined;
  await aboutFile(file.name, () =>
    attach(app, open, 'Load blockout', (layout) => {
      replaced = layout.blockout;
      return { ...layout, blockout: replaced ? { ...replaced, name, mesh } : blockout };
    }),
  );
  if (!commands.get('window.blockout').checked?.()) commands.run('window.blockout');
  keepInSight(app);
  const place = replaced ? `, placed as ${replaced.name || 'the last'} was` : '';
  const triangles = counted(mesh.indices.length / 3, 'triangle');
  const guess = up === 'z' && upGuess ? `. ${upGuess}` : '';
  announce(`${file.name} is the blockout of ${session.layout.name}${place}: ${triangles}${guess}`, warnings);
  offerToFit(app, session.layout.blockout as Blockout, open);
}

export async function pickBlockout(app: App): Promise<void> {
  const open = app.whileOpen;
  const [file] = await pickFiles('Models', ['.glb', '.obj'], false);
  if (file) await addBlockout(app, file, open);
}
