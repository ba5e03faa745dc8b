import { expect, test } from 'vitest';
import { hoverline } from '../support/command-line.js';

const caseNamed = (name) => `test/fixtures/cases/${name}.json`;
const CINDER = caseNamed('cinder-pass');

test('takes the shortcut on every lap, and says so', () => {
  const usual = hoverline('simulate', CINDER, '--laps', '2', '--json').json;
  const run = hoverline('simulate', CINDER, '--laps', '2', '--via', '2', '--json');
  expect(run).toMatchObject({ status: 0, stderr: '', json: { finished: true, via: 2, lapsVia: 2 } });
  expect(usual).not.toHaveProperty('via');
  for (const lap of [0, 1]) expect(run.json.lapTimes[lap]).toBeLessThan(usual.lapTimes[lap] - 1);
  expect(hoverline('simulate', CINDER, '--via', '2').stdout).toMatch(/By route 2 +1 of 1 lap\n/);
});

test('a pit lane that spans the line is not called missed on the lap from the grid', () => {
  const run = hoverline('simulate', CINDER, '--laps', '2', '--via', '1', '--json');
  expect(run).toMatchObject({ status: 0, stderr: '', json: { finished: true, via: 1 } });
  expect(run.json.lapsVia).toBeGreaterThan(0);
});

test('fails on a detour that the craft cannot fly', () => {
  const run = hoverline('simulate', caseNamed('detour-never-flown'), '--via', '1', '--laps', '2', '--json');
  expect(run).toMatchObject({ status: 1, json: { finished: false } });
});

test.each([
  ['cinder-pass', '0', 'route 0 is no detour; --via takes 1 or 2'],
  ['cinder-pass', '3', 'route 3 is not among its 3 routes; --via takes 1 or 2'],
  ['plain-circle', '0', 'the layout has no detours'],
  ['dead-end-pit', '1', 'route 1 is a dead end'],
  ['wrong-way-pit', '1', 'route 1 leads the wrong way'],
  ['cinder-pass', 'short', 'It must be a whole number'],
])('refuses %s by route %s', (name, route, message) => {
  const { status, stdout, stderr } = hoverline('simulate', caseNamed(name), '--via', route);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toContain(message);
});

test.each(['--inputs', '--replay'])('cannot go with %s, which has no autopilot to send', (flag) => {
  expect(hoverline('simulate', CINDER, '--via', '2', flag, 'file').stderr).toContain('cannot be used with');
});
