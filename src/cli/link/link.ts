import type { Command } from 'commander';
import { counted } from '../../formats/io/text.ts';
import { layoutIdOf } from '../../formats/layout-id.ts';
import { pageAt } from '../../formats/link/reach.ts';
import { readGhost } from '../../formats/recordings/ghost-file.ts';
import { aboutFile } from '../../formats/registry.ts';
import { InputError } from '../../layout/input-error.ts';
import type { Layout } from '../../layout/layout.ts';
import { belongsOn } from '../../play/ghost-fit.ts';
import { settingsLabel, settingsOf } from '../../play/kept-ghosts.ts';
import type { Ghost } from '../../sim/replay/ghost.ts';
import { layoutHash } from '../../sim/replay/hash.ts';
import { Track } from '../../track/track.ts';
import { type LoadOptions, loadLayout, readWith } from '../files.ts';
import { layoutCommand } from '../options.ts';
import { type OutputOptions, print, warn } from '../output.ts';

interface Options extends LoadOptions, OutputOptions {
  readonly ghost?: string;
  readonly page?: string;
}

function loadGhost(path: string, layout: Layout): Promise<Ghost> {
  return readWith(path, (bytes) => {
    const ghost = readGhost(bytes);
    if (!belongsOn(ghost, new Track(layout), layoutIdOf(layout)))
      throw new InputError(`this ghost was flown on another track, and not on ${layout.name}`);
    if (ghost.layout !== layoutHash(layout)) warn(`${path}: the layout has changed since this lap was flown`);
    const [flown, set] = [settingsOf(ghost), settingsLabel(layout.play)];
    if (flown !== set) warn(`${path}: this lap was flown in ${flown}, and the link opens in ${set}`);
    return ghost;
  });
}

async function link(file: string, options: Options): Promise<void> {
  const { writeLink } = await import('../../formats/link/link.ts');
  const { layout, ghost: carried } = await loadLayout(file, options);
  const ghost = options.ghost === undefined ? carried : await loadGhost(options.ghost, layout);
  const { link, dropped, warnings } = await aboutFile(file, () =>
    writeLink(layout, { page: options.page, ghost }),
  );
  for (const phrase of dropped) warn(`the link leaves out ${phrase}`);
  for (const warning of warnings) warn(warning);
  const json = { link, length: link.length, layoutHash: layoutHash(layout), lapTime: ghost?.lapTime ?? null };
  print(options, { ...json, dropped, warnings }, [link]);
  if (!options.json) console.error(counted(link.length, 'character'));
}

export function addLink(program: Command): void {
  layoutCommand(program, 'link', 'print a link that holds the layout, and opens ready to fly')
    .option('--ghost <file>', 'a saved ghost, to be raced by whoever opens the link')
    .option(
      '--page <url>',
      "the address of a hosted page (default: this computer's)",
      (text) => pageAt(text).href,
    )
    .action(link);
}
