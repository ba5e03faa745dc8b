// Jump zones in the editor, in flight and in the library.
import { describe, expect, test } from 'vitest';
import { vec3d } from 'wgpu-matrix';
import { zonePress } from '../../src/editor/clicks.ts';
import { zoneHandles } from '../../src/editor/gizmos.ts';
import { describeStretches, jumpZoneStretches } from '../../src/editor/zone-stretches.ts';
import { changeJumpZone } from '../../src/edits/changes.ts';
import { axesOfZone, cornersOfZone } from '../../src/edits/zone-geometry.ts';
import * as hoverline from '../../src/index.ts';
import { createJumpZone, createZone } from '../../src/layout/create.ts';
import { isTrackOf } from '../../src/sim/replay/comparison.ts';
import { Track } from '../../src/track/track.ts';
import { edit, flyTo, moveNode, play } from '../play/support.js';
import { openLayout, straight } from '../sim/courses.js';
import { line } from '../support/layouts.js';
import { openEditor, pointerAt, viewFrom } from './support.js';

const all = (value) => Array(5).fill(value);
/** Along +X, so that a zone which ignores the track points across it. */
const eastward = () => openLayout(line([0, 0, 0], [80, 0, 0], 5));

function withOneOfEach(settings = {}) {
  const [zone, jumpZone] = [createZone({ position: [-40, 0, 0] }), createJumpZone(settings)];
  const editor = openEditor({ ...eastward(), zones: [zone], jumpZones: [jumpZone] });
  editor.session.select({ zone: jumpZone.id });
  return { editor, session: editor.session, zone, jumpZone };
}

describe('in the editor', () => {
  test('one that is added over the track points along it, and undo takes it and its selection away', () => {
    const editor = openEditor(eastward());
    const { session } = editor;
    editor.mouse = pointerAt(editor.view, [30, 0, 1]);
    editor.run('jump-zone.add');
    expect(session.layout.zones).toEqual([]);
    expect(session.selectedJumpZone).toMatchObject({
      name: 'Jump zone 1',
      position: [expect.closeTo(30, 0), 0, 0],
      rotation: [0, 90, 0],
      engine: all(1),
      push: all(0),
    });
    editor.mouse = pointerAt(editor.view, [30, 0, 40]);
    editor.run('jump-zone.add');
    expect(session.selectedBox).toMatchObject({ name: 'Jump zone 2', position: [30, 0, 40] });
    session.undo();
    session.undo();
    expect([session.layout.jumpZones, session.selection.zone]).toEqual([[], null]);
  });

  test.each([
    ['beside the floor', [10, 9, 7], [10, 9, 0]],
    ['over a jump', [30, 9, 1], [30, 9, 0]],
  ])('one that is added %s stands on the way that craft go, and points along it', (_, mouse, position) => {
    const points = line([0, 9, 0], [80, 9, 0], 5);
    const editor = openEditor(openLayout(points.with(1, { position: points[1], jump: true })));
    editor.mouse = pointerAt(editor.view, mouse);
    editor.run('jump-zone.add');
    const { selectedJumpZone: added } = editor.session;
    expect(added.rotation).toEqual([0, 90, 0]);
    expect(vec3d.distance(added.position, position)).toBeLessThan(1.5);
  });

  test.each([
    [
      [1, 2],
      [30, 0, 0],
    ],
    [
      [2, 1],
      [30, 0, 0],
    ],
    [[3], [60, 0, 0]],
  ])('one that is fitted round nodes %j points along the track, and is added once', (picked, position) => {
    const editor = openEditor(eastward());
    editor.pick(0, ...picked);
    for (const id of ['zone.fit', 'jump-zone.fit', 'jump-zone.fit']) editor.run(id);
    expect(editor.session.layout.zones).toHaveLength(1);
    expect(editor.session.layout.jumpZones).toMatchObject([{ position, rotation: [0, 90, 0] }]);
  });

  test('refitting keeps its numbers and its pitch, and holds the track', () => {
    const { editor, session, jumpZone } = withOneOfEach({ rotation: [-30, 0, 0], push: all(9) });
    editor.pick(0, 2, 4);
    editor.run('zone.refit');
    expect(session.selectedJumpZone).toMatchObject({
      position: [60, 0, 0],
      rotation: [-30, 90, 0],
      push: all(9),
    });
    expect(jumpZoneStretches(session.track).get(jumpZone.id)[0].length).toBeGreaterThanOrEqual(40);
  });

  test("the zones' commands act on it, and leave physics zones alone", () => {
    const { editor, session, zone, jumpZone } = withOneOfEach({ engine: [2, 2, 1.3, 1.1, 1.2] });
    editor.run('zone.move-up', [0, -50]);
    editor.run('zone.rotate', [60, 0]);
    editor.run('zone.scale-2', [60, 0]);
    editor.run('zone.mute');
    const { position, rotation, scale, muted } = session.selectedJumpZone;
    expect([position[1] > 0, rotation[1], scale[0], scale[2] > 20, muted]).toEqual([
      true,
      30,
      20,
      true,
      true,
    ]);
    editor.run('zone.duplicate');
    expect(session.selectedJumpZone).toMatchObject({ name: 'Jump zone copy', engine: jumpZone.engine });
    editor.run('zone.delete');
    expect(session.layout.jumpZones.map(({ id }) => id)).toEqual([jumpZone.id]);
    expect([session.layout.zones, session.selection.zone]).toEqual([[zone], null]);
  });

  test('a click on its edge picks it, and on a physics zone picks that', () => {
    const { editor, session, zone, jumpZone } = withOneOfEach({ position: [40, 0, 40] });
    for (const each of [zone, jumpZone]) {
      zonePress(editor, pointerAt(editor.view, cornersOfZone(each)[0]), 'replace').click();
      expect(session.selectedBox).toBe(each);
    }
  });

  test('its push follows the ring that pitches it, which a physics zone lacks', () => {
    const { editor, session, zone } = withOneOfEach({ rotation: [0, 90, 0] });
    const view = viewFrom([0, 0, -100]);
    const ring = () => zoneHandles(editor, view).find(({ title }) => title === 'Pitch jump zone');
    ring()
      .drag(pointerAt(view, [10, 0, 0]))
      .move(pointerAt(view, [10, 10, 0]));
    session.commit();
    expect(axesOfZone(session.selectedJumpZone)[2]).toEqual(
      [Math.SQRT1_2, Math.SQRT1_2, 0].map((part) => expect.closeTo(part, 3)),
    );
    session.select({ zone: zone.id });
    expect(ring()).toBeUndefined();
  });

  test('each acts on all the track within it, since they act together', () => {
    const box = (scale, muted = false) =>
      createJumpZone({ position: [0, 0, 200], scale: [9, 9, scale], muted });
    const layout = { ...straight(), jumpZones: [box(390), box(20), box(20, true)] };
    const stretches = [...jumpZoneStretches(new Track(layout)).values()];
    expect(stretches.map((each) => describeStretches(layout, each))).toEqual([
      'route 0, nodes 0–4',
      'route 0, nodes 1–3',
      '',
    ]);
  });
});

