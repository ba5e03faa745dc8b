import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { hoverline } from '../support/command-line.js';
import { circle } from '../support/layouts.js';
import { temporaryFiles } from '../support/page-files.js';

const nodes = circle(80, 60).map(([x, , z], index) => ({ position: [x, index % 2 ? 0.1 : 0, z] }));
const [input] = temporaryFiles({
  'dense.json': JSON.stringify({ format: 'hoverline', version: 1, routes: [{ closed: true, nodes }] }),
});
const output = join(dirname(input), 'out.json');

test('convert smooths and then simplifies, and says what each did', () => {
  const { json } = hoverline('convert', input, output, '--simplify', '0.04', '--smooth', '0.2', '--json');
  expect(json.smooth).toEqual({ nodesBefore: 60, nodesAfter: 60, moved: expect.closeTo(0.05, 1) });
  expect(json.simplify.nodesAfter).toBeLessThan(10);
  expect(JSON.parse(readFileSync(output, 'utf8')).routes[0].nodes).toHaveLength(json.simplify.nodesAfter);
  expect(hoverline('convert', input, output, '--simplify', '1').stdout).toMatch(
    /^Simplify: 60 → \d nodes · moves at most 0\.\d+\nWrote/,
  );
});

test('convert refuses a tolerance of nothing', () => {
  const { status, stderr } = hoverline('convert', input, output, '--smooth', '0');
  expect(status).not.toBe(0);
  expect(stderr).toContain('It must be a number from 0.001 to 100');
});
