// The built command on the largest project there can be: the most memory that its process ever holds.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { circuitOf } from '../../src/app/benchmark/circuits.ts';
import { sectionsOf } from '../../src/app/benchmark/rebuild.ts';
import { projectText } from '../../src/formats/project/write-project.ts';
import { LIMITS } from '../../src/layout/limits.ts';
import { SPEED_CLASSES } from '../../src/layout/modes.ts';
import { flyLap } from '../../src/playtest/laps/lap.ts';
import { Track } from '../../src/track/track.ts';
import { runApart } from '../apart.js';
import { check, row } from '../measure.js';

const BUILD = 'bench/node_modules/.cache/command';
const PER_SPAN = 9;
const MEGABYTE = 1e6;
/** Loaded before the command, it notes what the process used. */
const REPORTER = `if (require('worker_threads').isMainThread)
  process.on('exit', () => require('fs').writeFileSync('usage.json', JSON.stringify(process.resourceUsage())));`;

function run(...args) {
  const start = performance.now();
  const result = runApart(['--require', './reporter.cjs', 'cli.js', ...args], { cwd: BUILD });
  const wait = performance.now() - start;
  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(readFileSync(`${BUILD}/usage.json`));
  return { result, wait, cpu: (userCPUTime + systemCPUTime) / 1000, peak: 1024 * maxRSS };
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
