import { resolve } from 'node:path';
import { Command } from 'commander';
import { loadLayout, readWith } from '../src/cli/files.ts';
import { numberFrom, oneOf } from '../src/cli/options.ts';
import { EXIT, print } from '../src/cli/output.ts';
import { checkLimits } from '../src/layout/check-limits.ts';
import { InputError } from '../src/layout/input-error.ts';
import { LIMITS } from '../src/layout/limits.ts';
import { editSession } from './app/edit-session.js';
import { drag } from './app/editing.js';
import { firstLoad, memory } from './app/footprint.js';
import { frame, frameFloor, frameLap, frameRace } from './app/frame.js';
import { pick } from './app/pick.js';
import { crowdInPage, playtest } from './app/playtest.js';
import { blockout } from './cases/blockout.js';
import { crowd } from './cases/crowd.js';
import { playtestMemory } from './cases/playtest-memory.js';
import { startChromium, startNode } from './hosts.js';
import { compareWith, describe, parseReport } from './report.js';

/**
 * `page` is a case that works the real page, and `apart` one that starts a Node process; the others are in suite.js.
 * `file` can measure the user's layout, and `browser` is nothing without a peer that needs one.
 */
const CASES = {
  mesh: { file: true },
  'mesh-submit': {},
  'mesh-floor': {},
  'mesh-junctions': {},
  edit: { file: true },
  'edit-session': { page: editSession },
  tick: { file: true },
  'tick-scale': {},
  'race-tick': {},
  'offscreen-frame': { file: true },
  'frame-peer': { browser: true },
  frame: { page: frame },
  'frame-lap': { page: frameLap, file: true },
  'frame-race': { page: frameRace },
  'frame-floor': { page: frameFloor },
  drag: { page: drag, file: true },
  pick: { page: pick },
  playtest: { page: playtest },
  'playtest-memory': { apart: playtestMemory },
  crowd: { apart: crowd, file: true },
  blockout: { apart: blockout },
  'crowd-page': { page: crowdInPage },
  memory: { page: memory },
  'first-load': { page: firstLoad },
};

const CASE_FAILED = 1;

/** npm runs scripts from the project's root, but paths are meant from where the user stands. */
const pathOf = (text) => resolve(process.env.INIT_CWD ?? '.', text);

async function loadFile({ file, sectionLength }) {
  if (!file && sectionLength) throw new InputError('--section-length needs --file');
  if (!file) return undefined;
  // A layout reaches the browser as JSON, which a mesh does not survive.
  const { layout } = await loadLayout(file, { blockout: false });
  const sized = { ...layout, sectionLength: sectionLength ?? layout.sectionLength };
  checkLimits(sized);
  if (sized.routes.every(({ nodes }) => nodes.length < 2)) throw new InputError(`${file}: it has no track`);
  return sized;
}

function chooseCases({ only, node, file }) {
  const obstacle = (name) =>
    (node && CASES[name].page && 'needs the page, which --node leaves out') ||
    (node && CASES[name].browser && 'needs a browser, which --node leaves out') ||
    (file && !CASES[name].file && 'measures generated layouts only');
  if (only && obstacle(only)) throw new InputError(`${only} ${obstacle(only)}`);
  return only ? [only] : Object.keys(CASES).filter((name) => !obstacle(name));
}

/** A case that fails gives no rows, and does not cost the others theirs. */
async function rowsOf(host, name, file) {
  console.error(`Measuring ${name}…`);
  const { page, apart } = CASES[name];
  const rows = [];
  try {
    const measured = page?.(await host.site(), file) ?? apart?.(file) ?? (await host.run(name, file));
    for await (const row of measured) rows.push(row);
    return rows;
  } catch (error) {
    console.error(`bench: ${name} failed: ${error.message.split('\n')[0]}`);
    process.exitCode = CASE_FAILED;
    return [];
  }
}

async function measure(options) {
  const names = chooseCases(options);
  const file = await loadFile(options);
  const old = options.compare && (await readWith(options.compare, parseReport));
  const host = await (options.node ? startNode(options) : startChromium(options));
  let results = [];
  for (const name of names) results.push(...(await rowsOf(host, name, file)));
  await host.close();
  if (old) results = compareWith(old, results);
  const report = { ...host.about, results };
  print(options, report, describe(report, old));
}

await new Command('npm run bench --')
  .description('Measures meshing, editing, simulation and drawing beside other libraries.')
  .option('--json', 'print one JSON object; times are in milliseconds')
  .option('--only <name>', `one of ${Object.keys(CASES).join(', ')}`, oneOf(Object.keys(CASES)))
  .option('--file <file>', 'measure this layout in place of the generated ones', pathOf)
  .option(
    '--section-length <units>',
    "in place of the file's own",
    numberFrom(LIMITS.shortestSection, LIMITS.longestSection),
  )
  .option('--compare <json>', 'show the change since an earlier --json report', pathOf)
  .option('--node', "use Node's webgpu package and no browser")
  .option('--software', 'use the software adapter even where there is a GPU')
  .action(measure)
  .parseAsync()
  .catch((error) => {
    console.error(error instanceof InputError ? `bench: ${error.message}` : error);
    process.exitCode = error instanceof InputError ? EXIT.badInput : EXIT.internalError;
  });
