import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { shownTilt, tiltNodesTo } from '../../src/edits/tilts.ts';
import { readProject } from '../../src/formats/project/read-project.ts';
import { placesOf } from '../../src/layout/lookup.ts';
import { SPEED_CLASSES } from '../../src/layout/modes.ts';
import { runRace } from '../../src/sim/race/race.ts';
import { doublingsBack } from '../../src/track/checks/corner-faults.ts';
import { abruptRolls, folds } from '../../src/track/checks/floor-faults.ts';
import { twistOf } from '../../src/track/plan/span-roll.ts';
import { openEditor } from '../editor/support.js';
import { circle, layoutOf, line, routeThrough } from '../support/layouts.js';

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, step) => from + step);
const tiltsOf = ({ routes }) => routes[0].nodes.map(({ tilt }) => tilt);
/** Degrees that the track rolls in all, either way. */
const rolled = ({ session }) =>
  Math.round(session.track.spans().reduce((sum, span) => sum + (Math.abs(twistOf(span)) * 180) / Math.PI, 0));

const tilted = (tilts, settings) =>
  layoutOf(
    routeThrough(
      circle(100, tilts.length).map((position, index) => ({ position, tilt: tilts[index] })),
      settings,
    ),
  );
const placesIn = (layout, indices) =>
  placesOf(
    layout,
    indices.map((index) => layout.routes[0].nodes[index].id),
  );

/** A straight with a corkscrew built on from node 1, whose nodes are 2 to 13. */
function withCorkscrew(side = 'right') {
  const editor = openEditor(layoutOf(routeThrough(line([0, 0, -100], [0, 0, 400], 6))));
  editor.tools.pieceSide = side;
  editor.pick(0, 1);
  editor.run('piece.corkscrew');
  return editor;
}

test.each([
  ['after a corkscrew', [0, -180, -360, -360, -360], [3], 15, [0, -180, -360, -345, -360]],
  ['at the head of a route that holds a whole turn', [-360, -360, -360], [0], 15, [-345, -360, -360]],
  ['where a full roll ends, which goes', [0, -360, -360, -350], [1], 15, [0, 15, 0, 10]],
  ['where a full roll begins, which stays', [0, 0, 360], [1], -15, [0, -15, 360]],
  ['on a roll there and back', [0, 360, 0], [1], 0, [0, 0, 0]],
  ['on a whole corkscrew', [0, -120, -240, -360, -360], [1, 2, 3], 0, [0, 0, 0, 0, 0]],
  ['within a left-hand loop', [0, -180, -180, -180, 0], [2], 180, [0, -180, -180, -180, 0]],
  ['within a loop that leans', [0, 185, 180, 175, 0], [2], 170, [0, 185, 170, 175, 0]],
  ['after a loop that leans', [0, 185, 185, 0, 0], [3], 15, [0, 185, 185, 15, 0]],
  ['on ordinary track', [20, 20, 20], [1], -170, [20, -170, 20]],
  ['past half a turn', [0, 0, 0], [1, 2], 360, [0, 360, 360]],
])('a tilt that is set %s', (_, tilts, chosen, degrees, expected) => {
  const layout = tilted(tilts);
  expect(tiltsOf(tiltNodesTo(layout, placesIn(layout, chosen), degrees))).toEqual(expected);
});

test('a tilt is shown without earlier rolls, and typing what is shown changes nothing', () => {
  const layout = tilted([0, -120, -240, -345, -360, -720, -700]);
  const places = placesIn(layout, range(0, 6));
  expect(places.map(shownTilt)).toEqual([0, -120, -240, 15, 0, -720, 20]);
  for (const place of places) expect(tiltNodesTo(layout, [place], shownTilt(place))).toBe(layout);
});

