import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchBrowser } from '../../support/launch-browser.js';
import { openModule } from '../../support/module-page.js';
import { compile, INSTALL_MS, install, manualProgram, tarball, useFolder } from '../../support/package.js';

const root = useFolder();
const example = (name) => readFileSync(`public/examples/${name}.json`, 'utf8');
let browser;
let user;

beforeAll(async () => {
  const project = join(root, 'project');
  install(project, tarball(root));
  const misuse =
    '// @ts-expect-error The declarations are more than `any`.\n() => cameraLookingAt([0, 0, 0]);\n';
  compile(project, 'manual', manualProgram('On your own GPU device') + misuse);
  compile(project, 'sound', manualProgram('In your own program', 'sound'));
  cpSync('test/browser/gpu/package-user.js', join(project, 'user.js'));
  browser = await launchBrowser();
  user = await openModule(browser, join(project, 'user.js'));
}, INSTALL_MS);

afterAll(() => browser?.close());

test.each(['vertigo', 'first-light'])(
  "the packed package tessellates %s on a program's own device, and follows an edit",
  async (name) => {
    const { fresh, highest, added, edited, error } = await user.call('tessellate', example(name));
    expect([error, fresh.agree, edited.agree]).toEqual([null, true, true]);
    expect(fresh.numbers).toBeGreaterThan(3000);
    expect(highest).toBeCloseTo(fresh.highest, 2);
    expect(edited.highest).toBeGreaterThan(80);
    expect(added).toBeLessThan(7);
  },
);

test('and draws it there, with its edits, craft and blockout', async () => {
  const { visibleSections, colours, roof, error } = await user.call('draw', example('first-light'));
  expect(error).toBeNull();
  expect(visibleSections).toBeGreaterThan(0);
  expect(colours.map((colour) => colour.indexOf(Math.max(...colour)))).toEqual([1, 0, 2]);
  expect(roof[0]).toBeLessThan(roof[1]);
});

test('and renders a race’s sound', async () => {
  const { peaks, refusal } = await user.call('hear', example('first-light'));
  expect([peaks[0] > 0.1, peaks[1] < 0.001]).toEqual([true, true]);
  expect(refusal).toMatch(/^volume .* 0 to 1/);
});
