// The built command on the largest project there can be: the most memory that its process ever holds.
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { circuitOf } from '../../src/app/benchmark/circuits.ts';
import { sectionsOf } from '../../src/app/benchmark/rebuild.ts';
import { projectText } from '../../src/formats/project/write-project.ts';
import { LIMITS } from '../../src/layout/limits.ts';
import { SPEED_CLASSES } from '../../src/layout/modes.ts';
import { flyLap } from '../../src/playtest/laps/lap.ts';
import { Track } from '../../src/track/track.ts';
import { check, row } from '../measure.js';

const BUILD = 'bench/node_modules/.cache/command';
const PER_SPAN = 9;
const MEGABYTE = 1e6;
/** Loaded before the command, it notes what the process used. */
const REPORTER = `if (require('worker_threads').isMainThread)
  process.on('exit', () => require('fs').writeFileSync('usage.json', JSON.stringify(process.resourceUsage())));`;
/** A process starts with its parent's peak, so a small one stands between the benchmark and the command. */
const LAUNCHER = `const args = ['--require', './reporter.cjs', ...process.argv.slice(1)];
process.exitCode = require('child_process').spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1;`;

function run(...args) {
  const start = performance.now();
  const options = { cwd: BUILD, stdio: ['ignore', 'pipe', 2] };
  const { status, stdout } = spawnSync(process.execPath, ['--eval', LAUNCHER, 'cli.js', ...args], options);
  const wait = performance.now() - start;
  check(status === 0, `the command ended with status ${status}`);
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(readFileSync(`${BUILD}/usage.json`));
  return { result: JSON.parse(stdout), wait, cpu: (userCPUTime + systemCPUTime) / 1000, peak: 1024 * maxRSS };
}

export async function* playtestMemory() {
  const env = { ...process.env, HOVERLINE_DIST: BUILD };
  execFileSync(process.execPath, ['build.mjs'], { env, stdio: ['ignore', 2, 2] });
  const circuit = circuitOf(LIMITS.nodes, 1);
  const layout = { ...circuit, sectionLength: circuit.sectionLength / PER_SPAN };
  writeFileSync(`${BUILD}/package.json`, '{ "type": "module" }');
  writeFileSync(`${BUILD}/reporter.cjs`, REPORTER);
  writeFileSync(`${BUILD}/largest.json`, projectText(layout));
  const { result, wait, cpu, peak } = run('playtest', 'largest.json', '--json');
  const laps = result.classes;
  check(laps.filter(({ finished }) => finished).length === SPEED_CLASSES.length, 'a class did not lap');
  const track = new Track(layout);
  const { lapTime } = flyLap(track, { speedClass: laps[1].class, blindCorners: false });
  check(laps[1].lapTime === lapTime, 'a lap is not the one that a single thread flies with every ring kept');
  const [sections, detail] = [sectionsOf(track), '100,000 nodes, on the command line'];
  yield row('playtest-memory', sections, [peak / MEGABYTE], { unit: 'MB', under: 400, detail });
  yield row('playtest-command', sections, [wait], { detail, parts: { 'CPU time': cpu } });
}
