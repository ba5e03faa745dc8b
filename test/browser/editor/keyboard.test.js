import { expect, test } from 'vitest';
import { isReserved } from '../../../src/app/commands/chords.ts';
import { useEditor } from './support.js';

let d;
let hands;
let cdp;

useEditor(async (...page) => {
  [d, hands] = page;
  cdp = await d.page.createCDPSession();
});

const [CTRL, CMD, SHIFT] = [2, 4, 8];
const send = (type, key, code, modifiers = 0) =>
  cdp.send('Input.dispatchKeyEvent', { type, key, code, modifiers });
async function tap(...press) {
  await send('keyDown', ...press);
  await send('keyUp', ...press);
}
const lastStep = () => d.read((app) => app.session.undoLabel);

test('no default key belongs to the browser, or to two commands that work at once', async () => {
  const uses = await d.read(({ commands }) =>
    commands.all.flatMap((command) =>
      (command.contexts ?? ['splines', 'zones']).flatMap((context) =>
        commands.keysOf(command).map((chord) => [chord, context, command.id]),
      ),
    ),
  );
  expect(uses.filter(([chord]) => isReserved(chord))).toEqual([]);
  expect(
    uses.filter(
      ([chord, context], index) => uses.findIndex((use) => use[0] === chord && use[1] === context) !== index,
    ),
  ).toEqual([]);
});

test('on AZERTY, the key at W flies, and with Ctrl or Cmd it undoes', async () => {
  await d.press('A', 'A');
  const { position } = await hands.camera();
  await hands.withButton('right', async () => {
    await send('keyDown', 'z', 'KeyW');
    await d.until((app, z) => app.viewport.rig.camera.position[2] > z, position[2]);
    await send('keyUp', 'z', 'KeyW');
    expect(await hands.nodes()).toHaveLength(6);
    await tap('z', 'KeyW', CTRL);
  });
  await tap('z', 'KeyW', CMD);
  expect(await hands.nodes()).toHaveLength(4);
});

test('a German keyboard reaches the punctuation toggles', async () => {
  await hands.pick(1);
  for (const press of [
    ['ü', 'BracketLeft'],
    ['+', 'BracketRight'],
    [';', 'Comma', SHIFT],
    ['/', 'Digit7', SHIFT],
    ['Ü', 'BracketLeft', SHIFT],
  ]) {
    await tap(...press);
  }
  const [route] = (await d.layout()).routes;
  expect(route.nodes[1]).toMatchObject({
    leftWall: false,
    rightWall: false,
    teleporter: true,
    allowOob: true,
  });
  expect(route.snapEntrance).toBe(false);
});

test('releasing the right button while D and Q repeat edits nothing', async () => {
  const { keyboard } = d.page;
  await hands.pick(1);
  const holdDown = async () => {
    for (const key of ['KeyD', 'KeyQ']) await keyboard.down(key);
  };
  await hands.withButton('right', holdDown);
  await holdDown();
  await d.hold('Shift', () => hands.moveBy(40, 0));
  for (const key of ['KeyD', 'KeyQ']) await keyboard.up(key);
  expect(await lastStep()).toBeUndefined();
});

test('Space speeds the camera up without Shift, and flying ends if a menu took the button’s release', async () => {
  const flying = () => d.read((app) => [app.commands.flying, app.keyboard.isHeld('camera.fast')]);
  await hands.pick(1);
  await hands.withButton('right', async () => {
    await d.hold('Space', async () => {
      await hands.moveBy(20, 0);
      expect(await flying()).toEqual([true, true]);
    });
    await d.read(({ viewport }) =>
      viewport.canvas.dispatchEvent(new PointerEvent('pointermove', { buttons: 0 })),
    );
    expect(await flying()).toEqual([false, false]);
  });
  expect(await lastStep()).toBeUndefined();
});

test('typing in a field edits no node, and the keys work again after Enter', async () => {
  await hands.pick(1);
  await d.fill('Stored height', 'dad');
  expect(await lastStep()).toBeUndefined();
  await d.press('J');
  expect(await lastStep()).toBe('Jump');
});

test('Space moves the node after a button has been clicked, and does not press the button again', async () => {
  await hands.pick(1);
  await hands.button('tilt.by5');
  await d.until(() => document.activeElement === document.body);
  await hands.moveTo([400, 400]);
  await hands.keyDrag('Space', 30);
  expect([await lastStep(), (await hands.node(1)).tilt]).toEqual(['Move', 15]);
});

test('losing the focus ends a drag where it is, as one step', async () => {
  await hands.pick(1);
  await d.hold('Space', async () => {
    await hands.moveBy(40, 0);
    const reached = await hands.node(1);
    await d.read(() => window.dispatchEvent(new Event('blur')));
    await hands.moveBy(40, 0);
    expect(await hands.node(1)).toEqual(reached);
    expect(await lastStep()).toBe('Move');
  });
});

test('the status line follows a drag, and Escape cancels it, by key or by handle', async () => {
  await hands.pick(1);
  const before = await d.layout();
  await d.hold('T', async () => {
    await hands.moveBy(40, 0);
    expect(await hands.status()).toMatch(/Tilt30\.00°.*Open track \d+/s);
    await d.press('D', 'Escape');
    await hands.moveBy(40, 0);
  });
  await hands.point(before.routes[0].nodes[1].position);
  await hands.withButton('left', async () => {
    await hands.moveBy(40, 0);
    await d.press('Escape');
    await hands.moveBy(40, 0);
  });
  expect([await d.layout(), await lastStep()]).toEqual([before, undefined]);
});

test('the palette finds a command by its words; a drag begun there lasts until a click', async () => {
  await hands.pick(1);
  await d.press('Ctrl+K');
  await d.page.keyboard.type('adjust tilt\n');
  await d.until((app) => app.drags.active);
  await hands.moveBy(60, 0);
  await hands.withButton('left', () => {});
  expect([(await hands.node(1)).tilt, await lastStep(), await hands.selected()]).toEqual([
    40,
    'Tilt',
    [[0, 1]],
  ]);
});

test('a key can be rebound, but not to one of the browser’s, and stays so after a reload', async () => {
  await d.menu('Help', 'Hotkey Reference');
  await d.click('[data-rebind="node.jump"]');
  await tap('t', 'KeyT', CMD);
  expect(await d.page.$eval('.key-bar p', ({ textContent }) => textContent)).toContain(
    'belongs to the browser',
  );
  await d.click('[data-rebind="node.jump"]');
  await d.press('M');
  expect(await d.page.$eval('.key-bar p', ({ textContent }) => textContent)).toBe(
    'M was taken from Maglock.',
  );
  await d.page.reload();
  await d.until((app) => app.features.files.started);
  await hands.start();
  await hands.pick(1);
  await d.press('M', 'J');
  expect(await hands.node(1)).toMatchObject({ jump: true, maglock: false });
});
