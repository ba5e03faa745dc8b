// Installs the package outside the checkout, as a user would, and uses it there.
import { spawn } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { addressOf } from './support/command-line.js';
import {
  compile,
  gitUrl,
  INSTALL_MS,
  install,
  manualProgram,
  run,
  tarball,
  useFolder,
} from './support/package.js';
import { releasedText } from './support/released.js';

const root = useFolder();

describe.each([
  ['a tarball', tarball],
  ['a git URL', gitUrl],
])('installed from %s', (name, makeSource) => {
  const project = join(root, name);
  const command = join(project, 'node_modules/.bin/hoverline');
  const example = join(project, 'node_modules/hoverline/dist/page/examples/first-light.json');

  const runProgram = (file, source) => run(project, process.execPath, compile(project, file, source));

  beforeAll(() => install(project, makeSource(root)), INSTALL_MS);

  test('hoverline serves the editor', async () => {
    const editor = await addressOf(spawn(command, [example, '--port', '0', '--no-open'], { cwd: project }));
    try {
      const html = await (await fetch(editor.url)).text();
      const linked = [...html.matchAll(/(?:src|href)="([^"]+)"/g)].map(([, path]) => path);
      expect(linked).toContain('main.js');
      for (const path of [...linked, 'given-file', 'service-worker.js']) {
        expect([path, (await fetch(editor.url + path)).status]).toEqual([path, 200]);
      }
    } finally {
      editor.stop();
    }
  });

  test('hoverline simulate laps a bundled example', () => {
    expect(JSON.parse(run(project, command, 'simulate', example, '--json'))).toMatchObject({
      finished: true,
      respawns: 0,
    });
  });

  test("the manual's first program type-checks and runs", () => {
    const misuse =
      '// @ts-expect-error The declarations are more than `any`.\nconst wrong: string = track.lap.length;\n';
    const output = runProgram('first', manualProgram('Read, edit, fly and write') + misuse);
    expect(output.match(/^\w+ \d+\.\d\d s$/gm)).toHaveLength(5);
    expect(existsSync(join(project, 'lifted.glb'))).toBe(true);
  });

  test("the manual's second playtests a layout, lists its problems and fits its jump", () => {
    const misuse = '// @ts-expect-error Only a fit that failed has a reason.\nfit.reason;\n';
    const [before, problem, after, ...rest] = runProgram('second', manualProgram('Playtest') + misuse)
      .trim()
      .split('\n');
    expect(before).toMatch(/^Longer: [1-4] classes finish$/);
    expect(problem).toMatch(/^error jump-short Toxic/);
    expect(after).toMatch(/^At gravity 0\.\d+: 5 classes finish$/);
    expect(rest).toEqual([]);
  });

  test("the manual's third has a crowd compare two layouts", () => {
    const misuse = '// @ts-expect-error Single drivers are no promise.\ncorners[0].skills[0].byDriver;\n';
    expect(runProgram('third', manualProgram('Crowd') + misuse)).toMatch(
      /^Difficulty \d+\.\d ± \d\.\d\nHarder than before\n(Corner \d+: .+\n)+$/,
    );
  });

  test("the manual's fourth flies one player, and reads corners and sight", () => {
    const misuse = '// @ts-expect-error Nor is what a player is made of.\nplayer.model;\n';
    expect(runProgram('fourth', manualProgram('One player, corners and sight') + misuse)).toMatch(
      /^A novice takes \d\d\.\d s.*\nCorner \d+ turns (left|right) .* \d+\nAfter node \d+ .* \d+ units\n$/,
    );
  });

  test("the manual's fifth races, flies a craft of its own and replays that", () => {
    const misuse = "// @ts-expect-error A replay's tapes are no promise.\nreplay.field;\n";
    expect(runProgram('fifth', manualProgram('Races') + misuse)).toMatch(
      /^Slot \d wins, of 8\n(.+ after node .+\n)*The program is finished, in place \d\nAs recorded\n$/,
    );
  });

  test("the manual's blockout is read, measured and moved", () => {
    expect(runProgram('blockout', manualProgram('A blockout'))).toMatch(/height of 2\n.*: 1\n.*: 0\n$/);
  });

  test('a program written against release e295fea compiles, and prints what it did then', () => {
    compile(project, 'members', releasedText('members.ts'));
    const [now, then] = [runProgram('released', releasedText('program.ts')), releasedText('program.txt')];
    // A better autopilot gives other controls, so its flights need only be alike. The replays hold the physics.
    const FLOWN = /^(?:race|flown|example) (.*)$/gm;
    expect(now.replace(FLOWN, '')).toBe(then.replace(FLOWN, ''));
    const alike = (_, value) => {
      if (typeof value === 'string') return expect.stringMatching(/^[0-9a-f]{16}$/);
      if (typeof value !== 'number') return value;
      return expect.toSatisfy((other) => Math.abs(other - value) <= Math.abs(value) / 100);
    };
    const flightsIn = (text, reviver) =>
      Array.from(text.matchAll(FLOWN), ([, json]) => JSON.parse(json, reviver));
    expect(flightsIn(now)).toEqual(flightsIn(then, alike));
  });

  test('what is marked internal stays out of the types', () => {
    const source =
      "import type { Simulation } from 'hoverline';\nexport type Count = Simulation['tally']['countStep'];";
    expect(() => compile(project, 'internal', source)).toThrow("'countStep' does not exist");
  });

  test('the page and the package carry the licences of what they bundle', () => {
    const [page, whole] = ['page/', ''].map((folder) =>
      readFileSync(join(project, `node_modules/hoverline/dist/${folder}third-party-notices.txt`), 'utf8'),
    );
    for (const name of ['cannon-es', 'uplot', 'wgpu-matrix']) {
      const file = readdirSync(`node_modules/${name}`).find((each) => each.startsWith('LICENSE'));
      const licence = readFileSync(`node_modules/${name}/${file}`, 'utf8').trim();
      for (const notices of [page, whole]) expect(notices).toContain(licence);
    }
    expect(page).toMatch(/^tweakpane .*\n\nMIT License\n\nCopyright \(c\) 2016 cocopon\n\nPermission/m);
    expect(page).toContain('gl-matrix, within @gltf-transform/core');
    expect([page, whole].map((notices) => /^commander /m.test(notices))).toEqual([false, true]);
    expect(whole).not.toMatch(/^(vitest|puppeteer|esbuild) /m);
  });
});
