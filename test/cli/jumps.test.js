import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addJumpZone } from '../../src/edits/changes.ts';
import { projectText } from '../../src/formats/project/write-project.ts';
import { THREE_PADS, withPads } from '../playtest/jumps/support.js';
import { jumpCircuit } from '../playtest/support.js';
import { hoverline } from '../support/command-line.js';

const playtest = (name, ...flags) =>
  hoverline('playtest', `test/fixtures/cases/${name}`, '--class', 'Toxic', ...flags);

test('playtest says that a class lands only by pulling up', () => {
  const { status, stdout } = playtest('cinder-pass.json');
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^route 0, node 36 +\+1\.3 pull-up\nToxic lands only by pulling up at route 0, node 36$/m,
  );
  const [jump] = playtest('cinder-pass.json', '--json').json.classes[0].jumps;
  expect(jump).toMatchObject({ landed: true, pullUp: true, faults: [] });
  expect(jump.levelMargin).toBeLessThan(0);
});

test('playtest names the track that a jump hits, in place of a margin', () => {
  const { stdout } = playtest('bridge-in-jump.json');
  expect(stdout).toContain('Hit route 1 in the air, from the jump at route 0, node 2');
  expect(stdout).toMatch(/^route 0, node 2 +hits route 1$/m);
  expect(playtest('bridge-in-jump.json', '--json').json.classes[0]).toMatchObject({
    failure: { cause: 'blocked', route: 0, node: 2 },
    jumps: [{ faults: ['blocked'], obstacle: { route: 1, node: 0, met: 'hit' } }],
  });
});

test('playtest gives the margin of a jump that only a detour reaches', () => {
  expect(playtest('jump-on-linked-branch.json').stdout).toMatch(
    /^route 2, node 1 by route 1 +-\d+\.\d short/m,
  );
});

function fileOf(layout) {
  const path = join(mkdtempSync(join(tmpdir(), 'hoverline-')), 'jump.json');
  writeFileSync(path, projectText(layout));
  return path;
}

test('playtest and check say that a jump needs its pads', () => {
  const file = fileOf(withPads(jumpCircuit({ gap: 21 }), 3, THREE_PADS));
  const { status, stdout } = hoverline('playtest', file, '--class', 'Toxic');
  expect(status).toBe(0);
  expect(stdout).toMatch(/Pads +Result\nToxic .* 3 +Finished/);
  expect(stdout).toMatch(/needs pad\n +with pads missed +-\d\.\d short/);
  expect(stdout).toContain('The jump at route 0, node 4 needs a pad. Without the pads after node 3');
  expect(hoverline('playtest', file, '--class', 'Toxic', '--json').json.classes).toMatchObject([
    {
      pads: 3,
      jumps: [{ landed: true, withoutPads: { landed: false, pads: Array(3).fill({ route: 0, node: 3 }) } }],
    },
  ]);
  expect(hoverline('check', file).stdout).toMatch(/^warning +needs-pad +0 +4 /m);
});

test("sweep varies a jump zone's engine, and counts jump zones apart", () => {
  const file = fileOf(
    addJumpZone(jumpCircuit({ gap: 22 }), { position: [0, 0, 150], scale: [12, 20, 44] }).layout,
  );
  const sweep = (zone) =>
    hoverline(
      'sweep',
      file,
      ...`--zone ${zone} --param engine --from 1 --to 2 --steps 2 --class Toxic --json`.split(' '),
    );
  expect(sweep(0).json.runs.map(({ finished }) => finished)).toEqual([false, true]);
  expect(sweep(1).stderr).toContain('there is no jump zone 1: it has 1 jump zone');
});
