import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  chownSync,
  existsSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { projectText } from '../../src/formats/project/write-project.ts';
import { CLI, hoverline } from '../support/command-line.js';
import { layoutOf, routeThrough } from '../support/layouts.js';
import { temporaryFiles } from '../support/page-files.js';

const STRAIGHT = projectText(layoutOf(routeThrough([0, 20, 40].map((z) => [0, 0, z]))));
const [layout, rules, hook] = temporaryFiles({
  'straight.json': STRAIGHT,
  'rules.txt': '[RoadRailIntersectionSolutions]\n',
  // Loaded into the command line. It tells the mode of each file opened, and sends SIGNAL while that is open.
  'hook.cjs': `const files = require('node:fs/promises');
    const { open } = files;
    files.open = async (...args) => {
      const file = await open(...args);
      console.error('opened', ((await file.stat()).mode & 0o777).toString(8));
      if (process.env.SIGNAL) process.kill(process.pid, process.env.SIGNAL);
      return file;
    };
    require('node:module').syncBuiltinESMExports();`,
});
const WRITERS = {
  convert: (path) => ['convert', layout, path],
  telemetry: (path) => ['simulate', layout, '--telemetry', path],
};

const textOf = (path) => readFileSync(path, 'utf8');
const modeOf = (path) => statSync(path).mode & 0o7777;
const oldFile = (name = 'out.csv', text = 'old') => temporaryFiles({ [name]: text })[0];
const beside = (path, name) => join(dirname(path), name);
const namesBeside = (path) => readdirSync(dirname(path)).sort();
const refusal = (cause) => ({ status: 2, stdout: '', stderr: `hoverline: ${cause}\n` });

/** Runs a line of sh in which "$@" is the command. */
const inShell = (line, args, env) =>
  spawnSync('sh', ['-c', line, 'sh', process.execPath, CLI, ...args], {
    encoding: 'utf8',
    env: { ...process.env, ...env },
  });
const HOOKED = { NODE_OPTIONS: `--require ${hook}` };

describe.skipIf(process.platform === 'win32').each(Object.keys(WRITERS))('%s', (name) => {
  const writing = WRITERS[name];

  test('refuses a read-only file, or a missing folder, before it reads the layout', () => {
    const path = oldFile();
    chmodSync(path, 0o444);
    const unread = (output) => hoverline(...writing(output).with(1, 'absent.json'));
    expect(unread(path)).toMatchObject(refusal(`${path}: the file is read-only`));
    expect([textOf(path), modeOf(path), namesBeside(path)]).toEqual(['old', 0o444, ['out.csv']]);
    const lost = beside(path, 'nowhere/out.csv');
    expect(unread(lost)).toMatchObject(refusal(`${lost}: no such file or directory`));
  });

  test.each([
    [0o600, '000'],
    [0o664, '077'],
  ])('keeps mode %d under umask %s, and its owner, and is private meanwhile', (mode, umask) => {
    const path = oldFile();
    chmodSync(path, mode);
    if (process.getuid() === 0) chownSync(path, 1234, 5678);
    const { uid, gid } = statSync(path);
    expect(inShell(`umask ${umask}; "$@"`, writing(path), HOOKED).stderr).toContain('opened 600\n');
    expect(statSync(path)).toMatchObject({ uid, gid });
    expect([modeOf(path), textOf(path).length > 100]).toEqual([mode, true]);
  });

  test('never replaces its layout by another name', () => {
    const source = oldFile('source.json', STRAIGHT);
    for (const link of [symlinkSync, linkSync]) {
      const path = beside(source, `${link.name}.csv`);
      link(source, path);
      expect(hoverline(...writing(path).with(1, source))).toMatchObject(
        refusal(`${path}: the run reads this file, so its output cannot replace it`),
      );
    }
    expect(textOf(source)).toBe(STRAIGHT);
  });
});

