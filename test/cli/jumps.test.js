import { expect, test } from 'vitest';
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
