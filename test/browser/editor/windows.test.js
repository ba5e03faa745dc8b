// Every button and field of the Layout Creator manual's windows and menus, and those that we add.
import { beforeEach, describe, expect, test } from 'vitest';
import { DEFAULT_SHAPE } from '../../../src/layout/create.ts';
import { DEFAULT_ZONE } from '../../../src/layout/zone.ts';
import { openCase } from '../../support/compass.js';
import { layoutOf, line, routeThrough } from '../../support/layouts.js';
import { drop, noticeSaying, readFromDisk } from '../../support/page-files.js';
import { PICTURE, useEditor, WITH_PICKERS, workpiece } from './support.js';

let d;
let hands;

useEditor((...page) => {
  [d, hands] = page;
}, WITH_PICKERS);

test('Least Twist untwists a loop in one step, and says what it did', async () => {
  await hands.start(openCase('loop-8-nodes'));
  const tilts = async () => (await hands.nodes()).map(({ tilt }) => Math.round(tilt));
  const before = await tilts();
  await d.read((app) => app.viewport.rig.jumpTo({ target: [0, 20, 0], distance: 110, yaw: 70, pitch: 10 }));
  await hands.pick(3, 4, 5, 6, 7, 8, 9);
  await hands.button('tilt.least-twist');
  await noticeSaying(d, 'Least Twist set the tilt of 7 nodes');
  expect(await tilts()).toEqual([0, 0, 0, -3, -90, -177, -180, -183, -270, -357, -360, -360, -360]);
  await hands.button('tilt.least-twist');
  await noticeSaying(d, 'already twists as little');
  await d.press('Ctrl+Z');
  expect(await tilts()).toEqual(before);
});

describe('Node Tools', () => {
  const ODD = { leftFloor: [-3, 1, 0], leftWall: [-1, 2, 0], rightFloor: [5, 0.5, 0], rightWall: [0, 3, 0] };
  const { leftFloor, leftWall, rightFloor, rightWall } = DEFAULT_SHAPE;

  beforeEach(async () => {
    const layout = workpiece();
    layout.routes[0].nodes[1].shape = ODD;
    await hands.start(layout);
    await hands.pick(1, 2);
  });

  test.each([
    ['shape.reset-shape', DEFAULT_SHAPE],
    ['shape.reset-floor', { leftFloor, rightFloor }],
    ['shape.reset-walls', { leftWall, rightWall }],
    ['shape.reset-left', { leftFloor, leftWall }],
    ['shape.reset-right', { rightFloor, rightWall }],
    ['shape.mirror-left', { rightFloor: [3, 1, 0], rightWall: [1, 2, 0] }],
    ['shape.mirror-right', { leftFloor: [-5, 0.5, 0], leftWall: [0, 3, 0] }],
  ])('Track Shape: %s', async (id, change) => {
    await hands.button(id);
    expect((await hands.node(1)).shape).toEqual({ ...ODD, ...change });
  });

  test('Copy/Paste Shape, Shape Interpolation', async () => {
    await hands.button('shape.copy');
    await hands.button('shape.paste');
    await d.choose('Interpolation', 'Bounce In Out');
    expect(await hands.node(2)).toMatchObject({ shape: ODD, interpolation: 'bounceInOut' });
  });

  test.each([
    ['Height To Zero', ['height.zero'], [0, 0]],
    ['Store Height, Paste Height', ['height.store', 'height.zero', 'height.paste'], [2, 2]],
    ['Avg Height', ['height.average'], [4, 4]],
  ])('%s', async (_, ids, heights) => {
    for (const id of ids) await hands.button(id);
    expect((await hands.nodes()).slice(1, 3).map(({ position }) => position[1])).toEqual(heights);
  });

  test('To Zero, To 180, Tilt by 180, Apply Custom Tilt, Tilt Buttons', async () => {
    await d.fill('Custom tilt', 33);
    const tilts = [];
    for (const name of [
      'by180',
      'to180',
      'custom',
      'zero',
      'by5',
      'by45',
      'by90',
      'by-5',
      'by-45',
      'by-90',
    ]) {
      await hands.button(`tilt.${name}`);
      tilts.push((await hands.node(1)).tilt);
    }
    expect(tilts).toEqual([190, 180, 33, 0, 5, 50, 140, 135, 90, 0]);
  });

  test('Reset Yaw, Reset Pitch, To Yaw, To Pitch', async () => {
    await d.fill('Custom angle', -20);
    const tangents = [];
    for (const name of ['reset-yaw', 'reset-pitch', 'to-yaw', 'to-pitch']) {
      await hands.button(`tangent.${name}`);
      const { tangentYaw, tangentPitch } = await hands.node(1);
      tangents.push([tangentYaw, tangentPitch]);
    }
    expect(tangents).toEqual([
      [0, 4],
      [0, 0],
      [-20, 0],
      [-20, -20],
    ]);
  });

  test('fields set every selected node, even to the value that is shown', async () => {
    for (const [label, value] of [
      ['Height', 6],
      ['Floor width', 10],
      ['Right wall height', 2],
      ['X', 16],
    ])
      await d.fill(label, value);
    const [, a, b] = await hands.nodes();
    expect([a.position, b.position]).toEqual([
      [10, 6, -15],
      [16, 6, 15],
    ]);
    expect([a.shape.leftFloor[0], b.shape.leftFloor[0], a.shape.rightWall[1], b.shape.rightWall[1]]).toEqual([
      -4, -5, 2, 2,
    ]);
  });

  test('a value past a limit is refused with its cause, and the field goes back', async () => {
    await d.fill('Height', 1e6);
    expect(await noticeSaying(d, 'coordinate')).toContain('from -100,000 to 100,000');
    await d.refreshed();
    expect(await d.page.$eval('[data-field="Height"] input', ({ value }) => value)).toBe('6');
  });

  test('dragging a field’s grip is one step, and Escape cancels it', async () => {
    await hands.moveTo(await d.centreOf('[data-field="Tilt"] .tp-txtv_k'));
    await hands.withButton('left', () => hands.moveBy(40, 0));
    const { tilt } = await hands.node(2);
    expect(tilt).toBeCloseTo(20, 0);
    await hands.moveBy(-40, 0);
    await hands.withButton('left', async () => {
      await hands.moveBy(30, 0);
      await d.press('Escape');
      await hands.moveBy(30, 0);
    });
    expect((await hands.node(2)).tilt).toBe(tilt);
    await d.press('Ctrl+Z');
    expect(await d.read((app) => app.session.undoLabel)).toBeUndefined();
  });
});

