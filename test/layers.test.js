// The shape of the code, as docs/architecture.md gives it.
import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

/** From the top down. The front ends stand side by side, and none imports another. */
const LAYERS = [
  ['app', 'cli', 'library'],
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

/** For the folders within a layer, those of that layer which each may import, besides the layer's loose files. */
const WITHIN = {
  app: {
    offline: [],
    storage: [],
    // A button runs a command, and the palette is a dialog.
    commands: ['storage', 'widgets'],
    view: ['commands', 'widgets'],
    widgets: ['commands', 'storage'],
    editing: ['commands', 'storage', 'widgets'],
    files: ['commands', 'offline', 'storage', 'widgets'],
    blockout: ['commands', 'editing', 'files', 'widgets'],
    benchmark: ['commands', 'files', 'playtest', 'view', 'widgets'],
    crowd: ['commands', 'editing', 'playtest', 'storage', 'view', 'widgets'],
    race: ['commands', 'crowd', 'play', 'playtest', 'storage', 'view', 'widgets'],
    share: ['commands', 'files', 'storage', 'widgets'],
    sound: ['storage', 'widgets'],
    play: ['commands', 'editing', 'files', 'sound', 'storage', 'widgets'],
    playtest: ['commands', 'editing', 'files', 'storage', 'view', 'widgets'],
  },
  cli: {
    lines: [],
    blockout: [],
    crowd: [],
    edits: [],
    link: [],
    memory: [],
    replays: [],
    race: ['blockout', 'replays'],
    server: [],
  },
  edits: { blockout: [], pads: [], refine: [], welds: [] },
  editor: { blockout: [], drawing: [], pads: [] },
  formats: {
    fit: [],
    io: [],
    'hand-off': ['io', 'mesh'],
    ctl: ['hand-off', 'io'],
    'game-xml': ['io'],
    mesh: ['io'],
    project: ['io'],
    recordings: ['io', 'project'],
    link: ['io', 'project', 'recordings'],
    curves: ['fit', 'io'],
    lines: ['curves', 'fit', 'io'],
    maps: ['io', 'lines'],
    svg: ['io', 'lines', 'maps'],
    models: ['io', 'lines'],
    points: ['io', 'lines', 'maps'],
    nolimits: ['curves', 'fit', 'io'],
    rct: ['curves', 'fit', 'io'],
    trm: ['fit', 'hand-off', 'io', 'mesh'],
  },
  gpu: { frame: [], mesh: [], blockout: ['frame'], craft: ['frame'], track: ['frame', 'mesh'] },
  play: { race: [], sound: [] },
  playtest: {
    jumps: [],
    causes: [],
    corners: [],
    laps: ['causes', 'jumps'],
    // A crowd is flown by the workers, and they do its jobs.
    crowd: ['corners', 'jumps', 'laps', 'workers'],
    fit: ['jumps', 'workers'],
    verdict: ['jumps'],
    workers: ['corners', 'crowd', 'laps'],
  },
  sim: {
    // A step of flight poses the walls, and they stop the craft.
    craft: ['collision'],
    collision: ['craft'],
    drivers: ['collision', 'craft'],
    race: ['collision', 'craft', 'drivers'],
    replay: ['craft', 'race'],
    field: ['collision', 'craft', 'drivers', 'race', 'replay'],
  },
  track: {
    plan: [],
    blockout: ['rings'],
    rings: ['plan'],
    fittings: ['rings'],
    crossings: ['joins', 'rings'],
    joins: ['plan', 'rings'],
    ways: ['joins', 'rings'],
    checks: ['blockout', 'crossings', 'fittings', 'joins', 'plan', 'rings', 'ways'],
  },
};

const MOST_FILES = 20;

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => posix.join(entry.parentPath.replaceAll('\\', '/'), entry.name));

