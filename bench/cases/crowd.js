// A whole crowd on two threads of a fresh Node process: how soon it is in, and the most memory that the process holds.
import { mkdirSync, writeFileSync } from 'node:fs';
import { circuitOf } from '../../src/app/benchmark/circuits.ts';
import { sectionsOf } from '../../src/app/benchmark/rebuild.ts';
import { median } from '../../src/app/benchmark/statistics.ts';
import { projectText } from '../../src/formats/project/write-project.ts';
import { Track } from '../../src/track/track.ts';
import { bundle } from '../../test/support/module-page.js';
import { runApart } from '../apart.js';
import { check, row, speedRow } from '../measure.js';

const BUILD = 'bench/node_modules/.cache/crowd';
const ORDER = { threads: 2, crowds: 12 };
const MEGABYTE = 1e6;

async function build(entry, name) {
  const code = await bundle(entry, { platform: 'node', mainFields: ['module', 'main'] });
  writeFileSync(`${BUILD}/${name}`, code);
}

export async function crowdsOn(layout, isOwn) {
  mkdirSync(BUILD, { recursive: true });
  writeFileSync(`${BUILD}/package.json`, '{ "type": "module" }');
  await build('bench/cases/crowd-process.js', 'main.js');
  await build('src/cli/playtest.worker.ts', 'playtest.worker.js');
  const input = JSON.stringify({ project: projectText(layout), ...ORDER });
  const runs = runApart([`${BUILD}/main.js`], { input });
  check(
    !isOwn || runs.every(({ drivers, finished }) => drivers === 96 && finished === 1),
    'a driver did not lap',
  );
  return runs;
}

export async function* crowd(file) {
  const layout = file ?? circuitOf(550, 11);
  const runs = await crowdsOn(layout, !file);
  const sections = sectionsOf(new Track(layout));
  const speed = (some, more) => {
    const [waits, flights, cpu] = ['wait', 'flown', 'cpu'].map((key) => some.map((run) => run[key]));
    const parts = { 'CPU time': median(cpu) };
    return speedRow('crowd', sections, waits, 'flying 96 laps', flights, { parts, ...more });
  };
  const [first, ...later] = runs;
  yield speed(later, { target: 2000, detail: 'after an edit' });
  yield speed([first], { detail: 'the first, with the start of its threads' });
  yield row('crowd-memory', sections, [runs.at(-1).peak / MEGABYTE], {
    unit: 'MB',
    under: 150,
    detail: `peak over ${runs.length} crowds`,
    parts: { 'by the end of the first': first.peak / MEGABYTE },
  });
}
