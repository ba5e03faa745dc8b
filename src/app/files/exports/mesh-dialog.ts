// The export dialog of an OBJ or a GLB, which may be split for an artist.
import { lossesOf, type WriteOptions, type WriteResult } from '../../../formats/format.ts';
import { extensionOf, TILE, writeLayout } from '../../../formats/registry.ts';
import type { Layout } from '../../../layout/layout.ts';
import { readPreference, writePreference } from '../../storage/preferences.ts';
import { showDialog } from '../../widgets/dialog.ts';
import { el, setChildren } from '../../widgets/dom.ts';
import { report } from '../../widgets/notices.ts';
import { NumberField } from '../../widgets/number-field.ts';
import { droppedList } from './export-dialog.ts';

export interface Choice {
  readonly options: WriteOptions;
  readonly result: WriteResult;
}

const COMPANIONS =
  'An .mtl and a texture go in the same folder. You are asked for them next, unless this replaces the last export.';

/** Null if cancelled. What is exported is what the dialog offers next time. */
export async function chooseMesh(name: string, layout: Layout): Promise<Choice | null> {
  let options = readPreference('mesh-export', { split: false, tile: TILE.usual as number });
  let writing = writeLayout(name, layout, options);
  const outcome = el('div', {}, ...droppedList(lossesOf(await writing)));
  const change = (changed: Partial<typeof options>) => {
    options = { ...options, ...changed };
    tile.input.disabled = !options.split;
    const mine = writeLayout(name, layout, options);
    writing = mine;
    mine.then((result) => mine === writing && setChildren(outcome, ...droppedList(lossesOf(result))), report);
  };
  const split = el('input', {
    type: 'checkbox',
    checked: options.split,
    onchange: () => change({ split: split.checked }),
  });
  const tile = new NumberField(
    { label: 'Tile length', unit: 'length', limits: TILE.limits, apply: (units) => change({ tile: units }) },
    options.tile,
  );
  tile.input.disabled = !options.split;
  const body = [
    el(
      'div',
      'mesh-options',
      el('label', {}, split, 'Split for an artist'),
      el('p', 'quiet', 'An object for each route and surface, with materials, guide lines and the start.'),
      extensionOf(name) === '.obj' && el('p', 'quiet', COMPANIONS),
      el('label', {}, 'Textures repeat every', tile.input, 'units'),
    ),
    outcome,
    el('p', 'quiet', 'The open layout stays as it is.'),
  ];
  const title = `Export ${name}`;
  const answer = await showDialog({ title, body, choices: ['Cancel', 'Export…'], className: 'mesh-dialog' });
  if (answer !== 'Export…') return null;
  writePreference('mesh-export', options);
  return { options, result: await writing };
}
