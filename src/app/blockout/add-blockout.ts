import { whyAstray } from '../../edits/blockout/astray.ts';
import { capitalised, counted } from '../../formats/io/text.ts';
import { readBlockout } from '../../formats/models/read-blockout.ts';
import { aboutFile } from '../../formats/registry.ts';
import type { Blockout } from '../../layout/layout.ts';
import type { App } from '../app.ts';
import { announce, attach } from '../files/attachments.ts';
import { bytesOf, pickFiles } from '../files/disk.ts';
import { readingInSight } from '../files/importing/reading-in-sight.ts';
import { notify } from '../widgets/notices.ts';
import { keepInSight } from './framing.ts';

const REMEDIES = {
  size: ['Fit to Track', 'blockout.fit'],
  place: ['Centre', 'blockout.centre'],
};

function offerRemedy({ session, commands }: App, until: AbortSignal): void {
  const astray = whyAstray(session.layout);
  if (!astray) return;
  const [label, command] = REMEDIES[astray.fault];
  notify(`${capitalised(astray.why)}.`, { action: { label, run: () => commands.run(command) }, until });
}

/** One undoable step. A model that takes another's place keeps its placement. */
export async function addBlockout(app: App, file: File, open: AbortSignal): Promise<void> {
  const { session, commands } = app;
  const bytes = await aboutFile(file.name, () => bytesOf(file));
  const { blockout, warnings, up, upGuess } = await readingInSight(file.name, file.size, () =>
    readBlockout(file.name, bytes),
  );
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
  offerRemedy(app, open);
}

export async function pickBlockout(app: App): Promise<void> {
  const open = app.whileOpen;
  const [file] = await pickFiles('Models', ['.glb', '.obj'], false);
  if (file) await addBlockout(app, file, open);
}
