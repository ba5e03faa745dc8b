import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { projectText } from '../../src/formats/project/write-project.ts';
import { race, readLayout } from '../../src/index.ts';
import { createJumpZone } from '../../src/layout/create.ts';
import { circuit, jump, ovalWithLane, straight } from '../sim/courses.js';
import { everywhere } from '../sim/fly.js';
import { recordLap } from '../sim/replay/recording.js';
import { hoverline } from '../support/command-line.js';
import { circle, layoutOf } from '../support/layouts.js';
import { temporaryFiles } from '../support/page-files.js';

const GAUNTLET = 'public/examples/gauntlet.json';
const RING = circuit(circle(40));
const [lap, lane] = ovalWithLane().routes;
const [ring, sprint, stub, hopeless, gap, padded, inputs, solo, widened] = temporaryFiles({
  'ring.json': projectText(RING),
  'sprint.json': projectText(straight(200)),
  'stub.json': projectText(straight(10)),
  'hopeless.json': projectText({
    ...RING,
    jumpZones: [createJumpZone(everywhere({ engine: [0, 0, 0, 0, 0] }))],
  }),
  'gap.json': projectText(jump(80, 0)),
  'padded.json': projectText(straight(400, { pads: [{ at: 0.5 }] })),
  'inputs.csv': 'time,thrust,steer\n0,1,0\n4,1,1\n5,0,0\n',
  'solo.json': recordLap(projectText(RING)),
  'widened.json': projectText(
    layoutOf(lap, { ...lane, nodes: lane.nodes.map((node) => ({ ...node, recharge: true })) }),
  ),
});
const [recording, telemetry] = ['a.race.json', 'a.csv'].map((name) => join(dirname(ring), name));

