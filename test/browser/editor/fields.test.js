import { beforeEach, describe, expect, test } from 'vitest';
import { writeLayout } from '../../../src/formats/registry.ts';
import { createZone } from '../../../src/layout/create.ts';
import { floorWidth } from '../../../src/layout/shapes.ts';
import { autosaved, drop, noticeSaying, started } from '../../support/page-files.js';
import { useEditor, workpiece } from './support.js';

let d;
let hands;

useEditor((...page) => {
  [d, hands] = page;
});

// They would cover the nearest node.
beforeEach(() => d.page.$$eval('.notice [aria-label=Dismiss]', (all) => all.map((button) => button.click())));

const box = (label) => `[data-field="${label}"] input`;
const shown = async (label) => {
  await d.refreshed();
  return d.page.$eval(box(label), ({ value }) => value);
};
const heights = async () => (await hands.nodes()).map(({ position }) => position[1]);
const lastStep = () => d.read((app) => app.session.undoLabel);
const show = (id) =>
  d.read(({ commands }, command) => commands.get(command).checked() || commands.run(command), `window.${id}`);
const setMode = (mode) =>
  d.read(({ commands }, wanted) => Object.assign(commands, { mode: wanted }).mode, mode);

/** Replaces a field's text, and stays in it. */
async function type(label, text) {
  await d.click(box(label));
  await d.press('Ctrl+A', 'Backspace');
  await d.page.keyboard.type(text);
}

describe('a field of a mixed selection', () => {
  beforeEach(async () => {
    await show('node');
    await hands.pick(0, 1, 2);
  });

  test('gives way to what is typed after one click, and takes a caret from a second', async () => {
    await hands.pick(2, 1);
    await d.click(box('Height'));
    await d.page.keyboard.type('2,5\n');
    expect(await heights()).toEqual([0, 2.5, 2.5, 0]);
    for (const _ of ['enter', 'place the caret']) await d.click(box('Height'));
    await d.page.keyboard.type('1\n');
    expect(await heights()).toEqual([0, 12.5, 12.5, 0]);
  });

  test('reads a decimal comma, a unit and a true minus', async () => {
    await d.fill('Height', '2,5');
    expect(await heights()).toEqual([2.5, 2.5, 2.5, 0]);
    await d.fill('Tilt', '−30°');
    await d.fill('Floor width', '5 m');
    const { tilt, shape } = await hands.node(1);
    expect([tilt, floorWidth(shape)]).toEqual([-30, 5]);
  });

  test('refuses with the reason on Enter, Tab or a click, and changes nothing', async () => {
    for (const [text, leave, reason] of [
      ['30°', () => d.press('Enter'), '“30°” is not a length in units'],
      ['1,250', () => d.press('Tab'), '“1,250” could be 1.25 or 1250'],
      ['', () => d.click('[data-window=node] .window-note'), 'no number was typed'],
    ]) {
      await type('Height', text);
      await leave();
      expect(await noticeSaying(d, reason)).toBe(`Height is unchanged: ${reason}.`);
      expect(await shown('Height')).toBe('6');
    }
    expect(await d.page.$eval(box('Height'), ({ ariaInvalid }) => ariaInvalid)).toBe('true');
    expect(await lastStep()).toBeUndefined();
  });

  test('changes nothing on Esc, on a visit, or on a click on its grip', async () => {
    await type('Height', '9');
    await d.press('Escape');
    await d.click(box('Height'));
    await d.press('Tab', 'Enter');
    await d.click('[data-field="Height"] .tp-txtv_k');
    expect([await lastStep(), await shown('Height'), await hands.selected()]).toEqual([
      undefined,
      '6',
      [0, 1, 2].map((node) => [0, node]),
    ]);
  });

  test('gives typed text to what was selected, and not to what the next click selects', async () => {
    await type('Height', '3');
    await hands.pick(3);
    expect([await heights(), await hands.selected()]).toEqual([[3, 3, 3, 0], [[0, 3]]]);
  });

  test('drops typed text if another layout opens under it', async () => {
    await type('Height', '3');
    await d.setLayout(workpiece());
    await d.read(({ session }) => session.select({ nodes: [session.layout.routes[0].nodes[0].id] }));
    await d.press('Enter');
    expect(await lastStep()).toBeUndefined();
  });

  test('steps with a held arrow, as one edit', async () => {
    await d.click(box('Height'));
    await d.hold('ArrowUp', () => d.page.keyboard.down('ArrowUp'));
    expect(await heights()).toEqual([8, 8, 8, 0]);
    await d.press('Escape', 'Ctrl+Z');
    expect(await lastStep()).toBeUndefined();
  });
});

