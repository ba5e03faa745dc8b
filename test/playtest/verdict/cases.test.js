// Layouts on which a verdict is easily wrong, each as it is drawn, turned, and mirrored.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readProject } from '../../../src/formats/project/read-project.ts';
import { causesOf, listOf, timesOf, turned, useJudging } from './support.js';

const judging = useJudging();
const NO_TIMES = [null, null, null, null, null];

describe.each([
  ['as drawn', 0, false],
  ['turned', 143, false],
  ['mirrored', 61, true],
])('%s', (_, degrees, mirrored) => {
  const judge = (name, settings) => {
    const { layout } = readProject(readFileSync(`test/fixtures/cases/${name}.json`));
    return judging.judgeLayout(turned({ ...layout, ...settings }, degrees, mirrored));
  };

  test('ice without walls is an error where the craft is lost, which names both', async () => {
    const result = await judge('no-grip-no-walls');
    expect(listOf(result)).toEqual(['error bad-zone 0:3']);
    const side = mirrored ? 'right' : 'left';
    expect(result.problems[0].message).toMatch(
      `"ice" has grip 0 where there is no ${side} wall, so every class falls off; `,
    );
    expect(result.classes.map(({ failure }) => failure.node)).toEqual([3, 3, 3, 3, 3]);
  });

  test('square corners are named, and one is an error if a class is stopped there', async () => {
    const { problems, classes } = await judge('square-corners');
    expect(problems.map(({ kind, node }) => `${kind} ${node}`).sort()).toEqual(
      [1, 2, 3, 4].map((node) => `sharp-corner ${node}`),
    );
    expect(problems[0].severity).toBe(classes.every(({ finished }) => finished) ? 'warning' : 'error');
  });

  test('a pit lane that stops short leads nowhere, and has no time', async () => {
    const result = await judge('dead-end-pit');
    expect([listOf(result), result.tone]).toEqual([['warning dead-end 1:4'], 'warning']);
    expect([timesOf(result.detours[0]), causesOf(result.detours[0])]).toEqual([NO_TIMES, ['dead-end']]);
  });

  test('a pit lane that is drawn backwards faces the traffic, and has no time', async () => {
    const result = await judge('wrong-way-pit');
    expect(listOf(result)).toEqual(['warning wrong-way 1:0']);
    expect(timesOf(result)[2]).toBeCloseTo(21.9, 1);
    expect([timesOf(result.detours[0]), causesOf(result.detours[0])]).toEqual([NO_TIMES, ['wrong-way']]);
  });

  test("a jump at a teleporter's exit is judged", async () => {
    expect(listOf(await judge('jump-after-teleporter'))).toEqual(['error jump-short 0:3']);
  });

  test('a jump on a linked branch is judged', async () => {
    const result = await judge('jump-on-linked-branch');
    expect(listOf(result)).toEqual(['warning jump-short 2:1']);
    expect(result.detours).toMatchObject([{ route: 1, hasJumps: true }]);
  });

  test('a branch whose jump lies across the line fails at that jump', async () => {
    const result = await judge('detour-never-flown');
    expect(listOf(result)).toEqual(['warning jump-short 1:2']);
    for (const lap of result.detours[0].classes)
      expect(lap).toMatchObject({
        finished: false,
        lapTime: null,
        failure: { cause: 'short', route: 1, node: 2 },
      });
  });

  test('a bridge in a jump is named as what the craft hits', async () => {
    const { problems } = await judge('bridge-in-jump');
    const jumps = problems.filter(({ kind }) => kind.startsWith('jump-'));
    expect(jumps).toMatchObject([{ kind: 'jump-blocked', severity: 'error', route: 0, node: 2 }]);
    expect(jumps[0].message).toMatch(/route 1/i);
  });

  test('a landing that needs a pull-up is not green', async () => {
    const { problems, tone } = await judge('cinder-pass');
    expect(tone).toBe('warning');
    expect(problems).toMatchObject([
      { kind: 'jump-short', message: expect.stringMatching(/Toxic.* pulling up/) },
    ]);
  });

  test('a node out of order is named first, and its symptoms are not', async () => {
    const { problems } = await judge('doubles-back');
    expect(problems[0]).toMatchObject({ kind: 'doubles-back', route: 0, node: 38 });
    expect(problems.filter(({ node }) => node >= 37 && node <= 40)).toHaveLength(1);
  });

  test('a craft that is lost on a landing that doubles back is not lost to the jump', async () => {
    const { problems } = await judge('doubles-back', { sectionLength: 0.5 });
    const errors = problems.filter(({ severity }) => severity === 'error');
    expect(errors.filter(({ kind }) => kind !== 'doubles-back')).toEqual([]);
    expect(problems[0]).toMatchObject({ kind: 'doubles-back', node: 38 });
  });
});
