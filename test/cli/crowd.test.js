import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { writeZones } from '../../src/formats/game-xml/zone-xml.ts';
import { projectText } from '../../src/formats/project/write-project.ts';
import { crowd, readLayout } from '../../src/index.ts';
import { createLayout, createZone } from '../../src/layout/create.ts';
import { EXAMPLES } from '../../src/layout/examples.ts';
import { circuit, ovalWithPit, straight } from '../sim/courses.js';
import { CLI, hoverline } from '../support/command-line.js';
import { circle } from '../support/layouts.js';
import { temporaryFiles } from '../support/page-files.js';

const caseAt = (name) => `test/fixtures/cases/${name}`;
const [CINDER, NARROW] = ['cinder-pass.json', 'cinder-narrow.json'].map(caseAt);
const [RING, STRAIGHT, HOPELESS, EMPTY, ZONES] = temporaryFiles({
  'ring.json': projectText({ ...circuit(circle(30)), name: 'Ring\u001b[2J' }),
  'straight.json': projectText(straight(100)),
  'hopeless.json': projectText({
    ...ovalWithPit(),
    zones: [createZone({ scale: [999, 999, 999], gravity: -5 })],
  }),
  'empty.json': projectText(createLayout()),
  'zones.xml': writeZones(createLayout({ zones: [createZone({ scale: [999, 999, 999] })] })).bytes,
});

const few = (file, ...options) => hoverline('crowd', file, '--drivers', '2', ...options);
const widest = (text) => Math.max(...text.split('\n').map((line) => line.length));
const number = expect.any(Number);

test('an open layout is said to be flown once, as the examples are, whatever --laps asks', () => {
  const { stdout } = few(STRAIGHT, '--laps', '3');
  expect(stdout).toMatch(/flew 1 lap each/);
  expect(stdout).not.toMatch(/flown otherwise/);
});