describe('Route Tools', () => {
  const junctions = () => d.read((app) => app.session.track.junctions.length);
  const routeIds = async () => (await d.layout()).routes.map(({ id }) => id);

  beforeEach(async () => {
    const pit = routeThrough([
      [-4, 0, -30],
      [-14, 0, -12],
      [-14, 0, 12],
      [-4, 0, 30],
    ]);
    await hands.start(layoutOf(routeThrough(line([0, 0, -50], [0, 0, 50], 3)), pit));
    await d.click('.tab', 'Route');
    await d.click('.list-row:nth-child(2) .item-name');
  });

  test('Junction Snapping Threshold, Auto-Snap Entrance, Auto-Snap Exit', async () => {
    const counts = [await junctions()];
    for (const threshold of [0.1, 3]) {
      await d.fill('Junction threshold', threshold);
      counts.push(await junctions());
    }
    for (const id of ['route.snapEntrance', 'route.snapExit']) {
      await hands.button(id);
      counts.push(await junctions());
    }
    expect(counts).toEqual([2, 0, 2, 1, 0]);
  });

  test('Entrance Smoothing, Exit Smoothing, and the network', async () => {
    await d.fill('Entrance smoothing', 7);
    await d.fill('Exit smoothing', 2);
    await d.choose('Network', 'Street');
    expect((await d.layout()).routes[1]).toMatchObject({
      entranceSmoothing: 7,
      exitSmoothing: 2,
      network: 'Street',
    });
  });

  test('Route Ordering', async () => {
    const [main, pit] = await routeIds();
    await d.click('.list-row:nth-child(2) [aria-label="Move Route Up"]');
    expect(await routeIds()).toEqual([pit, main]);
    await d.click('.list-row:nth-child(1) [aria-label="Move Route Down"]');
    await d.click('.list-row:nth-child(1) [aria-label="Delete Route"]');
    expect(await routeIds()).toEqual([pit]);
  });

  test('Remove Link', async () => {
    await hands.pick([1, 1], 1);
    await hands.button('route.link');
    await d.click('.list-row:nth-child(2) .item-name');
    expect(await d.page.$eval('.item-list', ({ textContent }) => textContent)).toContain('links to 0');
    await hands.button('route.unlink');
    expect((await d.layout()).routes[1].link).toBeNull();
  });
});

