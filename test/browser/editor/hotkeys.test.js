// Every row of the Layout Creator manual's hotkey tables, under the manual's name for it.
import { beforeEach, describe, expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { useEditor } from './support.js';

let d;
let hands;

useEditor((...page) => {
  [d, hands] = page;
});

/** For each axis, whether the value fell (−1), stayed (0) or rose (1). */
const trend = (before, after) =>
  after.map((value, axis) => Math.sign(Math.round(1e4 * (value - before[axis]))) + 0);

/** How a value of the layout changes through an action, which must be one step of the history. */
async function effectOn(read, action) {
  const before = await d.layout();
  await action();
  const after = await d.layout();
  await d.press('Ctrl+Z');
  expect(await d.layout()).toEqual(before);
  return [read(before), read(after)];
}
const second = (layout) => layout.routes[0].nodes[1];

describe('General Tools', () => {
  test('Toggle Grid Snap, Decrease Grid Size, Increase Grid Size', async () => {
    await hands.pick(2);
    await d.press('G', '.', '.', '.', ',');
    await hands.keyDrag('Space', 57, 23);
    const [x, y, z] = (await hands.node(2)).position;
    expect([x % 4, y, z % 4, x > 6]).toEqual([0, 6, 0, true]);
    await d.press('G');
    await hands.keyDrag('Space', 7, 0);
    expect((await hands.node(2)).position[0] % 4).not.toBe(0);
  });

  test('Set/Remove Straight Lock', async () => {
    await hands.pick([1, 0]);
    await d.press('L');
    await hands.pick(3);
    await hands.keyDrag('Space', 30, 30);
    expect((await hands.node(3)).position[0]).toBe(40);
    await d.press('L');
    await hands.keyDrag('Space', 30, 0);
    expect((await hands.node(3)).position[0]).toBeGreaterThan(41);
  });

  test('Undo, Redo', async () => {
    await d.press('A', 'Ctrl+Z');
    expect(await hands.nodes()).toHaveLength(4);
    await d.press('Ctrl+Y');
    expect(await hands.nodes()).toHaveLength(5);
  });

  test('Toggle Play Mode', async () => {
    for (const mode of ['play', 'splines']) {
      await d.press('F2');
      await d.until((app, wanted) => app.commands.mode === wanted, mode);
    }
    expect(await d.page.$eval('#toolbar', (bar) => bar.checkVisibility())).toBe(true);
  });
});

describe('Camera', () => {
  /** Holds a chord and a button until the camera has moved, and returns how it went. */
  async function travel(button, chord) {
    const from = [...Object.values((await hands.camera()).position)];
    const moved = (app, start) =>
      app.viewport.rig.camera.position.some((value, axis) => value !== start[axis]);
    await hands.withButton(button, () => d.hold(chord, () => d.until(moved, from)));
    return trend(from, Object.values((await hands.camera()).position));
  }

  test.each([
    ['Move Forward', 'W', [0, -1, 1]],
    ['Move Backwards', 'S', [0, 1, -1]],
    ['Move Left', 'A', [-1, 0, 0]],
    ['Move Right', 'D', [1, 0, 0]],
    ['Move Down', 'Q', [0, -1, 0]],
    ['Move Up', 'E', [0, 1, 0]],
  ])('%s', async (_, key, way) => {
    await hands.pick(1);
    expect(await travel('right', key)).toEqual(way);
    expect(await d.read((app) => app.session.undoLabel)).toBeUndefined();
  });

  test('Speed Up, Change Speed', async () => {
    // One frame of a fixed length, so that the distance does not depend on the clock.
    const climb = (app) => {
      const from = app.viewport.rig.camera.position[1];
      for (const layer of app.viewport.visibleLayers) layer.advance?.(0.05);
      return app.viewport.rig.camera.position[1] - from;
    };
    const climbs = [];
    await hands.withButton('right', async () => {
      for (const chord of ['E', 'Shift+E']) await d.hold(chord, async () => climbs.push(await d.read(climb)));
      await d.page.mouse.wheel({ deltaY: -500 });
      await d.until((app) => app.features.editing.camera.speed > 45);
      await d.hold('E', async () => climbs.push(await d.read(climb)));
    });
    expect(climbs.map((each) => each / climbs[0])).toEqual([1, expect.closeTo(3.5), expect.closeTo(2)]);
  });

  test('looking round leaves the camera where it is', async () => {
    const before = await hands.camera();
    await hands.withButton('right', () => hands.moveBy(100, 0));
    const after = await hands.camera();
    expect(trend(Object.values(before.position), Object.values(after.position))).toEqual([0, 0, 0]);
    expect(after.forward[0]).toBeGreaterThan(0.1);
  });

  test('Orbit Selection, with W and S to dolly', async () => {
    await hands.pick(2);
    const { position } = await hands.node(2);
    const range = async () => vec3d.distance(position, (await hands.camera()).position);
    const [pixel, distance] = [await d.pixelOf(position), await range()];
    await hands.withButton('middle', () => hands.moveBy(120, 20));
    expect((await hands.camera()).forward[0]).toBeGreaterThan(0.2);
    expect(await d.pixelOf(position)).toEqual(pixel.map((value) => expect.closeTo(value)));
    expect(await range()).toBeCloseTo(distance);
    await travel('middle', 'W');
    const nearer = await range();
    await travel('middle', 'S');
    expect([nearer < distance, (await range()) > nearer]).toEqual([true, true]);
  });
});

describe('Reference Image Plane', () => {
  test.each([
    ['Move on X/Z', 'R+Space', [1, 0, 1, 0]],
    ['Move on Y', 'Shift+R+Space', [0, 1, 0, 0]],
    ['Scale', 'Shift+R', [0, 0, 0, 1]],
  ])('%s', async (_, chord, way) => {
    await hands.pick(1);
    const placement = ({ reference }) => [...reference.position, reference.width];
    expect(trend(...(await effectOn(placement, () => hands.keyDrag(chord, 40, -30))))).toEqual(way);
  });

  test('Lock Transform', async () => {
    // With time stamps of its own, since a busy machine may be too slow to tap twice.
    const cdp = await d.page.createCDPSession();
    const timestamp = Date.now() / 1000 + 1;
    for (const type of ['keyDown', 'keyUp', 'keyDown', 'keyUp']) {
      await cdp.send('Input.dispatchKeyEvent', { type, key: 'r', code: 'KeyR', timestamp });
    }
    await hands.keyDrag('Shift+R', 40);
    expect((await d.layout()).reference).toMatchObject({ locked: true, width: 50 });
  });
});

describe('Selection Tools', () => {
  test('Select, Add To Selection, Remove From Selection, Clear Selection', async () => {
    await hands.pick(2, [1, 1], 0);
    expect(await hands.selected()).toEqual([
      [0, 2],
      [1, 1],
      [0, 0],
    ]);
    await d.hold('Ctrl+Shift', () => hands.pick(0));
    expect(await hands.selected()).toEqual([
      [0, 2],
      [1, 1],
    ]);
    expect(await d.read((app) => app.session.activeRoute === app.session.layout.routes[1])).toBe(true);
    await d.press('Backspace');
    expect(await hands.selected()).toEqual([]);
  });

  test('each of them by marquee', async () => {
    await hands.dragBetween([-12, 0, -25], [20, 0, 30]);
    expect(await hands.selected()).toEqual([
      [0, 1],
      [0, 2],
    ]);
    await d.hold('Shift', () => hands.dragBetween([30, 0, -8], [52, 0, 8]));
    await d.hold('Ctrl+Shift', () => hands.dragBetween([-12, 0, -25], [20, 0, 0]));
    expect(await hands.selected()).toEqual([
      [0, 2],
      [1, 1],
    ]);
    await hands.dragBetween([-30, 0, -40], [-20, 0, -30]);
    expect(await hands.selected()).toEqual([]);
  });
});

describe('Node Tools', () => {
  test('Add Node', async () => {
    await hands.pick([1, 0]);
    await d.press('A');
    expect((await hands.nodes(1)).at(-1).position).toEqual([40, 0, 60]);
  });

  test('Insert Node', async () => {
    await hands.pick([1, 0], 2);
    await d.press('S');
    expect((await hands.nodes(1)).map(({ position }) => Math.round(position[2]) + 0)).toEqual([
      -30, -15, 0, 30,
    ]);
  });

  test('Delete Node', async () => {
    await hands.pick([1, 0]);
    await d.press('D');
    expect(await hands.selected()).toEqual([[1, 0]]);
    await d.press('D', 'D');
    expect((await d.layout()).routes).toHaveLength(1);
  });

  test('Add Route At Mouse, Add Node In Place', async () => {
    await hands.point([-20, 0, -30]);
    await d.press('Shift+A');
    await hands.point([-30, 0, 20]);
    await d.press('Ctrl+A');
    const rounded = (await hands.nodes(2)).map(({ position }) => position.map(Math.round));
    expect(rounded).toEqual([
      [-20, 0, -30],
      [-20, 0, -10],
      [-30, 0, 20],
    ]);
  });

  test.each([
    ['Move on X/Z', 'Space', [1, 0, 1]],
    ['Move on Y', 'Shift+Space', [0, 1, 0]],
  ])('%s', async (_, chord, way) => {
    await hands.pick(1);
    const position = (layout) => second(layout).position;
    expect(trend(...(await effectOn(position, () => hands.keyDrag(chord, 40, -30))))).toEqual(way);
  });

  test('Move to cursor', async () => {
    await hands.pick(1);
    await hands.point([-25, 2, 10]);
    await d.press('Ctrl+Space');
    expect((await hands.node(1)).position.map(Math.round)).toEqual([-25, 2, 10]);
  });

  test.each([
    ['Tilt', 'T', { tilt: 30 }],
    ['Tilt 90 Degrees', 'Shift+T', { tilt: 100 }],
    ['Reset Tilt, as Alt+T', 'Alt+T', { tilt: 0 }],
    ['Adjust Tangent Distance', 'F', { tangentDistance: 1.4 }],
    ['Adjust Tangent Yaw', 'Shift+F', { tangentYaw: 28 }],
    ['Adjust Tangent Pitch', 'Ctrl+F', { tangentPitch: 24 }],
    ['Toggle Left Wall', '[', { leftWall: false }],
    ['Toggle Right Wall', ']', { rightWall: false }],
    ['Toggle Side Connection', 'P', { sideConnect: true }],
    ['Toggle Maglock', 'M', { maglock: true }],
    ['Toggle No Tilt Lock', 'O', { noTiltLock: true }],
    ['Toggle Allow Out Of Bounds', '/', { allowOob: true }],
    ['Toggle Jump', 'J', { jump: true }],
    ['Toggle Teleporter', ';', { teleporter: true }],
  ])('%s', async (_, chord, change) => {
    await hands.pick(1);
    const [before, after] = await effectOn(second, () => hands.keyDrag(chord, 40));
    expect(after).toEqual({ ...before, ...change });
  });

  test('Flatten To First Selection', async () => {
    await hands.pick(2, 0, 1);
    await d.press('H');
    expect((await hands.nodes()).map(({ position }) => position[1])).toEqual([6, 6, 6, 0]);
  });
});

describe('Track Shape Tools', () => {
  test.each([
    ['Modify Left Floor Width', 'Q', { leftFloor: [-3, 0, 0] }],
    ['Modify Left Floor Height', 'Shift+Q', { leftFloor: [-2, 1, 0] }],
    ['Modify Left Wall Width, as Alt+Q', 'Alt+Q', { leftWall: [-1.57, 0.57, 0] }],
    ['Modify Left Wall Height, as Shift+Alt+Q', 'Shift+Alt+Q', { leftWall: [-0.57, 1.57, 0] }],
    ['Modify Right Floor Width', 'E', { rightFloor: [3, 0, 0] }],
    ['Modify Right Floor Height', 'Shift+E', { rightFloor: [2, 1, 0] }],
    ['Modify Right Wall Width', 'Ctrl+E', { rightWall: [1.57, 0.57, 0] }],
    ['Modify Right Wall Height', 'Shift+Ctrl+E', { rightWall: [0.57, 1.57, 0] }],
  ])('%s', async (_, chord, change) => {
    await hands.pick(1);
    const [before, after] = await effectOn(second, () => hands.keyDrag(chord, 50));
    expect(after.shape).toEqual({ ...before.shape, ...change });
  });
});

describe('Route Tools', () => {
  test.each([
    ['Toggle Entrance Snap', 'Shift+BracketLeft', { snapEntrance: false }],
    ['Toggle Exit Snap', 'Shift+BracketRight', { snapExit: false }],
    ['Toggle Route Closed', 'C', { closed: true }],
  ])('%s', async (_, chord, change) => {
    await hands.pick([1, 1]);
    const [before, after] = await effectOn(
      (layout) => layout.routes[1],
      () => d.press(chord),
    );
    expect(after).toEqual({ ...before, ...change });
  });

  test('Set Section Link', async () => {
    await hands.pick([1, 1], 2);
    await d.press('V');
    const { routes } = await d.layout();
    expect(routes.map(({ link }) => link)).toEqual([null, routes[0].id]);
    await d.press('V');
    expect((await d.layout()).routes[1].link).toBeNull();
  });
});

describe('Physics Mod Zone Tool', () => {
  beforeEach(async () => {
    await d.menu('Edit', 'Physics Mod Zones Mode');
    await hands.clickAt([-25, 10, 4]);
  });

  test('Add Zone, Delete Selected Zone', async () => {
    await d.press('D');
    expect((await d.layout()).zones).toEqual([]);
    await hands.point([20, 0, -20]);
    await d.press('A');
    expect((await d.layout()).zones.map(({ position }) => position.map(Math.round))).toEqual([[20, 0, -20]]);
    expect(await hands.nodes()).toHaveLength(4);
  });

  test.each([
    ['Move Zone on X/Z', 'Space', 'position', [1, 0, 1]],
    ['Move Zone on Y', 'Shift+Space', 'position', [0, 1, 0]],
    ['Rotate Zone', 'R', 'rotation', [0, 1, 0]],
    ['Scale On All Axes', 'S', 'scale', [1, 1, 1]],
    ['Scale on X', 'S+X', 'scale', [1, 0, 0]],
    ['Scale on Y', 'S+Y', 'scale', [0, 1, 0]],
    ['Scale on Z', 'S+Z', 'scale', [0, 0, 1]],
  ])('%s', async (_, chord, key, way) => {
    const read = (layout) => layout.zones[0][key];
    expect(trend(...(await effectOn(read, () => hands.keyDrag(chord, 60, -30))))).toEqual(way);
  });
});