describe('on a circuit with a pit lane and a shortcut', () => {
  let run;
  beforeAll(() => {
    run = few(CINDER, '--json');
  });

  test('the JSON has every key of the contract, and nothing of ids or single drivers', () => {
    const { status, stderr, stdout, json } = run;
    expect([status, stderr]).toEqual([0, '']);
    expect(json).toMatchObject({
      class: 'Halberd',
      seed: 1,
      difficulty: expect.toSatisfy((reading) => reading > 0 && reading < 10),
      uncertainty: number,
      skills: ['novice', 'regular', 'expert'].map((skill) => ({
        skill,
        laps: 2,
        finished: number,
        lapTime: { p10: number, median: number, p90: number },
        wallHits: number,
        respawns: number,
      })),
      detours: [1, 2].map((route) => ({ route, saves: number, wallHits: number })),
    });
    const figures = ['angle', 'radius', 'width', 'entrySpeed', 'leastSpeed', 'sightSeconds', 'wallHits'];
    expect(json.corners.length).toBeGreaterThan(5);
    for (const [i, corner] of json.corners.entries()) {
      expect(corner).toMatchObject({
        number: i + 1,
        route: 0,
        node: expect.toSatisfy((node) => i === 0 || node > json.corners[i - 1].node),
        position: [number, number, number],
        direction: expect.stringMatching(/^(left|right)$/),
        ...Object.fromEntries(figures.map((key) => [key, number])),
      });
    }
    expect(stdout).not.toMatch(/"(id|byDriver|troubles|lapTimes)"/);
  });

  test('the manual has every key', () => {
    const manual = readFileSync('docs/command-line.md', 'utf8').split(/^## /m);
    const section = manual.find((text) => text.startsWith('crowd\n'));
    const { stdout } = few(RING, '--json', '--all-classes', '--baseline', RING);
    const keys = new Set((run.stdout + stdout).match(/(?<=")\w+(?=":)/g));
    expect([...keys].filter((key) => !section.includes(`\`${key}\``))).toEqual([]);
  });

  test.each([1, 5])('the output is the same on %i cores', (cores) => {
    const machine = `import os from 'node:os'; import { syncBuiltinESMExports } from 'node:module';
      os.availableParallelism = () => (console.log(${cores}), ${cores}); syncBuiltinESMExports();`;
    const command = [CLI, 'crowd', CINDER, '--drivers', '2', '--json'];
    const preload = ['--import', `data:text/javascript,${encodeURIComponent(machine)}`];
    const stdout = execFileSync(process.execPath, [...preload, ...command], { encoding: 'utf8' });
    expect(stdout).toBe(`${cores}\n${run.stdout}`);
  });

  test('the library gives the same', async () => {
    const { layout } = await readLayout(CINDER, readFileSync(CINDER));
    const { speedClass, ...summary } = await crowd(layout, { drivers: 2 });
    expect(JSON.parse(JSON.stringify({ name: layout.name, class: speedClass, ...summary }))).toEqual(
      run.json,
    );
  });

  test('the text has the reading among the examples, the corners, the detours and a caution, in 80 columns', () => {
    const { stdout } = few(CINDER);
    const { difficulty, corners } = run.json;
    expect(stdout).toContain(`Cinder Pass, in Halberd: difficulty ${difficulty.toFixed(1)} ± `);
    const scale = [...stdout.matchAll(/^[ >] (\D+?) +(\d+\.\d) .*[█▒·]{30}$/gm)];
    const names = [...EXAMPLES.map(({ name }) => name), 'This layout'];
    expect(scale.map(([, name]) => name).sort()).toEqual(names.sort());
    const readings = scale.map(([, , reading]) => Number(reading));
    expect(readings).toEqual(readings.toSorted((a, b) => a - b));
    expect(stdout.match(/^\d+ +0 +\d+ +(left|right) \d+°/gm)).toHaveLength(corners.length);
    expect(stdout).toMatch(/^2 +\+\d\.\d\d/m);
    const prose = stdout.replace(/\s+/g, ' ');
    const reasons = corners.flatMap(({ reason }) => reason?.words ?? []);
    expect(reasons.length).toBeGreaterThan(0);
    for (const words of [...reasons, "The players are a model, held to no people's laps."])
      expect(prose).toContain(words);
    expect(stdout).not.toMatch(/flown otherwise|alone/);
    expect(widest(stdout)).toBeLessThanOrEqual(80);
  });
});

describe('against a baseline', () => {
  test('the same layout has no change anywhere', () => {
    const { json } = few(RING, '--baseline', RING, '--json');
    const none = { mean: 0, clear: false };
    expect(json).toMatchObject({
      baseline: { difficulty: json.difficulty, change: none },
      corners: [{ baseline: { number: 1, changes: Array(3).fill({ wallHits: none, timeLost: none }) } }],
      cornersGone: [],
    });
    expect(few(RING, '--baseline', RING).stdout).toMatch(/: no clear change\n.*^No corner's hits/ms);
  });

  test('a narrower one is harder, and its corners are known', () => {
    const { stdout } = hoverline('crowd', NARROW, '--baseline', CINDER, '--drivers', '6');
    expect(stdout).toMatch(/^Against the baseline's \d\.\d ± \d\.\d: harder by \d\.\d ± \d\.\d$/m);
    expect(stdout).toMatch(/^Corner +Was.*\n(\d+) +\1 .*\+\d/m);
    expect(stdout).not.toMatch(/\bnew$|are gone/m);
    expect(widest(stdout)).toBeLessThanOrEqual(80);
  });

  test('corners that come and go are named', () => {
    expect(few(RING, '--baseline', STRAIGHT).stdout).toMatch(/^1 +new$/m);
    expect(few(STRAIGHT, '--baseline', RING).stdout).toMatch(/no corners.*are gone: 1$/ms);
  });
});

test('one skill is said to be alone, and is not set among the examples', () => {
  const { stdout } = few(RING, '--skill', 'EXPERT');
  expect(stdout).toMatch(/of 10, for experts alone/);
  expect(stdout).not.toMatch(/novice|First Light|\p{Cc}\[/u);
});

test('the options reach the crowd, and another ship is told that the scale is not its own', () => {
  const changes = ['--seed 2', '--class zen', '--physics 2280', '--ship kestrel', '--laps 2'];
  const medianWith = (...options) =>
    few(RING, '--json', '--skill', 'novice', ...options).json.skills[0].lapTime.median;
  const medians = [medianWith(), ...changes.map((change) => medianWith(...change.split(' ')))];
  expect(new Set(medians).size).toBe(medians.length);
  expect(few(RING, '--ship', 'kestrel').stdout).toContain('The examples were flown otherwise');
});

test('every class has the reading that it has alone', () => {
  const { json } = few(RING, '--all-classes', '--json');
  expect(json.classes.map((each) => each.class)).toEqual(['Toxic', 'Apex', 'Halberd', 'Spectre', 'Zen']);
  expect(json).toMatchObject(json.classes[2]);
  expect(few(RING, '--class', 'Zen', '--json').json).toMatchObject(json.classes[4]);
});

test('a layout that nobody gets round fails, and makes up no figures', () => {
  const { status, stdout } = hoverline('crowd', HOPELESS, '--drivers', '1', '--baseline', HOPELESS);
  expect(status).toBe(1);
  expect(stdout).toMatch(/Nobody finished a lap in Halberd.*^novice +0% +- +- /ms);
  expect(stdout).not.toMatch(/NaN|Infinity|undefined|null/);
});

test('a corner that nobody gets to has no figures', () => {
  const { stdout } = hoverline(
    'crowd',
    caseAt('no-grip-no-walls.json'),
    '--drivers',
    '1',
    '--skill',
    'regular',
  );
  expect(stdout).toMatch(/^2 +not reached$/m);
});

test('a detour that is no way round has no figures', () => {
  expect(few(caseAt('wrong-way-pit.json'), '--skill', 'expert', '--json').json.detours).toMatchObject([
    { closed: 'wrong-way', finished: false, saves: null, wallHits: null },
  ]);
});

test('an imported track is flown, and compared', () => {
  const imported = caseAt('front-is-zero.csv');
  const { json } = few(imported, '--width', '3', '--skill', 'expert', '--baseline', imported, '--json');
  expect(json.corners[0]).toMatchObject({ width: expect.closeTo(3, 1), baseline: { number: 1 } });
});

test.each([
  [[RING, '--skill', 'ace'], /'ace'.*one of novice, regular, expert/],
  [[RING, '--drivers', '0'], /--drivers.*from 1 to 1000/],
  [[RING, '--drivers', '1000000000'], /--drivers.*from 1 to 1000/],
  [[RING, '--seed', '1.5'], /--seed.*whole number/],
  [[RING, '--laps', '101'], /--laps.*from 1 to 100\./],
  [[RING, '--baseline', 'missing.json'], /missing\.json: no such file/],
  [[RING, '--baseline', EMPTY], /empty\.json: there is no track to fly/],
  [[EMPTY], /empty\.json: there is no track to fly/],
])('refuses bad input %# in one line', (args, message) => {
  const { status, stdout, stderr } = hoverline('crowd', ...args, '--json');
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringMatching(message)]);
});

describe('a sweep', () => {
  const range = '--zone 0 --param grip --from 0.1 --to 1 --steps 2 --class zen'.split(' ');
  const sweep = (...options) => hoverline('sweep', RING, '--zones', ZONES, ...range, ...options);

  test('gives the readings of crowd only when asked, and the same runs', () => {
    const { readings, ...rest } = sweep('--drivers', '2', '--seed', '5', '--json').json;
    expect(rest).toEqual(sweep('--json').json);
    const { difficulty, uncertainty } = few(
      RING,
      '--zones',
      ZONES,
      '--class',
      'zen',
      '--seed',
      '5',
      '--json',
    ).json;
    expect(readings).toEqual([
      {
        value: 0.1,
        class: 'Zen',
        difficulty: expect.toSatisfy((icy) => icy > difficulty),
        uncertainty: number,
      },
      { value: 1, class: 'Zen', difficulty, uncertainty },
    ]);
  });

  test('plots them below what it prints without', () => {
    const [plain, plotted] = [sweep().stdout, sweep('--difficulty', '--skill', 'expert').stdout];
    expect(plotted.slice(0, plain.length)).toBe(plain);
    expect(plotted.slice(plain.length)).toMatch(
      /^\ngrip +Difficulty in Zen, for experts alone\n(\S+ +\d+\.\d ± \d\.\d +[█▒·]{30}\n){2}\n32 experts flew.*model/s,
    );
  });
});