describe.skipIf(process.platform === 'win32')('a written file', () => {
  const converted = () => {
    const path = oldFile();
    hoverline(...WRITERS.convert(path));
    return textOf(path);
  };

  test.each(['SIGTERM', 'SIGINT', 'SIGHUP'])('is whole, and alone, after %s in mid-write', (SIGNAL) => {
    const path = oldFile();
    const { signal } = inShell('exec "$@"', WRITERS.convert(path), { ...HOOKED, SIGNAL });
    expect([signal, namesBeside(path), textOf(path)]).toEqual([SIGNAL, ['out.csv'], converted()]);
  });

  test('is as it was when there is no room, with one name or two', () => {
    const path = oldFile();
    for (const names of [['out.csv'], ['other.csv', 'out.csv']]) {
      if (names.length > 1) linkSync(path, beside(path, names[0]));
      expect(inShell('ulimit -f 1; "$@"', WRITERS.convert(path))).toMatchObject(
        refusal(`${path}: file too large`),
      );
      expect([textOf(path), namesBeside(path)]).toEqual(['old', names]);
    }
  });

  test.each([3, 1e6])('keeps its hard links, from %d bytes', (size) => {
    const path = oldFile('out.csv', 'x'.repeat(size));
    linkSync(path, beside(path, 'other.csv'));
    hoverline(...WRITERS.convert(path));
    expect(textOf(beside(path, 'other.csv'))).toBe(converted());
  });

  test('is made where a link points, also from a linked folder, and a loop of links is refused', () => {
    const at = beside.bind(null, oldFile());
    mkdirSync(at('a/b'), { recursive: true });
    symlinkSync('a/b', at('short'));
    symlinkSync('../made.csv', at('a/b/link.csv'));
    hoverline(...WRITERS.convert(at('short/link.csv')));
    expect([textOf(at('a/made.csv')), lstatSync(at('a/b/link.csv')).isSymbolicLink()]).toEqual([
      converted(),
      true,
    ]);
    symlinkSync('loop.csv', at('loop.csv'));
    expect(hoverline(...WRITERS.convert(at('loop.csv'))).stderr).toContain('too many symbolic links');
  });

  test('may have the longest name, or be the layout itself', () => {
    const path = oldFile(`${'n'.repeat(250)}.json`, STRAIGHT);
    expect(hoverline('convert', path, path, '--sprint').status).toBe(0);
    expect(JSON.parse(textOf(path)).sprint).toBe(true);
  });

  test('may be standard output, which is appended to, or a named pipe', () => {
    const log = oldFile('log', 'before\n');
    inShell('"$@" >> "$LOG"', WRITERS.telemetry('/dev/stdout'), { LOG: log });
    const { stdout } = hoverline(...WRITERS.telemetry('/dev/stdout'));
    expect(stdout).toMatch(/^time,.*\nCraft /s);
    expect(textOf(log)).toBe(`before\n${stdout}`);
    const PIPE = beside(log, 'pipe.csv');
    const line = 'mkfifo "$PIPE"; "$@" > /dev/null & cat "$PIPE"';
    expect(inShell(line, WRITERS.convert(PIPE), { PIPE }).stdout).toBe(converted());
  });
});

describe('standard output', () => {
  const SWEEP = [
    '--zone',
    '0',
    '--param',
    'grip',
    '--from',
    '1',
    '--to',
    '2',
    '--steps',
    '2',
    '--class',
    'zen',
  ];
  const COMMANDS = {
    '--help': [],
    '--version': [],
    '--no-open': ['--port', '0'],
    help: ['sweep'],
    info: [layout, '--json'],
    convert: [layout, beside(layout, 'copy.json')],
    simulate: [layout],
    check: [layout, '--no-fly'],
    playtest: [layout, '--class', 'zen'],
    sweep: [layout, '--zones', oldFile('zone.xml', '<Zone><General GripMultiplier="2" /></Zone>'), ...SWEEP],
    rules: [rules],
  };

  test.runIf(existsSync('/dev/full')).each(Object.keys(COMMANDS))(
    'of %s on a full disk is one line',
    (name) => {
      expect(inShell('"$@" > /dev/full', [name, ...COMMANDS[name]])).toMatchObject(
        refusal('standard output: no space left on device'),
      );
    },
  );

  test.skipIf(process.platform === 'win32')('is not cut in silence by a disk that takes part of it', () => {
    const LOG = oldFile('log');
    expect(inShell('ulimit -f 1; "$@" > "$LOG"', ['sweep', '--help'], { LOG })).toMatchObject(
      refusal('standard output: file too large'),
    );
  });

  test('may be closed by its reader', async () => {
    const child = spawn(process.execPath, [CLI, 'info', layout]);
    child.stdout.destroy();
    const [[status], stderr] = await Promise.all([once(child, 'exit'), child.stderr.toArray()]);
    expect([status, stderr]).toEqual([0, []]);
  });
});
