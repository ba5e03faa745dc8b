import { describe, expect, test } from 'vitest';
import { insertNode } from '../../../src/edits/insert-node.ts';
import { isNumberedAfresh, labelCorners } from '../../../src/playtest/corners/labels.ts';
import { matchCorners } from '../../../src/playtest/corners/match.ts';
import { Track } from '../../../src/track/track.ts';
import { circuit, ovalPoints } from '../../sim/courses.js';
import { mirrored, openCase, randomFrom, reversed, turned } from '../../support/compass.js';
import {
  cornersIn,
  left,
  moved,
  randomPieces,
  right,
  SEEDS,
  sprint,
  startingAt,
  straight,
  withNodes,
} from './support.js';

const match = (before, after) => matchCorners(cornersIn(before), cornersIn(after));
const cinder = openCase('cinder-pass');
const NINE = [0, 1, 2, 3, 4, 5, 6, 7, 8];
/** The same nodes, each with the id that another had. */
const withOtherIds = (layout, shift) =>
  withNodes(layout, (nodes) =>
    nodes.map((node, i) => ({ ...node, id: nodes[(i + shift) % nodes.length].id })),
  );
/** With its hairpin drawn out and its first corner pushed out. */
const edit = (layout) => moved(moved(layout, 24, [4, 0, 0]), 5, [0, 0, 2]);

describe('a corner is known again', () => {
  test.each([
    ['edited', edit(cinder)],
    ['turned', turned(cinder, 70)],
    ['mirrored', mirrored(cinder)],
    ['edited and reopened', edit(openCase('cinder-pass'))],
    ['edited, under ids that other corners had', withOtherIds(edit(cinder), 19)],
    ['edited, reopened and turned', turned(edit(openCase('cinder-pass')), 200)],
    ['edited, reopened and mirrored', mirrored(edit(openCase('cinder-pass')))],
    ['with a node inserted at its apex', insertNode(cinder, new Track(cinder).spans()[5], 0.2).layout],
    [
      'scaled',
      withNodes(cinder, (nodes) =>
        nodes.map((node) => ({ ...node, position: node.position.map((x) => 1.2 * x) })),
      ),
    ],
  ])('%s', (_, after) => expect(match(cinder, after)).toEqual(NINE));

  test('from another start line, also reopened and turned', () => {
    const order = [4, 5, 6, 7, 8, 0, 1, 2, 3];
    expect(match(cinder, startingAt(cinder, 20))).toEqual(order);
    expect(match(cinder, turned(startingAt(edit(openCase('cinder-pass')), 20), 90))).toEqual(order);
  });

  test('among others just like it', () => {
    const oval = circuit(ovalPoints());
    expect(match(oval, turned(circuit(ovalPoints()), 50))).toEqual([0, 1]);
    expect(match(oval, startingAt(circuit(ovalPoints()), 12))).toEqual([1, 0]);
    const steps = sprint(...[right, left, right, left].flatMap((turn) => [turn(90, 12), straight(60)]));
    const [first, , , last] = cornersIn(steps);
    expect(match(steps, withOtherIds(steps, last.node - first.node))).toEqual([0, 1, 2, 3]);
  });

  test('on random roads, with one corner made tighter and no id in common', () => {
    for (const seed of SEEDS) {
      const pieces = randomPieces(seed);
      const tighter = pieces.with(10, { ...pieces[10], length: 0.7 * pieces[10].length });
      const after = turned(sprint(...tighter), randomFrom(seed).between(0, 360));
      expect(match(sprint(...pieces), after)).toEqual([0, 1, 2, 3, 4, 5]);
    }
  });

  test('but not one that turns the other way, or lies elsewhere', () => {
    const endingIn = (...pieces) => sprint(right(90, 10), straight(60), ...pieces);
    expect(match(endingIn(left(60, 20)), endingIn(right(50, 20)))).toEqual([0, -1]);
    expect(match(endingIn(left(60, 20)), endingIn(straight(100), left(70, 20)))).toEqual([0, -1]);
    expect(matchCorners([], cornersIn(endingIn()))).toEqual([-1]);
  });
});

describe('labels', () => {
  /** The labels after each of a row of layouts. */
  function labelsThrough(...layouts) {
    let numbering;
    return layouts.map((layout) => {
      numbering = labelCorners(cornersIn(layout), numbering);
      return numbering.labels.join(' ');
    });
  }

  /** Three corners. The straights have nodes 0 to 19, 25 to 44, 50 to 69 and 75 to 89. */
  const plain = sprint(right(90, 12), straight(120), left(90, 14), straight(120), right(90, 16));
  /** Moves the rest of the road aside, and so adds a chicane. */
  const withChicane = (layout, from) =>
    withNodes(layout, (nodes) =>
      nodes.map((node, i) => {
        const [x, y, z] = node.position;
        const aside = 7 * Math.min(1, Math.max(0, (i - from) / 2));
        return { ...node, position: [x + aside, y, z + aside] };
      }),
    );

  test('count from 1, and stay through edits', () => {
    const all = '1 2 3 4 5 6 7 8 9';
    expect(labelsThrough(cinder, edit(cinder), turned(edit(cinder), 30), mirrored(cinder))).toEqual(
      Array(4).fill(all),
    );
  });

  test.each([
    [8, '0a 0b 1 2 3'],
    [34, '1 1a 1b 2 3'],
    [81, '1 2 3 4 5'],
  ])('of a chicane added at node %i are %s', (from, labels) => {
    const added = withChicane(plain, from);
    expect(labelsThrough(plain, added, plain, added)).toEqual(['1 2 3', labels, '1 2 3', labels]);
  });

  test('leave a gap, which undo fills, and Renumber closes', () => {
    const added = withChicane(plain, 34);
    expect(labelsThrough(added, plain, added)).toEqual(['1 2 3 4 5', '1 4 5', '1 2 3 4 5']);
    const gapped = labelCorners(cornersIn(plain), labelCorners(cornersIn(added)));
    expect(isNumberedAfresh(gapped)).toBe(false);
    expect(isNumberedAfresh(labelCorners(gapped.corners))).toBe(true);
  });

  test('stay when the start line moves, and start again when the lap is reversed', () => {
    expect(labelsThrough(cinder, startingAt(cinder, 20))[1]).toBe('5 6 7 8 9 1 2 3 4');
    expect(labelsThrough(cinder, reversed(cinder))[1]).toBe('1 2 3 4 5 6 7 8 9');
  });

  test('are never shared, stay on untouched corners, and all come back with undo', () => {
    for (const seed of SEEDS.filter((seed) => seed % 4 === 0)) {
      const { between } = randomFrom(seed);
      const layouts = [cinder];
      for (let i = 0; i < 6; i++)
        layouts.push(moved(layouts[i], Math.floor(between(8, 50)), [between(-14, 14), 0, between(-14, 14)]));
      const labels = labelsThrough(...layouts, ...layouts.toReversed());
      for (const each of labels.map((text) => text.split(' '))) {
        expect(new Set(each).size).toBe(each.length);
        expect(each).toContain('1');
      }
      expect(labels.slice(layouts.length).reverse()).toEqual(labels.slice(0, layouts.length));
    }
  });
});
