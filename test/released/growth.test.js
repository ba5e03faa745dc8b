// Grows a copy of the source as a feature would, and holds it to what was released.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { bundle } from '../support/module-page.js';
import { copyOfSources, tsc, useFolder } from '../support/package.js';
import { released } from '../support/released.js';
import * as present from './product.js';
import { playOut, testReleasedFiles } from './promises.js';

const root = useFolder();

/** Each change is a file, a pattern in it, and what to put in its place. The copy must still type-check. */
async function grow(name, changes) {
  const folder = copyOfSources(join(root, name));
  for (const [file, pattern, replacement] of changes) {
    const text = readFileSync(join(folder, file), 'utf8');
    expect(text, file).toMatch(pattern);
    writeFileSync(join(folder, file), text.replace(pattern, replacement));
  }
  tsc(folder);
  const [entry, built] = ['test/released/product.js', 'product.mjs'].map((file) => join(folder, file));
  cpSync('test/released/product.js', entry);
  writeFileSync(built, await bundle(entry));
  return import(pathToFileURL(built));
}

const firstIn = (table, row) => [
  'src/layout/keys.ts',
  new RegExp(`const ${table} = keyTable\\(\\s*\\{`),
  `$& ${row},`,
];
const encoded = (text) => new TextEncoder().encode(text);
const FIRST_LIGHT = readFileSync('public/examples/first-light.json');

