import { expect, test } from 'vitest';
import { circle, layoutOf, routeThrough } from '../../support/layouts.js';
import { noticeSaying } from '../../support/page-files.js';
import { useEditor } from './support.js';

let d;
let hands;

useEditor((...page) => {
  [d, hands] = page;
});

const wobbly = (count = 48, radius = 40) =>
  layoutOf(
    routeThrough(
      circle(radius, count).map(([x, , z], i) => [x - radius, i % 2 ? 0.1 : 0, z]),
      { closed: true },
    ),
  );
const count = async () => (await hands.nodes()).length;
const undoLabel = () => d.read((app) => app.session.undoLabel ?? null);
const isUp = () => d.read(() => document.querySelector('#refine') !== null);

async function readout() {
  await d.until(() => document.querySelector('#refine')?.ariaBusy === 'false');
  return d.page.$eval('#refine output', ({ textContent }) => textContent);
}

async function type(tolerance) {
  await d.click('#refine .number-field');
  await d.page.keyboard.type(`${tolerance}\n`);
  return readout();
}

async function begin(key = 'Shift+N', layout = wobbly()) {
  await hands.start(layout);
  const before = await d.layout();
  await d.press(key);
  await readout();
  return before;
}

test('Simplify previews the whole layout as the tolerance changes, and Enter makes one step of it', async () => {
  const before = await begin();
  expect(await type(0.01)).toBe('48 nodes · none can go');
  expect(await type('0,5')).toMatch(/^48 → \d nodes · moves at most 0\.\d+$/);
  const shown = await d.layout();
  expect(await d.read((app) => app.features.files.workspace.layout)).toEqual(before);
  await d.press('Enter');
  expect([await isUp(), await undoLabel(), await d.layout(), await d.notices()]).toEqual([
    false,
    'Simplify',
    shown,
    [],
  ]);
  await d.press('Ctrl+Z');
  expect([await d.layout(), await undoLabel()]).toEqual([before, null]);
});

test.each(['Escape', 'Ctrl+Z', 'Cancel'])(
  '%s brings back the layout and the selection, and leaves the edit before',
  async (way) => {
    await hands.start(wobbly());
    await hands.pick(3, 4, 5, 6);
    await d.press('M');
    const [before, selected] = [await d.layout(), await hands.selected()];
    await d.menu('Node', 'Simplify…');
    expect(await readout()).toMatch(/^4 → 1 nodes/);
    await (way === 'Cancel' ? d.click('#refine button', way) : d.press(way));
    expect([await isUp(), await d.layout(), await hands.selected()]).toEqual([false, before, selected]);
    expect(await d.read(({ session }) => [session.undoLabel, session.redoLabel ?? null])).toEqual([
      'Maglock',
      null,
    ]);
  },
);

test('the camera leaves the panel up, and a drag of a node applies it as a step of its own', async () => {
  const before = await begin();
  await d.press('Shift+Z');
  await d.idle();
  expect(await isUp()).toBe(true);
  const shown = await d.layout();
  await hands.dragBetween((await hands.node(0)).position, [-50, 0, 0]);
  await noticeSaying(d, 'Simplify was applied');
  expect([await isUp(), await count(), await undoLabel()]).toEqual([
    false,
    shown.routes[0].nodes.length,
    'Move',
  ]);
  await d.press('Ctrl+Z');
  expect(await d.layout()).toEqual(shown);
  await d.press('Ctrl+Z');
  expect(await d.layout()).toEqual(before);
});

test('Smooth leads on to Simplify, and play flies what was shown', async () => {
  await begin('Shift+M');
  expect(await readout()).toMatch(/^48 nodes · moves at most 0\.0\d+$/);
  await d.press('Shift+N');
  await d.until(() => document.querySelector('#refine')?.ariaLabel.startsWith('Simplify'));
  await readout();
  const shown = await d.layout();
  await d.press('F2');
  await d.until((app) => app.commands.mode === 'play');
  expect([await isUp(), await d.read((app) => app.session.settledLayout)]).toEqual([false, shown]);
  await d.press('F2');
  await d.until((app) => app.commands.mode !== 'play');
  await d.press('Ctrl+Z');
  expect([await count(), await undoLabel()]).toEqual([48, 'Smooth']);
});

test('on 2,000 nodes a drag of the slider is not queued up, and Apply waits for the last tolerance', async () => {
  await hands.start(wobbly(2000, 600));
  await d.read((app) => {
    window.previews = 0;
    app.session.changed.on(({ cause }) => cause === 'preview' && window.previews++);
  });
  await d.press('Shift+N');
  await d.centreOf('#refine [type=range]');
  await d.read(() => {
    const slider = document.querySelector('#refine [type=range]');
    for (let stop = 0; stop <= slider.max; stop++)
      Object.assign(slider, { value: stop }).dispatchEvent(new Event('input'));
    document.querySelector('#refine .primary').click();
  });
  await d.until(() => !document.querySelector('#refine'));
  expect(await count()).toBeLessThan(6);
  expect(await d.read(() => window.previews)).toBeLessThanOrEqual(2);
});

test('another layout that is opened meanwhile is left alone', async () => {
  await hands.start(wobbly(2000, 600));
  await d.press('Shift+N');
  await d.centreOf('#refine');
  await hands.start(wobbly());
  await d.idle();
  expect([await isUp(), await count(), await undoLabel()]).toEqual([false, 48, null]);
});
