import { describe, expect, test } from 'vitest';
import { readCtl, writeCtl } from '../../../src/formats/ctl/ctl.ts';
import { readProject } from '../../../src/formats/project/read-project.ts';
import { writeProject } from '../../../src/formats/project/write-project.ts';
import { createLayout, DEFAULT_PLAY_SETTINGS, DEFAULT_SHAPE } from '../../../src/layout/create.ts';
import { RING } from '../../../src/track/rings/ring-layout.ts';
import { ringValue } from '../../../src/track/rings/rings.ts';
import { Track } from '../../../src/track/track.ts';
import { layoutOf, routeThrough } from '../../support/layouts.js';
import { bytesOf, refusal } from '../support.js';
import { ctlBytes, floats, int32 } from './ctl-bytes.js';

const roll = (degrees) => [0, 0, Math.sin((degrees * Math.PI) / 360), Math.cos((degrees * Math.PI) / 360)];
const straight = [{ nodes: [{ position: [0, 0, 0] }, { position: [0, 0, 30] }] }];
const EVERY_FLAG = {
  sideConnect: true,
  maglock: true,
  noTiltLock: true,
  allowOob: true,
  jump: true,
  leftWall: false,
};
const full = (version) =>
  ctlBytes({
    version,
    doubtful: version > 5 ? [1, ...int32(1)] : [1],
    modes: [4, 1, 2],
    meshFloor: 1,
    path: [5, ...bytesOf('a.png')],
    locked: 1,
    image: [1, 2, 3, 40],
    routes: [
      {
        snaps: [0, 1],
        smoothing: [3, 6],
        link: 1,
        nodes: [
          {
            position: [1.1, 2, 3],
            rotation: roll(30),
            flags: EVERY_FLAG,
            tangent: [1.5, 10, -5],
            extents: [-1, 2, 3, -4, 5, 6, 7, 8, 9, 10, 11, 12],
          },
          { position: [0, 0, 30] },
        ],
      },
      { closed: 1, nodes: [{ position: [9, 0, 40] }, { position: [9, 0, 80] }] },
    ],
  });

const moveFirstNode = (layout) => {
  const [route, ...others] = layout.routes;
  const nodes = route.nodes.with(0, { ...route.nodes[0], position: [0, 0, -1] });
  return { ...layout, routes: [{ ...route, nodes }, ...others] };
};

describe.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10])('version %i', (version) => {
  test('gives its fields, and defaults for those it lacks', () => {
    const { layout, warnings } = readCtl(full(version));
    expect(warnings).toEqual([]);
    expect(layout.play).toMatchObject({
      speedClass: 'Zen',
      speedMode: 'Drag',
      physics: 'Floorhugger',
      hyperspeed: version > 5,
      meshFloor: version > 7,
    });
    expect(layout.reference).toMatchObject({
      path: 'a.png',
      data: null,
      position: [1, 2, 3],
      width: 40,
      locked: version > 6,
    });
    expect(layout.routes).toMatchObject([
      {
        snapEntrance: false,
        snapExit: true,
        entranceSmoothing: 3,
        exitSmoothing: 6,
        link: layout.routes[1].id,
      },
      { closed: true, link: null },
    ]);
    expect(layout.routes[0].nodes[0]).toMatchObject({
      ...EVERY_FLAG,
      position: [1.1, 2, 3],
      tilt: 30,
      jump: version > 1,
      noTiltLock: version > 8,
      allowOob: version > 9,
      tangentDistance: version > 2 ? 1.5 : 1,
      tangentYaw: version > 3 ? 10 : 0,
      tangentPitch: version > 4 ? -5 : 0,
      shape: { leftFloor: [-1, 2, 3], leftWall: [-4, 5, 6], rightFloor: [7, 8, 9], rightWall: [10, 11, 12] },
    });
    expect(layout.routes[0].nodes[1].shape).toBe(DEFAULT_SHAPE);
  });

  test('keeps every byte unedited, even through a project, and becomes version 10 once edited', () => {
    const { layout } = readProject(writeProject(readCtl(full(version)).layout).bytes);
    expect(writeCtl(layout).bytes).toEqual(full(version));
    const edited = writeCtl(moveFirstNode(layout)).bytes;
    expect(edited[0]).toBe(10);
    expect(readCtl(edited).layout.routes[0].nodes[0]).toMatchObject({ position: [0, 0, -1], tilt: 30 });
  });
});

