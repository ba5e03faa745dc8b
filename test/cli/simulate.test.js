import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { projectText } from '../../src/formats/project/write-project.ts';
import { readInputs } from '../../src/formats/recordings/inputs-csv.ts';
import { readReplay, writeReplay } from '../../src/formats/recordings/replay-file.ts';
import { InputError } from '../../src/layout/input-error.ts';
import { circuit, jump, straight } from '../sim/courses.js';
import { playing, race } from '../sim/fly.js';
import { recordLap } from '../sim/replay/recording.js';
import { hoverline } from '../support/command-line.js';
import { circle, layoutOf } from '../support/layouts.js';
import { temporaryFiles } from '../support/page-files.js';

const HEADER = 'time,thrust,steer,pitch,leftBrake,rightBrake';
const RING = playing(circuit(circle(40)), { speedClass: 'Apex' });

const [ring, bank, gap, empty, inputs, ship, zones, replay] = temporaryFiles({
  'ring.json': projectText(RING),
  'bank.json': projectText(straight(400, { tilt: 20, noTiltLock: true })),
  'gap.json': projectText(jump(80, 0)),
  'empty.json': projectText(layoutOf()),
  'inputs.csv': `${HEADER}\n0,1,0,0,0,0\n1.5,1,0.25,0,0,0\n2,0,0,0,0,0\n`,
  'slow.xml': '<EngineMaxSpeedApex Type="System.Single" Value="20" />',
  'thin.xml': '<Zone><Transform Scale="999,999,999" /><General AirResistenceMultiplier="0.5" /></Zone>',
  'lap.replay': recordLap(projectText(RING)),
});
const [carrying] = temporaryFiles({
  'carrying.json': writeReplay({ ...readReplay(readFileSync(replay)), layout: RING }),
});
const simulate = (...args) => hoverline('simulate', ...args, '--json');

test("flies the file's own settings, or the options' in any letter case", () => {
  expect(simulate(ring)).toMatchObject({ status: 0, stderr: '', json: race(RING) });
  const zen = race(playing(RING, { speedClass: 'Zen', physics: 'Floorhugger' }), { laps: 2 });
  expect(simulate(ring, '--class', 'zEN', '--physics', 'floorhugger', '--laps', '2').json).toMatchObject(zen);
  expect(hoverline('simulate', ring, '--ship', 'kestrel').stdout).toMatch(
    /^Craft +Kestrel, Apex, 2159\nResult +finished\nLap 1 +\d+\.\d{3} s/,
  );
});

test('takes a ship and zones from XML', () => {
  expect(simulate(ring, '--ship', ship).json.topSpeed).toBeCloseTo(10, 0);
  expect(simulate(bank, '--zones', zones).json.topSpeed).toBeCloseTo(42, 0);
});

test('exits with 1 when the autopilot does not finish', () => {
  expect(simulate(gap)).toMatchObject({ status: 1, json: { finished: false, respawns: 1 } });
});

