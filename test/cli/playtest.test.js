import { describe, expect, test } from 'vitest';
import { writeZones } from '../../src/formats/game-xml/zone-xml.ts';
import { createLayout, createZone } from '../../src/layout/create.ts';
import { hoverline } from '../support/command-line.js';
import { corpusPath, describeCorpus } from '../support/corpus.js';
import { circle, line } from '../support/layouts.js';
import { temporaryFiles } from '../support/page-files.js';

const CLASSES = ['Toxic', 'Apex', 'Halberd', 'Spectre', 'Zen'];

const route = (points, settings) => ({
  nodes: points.map((point) => (Array.isArray(point) ? { position: point } : point)),
  ...settings,
});
const project = (...routes) => JSON.stringify({ format: 'hoverline', version: 1, routes });
const ring = route(circle(60), { closed: true });
const across = (network) => route(line([-30, 0, 1], [30, 0, 1]), { network });
const jump = (gap) =>
  route([[0, 0, 0], [0, 0, 180], { position: [0, 3, 200], jump: true }, [0, 0, 200 + gap], [0, 0, 400]]);

const files = {
  'ring.json': project(ring),
  'jump.json': project(jump(19)),
  'sprint.json': JSON.stringify({ ...JSON.parse(project(jump(19))), sprint: true }),
  'street.json': project(ring, across('Street')),
  'empty.json': project(),
  'zones.xml': writeZones(createLayout({ zones: [createZone({ scale: [999, 999, 999] })] })).bytes,
  'street.txt': '[RoadStreetIntersectionSolutions]\nsquare=0x02000200,0x00020002,0x00ABCDEF,1,0\n',
  'rail.txt': '[RoadRailIntersectionSolutions]\nsquare=0x02000200,0x00020002,0x00ABCDEF,1,0\n',
};
const [RING, JUMP, SPRINT, STREET, EMPTY, ZONES, STREET_RULES, RAIL_RULES] = temporaryFiles(files);

describe('check', () => {
  test('passes a clean circuit', () => {
    expect(hoverline('check', RING, '--json')).toMatchObject({
      status: 0,
      json: { problems: [], crossings: [] },
    });
    expect(hoverline('check', RING).stdout).toBe('No problems\n');
  });

  test('lists geometric and flown problems together, and fails on an error', () => {
    const { status, json } = hoverline('check', JUMP, '--json');
    expect(status).toBe(1);
    expect(json.problems).toMatchObject([
      { kind: 'open-circuit', severity: 'error' },
      { kind: 'jump-short', severity: 'error', route: 0, node: 2, position: [0, 3, 200] },
    ]);
    expect(hoverline('check', JUMP).stdout).toMatch(
      /^error +jump-short +0 +2 +Toxic.*\n\n2 errors, 0 warnings$/m,
    );
  });

  test('with --no-fly judges by geometry alone, and says so', () => {
    expect(hoverline('check', SPRINT, '--json')).toMatchObject({
      status: 1,
      json: { flown: true, problems: [{ kind: 'jump-short' }] },
    });
    const unflown = hoverline('check', SPRINT, '--no-fly', '--json');
    expect(unflown).toMatchObject({ status: 0, json: { flown: false, problems: [] } });
    expect(hoverline('check', SPRINT, '--no-fly').stdout).toBe('0 errors, 0 warnings; not flown\n');
    expect(hoverline('check', JUMP, '--no-fly').status).toBe(1);
    expect(hoverline('check', JUMP, '--no-fly', '--sprint').status).toBe(0);
  });

  test('decides crossings by the rules that it is given', () => {
    const solved = hoverline('check', STREET, '--rules', STREET_RULES, '--json');
    expect(solved.status).toBe(0);
    expect(solved.json.crossings).toMatchObject([{ routes: [0, 1], outcome: 'solved', id: '0x00ABCDEF' }]);
    const refused = hoverline('check', STREET, '--rules', RAIL_RULES, '--json');
    expect(refused.status).toBe(1);
    expect(refused.json.crossings).toMatchObject([{ routes: [0, 1], outcome: 'impossible', id: null }]);
    expect(refused.json.problems[0].kind).toBe('impossible-crossing');
  });
});