test('the writer gives the bytes of the specification: 44 of header, 19 a route and 95 a node', () => {
  const route = routeThrough([{ position: [0, 0, 0], ...EVERY_FLAG, tangentDistance: 2 }, [0, 0, 30]], {
    snapExit: false,
    exitSmoothing: 9,
  });
  const play = { ...DEFAULT_PLAY_SETTINGS, speedClass: 'Apex', physics: '2280', hyperspeed: true };
  const { bytes, dropped } = writeCtl(createLayout({ routes: [route], play }));
  const nodes = [{ position: [0, 0, 0], flags: EVERY_FLAG, tangent: [2, 0, 0] }, { position: [0, 0, 30] }];
  expect(bytes).toEqual(
    ctlBytes({
      doubtful: [1, ...int32(1)],
      modes: [1, 0, 1],
      routes: [{ snaps: [1, 0], smoothing: [4, 9], nodes }],
    }),
  );
  expect(bytes).toHaveLength(44 + 19 + 2 * 95);
  expect(dropped).toEqual([]);
});

test.each([
  ['as specified', 10, [1, ...int32(1)], 3, true],
  ['swapped', 10, [...floats(2.5), 1], 2.5, true],
  ['swapped, with a whole threshold', 10, [...int32(5), 0], 5, false],
  ['both wide', 10, [...floats(2.5), ...int32(1)], 2.5, true],
  ['both narrow', 10, [1, 1], 3, true],
  ['a float alone', 4, floats(2.5), 2.5, false],
])('the doubtful header bytes: %s', (_, version, doubtful, junctionThreshold, hyperspeed) => {
  const { layout, warnings } = readCtl(ctlBytes({ version, doubtful, routes: straight }));
  const expected = { junctionThreshold, play: { hyperspeed, speedClass: 'Halberd' } };
  expect(warnings).toEqual([]);
  expect(layout).toMatchObject(expected);
  expect(readCtl(writeCtl(moveFirstNode(layout)).bytes).layout).toMatchObject(expected);
});

test('an image path of 128 bytes or more has a length of two bytes', () => {
  const path = `${'é'.repeat(98)}.png`;
  const bytes = ctlBytes({ path: [0xc8, 0x01, ...bytesOf(path)], routes: straight });
  const { layout } = readCtl(bytes);
  expect(layout.reference.path).toBe(path);
  expect(writeCtl({ ...layout, ctlSource: undefined }).bytes).toEqual(bytes);
});

test('an image path of 128 to 255 bytes may also have a plain length byte', () => {
  const path = `${'a'.repeat(196)}.png`;
  expect(readCtl(ctlBytes({ path: [200, ...bytesOf(path)], routes: straight })).layout.reference.path).toBe(
    path,
  );
});

test('bytes after the last route are named, and kept through an edit', () => {
  const { layout, warnings } = readCtl(ctlBytes({ routes: straight, tail: [7, 8, 9] }));
  expect(warnings).toEqual(['the meaning of the last 3 bytes is not known']);
  expect([...writeCtl(moveFirstNode(layout)).bytes.slice(-3)]).toEqual([7, 8, 9]);
});

test('a later version opens with a warning if it is laid out as version 10, and is otherwise refused by number', async () => {
  const later = ctlBytes({ version: 12, routes: straight });
  expect(readCtl(later).warnings).toEqual(['CTL version 12 is read as version 10, the newest known']);
  expect(writeCtl(readCtl(later).layout).bytes).toEqual(later);
  expect(await refusal(() => readCtl(later.slice(0, 100)))).toMatch(/^CTL version 12 is newer/);
});

test('a file cut anywhere is refused', async () => {
  const whole = full(10);
  for (let length = 0; length < whole.length; length++) {
    expect(await refusal(() => readCtl(whole.slice(0, length)))).toContain(
      `cut short: it ends at byte ${length}`,
    );
  }
});