describe('a selected crossing', () => {
  const details = async () => {
    await d.centreOf('#crossing-details p');
    return d.page.$eval('#crossing-details', ({ textContent }) => textContent);
  };
  const crossed = (first, second) =>
    layoutOf(
      routeThrough(line([0, 0, -40], [0, 0, 40]), { network: first }),
      routeThrough(line([-40, 0, 0], [40, 0, 0]), { network: second }),
    );

  test('shows its angle, both flag words and the line of the rule', async () => {
    await hands.start(crossed('Road', 'Street'));
    await d.click('.tab', 'Node');
    await hands.clickAt([0, 0, 0]);
    const { text, line: number } = await d.read((app) => app.session.track.crossings[0].source);
    for (const part of ['Solved', '90.0°', '0x02000200', '0x00020002', `line ${number}`, text]) {
      expect(await details()).toContain(part);
    }
  });

  test('says why it is impossible, and lifting one route clears it', async () => {
    await hands.start(crossed('Rail', 'Street'));
    await hands.clickAt([0, 0, 0]);
    expect(await details()).toContain('No rule lets Rail and Street meet');
    await hands.pick([1, 0], [1, 1]);
    await hands.dragHandle('Move along Y', 0, -25);
    expect(await d.read((app) => app.session.track.crossings)).toEqual([]);
  });
});

describe('the reference image', () => {
  const reference = async () => (await d.layout()).reference;
  const drawn = () => d.read((app) => app.viewport.scene.reference !== null);

  test('is loaded, faded, scaled from two points and cleared', async () => {
    await hands.start({ ...workpiece(), reference: null });
    await drop(d, { 'sketch.png': Buffer.from(PICTURE.split(',')[1], 'base64') });
    await d.until((app) => app.viewport.scene.reference);
    await d.idle();
    await d.fill('Opacity', 0.25);
    const { width, position } = await reference();
    await hands.button('reference.two-points');
    for (const x of [-20, -10]) await hands.clickAt([x, position[1], -30]);
    await d.centreOf('dialog input');
    await d.page.keyboard.type('30\n');
    await d.until((app) => app.session.undoLabel === 'Scale reference image');
    expect(await reference()).toMatchObject({ opacity: 0.25, width: expect.closeTo(3 * width, 1) });
    await d.idle();
    const scaled = await reference();
    const corner = scaled.position.map((value, axis) => (axis === 1 ? value : value - scaled.width / 2));
    const [x, y] = await d.pixelOf(corner);
    expect([x > 0, y < 694], 'the whole image is framed').toEqual([true, true]);
    await d.menu('Edit', 'Clear Reference Image');
    expect([await reference(), await drawn()]).toEqual([null, false]);
  });
});

describe('Physics Mod Zones', () => {
  const zones = async () => (await d.layout()).zones;

  beforeEach(async () => {
    await hands.button('mode.zones');
  });

  test('a zone is fitted round nodes, named, duplicated and muted, and says what it governs', async () => {
    await hands.pick([1, 0], [1, 1]);
    await hands.button('zone.fit');
    await d.fill('Name', '<b>Low</b>');
    expect((await zones())[1]).toMatchObject({
      name: '<b>Low</b>',
      position: [40, 0, -15],
      scale: [8, 8, 38],
    });
    await d.click('[data-window=zones] .list-row:nth-child(2) [aria-label="Duplicate Zone"]');
    await d.click('[data-window=zones] .list-row:nth-child(3) [aria-label="Mute Zone"]');
    await d.refreshed();
    expect(
      await d.page.$$eval('[data-window=zones] .item-name', (rows) => rows.map((row) => row.textContent)),
    ).toEqual([
      'ZoneGoverns no track',
      expect.stringMatching(/^<b>Low<\/b>3\d units: route 1, nodes 0–2$/),
      '<b>Low</b> copyMuted',
    ]);
  });

  test('every setting has a field, and goes out to XML and back', async () => {
    await d.click('[data-window=zones] .item-name');
    for (const title of ['Zero gravity', 'Height spring']) await d.click('.tp-fldv_t', title);
    await d.page.waitForFunction(
      () => document.querySelectorAll('[data-window=zones] .tp-fldv:not(.tp-fldv-cpl)').length === 0,
    );
    const labels = await d.page.$$eval('[data-window=zones] .tp-fldv [data-field]', (all) =>
      all.map((field) => [field.dataset.field, field.querySelector('input').type]),
    );
    for (const [label, type] of labels) {
      await (type === 'text'
        ? d.fill(label, 7, '[data-window=zones]')
        : d.click(`[data-field="${label}"] .tp-ckbv_w`));
    }
    const { name: _name, muted: _muted, ...settings } = DEFAULT_ZONE;
    const expected = Object.fromEntries(
      Object.entries(settings).map(([key, value]) => [key, value === false || 7]),
    );
    Object.assign(expected, { position: [7, 7, 7], rotation: [7, 7, 7], scale: [7, 7, 7] });
    await hands.button('file.export-zones');
    await noticeSaying(d, '.xml');
    await drop(d, { 'again.xml': await readFromDisk(d, await d.read(() => pickers.asked.at(-1))) });
    await d.until((app) => app.session.layout.zones.length === 2);
    expect(await zones()).toMatchObject([expected, expected]);
  });
});
