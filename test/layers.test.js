import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { expect, test } from 'vitest';

/** From the top down. The two front ends stand side by side, and neither imports the other. */
const LAYERS = [
  ['app', 'cli'],
  ['editor'],
  ['play'],
  ['playtest'],
  ['formats'],
  ['gpu'],
  ['sim'],
  ['edits'],
  ['track'],
  ['layout'],
  ['rules'],
  ['math'],
];
const depthOf = (folder) => LAYERS.findIndex((layer) => layer.includes(folder));
const folderOf = (path) => relative('src', path).split(sep)[0];

const sources = readdirSync('src', { recursive: true })
  .filter((name) => name.endsWith('.ts') && name.includes(sep))
  .map((name) => ({ path: join('src', name), text: readFileSync(join('src', name), 'utf8') }));

test('every folder has its place in the order', () => {
  expect(sources.filter(({ path }) => depthOf(folderOf(path)) < 0).map(({ path }) => path)).toEqual([]);
});

test('imports run only downward, and the GPU code knows nothing of the simulation', () => {
  const upward = sources.flatMap(({ path, text }) =>
    [...text.matchAll(/(?:from |import\()'(\.[^']+\.ts)'/g)]
      .map(([, target]) => [folderOf(path), folderOf(resolve(dirname(path), target))])
      .filter(
        ([from, to]) => from !== to && (depthOf(to) <= depthOf(from) || (from === 'gpu' && to === 'sim')),
      )
      .map(([, to]) => `${path} imports ${to}`),
  );
  expect(upward).toEqual([]);
});

test('only the front ends touch the page, files or the clock', () => {
  const outside =
    /\b(document|window|navigator|localStorage|process)\.[a-z]|performance\.now|Date\.now|from 'node:/;
  const offenders = sources.filter(
    ({ path, text }) =>
      depthOf(folderOf(path)) > 0 && outside.test(text.replace(/\bdocument\.(create|getRoot)/g, '')),
  );
  expect(offenders.map(({ path }) => path)).toEqual([]);
});
