import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Session } from '../../src/editor/session.ts';
import { layoutIdOf } from '../../src/formats/layout-id.ts';
import { readLayout, writeLayout } from '../../src/formats/registry.ts';
import { layoutHash } from '../../src/sim/replay/hash.ts';

const firstLight = async () =>
  (await readLayout('first-light.json', readFileSync('public/examples/first-light.json'))).layout;

const reopened = async (layout) => readLayout('a.json', (await writeLayout('a.json', layout)).bytes);

test('a file without an id gets the same one in every release, and is written without it', async () => {
  const layout = await firstLight();
  expect(layoutIdOf(layout)).toBe('38eb530dcbbb1715');
  expect((await reopened(layout)).layout).not.toHaveProperty('id');
  expect(layoutIdOf({ ...layout, name: 'Other' })).not.toBe(layoutIdOf(layout));
  expect(layoutIdOf({ ...layout, sectionLength: 3 })).not.toBe(layoutIdOf(layout));
});

test('an id is kept by a project, changes no hash, and is no loss to an export', async () => {
  const plain = await firstLight();
  const layout = { ...plain, id: 'mine' };
  expect(await reopened(layout)).toMatchObject({ layout: { id: 'mine' }, warnings: [] });
  expect(layoutIdOf(layout)).toBe('mine');
  expect(layoutHash(layout)).toBe(layoutHash(plain));
  expect(await writeLayout('a.ctl', layout)).toEqual(await writeLayout('a.ctl', plain));
});

test('a session keeps the id until another layout is opened', async () => {
  const layout = await firstLight();
  const session = new Session();
  const seen = [];
  session.changed.on(() => seen.push(session.layoutId));
  session.replace(layout);
  session.edit('Restore', () => ({ ...layout, id: 'other', name: 'Renamed', sectionLength: 3 }));
  session.undo();
  session.replace(layout, 'remembered');
  const id = layoutIdOf(layout);
  expect(seen).toEqual([id, id, id, 'remembered']);
});