describe('with new keys, and new state that follows them', () => {
  let grown;
  let plain;
  let flagged;

  beforeAll(async () => {
    grown = await grow('keys', [
      // The flag: its row, and the code that acts on it.
      firstIn('NODE_KEYS', "sticky: flag(false, { changes: 'run', keptBy: ['glb'], name: 'sticky floor' })"),
      ['src/sim/craft/craft.ts', /class Craft extends Attitude \{/, '$& stuckTime = 0;'],
      [
        'src/sim/craft/flight.ts',
        / senseFloor\(this\);/,
        '$& if (floor.span.from.sticky) craft.stuckTime += dt;',
      ],
      // A count that moves in every run, old ones too.
      ['src/sim/race/tally.ts', /class Tally \{/, '$& fuel = 100;'],
      ['src/sim/race/tally.ts', /this\.ticks\+\+;/, '$& this.fuel -= TICK;'],
      firstIn(
        'LAYOUT_KEYS',
        "wind: number(0, { changes: 'run', keptBy: [], name: 'the wind', limits: [0, 9] })",
      ),
      firstIn('LAYOUT_KEYS', "signature: text('', { changes: 'nothing', keptBy: [] })"),
      firstIn('ZONE_KEYS', 'lift: number(0, SETTING)'),
      firstIn('PLAY_KEYS', 'mirrored: flag(false, PLAY_SETTING)'),
      firstIn(
        'NODE_KEYS',
        "signs: list(keyTable({ at: number(0.5, { ...TUNES, limits: [0, 1] }) }), { changes: 'run', keptBy: [], item: 'sign' })",
      ),
    ]);
    plain = grown.readProject(FIRST_LIGHT).layout;
    flagged = withNode({ sticky: true });
  });

  const withNode = (change, index = 1) => grown.changeNodes(plain, [plain.routes[0].nodes[index].id], change);
  const reopened = (layout) => grown.readProject(encoded(grown.projectText(layout)));
  const droppedBy = async (name, layout) => (await grown.writeLayout(name, layout)).dropped;

  function patched(before, after) {
    const copy = new grown.LayoutCopy();
    for (const [from, to] of [
      [copy.layout, before],
      [before, after],
    ]) {
      for (const patch of grown.patchesBetween(from, to)) copy.apply(structuredClone(patch));
    }
    return copy.layout;
  }

  testReleasedFiles(() => grown);

  test.each(['a.json', 'a.ctl', 'a.glb'])(
    'a layout that uses none of them gives the same %s',
    async (name) => {
      const project = readFileSync('test/fixtures/format-1.json');
      const [was, is] = await Promise.all(
        [present, grown].map((each) => each.writeLayout(name, each.readProject(project).layout)),
      );
      expect(is).toEqual(was);
    },
  );

  test("a program's own node, which lacks the flag, counts as one without it", () => {
    const [route, ...others] = plain.routes;
    const nodes = route.nodes.map(({ sticky: _sticky, signs: _signs, ...node }) => node);
    const own = { ...plain, routes: [{ ...route, nodes }, ...others] };
    expect(grown.layoutHash(own)).toBe(grown.layoutHash(plain));
    expect(grown.projectText(own)).toBe(grown.projectText(plain));
  });

  test('the flag is saved', () => {
    const { layout, warnings } = reopened(flagged);
    expect(warnings).toEqual([]);
    expect(layout.routes[0].nodes.slice(0, 3).map(({ sticky }) => sticky)).toEqual([false, true, false]);
    expect(() =>
      grown.readProject(encoded(grown.projectText(flagged).replace('"sticky": true', '"sticky": 1'))),
    ).toThrow('routes[0].nodes[1].sticky must be true or false');
  });

  test('the flag is hashed, with its place', () => {
    const hashes = [plain, flagged, withNode({ sticky: true }, 2)].map(grown.layoutHash);
    expect(new Set(hashes).size).toBe(3);
    expect(grown.layoutHash(reopened(flagged).layout)).toBe(hashes[1]);
  });

  test('the flag is patched to workers', () => {
    expect(grown.flyAlike(plain, flagged)).toBe(false);
    expect(patched(plain, flagged).routes[0].nodes[1].sticky).toBe(true);
  });

  test('the flag is named as lost in a CTL, and not in the format that its row says keeps it', async () => {
    expect(await droppedBy('a.ctl', flagged)).toEqual([
      ...(await droppedBy('a.ctl', plain)),
      'sticky floor on 1 node',
    ]);
    const { bytes, dropped } = await grown.writeLayout('a.glb', flagged);
    expect(dropped).toEqual(await droppedBy('a.glb', plain));
    expect(new TextDecoder().decode(bytes).match(/"sticky":\w+/g)).toEqual(['"sticky":true']);
  });

  test('a key of the layout that changes a run is limited, hashed, patched and named as lost', async () => {
    const windy = { ...plain, wind: 3 };
    expect(reopened(windy).layout.wind).toBe(3);
    expect(() => grown.checkLimits({ ...plain, wind: 10 })).toThrow('the wind is 10; it must be from 0 to 9');
    expect(grown.layoutHash(windy)).not.toBe(grown.layoutHash(plain));
    expect([grown.flyAlike(plain, windy), patched(plain, windy).wind]).toEqual([false, 3]);
    expect(await droppedBy('a.obj', windy)).toContain('the wind');
  });

  test('one that changes nothing is saved, and neither hashed nor sent', () => {
    const signed = { ...plain, signature: 'Me' };
    expect(reopened(signed).layout.signature).toBe('Me');
    expect(grown.layoutHash(signed)).toBe(grown.layoutHash(plain));
    expect([grown.flyAlike(plain, signed), patched(plain, signed).signature]).toEqual([true, '']);
  });

  test('a new list has its defaults, limits, hash and count', async () => {
    const posted = withNode({ signs: [{ at: 0.5 }, { at: 1 }] });
    expect(reopened(posted).layout.routes[0].nodes[1].signs).toEqual([{ at: 0.5 }, { at: 1 }]);
    expect(() => withNode({ signs: [{ at: 2 }] })).toThrow('route 0, node 1, sign 0: at is 2');
    expect(new Set([plain, posted, withNode({ signs: [{}] })].map(grown.layoutHash)).size).toBe(3);
    expect(await droppedBy('a.ctl', posted)).toContain('2 signs');
  });

  test("a new play setting is in the ship's hash where it is used", () => {
    expect(grown.shipHash({ ...plain.play, mirrored: true })).not.toBe(grown.shipHash(plain.play));
  });

  test("the craft's new field is hashed once it moves, and a replay from there carries it and the tally's", () => {
    const [sim, without] = [flagged, plain].map((layout) => {
      const flown = new grown.Simulation(new grown.Track(layout));
      const pilot = new grown.Autopilot(flown);
      for (let tick = 0; tick < 900; tick++) flown.step(pilot.drive());
      return flown;
    });
    expect(sim.snapshot().values).toEqual(without.snapshot().values);
    expect(sim.hash()).not.toBe(without.hash());
    const recorder = new grown.Recorder(sim);
    recorder.step(grown.createControls());
    const again = playOut(grown, flagged, grown.readReplay(encoded(grown.writeReplay(recorder.replay()))));
    expect([again.hash(), again.craft.stuckTime, again.tally.fuel]).toEqual([
      sim.hash(),
      sim.craft.stuckTime,
      sim.tally.fuel,
    ]);
    sim.restore(without.snapshot());
    expect(sim.craft.stuckTime).toBe(0);
  });
});

describe('with a second version of each file', () => {
  let grown;
  const renaming = (format, from, to) => [
    'src/formats/migrations.ts',
    new RegExp(`${format}: new MigrationChain\\(\\[(.*?)\\]\\)`, 's'),
    `${format}: new MigrationChain([$1 (data) => JSON.parse(JSON.stringify(data).replace('"${from}"', '"${to}"'))])`,
  ];

  beforeAll(async () => {
    grown = await grow(
      'versions',
      ['project', 'replay', 'ghost'].map((format) => renaming(format, 'before', 'after')),
    );
  });

  testReleasedFiles(() => grown);

  test.each([
    [
      'project',
      FIRST_LIGHT,
      'name',
      (bytes) => grown.readProject(bytes).layout,
      (read) => grown.projectText(read),
    ],
    [
      'replay',
      released('replays/vertigo.2159.json'),
      'hash',
      (bytes) => grown.readReplay(bytes),
      (read) => grown.writeReplay(read),
    ],
    [
      'ghost',
      released('first-light.ghost.json'),
      'contest',
      (bytes) => grown.readGhost(bytes),
      (read) => Buffer.from(grown.writeGhost(read)),
    ],
  ])(
    'an old %s takes the step, a new one does not, and a newer one is refused',
    (_, file, key, read, write) => {
      const inVersion = (version) =>
        encoded(JSON.stringify({ ...JSON.parse(file), [key]: 'before', version }));
      const { version } = JSON.parse(write(read(file)));
      expect(version).toBeGreaterThan(1);
      expect([1, version].map((each) => read(inVersion(each))[key])).toEqual(['after', 'before']);
      expect(() => read(inVersion(version + 1))).toThrow(`version ${version}`);
    },
  );
});