test('flies given inputs to their last row, and writes a row of telemetry a tick', () => {
  const path = join(dirname(ring), 'telemetry.csv');
  const { status, json } = simulate(bank, '--inputs', inputs, '--telemetry', path);
  expect([status, json.finished, json.time]).toEqual([0, false, 2]);
  const [names, ...lines] = readFileSync(path, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  const rows = lines.map((cells) => Object.fromEntries(names.map((name, i) => [name, Number(cells[i])])));
  expect(names.slice(0, 6)).toEqual(['time', 'x', 'y', 'z', 'speed', 'roll']);
  expect(rows.map(({ steer }) => steer)).toEqual([...Array(180).fill(0), ...Array(60).fill(0.25)]);
  expect(rows[179].roll).toBeCloseTo(20, 2);
  expect(rows.at(-1)).toMatchObject({ time: 2, speed: expect.closeTo(json.topSpeed, 4) });
  expect(rows.at(-1).heading).toBeGreaterThan(5);
});

test('flies a replay, and says when the layout has changed since', () => {
  expect(simulate(ring, '--replay', replay)).toMatchObject({
    status: 0,
    stderr: '',
    json: { finished: true, sameHash: true, layoutChanged: false, class: 'Zen' },
  });
  expect(simulate(bank, '--replay', replay)).toMatchObject({
    stderr: expect.stringMatching(/lap.replay: the layout has changed/),
    json: { sameHash: false, layoutChanged: true },
  });
});

test('flies a replay on the layout that it carries, unless it is told to fly the file', () => {
  const asRecorded = { status: 0, stderr: '', json: { sameHash: true, layoutChanged: false } };
  expect(simulate('--replay', carrying)).toMatchObject(asRecorded);
  expect(simulate(carrying)).toMatchObject(asRecorded);
  expect(simulate(bank, '--replay', carrying)).toMatchObject({
    stderr: expect.stringMatching(/the layout has changed.*the one that it carries/),
    json: { sameHash: true, layoutChanged: true },
  });
  expect(simulate(bank, '--replay', carrying, '--this-layout').json).toMatchObject({ sameHash: false });
});

test("a replay that does not finish exits with 1 in the file's place, and with 0 after --replay", () => {
  const json = { finished: false, sameHash: true };
  expect(simulate(carrying, '--laps', '9')).toMatchObject({ status: 1, json });
  expect(simulate('--replay', carrying, '--laps', '9')).toMatchObject({ status: 0, json });
});

test.each([
  [[], /missing required argument 'file'/],
  [['--replay', replay], /lap.replay: this replay does not carry its layout/],
  [[carrying, '--class', 'zen'], /cannot be used with --class/],
  [[empty], /empty.json: there is no track to fly/],
  [[ring, '--class', 'venom'], /Toxic, Apex/],
  [[ring, '--laps', '0'], /whole number/],
  [[ring, '--inputs', ring], /ring.json: no line names the columns/],
  [[ring, '--replay', inputs], /inputs.csv: this is not a Hoverline replay/],
  [[ring, '--replay', replay, '--inputs', inputs], /cannot be used with/],
])('refuses bad input in one line (%#)', (args, message) => {
  const { status, stdout, stderr } = hoverline('simulate', ...args);
  expect([status, stdout, stderr.trimEnd().split('\n')]).toEqual([2, '', [expect.stringMatching(message)]]);
});

describe('a file of inputs', () => {
  const read = (text) => readInputs(new TextEncoder().encode(text));
  const CLEAN = read(`${HEADER}\n0,1,-0.5,0,0,0\n1.5,0,0,1,0.25,1`);

  test.each([
    `\uFEFF${HEADER}\r\n0,1,-0.5,0,0,0\r\n\r\n1.5,0,0,1,0.25,1\r\n,,,,,\r\n`,
    'Time;Thrust;Steer;Pitch;Left Brake;RIGHT_BRAKE\n0;1;-0,5;0;0;0\n1,5;0;0;1;0,25;1',
    'A title\nrightBrake\tnote\ttime\tthrust\tsteer\tpitch\tleftBrake\n0\tgo\t0\t1\t-.5\t0\t0\n1\t\t1.5\t0\t0\t1\t0.25',
    `${HEADER}\n"0","1","-0,5", 0, 0, 0,\n"1,5",0,0,1,2.5e-1,1`,
  ])('reads the same as a spreadsheet saves it (%#)', (text) => expect(read(text)).toEqual(CLEAN));

  test('may lack a control, with a warning', () => {
    expect(read('time,thrust\n0,1')).toMatchObject({
      rows: [{ thrust: 1, steer: 0 }],
      warnings: [expect.stringContaining('steer, pitch')],
    });
  });

  test.each([
    ['', /no line names/],
    [HEADER, /no rows/],
    ['time,x,y\n0,1,2', /columns must be/],
    ['time,steer,Steer\n0,1,1', /two steer columns/],
    [`${HEADER}\n0,NaN,0,0,0,0`, /line 2: thrust is "NaN"/],
    [`${HEADER}\n0,100,0,0,0,0`, /line 2: thrust is "100"; it must be a number from 0 to 1/],
    [`# A note\n${HEADER}\n#DIV/0!,1,0,0,0,0`, /line 3: time is "#DIV\/0!"/],
    [`${HEADER}\n0,1,0`, /line 2: pitch is missing/],
    [`${HEADER}\n0,5,1,0,0,0,0`, /decimal commas/],
    [`${HEADER}\n2,1,0,0,0,0\n1,1,0,0,0,0`, /line 3: the time is earlier/],
    [`${HEADER}\n0,1,0,0,0,0\n1e9,0,0,0,0,0`, /line 3: time/],
  ])('is refused with its cause (%#)', (text, message) => {
    expect(() => read(text)).toThrow(InputError);
    expect(() => read(text)).toThrow(message);
  });
});

test('telemetry never replaces a file that the run reads', () => {
  for (const path of [ring, inputs]) {
    const before = readFileSync(path);
    const { status, stderr } = simulate(ring, '--inputs', inputs, '--telemetry', path);
    expect(status).toBe(2);
    expect(stderr).toContain(`${path}: the run reads this file`);
    expect(readFileSync(path)).toEqual(before);
  }
});

test.each(['3', '3,,,,,'])('the last row of inputs needs only its time: %s', (last) => {
  const { rows } = readInputs(new TextEncoder().encode(`${HEADER}\n0,1,0,0,0,0\n${last}`));
  expect(rows.map(({ time }) => time)).toEqual([0, 3]);
});
