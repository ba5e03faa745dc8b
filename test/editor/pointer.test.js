import { describe, expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { CameraRig, poseShowing, STANDARD_VIEWS } from '../../src/editor/camera-rig.ts';
import { splinePress } from '../../src/editor/clicks.ts';
import { nodeHandles, zoneHandles } from '../../src/editor/gizmos.ts';
import { pickHandle } from '../../src/editor/handles.ts';
import { nodesInMarquee, pickNode, pickTrack, pickZone } from '../../src/editor/picking.ts';
import { governedStretches } from '../../src/editor/zone-stretches.ts';
import { View } from '../../src/gpu/camera.ts';
import { createLayout, createZone } from '../../src/layout/create.ts';
import { Track } from '../../src/track/track.ts';
import { circle, layoutOf, line, routeThrough } from '../support/layouts.js';
import { openEditor, pointerAt, viewFrom } from './support.js';

const straight = () => routeThrough(line([0, 0, -30], [0, 0, 30], 3));
const viewOf = (pose) => {
  const rig = new CameraRig();
  rig.jumpTo(pose);
  return new View(rig.camera, 1000, 600);
};

describe('picking', () => {
  test('finds one node among 10,000, and a marquee exactly those inside it', () => {
    const points = Array.from({ length: 10_000 }, (_, i) => [10 * (i % 100), 0, 10 * Math.floor(i / 100)]);
    const layout = layoutOf(routeThrough(points));
    const view = viewOf({ ...STANDARD_VIEWS.top, target: [500, 0, 500], distance: 300 });
    expect(pickNode(layout, pointerAt(view, [430, 0, 570], 3, -2))).toBe(layout.routes[0].nodes[5743]);
    expect(
      nodesInMarquee(layout, pointerAt(view, [595, 0, 395]), pointerAt(view, [405, 0, 555])),
    ).toHaveLength(19 * 16);
  });

  test('takes the nearer of two nodes in line, and none behind the camera', () => {
    const layout = layoutOf(
      routeThrough([
        [0, 0, 50],
        [0, 0, 10],
        [0, 0, -50],
      ]),
    );
    const view = viewFrom([0, 0, -10], [0, 0, 1]);
    expect(pickNode(layout, { x: 500, y: 300, view }).position).toEqual([0, 0, 10]);
    expect(nodesInMarquee(layout, { x: 0, y: 0, view }, { x: 1000, y: 600, view })).toHaveLength(2);
  });

  test('hits the bridge, not the road under it', () => {
    const track = new Track(layoutOf(straight(), routeThrough(line([-30, 6, 0], [30, 6, 0]))));
    const view = viewOf(STANDARD_VIEWS.top);
    expect(pickTrack(track, pointerAt(view, [0, 0, 0])).point[1]).toBeCloseTo(6);
    expect(pickTrack(track, pointerAt(view, [1, 0, 12])).point[1]).toBeCloseTo(0);
    expect(pickTrack(track, pointerAt(view, [9, 0, 12]))).toBeNull();
  });

  test('takes a zone by an edge, also from inside it, and never by a face', () => {
    const layout = createLayout({ zones: [createZone({ scale: [100, 100, 1000] })] });
    const view = viewFrom([0, 0, 0], [0, 0, 1]);
    expect(pickZone(layout, pointerAt(view, [50, 50, 200], 2, 0))).toBe(layout.zones[0]);
    expect(pickZone(layout, pointerAt(view, [50, 0, 200]))).toBeUndefined();
  });
});

describe('gizmos', () => {
  /** Grabs the handle at a point of its path, and drags that point to another place in the world. */
  function dragHandle(editor, handles, title, by, at = -1) {
    const handle = handles.find((each) => each.title === title);
    const grip = handle.path.at(at);
    const start = pointerAt(editor.view, grip);
    expect(pickHandle(handles, start).title).toBe(title);
    handle.drag(start).move(pointerAt(editor.view, by(grip)));
    editor.session.commit();
  }
  const shifted = (offset) => (point) => vec3d.add(point, offset);

  function useTool(tool, ...picks) {
    const editor = openEditor(layoutOf(straight()), viewFrom([40, 50, -70]));
    editor.tools.tool = tool;
    editor.pick(0, ...picks);
    return { editor, drag: (...rest) => dragHandle(editor, nodeHandles(editor, editor.view), ...rest) };
  }

  test('an arrow moves along its own axis only', () => {
    const { editor, drag } = useTool('move', 1);
    drag('Move along Y', shifted([0, 3, 0]));
    expect(editor.nodes()[1].position).toEqual([0, 3, 0]);
  });

  test('the tilt ring follows the pointer round the track', () => {
    const { editor, drag } = useTool('tilt', 1);
    drag('Tilt by the right edge', ([x]) => [x * Math.cos(Math.PI / 6), x * Math.sin(Math.PI / 6), 0]);
    expect(editor.nodes()[1].tilt).toBeCloseTo(30, 1);
  });

  test('the tangent’s rings and squares set yaw, pitch and distance', () => {
    for (const [title, by, at, key, value] of [
      ['Tangent yaw', ([x]) => [x * Math.SQRT1_2, 0, -x * Math.SQRT1_2], 12, 'tangentYaw', 45],
      ['Tangent pitch', ([, y]) => [0, y * Math.SQRT1_2, -y * Math.SQRT1_2], 12, 'tangentPitch', 45],
      ['Tangent distance, ahead', shifted([0, 0, 2]), -1, 'tangentDistance', 1.2],
    ]) {
      const { editor, drag } = useTool('tangent', 1);
      drag(title, by, at);
      expect(editor.nodes()[1][key]).toBeCloseTo(value, 1);
    }
  });

  test('an extent changes in width or in height, whichever way it is dragged', () => {
    const { editor, drag } = useTool('shape', 1);
    drag('Left floor width or height', shifted([-2, 0, 0]));
    drag('Right wall width or height', shifted([0, 2, 0]));
    expect(editor.nodes()[1].shape).toMatchObject({
      leftFloor: [expect.closeTo(-4, 0), 0, 0],
      rightWall: [0.57, expect.closeTo(2.57, 0), 0],
    });
  });

  test('a zone’s face moves, and the opposite face stays', () => {
    const editor = openEditor(createLayout({ zones: [createZone({ scale: [60, 20, 20] })] }));
    editor.session.select({ zone: editor.session.layout.zones[0].id });
    dragHandle(editor, zoneHandles(editor, editor.view), 'Move the +X face', shifted([10, 0, 0]));
    const { position, scale } = editor.session.selectedZone;
    expect(scale[0]).toBeCloseTo(70, 0);
    expect(position[0] - scale[0] / 2).toBeCloseTo(-30, 5);
  });
});

test.each([
  ['perspective', [12, 0, -7]],
  ['top', [12, 0, -7]],
  ['side', [0, 5, -7]],
])('a dragged node stays under the pointer in the %s view', (name, target) => {
  const editor = openEditor(layoutOf(straight()), viewOf(STANDARD_VIEWS[name]));
  splinePress(editor, pointerAt(editor.view, [0, 0, 0]), 'replace')
    .drag()
    .move(pointerAt(editor.view, target));
  expect(editor.nodes()[1].position).toEqual(target);
});

test('a route drawn beside raised track starts at its height, and so makes a junction', () => {
  const editor = openEditor(
    layoutOf(
      routeThrough([
        [0, 12, -40],
        [0, 12, 0],
        [0, 12, 40],
        [0, 0, 140],
      ]),
    ),
  );
  editor.tools.tool = 'draw';
  for (const point of [
    [-3.5, 12, -20],
    [-15, 12, 15],
  ])
    splinePress(editor, pointerAt(editor.view, point), 'replace').click();
  expect(editor.nodes(1)[0].position[1]).toBeCloseTo(12);
  expect(editor.session.track.junctions).toHaveLength(1);
});

test('the inner of two zones governs its stretch, and a muted one none', () => {
  const zones = [
    createZone({ scale: [50, 50, 200] }),
    createZone({ scale: [10, 10, 19] }),
    createZone({ scale: [5, 5, 5], muted: true }),
  ];
  const stretches = governedStretches(new Track(createLayout({ routes: [straight()], zones })));
  expect(zones.map(({ id }) => stretches.get(id).map(({ length }) => Math.round(length)))).toEqual([
    [20, 20],
    [20],
    [],
  ]);
});

describe('the camera', () => {
  test.each(Object.keys(STANDARD_VIEWS))('frames every point, and fills the %s view', (name) => {
    const points = circle(80).map(([x, , z], i) => [x, 3 * i, z]);
    const view = viewOf(poseShowing(points, STANDARD_VIEWS[name], 1000 / 600, 0));
    const spread = points
      .map((point) => pointerAt(view, point))
      .flatMap(({ x, y }) => [Math.abs(x / 500 - 1), Math.abs(y / 300 - 1)]);
    expect(Math.max(...spread)).toBeCloseTo(0.9, 5);
  });

  test('keeps the pivot in its place while it orbits and zooms, and the eye while it looks', () => {
    const rig = new CameraRig();
    const pivot = [20, 5, -10];
    const pixel = () => pointerAt(new View(rig.camera, 1000, 600), pivot);
    const { x, y } = pixel();
    rig.orbit(40, -15, pivot);
    rig.zoom(0.4, pivot);
    expect(pixel()).toMatchObject({ x: expect.closeTo(x, 6), y: expect.closeTo(y, 6) });
    const eye = rig.camera.position;
    rig.look(30, 10);
    expect(vec3d.distance(rig.camera.position, eye)).toBeLessThan(1e-9);
  });
});