const sources = filesIn('src')
  .filter((path) => path.endsWith('.ts') && posix.dirname(path) !== 'src')
  .map((path) => {
    const text = readFileSync(path, 'utf8');
    const targets = [...text.matchAll(/(?:from |import\()'(\.[^']+\.ts)'/g)];
    return { path, text, imports: targets.map(([, target]) => posix.join(posix.dirname(path), target)) };
  });

const layerOf = (path) => path.split('/')[1];
const depthOf = (path) => LAYERS.findIndex((layer) => layer.includes(layerOf(path)));
const folderOf = (path) => posix.dirname(path).split('/')[2];
const pathsWhere = (holds) => sources.filter(holds).map(({ path }) => path);
const importsWhere = (holds) =>
  sources.flatMap(({ path, imports }) =>
    imports.filter((to) => holds(path, to)).map((to) => `${path} imports ${to}`),
  );

test('every folder has its place in the order', () => {
  const unplaced = (path) =>
    depthOf(path) < 0 || (folderOf(path) && !WITHIN[layerOf(path)]?.[folderOf(path)]);
  expect(pathsWhere(({ path }) => unplaced(path))).toEqual([]);
});

test('imports run only downward, and the GPU code knows nothing of the simulation', () => {
  const upward = (from, to) =>
    depthOf(to) <= depthOf(from) || (layerOf(from) === 'gpu' && layerOf(to) === 'sim');
  expect(importsWhere((from, to) => layerOf(from) !== layerOf(to) && upward(from, to))).toEqual([]);
});

test('within a layer, a folder imports only those that it is built on', () => {
  const across = (from, to) =>
    layerOf(from) === layerOf(to) && folderOf(from) && folderOf(to) && folderOf(from) !== folderOf(to);
  expect(
    importsWhere(
      (from, to) => across(from, to) && !WITHIN[layerOf(from)][folderOf(from)].includes(folderOf(to)),
    ),
  ).toEqual([]);
});

test('no file imports itself by way of others, even for a type or lazily', () => {
  const left = new Map(sources.map(({ path, imports }) => [path, imports]));
  for (let size; size !== left.size; ) {
    size = left.size;
    const imported = new Set([...left.values()].flat());
    for (const [path, imports] of left)
      if (!imported.has(path) || !imports.some((to) => left.has(to))) left.delete(path);
  }
  expect([...left.keys()]).toEqual([]);
});

test("the page's workers import nothing lazily, which would start the page in them", () => {
  const reached = new Set(sources.filter(({ path }) => /^src\/app\/.*\.worker\.ts$/.test(path)));
  for (const { imports } of reached)
    for (const source of sources) if (imports.includes(source.path)) reached.add(source);
  expect(reached.size).toBeGreaterThan(50);
  expect(pathsWhere((source) => reached.has(source) && /\bimport\('/.test(source.text))).toEqual([]);
});

test(`no folder of the source or the tests holds more than ${MOST_FILES} files`, () => {
  const counts = new Map();
  for (const folder of ['src', 'test'].flatMap(filesIn).map(posix.dirname))
    counts.set(folder, (counts.get(folder) ?? 0) + 1);
  const crowded = [...counts].filter(
    ([folder, count]) => count > MOST_FILES && !folder.startsWith('test/fixtures'),
  );
  expect(crowded).toEqual([]);
});

test('only the page and the command line touch the page, files or the clock', () => {
  const outside =
    /\b(document|window|navigator|localStorage|process)\.[a-z]|performance\.now|Date\.now|from 'node:/;
  const touches = (text) => outside.test(text.replace(/\bdocument\.(create|getRoot)/g, ''));
  expect(pathsWhere(({ path, text }) => !['app', 'cli'].includes(layerOf(path)) && touches(text))).toEqual(
    [],
  );
});

test('only track/rings knows how a ring lies in memory', () => {
  const arithmetic = /\bRING_SIZE\b|\bRING\.[A-Z_]+ [-+*<]|[-+*] RING\.|\[RING\.[A-Z_]+\](?!:)/;
  expect(
    pathsWhere(({ path, text }) => !path.startsWith('src/track/rings/') && arithmetic.test(text)),
  ).toEqual([]);
});

test('craft share no working memory, and only the tally moves its counts', () => {
  const flying = ({ path }) => ['sim', 'play'].includes(layerOf(path));
  const shared = /^let |^const [a-z]\w*(: \w+)? = (new (Vec3|Float\d+Array)|create\w+\(|zeroVector|\[0)/m;
  expect(pathsWhere((source) => flying(source) && shared.test(source.text))).toEqual([]);
  expect(pathsWhere(({ text }) => /\btally\.\w+(\+\+|--| [-+]?= )/.test(text))).toEqual([]);
});
