import { getEventListeners } from 'node:events';
import { expect, test } from 'vitest';
import { projectText } from '../../src/formats/project/write-project.ts';
import {
  addZone,
  bankForClass,
  changeNodes,
  check,
  createLayout,
  findProblems,
  fitToJump,
  InputError,
  insertNode,
  playtest,
  splitRoute,
  sweep,
} from '../../src/index.ts';
import { jumpCircuit } from '../playtest/support.js';
import { circuit, ovalWithPit } from '../sim/courses.js';
import { hoverline } from '../support/command-line.js';
import { circle } from '../support/layouts.js';
import { temporaryFiles } from '../support/page-files.js';

const TOO_FAR = jumpCircuit({ gap: 40 });
const LIP = TOO_FAR.routes[0].nodes.find(({ jump }) => jump).id;
const { layout: ZONED, zone: ZONE } = addZone(TOO_FAR, { position: [0, 0, 170], scale: [40, 60, 40] });
const RANGE = { zone: ZONE.id, setting: 'gravity', from: 0.1, to: 1, steps: 2 };

const commandJson = (command, layout) =>
  hoverline(command, temporaryFiles({ 'a.json': projectText(layout) })[0], '--json').json;
const timesOf = ({ classes }) => classes.map(({ lapTime }) => lapTime);

test('a playtest gives the lap times of the command, by the pit lane too', async () => {
  const layout = ovalWithPit();
  const [result, printed] = [await playtest(layout), commandJson('playtest', layout)];
  expect([result, ...result.detours].map(timesOf)).toEqual([printed, ...printed.detours].map(timesOf));
  expect([result.detours.length, result.unflownDetours, timesOf(result).every((time) => time > 0)]).toEqual([
    1,
    [],
    true,
  ]);
});

test('the problems are those of check, and a fit clears them', async () => {
  const problems = await findProblems(TOO_FAR);
  expect(problems).toEqual(commandJson('check', TOO_FAR).problems);
  expect(problems).toMatchObject([{ kind: 'jump-short', severity: 'error' }]);
  const fit = await fitToJump(TOO_FAR, LIP);
  expect([fit.outcome, fit.layout.zones]).toEqual(['fitted', [fit.zone]]);
  expect(await findProblems(fit.layout)).toEqual([]);
});

test('a verdict is an error if it was flown, and is not good if it was not', async () => {
  expect(await check(TOO_FAR)).toMatchObject({ flown: true, errors: 1, tone: 'error' });
  expect(await check(TOO_FAR, { fly: false })).toEqual({
    flown: false,
    problems: [],
    errors: 0,
    warnings: 0,
    tone: 'unflown',
  });
});

test('a sweep flies the classes asked for at each value', async () => {
  const heard = [];
  const points = await sweep(ZONED, RANGE, { classes: ['Toxic'], onPoint: ({ value }) => heard.push(value) });
  expect(points).toMatchObject([
    { value: 0.1, classes: [{ speedClass: 'Toxic', finished: true }] },
    { value: 1, classes: [{ speedClass: 'Toxic', finished: false }] },
  ]);
  expect(heard).toEqual([0.1, 1]);
});

test('a long sweep stops when it is cancelled', async () => {
  const controller = new AbortController();
  let points = 0;
  const onPoint = () => ++points === 2 && controller.abort(new Error('Enough'));
  await expect(
    sweep(ZONED, { ...RANGE, steps: 1000 }, { signal: controller.signal, onPoint }),
  ).rejects.toThrow('Enough');
  expect(points).toBe(2);
});

test('a signal that serves many calls gathers no listeners, and one that has fired stops even a quick call', async () => {
  const { signal } = new AbortController();
  await playtest(TOO_FAR, { classes: ['Zen'], signal });
  expect(getEventListeners(signal, 'abort')).toEqual([]);
  await expect(
    findProblems(createLayout(), { signal: AbortSignal.abort(new Error('Enough')) }),
  ).rejects.toThrow('Enough');
});

test('a jump on a pit lane is reached, also where the lane is two linked routes', async () => {
  const oval = ovalWithPit();
  const lip = oval.routes[1].nodes[2].id;
  const whole = changeNodes(insertNode(oval, lip, 0.1).layout, [lip], { jump: true });
  const outcomeOf = async (layout) => (await fitToJump(layout, lip)).outcome;
  expect(await outcomeOf(whole)).not.toBe('impossible');
  expect(await outcomeOf(splitRoute(whole, lip))).toBe(await outcomeOf(whole));
});

test('a faster class is given a steeper bank, at the nodes asked for', async () => {
  const ring = circuit(circle(150));
  const tiltsFor = async (speedClass) =>
    (await bankForClass(ring, [ring.routes[0].nodes[3].id], speedClass)).routes[0].nodes.map(({ tilt }) =>
      Math.abs(tilt),
    );
  const [slow, fast] = [await tiltsFor('Toxic'), await tiltsFor('Zen')];
  expect(fast.filter(Boolean)).toEqual([fast[3]]);
  expect(slow[3]).toBeGreaterThan(5);
  expect(fast[3]).toBeGreaterThan(slow[3] + 5);
});

test('a layout with no track fails its playtest, and says why', async () => {
  expect((await playtest(createLayout())).classes[0]).toMatchObject({
    finished: false,
    failure: { cause: 'no-track' },
  });
  expect(await findProblems(createLayout())).toMatchObject([{ kind: 'open-circuit' }]);
});

test.each([
  ['the section length is 0', () => playtest({ ...TOO_FAR, sectionLength: 0 })],
  ['a speed class is Warp', () => playtest(TOO_FAR, { classes: ['Warp'] })],
  ['no speed classes', () => playtest(TOO_FAR, { classes: [] })],
  ['the number of laps is 1.5', () => playtest(TOO_FAR, { laps: 1.5 })],
  ['no zone with the id', () => sweep(TOO_FAR, RANGE)],
  ['the setting is zeroG', () => sweep(ZONED, { ...RANGE, setting: 'zeroG' })],
  ['"to" is NaN', () => sweep(ZONED, { ...RANGE, to: Number.NaN })],
  ['the number of steps is 0', () => sweep(ZONED, { ...RANGE, steps: 0 })],
  ['no jump leaves route 0, node 0', () => fitToJump(TOO_FAR, TOO_FAR.routes[0].nodes[0].id)],
])('bad input is refused: %s', async (message, attempt) => {
  await expect(attempt()).rejects.toThrow(InputError);
  await expect(attempt()).rejects.toThrow(message);
});