describe('playtest', () => {
  test('flies every class, slowest first, and agrees with simulate', () => {
    const { status, json } = hoverline('playtest', RING, '--physics', '2280', '--json');
    expect(status).toBe(0);
    expect(json.classes).toMatchObject(
      CLASSES.map((name) => ({ class: name, finished: true, respawns: 0, jumps: [] })),
    );
    expect(json.classes[2].lapTime).toBe(
      hoverline('simulate', RING, '--physics', '2280', '--json').json.lapTimes[0],
    );
  });

  test('fails when a class is short, and says where', () => {
    const { status, json } = hoverline('playtest', JUMP, '--json');
    expect(status).toBe(1);
    expect(json.classes[0]).toMatchObject({ finished: false, lapTime: null, respawns: 1 });
    expect(json.classes.map(({ jumps }) => jumps[0].margin > 0)).toEqual(
      json.classes.map(({ finished }) => finished),
    );
    const { stdout } = hoverline('playtest', JUMP);
    expect(stdout).toMatch(/^Toxic +- .* Fell short of the jump at route 0, node 2$/m);
    expect(stdout).toMatch(/^route 0, node 2 +-\d+\.\d short .* \+\d+\.\d$/m);
  });

  test('flies one class if it is given one', () => {
    expect(hoverline('playtest', JUMP, '--class', 'ZEN', '--json')).toMatchObject({
      status: 0,
      json: { classes: [{ class: 'Zen', finished: true }] },
    });
  });

  test('refuses a layout with no floor', () => {
    expect(hoverline('playtest', EMPTY)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('empty.json'),
    });
  });
});

describe('sweep', () => {
  const sweep = (file, options) => {
    const all = { zones: ZONES, zone: 0, param: 'drag', from: 0.5, to: 1.5, steps: 3, ...options };
    const given = Object.entries(all).filter(([, value]) => value !== undefined);
    return hoverline('sweep', file, '--json', ...given.flatMap(([name, value]) => [`--${name}`, `${value}`]));
  };

  test('flies every class at every value, and more drag is slower', () => {
    const { status, json } = sweep(RING);
    expect(status).toBe(0);
    expect(json.runs).toMatchObject(
      [0.5, 1, 1.5].flatMap((value) => CLASSES.map((name) => ({ value, class: name, finished: true }))),
    );
    for (const [i, run] of json.runs.slice(5).entries())
      expect(run.lapTime).toBeGreaterThan(json.runs[i].lapTime);
  });

  test('finds the gravity at which a jump works, and fails only if no run finishes', () => {
    const gravity = { param: 'Gravity', class: 'toxic', steps: 2, to: 2 };
    expect(sweep(JUMP, gravity)).toMatchObject({
      status: 0,
      json: { runs: [{ finished: true }, { finished: false }] },
    });
    expect(sweep(JUMP, { ...gravity, from: 3 }).status).toBe(1);
  });

  test('warns of a setting that the zone does not use', () => {
    expect(sweep(RING, { param: 'springForce', steps: 1, class: 'zen' }).stderr).toMatch(/spring is off/);
  });

  test.each([
    [{ zone: 1 }, /ring\.json: there is no zone 1: it has 1 zone/],
    [{ zones: undefined }, /ring\.json: there is no zone 0: it has no zones/],
    [{ param: 'colour' }, /'colour'.*one of gravity, alignment, grip, drag/],
    [{ steps: 0 }, /--steps/],
    [{ to: 'NaN' }, /--to/],
    [{ from: undefined }, /--from/],
  ])('refuses %j in one line', (options, message) => {
    const { status, stdout, stderr } = sweep(RING, options);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr.trimEnd().split('\n')).toEqual([expect.stringMatching(message)]);
  });
});

describeCorpus('the example track of the game', () => {
  test('has one problem, its jump, whose margin rises with the class', () => {
    const path = corpusPath('ballisticng/trm/UTExample_TrackSurfaces.trm');
    expect(hoverline('check', path, '--json').json.problems).toMatchObject([{ kind: 'jump-short' }]);
    const margins = hoverline('playtest', path, '--json').json.classes.map(({ jumps }) => jumps[0].margin);
    expect(margins.every((margin, i) => i === 0 || margin > margins[i - 1])).toBe(true);
  });
});