function columnOf(path, name) {
  const [names, ...rows] = readFileSync(path, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  return rows.map((cells) => Number(cells[names.indexOf(name)]));
}

describe('a race that is recorded', () => {
  let held;
  beforeAll(() => {
    held = hoverline('race', GAUNTLET, '--json', '--record', recording);
  });

  test('is of eight mixed craft over three laps, with the winner first', () => {
    const { status, stderr, json } = held;
    expect([status, stderr, json.laps, json.seed]).toEqual([0, '', 3, 1]);
    expect(json.results.map(({ place }) => place)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
    expect(new Set(json.results.map(({ slot }) => slot)).size).toBe(8);
    expect(new Set(json.results.map(({ skill }) => skill)).size).toBe(3);
    const times = json.results.map(({ time }) => time ?? Infinity);
    expect(times).toEqual(times.toSorted((a, b) => a - b));
    expect(times[0]).toBeGreaterThan(3 * json.results[0].bestLap);
    expect(Object.keys(json.results[0])).toEqual(
      expect.arrayContaining(['finished', 'energy', 'pitStops', 'contacts', 'wallHits']),
    );
  });

  test("is the library's race", async () => {
    const { layout } = await readLayout(GAUNTLET, readFileSync(GAUNTLET));
    expect(held.json).toMatchObject(race(layout));
  });

  test.each([
    ['race', recording],
    ['simulate', GAUNTLET, '--replay', recording],
  ])('flies again to the same results with %s', (...args) => {
    const { status, stderr, json } = hoverline(...args, '--json');
    const { seed: _, ...expected } = held.json;
    expect([status, stderr]).toEqual([0, '']);
    expect(json).toEqual({ ...expected, layoutChanged: false, sameHash: true, corrections: [] });
  });

  test('reads as tables within 80 columns, with gaps and hotspots', () => {
    const { stdout } = hoverline('race', '--replay', recording);
    const [winner, second] = held.json.results;
    const [{ node, count }] = held.json.hotspots;
    expect(stdout).toMatch(
      new RegExp(`^1 +${winner.slot} +${winner.skill} +${winner.time.toFixed(3)} `, 'm'),
    );
    expect(stdout).toMatch(new RegExp(`^2 .* \\+${(second.time - winner.time).toFixed(3)} `, 'm'));
    expect(stdout).toMatch(new RegExp(`^Place .*\\n.* 0 +${node} +${count} `, 'm'));
    expect(stdout).toContain(`${held.json.hash}, as recorded`);
    expect(stdout.split('\n').filter((line) => line.length > 80)).toEqual([]);
  });

  test('the manual has every key', () => {
    const sections = readFileSync('docs/command-line.md', 'utf8').split(/^## /m);
    const section = sections.find((text) => text.startsWith('race\n'));
    const keys = new Set(held.stdout.match(/(?<=")\w+(?=":)/g));
    expect([...keys].filter((key) => !section.includes(`\`${key}\``))).toEqual([]);
  });
});

describe('a short race', () => {
  const short = join(dirname(ring), 'short.race.json');
  const options = ['--rivals', '2', '--skill', 'EXPERT', '--laps', '1', '--class', 'zen', '--json'];
  let held;
  beforeAll(() => {
    held = hoverline('race', ring, ...options, '--record', short).json;
  });

  test('follows its options, and its seed', () => {
    expect(held).toMatchObject({ laps: 1, class: 'Zen', results: Array(3).fill({ skill: 'expert' }) });
    expect(hoverline('race', ring, ...options, '--seed', '2').json.hash).not.toBe(held.hash);
  });

  test('is replayed on the layout that it carries, unless it is told to fly the file', () => {
    expect(hoverline('race', sprint, '--replay', short, '--json')).toMatchObject({
      stderr: expect.stringMatching(/the layout has changed.*the one that it carries/),
      json: { sameHash: true, layoutChanged: true },
    });
    expect(hoverline('race', sprint, '--replay', short, '--this-layout', '--json')).toMatchObject({
      status: 0,
      json: { sameHash: false, layoutChanged: true },
    });
  });

  test('says so if its replay ends differently', () => {
    const file = JSON.parse(readFileSync(short, 'utf8'));
    file.field[2].inputs[1] = -1;
    file.field[2].inputs[4] = 1000;
    const [changed] = temporaryFiles({ 'changed.json': JSON.stringify(file) });
    expect(hoverline('simulate', changed)).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/changed.json: the run did not end as it was recorded\n$/),
      stdout: expect.stringContaining('not as recorded'),
    });
  });

  test('gives the telemetry of its first craft', () => {
    hoverline('simulate', short, '--telemetry', telemetry);
    const first = held.results.find(({ slot }) => slot === 1);
    const timed = columnOf(telemetry, 'laps').indexOf(1);
    expect(columnOf(telemetry, 'time')[timed]).toBeCloseTo(first.time, 1);
  });

  test.each([
    [['race'], /missing required argument 'file'/],
    [['race', ring, '--rivals', '8'], /from 0 to 7/],
    [['race', ring, '--skill', 'ace'], /novice, regular, expert, mixed/],
    [['race', ring, '--laps', '101'], /from 1 to 100/],
    [['race', ring, '--seed', '-1'], /whole number/],
    [['race', stub], /stub.json: the lap is too short for a race of 8/],
    [['race', stub, '--replay', short, '--this-layout'], /the lap is too short for a race of 3/],
    [['race', ring, '--record', ring], /ring.json: the run reads this file/],
    [['race', ring, '--replay', short, '--laps', '3'], /cannot be used with/],
    [['race', short, '--seed', '1'], /this is a replay, which cannot be used with --seed/],
    [['race', solo], /solo.json: this is a replay of one craft, not of a race/],
    [['info', short], /this is a race's replay, not a layout/],
  ])('bad input is refused in one line (%#)', (args, message) => {
    const { status, stdout, stderr } = hoverline(...args);
    expect([status, stdout, stderr.trimEnd().split('\n')]).toEqual([2, '', [expect.stringMatching(message)]]);
  });
});

test('a sprint has one lap, whatever is asked, and a craft may race alone', () => {
  const { status, json } = hoverline('race', sprint, '--rivals', '0', '--laps', '5', '--json');
  expect([status, json.laps, json.hotspots]).toEqual([0, 1, []]);
  expect(json.results).toMatchObject([{ finished: true, bestLap: json.results[0].time }]);
});

test('it warns of recharge floor at which no rival will pit', () => {
  const { stderr } = hoverline('race', widened, '--rivals', '0', '--laps', '1');
  expect(stderr).toMatch(/Route 1 recharges, but .* no rival will pit there\n$/);
});

test('it exits with 1 if nobody finishes, and says if all who did were respawned', () => {
  expect(hoverline('race', gap, '--rivals', '1')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Nobody finished without a respawn.'),
  });
  expect(hoverline('race', hopeless, '--rivals', '1')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Nobody finished.'),
  });
});

test('simulate counts pads and energy, and its telemetry ends with energy and boost', () => {
  const { json } = hoverline('simulate', padded, '--inputs', inputs, '--telemetry', telemetry, '--json');
  expect(json).toMatchObject({ pads: 1, wallHits: 1, energy: expect.toSatisfy((left) => left < 99) });
  expect(readFileSync(telemetry, 'utf8')).toMatch(/^time,.*,zone,energy,boost\n/);
  const [energy, boost] = ['energy', 'boost'].map((name) => columnOf(telemetry, name));
  expect([energy[0], energy.at(-1)]).toEqual([100, expect.closeTo(json.energy, 5)]);
  expect([boost[0], Math.max(...boost)]).toEqual([0, expect.closeTo(4, 1)]);
  expect(hoverline('simulate', padded).stdout).toMatch(/^Pads +4\nEnergy +100\.0 of 100$/m);
});