test('fields and grips stop at their least, and a field says so', async () => {
  const stopsAt = async (label, typed, least, within) => {
    await d.fill(label, typed, within);
    await noticeSaying(d, `${label} stops at ${least}, its least.`);
  };
  await show('node');
  await hands.pick(1);
  await hands.moveTo(await d.centreOf('[data-field="Floor width"] .tp-txtv_k'));
  await hands.withButton('left', () => hands.moveBy(-400, 0));
  await stopsAt('Left floor width', 0, 0.05);
  await stopsAt('Floor width', -4, 0.1);
  await show('pieces');
  await stopsAt('Radius', 0, 2);
  await show('image');
  await stopsAt('Width', 0, 0.1);
  await setMode('zones');
  await d.click('[data-window=zones] .item-name');
  await stopsAt('Size X', -10, 0.1);
  await stopsAt('Drag', -5, 0);
  const { routes, zones, reference } = await d.layout();
  expect(floorWidth(routes[0].nodes[1].shape)).toBeCloseTo(0.1, 9);
  expect([reference.width, zones[0].scale, zones[0].drag]).toEqual([0.1, [0.1, 20, 20], 0]);
  expect((await hands.tools()).pieces.arc.radius).toBe(2);
});

test('Esc takes back a typed name too', async () => {
  await setMode('zones');
  await d.click('[data-window=zones] .item-name');
  await type('Name', 'Oops');
  await d.press('Escape');
  expect([await lastStep(), await shown('Name')]).toEqual([undefined, 'Zone']);
});

test('every control of every window has a label', async () => {
  const windows = await d.read(({ commands }) =>
    commands.all
      .filter(({ id, group }) => group === 'Windows' && id.startsWith('window.'))
      .map(({ id, contexts = ['splines'] }) => [id.slice('window.'.length), contexts[0]]),
  );
  expect(windows.length).toBeGreaterThan(8);
  for (const [id, mode] of windows) {
    await setMode(mode);
    await show(id);
    await d.page.waitForSelector(`[data-window="${id}"] > *`);
    await d.read(({ commands }, command) => commands.run(command), `window.${id}`);
  }
  const unlabelled = await d.page.$$eval('input, select, textarea', (all) =>
    all
      .filter(({ ariaLabel, labels }) => !ariaLabel && ![...labels].some((label) => label.textContent.trim()))
      .map(({ outerHTML }) => outerHTML),
  );
  expect(unlabelled).toEqual([]);
});

test('a stored value past its limits opens with a warning, also from the autosave, and other edits leave it', async () => {
  const layout = { ...workpiece(), zones: [createZone({ drag: -5.125 })] };
  await drop(d, { 'odd.json': (await writeLayout('odd.json', layout)).bytes });
  await noticeSaying(d, 'zone 0: drag is -5.125, outside the working limits');
  await setMode('zones');
  await show('zones');
  await d.click('[data-window=zones] .item-name');
  await d.fill('Grip', '50%');
  await d.click(box('Drag'));
  await d.press('Enter');
  await autosaved(d);
  await d.page.reload();
  await started(d);
  await noticeSaying(d, 'zone 0: drag is -5.125, outside the working limits');
  expect((await d.layout()).zones).toMatchObject([{ grip: 0.5, drag: -5.125 }]);
});
