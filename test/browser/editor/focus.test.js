import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { useEditor } from './support.js';

let d;
let hands;

useEditor((...page) => {
  [d, hands] = page;
});

const lastStep = () => d.read((app) => app.session.undoLabel);
const dialogs = () => d.page.$$eval('dialog[open]', (all) => all.map(({ ariaLabel }) => ariaLabel));
const focused = (selector) => d.until((_, wanted) => document.activeElement.matches(wanted), selector);
const keysOf = (id) => d.read(({ commands }, wanted) => commands.keysOf(commands.get(wanted)), id);
const closed = () => d.until(() => !document.querySelector('dialog'));

async function closeListUnchanged(label) {
  const list = `[data-field="${label}"] select`;
  await d.click(list);
  await d.page.waitForSelector(`${list}:open`);
  await d.press('Escape');
  await d.page.waitForSelector(`${list}:focus:not(:open)`);
}

test('Space moves the node after Rename has closed, and opens Rename if Tab has led to it', async () => {
  await hands.pick(1);
  await d.click('.layout-name');
  await focused('dialog input');
  // The click's own timer, which takes the focus from a button, must have run before the dialog hands it back.
  await d.read(() => new Promise((resolve) => setTimeout(resolve)));
  await d.press('Escape');
  await closed();
  await focused('.layout-name');
  await hands.moveTo([400, 400]);
  await hands.keyDrag('Space', 30);
  expect([await dialogs(), await lastStep()]).toEqual([[], 'Move']);
  await d.page.focus('.layout-name');
  await d.press('Tab', 'Shift+Tab', 'Space');
  await focused('dialog input');
  await d.press('Escape');
  await closed();
});

test('the editor’s keys work after a list was closed unchanged', async () => {
  await hands.pick(1);
  await closeListUnchanged('Interpolation');
  await d.press('ArrowRight');
  expect([await lastStep(), await hands.selected()]).toEqual([undefined, [[0, 2]]]);
});

describe('in play', () => {
  const settings = () => d.read((app) => app.session.layout.play);
  async function expectFlying(key, command) {
    const before = await settings();
    await d.hold(key, async () => {
      expect(await d.read((app, id) => app.keyboard.isHeld(id), command)).toBe(true);
    });
    expect(await settings()).toEqual(before);
  }

  beforeEach(async () => {
    await d.press('F2');
    await d.until((app) => app.commands.mode === 'play');
  });
  afterEach(() => d.read((app) => app.commands.run('play.leave')));

  test('the flying keys fly whatever has the focus, short of text that is being typed', async () => {
    await d.press('F4');
    await closeListUnchanged('Class');
    await expectFlying('ArrowLeft', 'play.left');
    await d.page.focus('[data-field="Class"] select');
    await expectFlying('A', 'play.left-brake');
    await d.page.focus('[data-field="Hyperspeed"] input');
    await expectFlying('Space', 'play.thrust');

    for (const folder of ['Ship stats', 'Steering']) {
      await d.click('[data-window=play] .tp-fldv_t', folder);
      await d.until(
        () => !document.querySelector('[data-window=play]').getAnimations({ subtree: true }).length,
      );
    }
    await hands.moveTo(await d.centreOf('[data-stat=Grip] .tp-sldv_t'));
    await hands.withButton('left', () => hands.moveTo([300, 300], 2));
    expect(await lastStep()).toBe('Change grip');
    await expectFlying('ArrowRight', 'play.right');

    await d.click('[data-stat=Grip] input');
    await expectFlying('ArrowUp', 'play.nose-down');
    await d.click('[data-stat=Grip] input');
    await d.press('Ctrl+A', '4', '0', 'ArrowLeft', 'Comma', 'End', '5', 'Enter');
    expect((await settings()).ship.stats.Grip).toBe(4.05);
    await d.press('F4');
  });

  test('a flying key that types a command’s letter only flies, as on Dvorak', async () => {
    await d.read(({ commands }) => {
      window.ran = [];
      const run = commands.run.bind(commands);
      commands.run = (id) => window.ran.push(id) && run(id);
    });
    const cdp = await d.page.createCDPSession();
    for (const type of ['keyDown', 'keyUp']) {
      await cdp.send('Input.dispatchKeyEvent', { type, key: 'e', code: 'KeyD' });
      expect(await d.read((app) => app.keyboard.isHeld('play.right-brake'))).toBe(type === 'keyDown');
    }
    await d.press('Backspace');
    expect(await d.read(() => window.ran)).toEqual(['play.rewind']);
  });
});

test('F1 takes a key from its rival, binds Delete, searches by key, keeps the focus and asks before a reset', async () => {
  const bind = async (id, key) => {
    await d.click(`[data-rebind="${id}"]`);
    await d.press(key);
    await focused(`[data-rebind="${id}"]`);
    return d.page.$eval('.key-bar p', ({ textContent }) => textContent);
  };
  const listed = () => d.page.$$eval('[data-rebind]', (all) => all.map(({ dataset }) => dataset.rebind));
  await d.press('F1');
  expect(await bind('play.right-brake', 'E')).toBe('E was taken from Rewind.');
  expect(await bind('play.pause', 'W')).toBe('W was taken from Thrust.');
  expect(await bind('node.jump', 'Delete')).toMatch(/^Delete was taken from Delete/);
  await bind('node.jump', 'Escape');
  await d.press('Tab', 'Enter');
  expect(await Promise.all(['play.rewind', 'node.jump'].map(keysOf))).toEqual([['Backspace'], []]);

  await d.page.type('.key-bar input', 'ctrl z');
  expect((await listed()).slice(0, 2)).toEqual(['edit.undo', 'edit.redo']);

  await d.click('.key-bar button', 'Reset keys');
  await d.click('dialog[aria-label="Reset Keys"] button', 'Cancel');
  expect(await keysOf('play.rewind')).toEqual(['Backspace']);
  await d.click('.key-bar button', 'Reset keys');
  await d.click('dialog[aria-label="Reset Keys"] button', 'Reset');
  await focused('.key-bar input');
  expect([await keysOf('play.rewind'), await dialogs()]).toEqual([['E', 'Backspace'], ['Hotkey Reference']]);
});
