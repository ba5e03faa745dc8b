import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { projectText } from '../../src/formats/project/write-project.ts';
import { hoverline } from '../support/command-line.js';
import { circle, layoutOf, routeThrough } from '../support/layouts.js';
import { temporaryFiles } from '../support/page-files.js';
import { objOf } from '../support/terrain.js';
import { boxes } from '../track/blockout/support.js';

const model = objOf(
  boxes([
    [-5, -1, 45],
    [5, 9, 55],
  ]),
);
const [ring, shed, far] = temporaryFiles({
  'ring.json': projectText(layoutOf(routeThrough(circle(50), { closed: true }))),
  'shed.obj': model,
  'far.obj': objOf(
    boxes([
      [9000, 0, -50],
      [9100, 9, 50],
    ]),
  ),
});
const kindsIn = (...args) =>
  hoverline('check', ...args, '--json').json.problems.map(({ kind, node }) => `${kind} ${node}`);

test('a blockout is placed by options, kept by a project, moved there and left out', () => {
  const project = join(dirname(ring), 'built.json');
  const placing = ['--blockout-at', '0,-0.5,0', '--blockout-turn', '90', '--blockout-scale', '2'];
  expect(hoverline('convert', ring, project, '--blockout', shed, ...placing)).toMatchObject({
    status: 0,
    stderr: '',
  });
  expect(hoverline('info', project).stdout).toMatch(
    /^Blockout +shed.obj, 12 triangles, at 0,-0.5,0, turned 90°, scale 2$/m,
  );
  expect(kindsIn(project)).toEqual(['through-blockout 5']);
  expect(kindsIn(project, '--no-fly', '--blockout-at', '-50,0,0')).toEqual([]);
  expect(hoverline('info', project, '--json').json.blockout).toMatchObject({ triangles: 12, turn: 90 });
  expect(hoverline('info', project, '--no-blockout', '--json').json).not.toHaveProperty('blockout');
  expect(hoverline('convert', project, join(dirname(ring), 'out.trm')).stderr).toMatch(
    /drops .*the blockout/,
  );
});

test('a model that is nowhere near the track, or of another size, is not passed in silence', () => {
  const said = (...args) => hoverline('check', ring, '--no-fly', '--blockout', ...args).stderr;
  expect(said(far)).toMatch(/far.obj: the blockout lies 8,900 units from the track; --blockout-at/);
  expect(said(shed)).toMatch(/shed.obj: the blockout is 10 units across.*--blockout-scale/);
});

test.each([
  [['info', ring, '--blockout-turn', '9'], /there is no blockout to place/],
  [['info', ring, '--blockout', shed, '--blockout-at', '1,2'], /It must be three numbers/],
  [['info', ring, '--blockout', ring], /ring.json: a blockout is read from/],
  [['convert', ring, shed, '--blockout', shed], /its output cannot replace it/],
])('a slip is refused in a line (%#)', (args, complaint) => {
  expect(hoverline(...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(complaint) });
  expect(new Uint8Array(readFileSync(shed))).toEqual(model);
});
