import { readFileSync } from 'node:fs';
import { afterEach, beforeAll, expect, test } from 'vitest';
import { changeRoute } from '../../src/edits/changes.ts';
import { readProject } from '../../src/formats/project/read-project.ts';
import { createLayout } from '../../src/layout/create.ts';
import { jumpCircuit } from '../playtest/support.js';
import { circuit, loop, ovalPoints } from '../sim/courses.js';
import { hoverline } from '../support/command-line.js';
import { usePage } from '../support/page.js';
import { fakePickers, readFromDisk, temporaryFiles, withoutGpu } from '../support/page-files.js';
import { playtestOf } from '../support/playtest-page.js';

const site = usePage();
let driver;
let playtest;

const caseOf = (name) => readProject(readFileSync(`test/fixtures/cases/${name}.json`)).layout;

/** Everything that gives the verdict in the page. Only one of the two windows is in front at a time. */
async function shown() {
  const { texts, show } = playtest;
  const [[chip], [lapChip]] = [await texts('#status-problems'), await texts('#status-playtest')];
  await show('playtest', 'F6');
  const [[title], [tally]] = [await texts('[data-window=playtest] h2'), await texts('.tally')];
  const failing = (await texts('.laps button > b')).filter((time) => time === 'fails').length;
  await show('problems', 'F7');
  const [headline] = await texts('[data-window=problems] h2');
  const problems = await driver.page.$$eval('.problem', (rows) =>
    rows.map((row) => ({
      kind: row.dataset.kind,
      severity: row.classList[1],
      place: row.querySelector('.quiet').textContent,
      message: row.querySelector('.problem-message').textContent,
    })),
  );
  const tones = await driver.page.$$eval('[data-tone]', (all) => all.map(({ dataset }) => dataset.tone));
  return { chip, lapChip, title, tally, failing, headline, problems, tones: [...new Set(tones)] };
}

/** Saves the layout with Ctrl+S, and runs `hoverline check` on that file. */
async function checked() {
  await driver.press('Ctrl+S');
  await driver.until(({ features: { files } }) => files.workspace.links.file && !files.workspace.unsaved);
  const name = await driver.read((app) => app.features.files.workspace.links.file.name);
  const [path] = temporaryFiles({ [name]: await readFromDisk(driver, name) });
  return hoverline('check', path, '--json');
}

/** Holds the chips, both windows and `check` to one verdict, and returns what the page shows. */
async function agreed(tone) {
  await playtest.flown();
  const [page, { status, json }] = [await shown(), await checked()];
  expect(page.problems).toEqual(
    json.problems.map(({ kind, severity, route, node, message }) => ({
      kind,
      severity,
      place: `route ${route}, node ${node}`,
      message,
    })),
  );
  const counts = ['error', 'warning'].flatMap((severity) => {
    const { length } = json.problems.filter((problem) => problem.severity === severity);
    return length > 0 ? `${length} ${severity}${length > 1 ? 's' : ''}` : [];
  });
  const headline = counts.join(', ') || 'No problems';
  expect(page).toMatchObject({ chip: headline, headline, tally: counts.join(', '), tones: [tone] });
  expect([status, json.flown]).toEqual([tone === 'error' ? 1 : 0, true]);
  expect(page.title.startsWith('Every class gets')).toBe(page.failing === 0);
  expect(page.lapChip).toMatch(page.failing > 0 ? `${page.failing} class` : /\d s/);
  return page;
}

async function expectBroken(kind) {
  const page = await agreed('error');
  expect(page.failing).toBeGreaterThan(0);
  expect(page.problems[0]).toMatchObject({ kind, severity: 'error' });
}

beforeAll(async () => {
  const welcome = () => localStorage.setItem('hoverline.welcomed', 'true');
  driver = await site.open({ beforeLoad: `${withoutGpu(welcome)} (${fakePickers})()` });
  playtest = playtestOf(driver);
});

afterEach(() => expect(driver.errors).toEqual([]));

test('a jump that is made too long breaks the lap everywhere, and unflown is never green', async () => {
  await playtest.open(jumpCircuit({ gap: 6, drop: 6 }));
  await playtest.show('playtest', 'F6');
  await driver.click('.jump .link');
  await driver.press('ArrowRight');
  await driver.fill('Z', 200);
  await expectBroken('jump-short');

  await driver.menu('Play', 'Playtest Every Edit');
  await driver.press('Ctrl+Z');
  await playtest.atRest();
  const unflown = 'Not flown since the last edit';
  expect(await shown()).toMatchObject({
    chip: unflown,
    title: unflown,
    headline: unflown,
    tones: ['unflown'],
  });
  await driver.click('#status-playtest', 'Playtest Now');
  await agreed('good');
  await driver.menu('Play', 'Playtest Every Edit');
});

test('walls that are taken from an icy corner break the lap everywhere', async () => {
  const icy = caseOf('no-grip-no-walls');
  const [{ id, nodes }] = icy.routes;
  await playtest.open(
    changeRoute(icy, id, { nodes: nodes.map((node) => ({ ...node, leftWall: true, rightWall: true })) }),
  );
  await driver.press('Alt+A', '[', ']');
  await expectBroken('bad-zone');
  await driver.press('Ctrl+Z', 'Ctrl+Z');
  await agreed('good');
});

test('a loop without maglock breaks a sprint everywhere, and one click and one key mend it', async () => {
  await playtest.open({ ...loop(60, { maglock: true }), sprint: true });
  await driver.press('Alt+A', 'M', 'M');
  await expectBroken('needs-maglock');
  await driver.press('Ctrl+Z');
  await agreed('good');

  await driver.press('Ctrl+Y', 'Backspace');
  await playtest.flown();
  await driver.click('[data-kind=needs-maglock] .problem-text');
  await driver.press('M');
  await playtest.flown();
  expect(await playtest.texts('#status-problems')).toEqual(['No problems']);
});

test('an opened circuit is an error until one click makes it a sprint', async () => {
  await playtest.open(circuit(ovalPoints()));
  await driver.press('C');
  expect(await agreed('error')).toMatchObject({ failing: 0, problems: [{ kind: 'open-circuit' }] });
  await driver.click('.problem .button', 'Make It a Sprint');
  await agreed('good');
  await driver.press('Ctrl+Z');
  await playtest.flown();
  expect(await playtest.texts('#status-problems')).toEqual(['1 error']);
});

test('a detour that fails has its reason and no time, and an empty layout has no error', async () => {
  await playtest.open(caseOf('detour-never-flown'));
  expect(await shown()).toMatchObject({ chip: '1 warning', failing: 0, tones: ['warning'] });
  await playtest.show('playtest', 'F6');
  expect(await playtest.texts('.detours b:nth-child(2)')).toEqual(['fails']);
  expect(await playtest.texts('.detours .failure')).toEqual([
    'All: fell short of the jump at route 1, node 2',
  ]);

  await playtest.open(createLayout());
  expect(await shown()).toMatchObject({ chip: '', title: 'No track yet', problems: [], tones: ['unflown'] });
});