test('a hundred bytes that claim two billion nodes are refused by the count', async () => {
  const bytes = ctlBytes({ routes: straight }).slice(0, 100);
  bytes.set(int32(2e9), 59);
  expect(await refusal(() => readCtl(bytes))).toBe(
    'byte 59: 2,000,000,000 nodes are too many; the limit is 100,000',
  );
});

test('tilt is unwrapped from node to node', () => {
  const nodes = [0, 170, 190, 360].map((tilt, at) => ({ position: [0, 0, 20 * at], rotation: roll(tilt) }));
  const { routes } = readCtl(ctlBytes({ routes: [{ nodes }] })).layout;
  expect(routes[0].nodes.map(({ tilt }) => tilt)).toEqual([0, 170, 190, 360]);
});

test('the other readings are applied on reading and undone on writing', () => {
  const extents = [-2, 0, 0, -2.5, 1, 0, 2, 0, 0, 2.5, 1, 0];
  const nodes = [0, 30].map((z) => ({ position: [0, 0, z], tangent: [5, 0, 0], extents }));
  const bytes = ctlBytes({ routes: [{ nodes }] });
  const { layout } = readCtl(bytes, { ctlReading: { worldTangents: true, wallsFromNode: true } });
  expect(layout.routes[0].nodes[0]).toMatchObject({
    tangentDistance: 0.5,
    shape: { leftWall: [-0.5, 1, 0], rightWall: [0.5, 1, 0] },
  });
  const edited = writeCtl({ ...layout, play: { ...layout.play, meshFloor: true } }).bytes;
  expect(edited).toEqual(ctlBytes({ meshFloor: 1, routes: [{ nodes }] }));
});

/** The floor's right edge at twenty even distances along the first route. */
function rightEdge(layout) {
  const spans = new Track({ ...layout, sectionLength: 0.25 }).spans();
  const rings = spans.flatMap((span) =>
    Array.from({ length: span.sections }, (_, section) => ({ span, section })),
  );
  return Array.from({ length: 20 }, (_, step) =>
    ringValue(rings[Math.round((step * rings.length) / 20)], RING.RIGHT),
  );
}

const rolling = (tilt) => [
  [0, 0, -30],
  [0, 0, 0],
  { position: [10, 0, 60], tilt },
  { position: [30, 0, 90], tilt },
];
const loop = [0, 45, 90, 135, 180, 225, 270, 315, 360].map((degrees) => ({
  position: [0, 20 - 20 * Math.cos((degrees * Math.PI) / 180), 20 * Math.sin((degrees * Math.PI) / 180)],
  tilt: (degrees > 90 && degrees <= 270 ? 180 : 0) + (degrees === 90 ? 25 : 0),
}));

test.each([
  ['a full roll', rolling(360), 3],
  ['two rolls to the right', rolling(-720), 7],
  ['half a roll to the right', rolling(-180), 1],
  ['a bank', rolling(120), 0],
  ['a loop with a tilted vertical node', loop, 0],
])('%s survives, with extra nodes only where it would be lost', (_, points, added) => {
  const layout = layoutOf(routeThrough(points));
  const { bytes, notes } = writeCtl(layout);
  const back = readCtl(bytes).layout;
  expect(back.routes[0].nodes).toHaveLength(points.length + added);
  expect(notes).toEqual(added ? [expect.stringContaining(`${added} extra node`)] : []);
  const original = rightEdge(layout);
  const gaps = rightEdge(back).map((point, at) =>
    Math.hypot(...point.map((value, axis) => value - original[at][axis])),
  );
  expect(Math.max(...gaps)).toBeLessThan(added ? 0.5 : 0.001);
});

test('tangent distances too great to be multiples are read as world units, with a warning', () => {
  const nodes = [0, 150].map((z) => ({ position: [0, 0, z], tangent: [25, 0, 0] }));
  const { layout, warnings } = readCtl(ctlBytes({ routes: [{ nodes }] }));
  expect(layout.routes[0].nodes[0].tangentDistance).toBe(0.5);
  expect(warnings).toEqual([expect.stringContaining('read as world units')]);
});