describe.each(['right', 'left'])('a corkscrew to the %s leaves no roll', (side) => {
  const backwards = (editor) => {
    editor.pick(0, 13);
    for (const _ of range(2, 13)) editor.run('node.delete');
  };
  const whole = (id) => (editor) => {
    editor.pick(0, ...range(2, 13));
    editor.run(id);
  };
  const paved = (editor) => {
    editor.tools.pieces.straight.length = 90;
    editor.pick(0, 1);
    editor.run('piece.straight');
  };
  test.each([
    ['when it is deleted', whole('node.delete')],
    ['when it is cut', whole('edit.cut')],
    ['when its tilts are reset', whole('tilt.zero')],
    ['when it is deleted node by node', backwards],
    ['when a straight replaces it', paved],
  ])('%s', (_, remove) => {
    const editor = withCorkscrew(side);
    expect(rolled(editor)).toBe(360);
    remove(editor);
    expect([rolled(editor), editor.nodes().at(-1).tilt]).toEqual([0, 0]);
  });
});

test('deleting a node within or after a corkscrew, or mirroring either, keeps its one roll', () => {
  for (const [id, ...nodes] of [
    ['node.delete', 7],
    ['node.delete', 15],
    ['nodes.mirror-x', 15, 16],
    ['nodes.mirror-x', ...range(1, 13)],
  ]) {
    const editor = withCorkscrew();
    editor.pick(0, ...nodes);
    editor.run(id);
    expect(rolled(editor), `${id} ${nodes}`).toBe(360);
  }
});

test('a tilt is ramped over a closure without a roll', () => {
  const editor = openEditor(tilted([0, 30, 0, -120, -240, -360, -360, -360], { closed: true }));
  editor.pick(0, 6, 1);
  editor.run('nodes.ramp-tilt');
  expect(tiltsOf(editor.session.layout).map(Math.round)).toEqual([20, 30, 0, -120, -240, -360, -360, -350]);
});

test.each(['first-light', 'aurora-ridge'])(
  'a corkscrew at any node of %s is sound, or is refused',
  (name) => {
    const { layout } = readProject(readFileSync(`public/examples/${name}.json`));
    const outcomes = new Set();
    for (const index of layout.routes[0].nodes.keys()) {
      const editor = openEditor(layout);
      editor.pick(0, index);
      editor.run('piece.corkscrew');
      const { track } = editor.session;
      expect([folds, doublingsBack, abruptRolls].flatMap((check) => check(track))).toEqual([]);
      expect(editor.session.layout === layout).toBe(editor.refusals.length > 0);
      // Only the start line is in the way on these.
      if (editor.refusals.length > 0) expect(index).toBeGreaterThan(layout.routes[0].nodes.length - 3);
      outcomes.add(/no room|bent|shortened(?!.*bent)|$/.exec([...editor.refusals, ...editor.said].join())[0]);
    }
    expect([...outcomes]).toEqual(expect.arrayContaining(['', 'shortened', 'bent']));
  },
);

test('a corkscrew in a bend keeps to its course, rolls once, and is flown by every class', () => {
  for (const side of ['left', 'right']) {
    const editor = openEditor(layoutOf(routeThrough(circle(35, 16), { closed: true })));
    const before = editor.session.track.lap.length;
    editor.pick(0, 3);
    editor.tools.pieceSide = side;
    editor.run('piece.corkscrew');
    const { layout, track } = editor.session;
    expect([editor.said, rolled(editor)]).toEqual([
      [expect.stringContaining('was bent')],
      expect.closeTo(360, -2),
    ]);
    const radii = editor.nodes().map(({ position: [x, , z] }) => Math.hypot(x - 35, z));
    expect(Math.max(...radii.map((radius) => Math.abs(radius - 35)))).toBeLessThan(3.1);
    expect(track.lap.length - before).toBeLessThan(6);
    for (const speedClass of SPEED_CLASSES) {
      const race = runRace(track, { ...layout, play: { ...layout.play, speedClass } }, { laps: 1 });
      expect([race.finished, race.respawns]).toEqual([true, 0]);
    }
  }
});

test('a corkscrew stops short of a node that it may not replace', () => {
  const nodes = [[0, 0, -50], [0, 0, 0], { position: [0, 0, 60], jump: true }, [0, 0, 70]];
  const editor = openEditor(layoutOf(routeThrough(nodes)));
  editor.pick(0, 1);
  editor.run('piece.corkscrew');
  const along = editor.nodes().map(({ position }) => position[2]);
  expect(along).toEqual(along.toSorted((a, b) => a - b));
  expect(editor.said).toEqual([expect.stringContaining(`shortened to ${along.at(-3)} units`)]);
});