describe('in flight', () => {
  const zone = createJumpZone({ scale: [50, 50, 9000] });
  const layout = { ...straight(4000), jumpZones: [zone] };
  const tuned = (now) => changeJumpZone(now, zone.id, { engine: all(2) });

  test('tuning one acts at once, and the run goes on', () => {
    const session = play(layout);
    flyTo(session, 12);
    const { sim } = session;
    const { speed } = sim;
    edit(session, tuned);
    flyTo(session, 14);
    expect(session.sim).toBe(sim);
    expect(sim.speed).toBeGreaterThan(speed + 5);
  });

  test('a replay brings its own, so it is of the same track whatever becomes of them', () => {
    const session = play(layout);
    flyTo(session, 1);
    const replay = session.run.replay();
    const others = [layout, tuned(layout), { ...layout, jumpZones: [] }, moveNode(layout, 1, [1, 0, 0])];
    expect(others.map((other) => isTrackOf(replay, other))).toEqual([true, true, true, false]);
  });
});

describe('in the library', () => {
  const bare = { ...eastward(), jumpZones: undefined };

  test('one is added, changed, fitted and removed', () => {
    const { layout, zone } = hoverline.addJumpZone(bare, { push: all(5), rotation: [-10, 0, 0] });
    const ids = layout.routes[0].nodes.slice(1, 3).map(({ id }) => id);
    const changed = hoverline.changeJumpZone(layout, zone.id, { name: 'Lift' });
    expect(hoverline.fitJumpZoneToNodes(changed, zone.id, ids).jumpZones).toMatchObject([
      { id: zone.id, name: 'Lift', push: all(5), position: [30, 0, 0], rotation: [-10, 90, 0] },
    ]);
    expect(hoverline.changeJumpZone(layout, zone.id, { push: all(5) })).toBe(layout);
    expect(hoverline.removeJumpZone(layout, zone.id).jumpZones).toEqual([]);
  });

  test.each([
    [{ engine: [1, 2] }, 'engine must be a list of five numbers'],
    [{ push: [0, 0, Number.NaN, 0, 0] }, 'a push is NaN'],
    [{ gravity: 1 }, 'there is no key gravity'],
  ])('%j is refused', (settings, message) => {
    expect(() => hoverline.addJumpZone(bare, settings)).toThrow(message);
  });

  test("a physics zone's id is not a jump zone's", () => {
    const { layout, zone } = hoverline.addZone(bare);
    expect(() => hoverline.removeJumpZone(layout, zone.id)).toThrow('no jump zone with the id');
  });
});
