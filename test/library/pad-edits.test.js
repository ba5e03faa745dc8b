import { expect, test } from 'vitest';
import { addPad, changePad, copyPad, InputError, movePad, removePad } from '../../src/index.ts';
import { pad, padsAlong } from '../edits/pads/support.js';
import { layoutOf, line, routeThrough } from '../support/layouts.js';

// Spans of ten sections, and one of five.
const main = routeThrough([[0, 0, 0], [0, 0, 20], { position: [0, 0, 40], jump: true }, [0, 0, 60]]);
const other = routeThrough(line([30, 0, 0], [30, 0, 10]));
const bare = layoutOf(main, other);
const [a, b, lip, end] = main.nodes.map(({ id }) => id);
const layout = addPad(addPad(bare, a, { at: 0.21, side: 'left' }), a, { at: 1, kind: 'weapon' });
const [first, second] = [pad(0.25, 'left'), pad(0.95, 'both', 'weapon')];

test('a pad is put in the middle of its tile, and other routes and nodes are shared', () => {
  expect(padsAlong(layout)[0]).toEqual([first, second]);
  expect(padsAlong(addPad(bare, b))[1]).toEqual([pad(0.55)]);
  expect(layout.routes[1]).toBe(other);
  expect(layout.routes[0].nodes[1]).toBe(main.nodes[1]);
});

test('the two halves of a section hold a pad each', () => {
  expect(padsAlong(addPad(layout, a, pad(0.29, 'right', 'weapon')))[0][2]).toEqual(
    pad(0.25, 'right', 'weapon'),
  );
});

test('a changed pad keeps its index, and a change within its tile is none', () => {
  const changed = changePad(layout, a, 0, { at: 0.7, side: 'both', kind: 'weapon' });
  expect(padsAlong(changed)[0]).toEqual([pad(0.75, 'both', 'weapon'), second]);
  expect(changePad(layout, a, 0, { at: 0.29 })).toBe(layout);
});

test('a pad is moved and copied to another route, and removed', () => {
  const { id } = other.nodes[0];
  const firstSpans = (each) => [0, 1].map((route) => padsAlong(each, route)[0]);
  expect(firstSpans(movePad(layout, a, 0, id))).toEqual([[second], [pad(0.3, 'left')]]);
  expect(firstSpans(copyPad(layout, a, 0, id, { side: 'right' }))).toEqual([
    [first, second],
    [pad(0.3, 'right')],
  ]);
  expect(firstSpans(removePad(layout, a, 1))).toEqual([[first], []]);
});

test('a pad that a program wrote with no keys is edited as its defaults', () => {
  const own = layoutOf(routeThrough([{ position: [0, 0, 0], pads: [{}] }, [0, 0, 20]]));
  const { id } = own.routes[0].nodes[0];
  expect(padsAlong(changePad(own, id, 0, { side: 'left' }))[0]).toEqual([pad(0.55, 'left')]);
  expect(() => addPad(own, id, { side: 'right' })).toThrow('has a pad already');
});

test.each([
  [() => addPad(layout, a, { at: 0.2 }), 'that tile has a pad already'],
  [() => changePad(layout, a, 0, { at: 0.91 }), 'that tile has a pad already'],
  [() => copyPad(layout, a, 0, a), 'that tile has a pad already'],
  [() => addPad(layout, lip), 'a jump or a teleporter has no floor for a pad'],
  [() => movePad(layout, a, 0, end), 'no span leaves the last node of an open route'],
  [() => addPad(layout, -1), 'the layout has no node with the id -1'],
  [() => addPad(layout, b, { at: 1.5 }), "a pad's place is 1.5; it must be from 0 to 1"],
  [() => addPad(layout, b, { at: Number.NaN }), "a pad's place is NaN; it must be from 0 to 1"],
  [() => addPad(layout, b, { at: '0.5' }), 'at must be a number'],
  [() => addPad(layout, b, { side: 'middle' }), 'side must be one of both, left, right'],
  [() => addPad(layout, b, { colour: 'red' }), 'there is no key colour'],
  [() => addPad(layout, b, 0.5), 'a pad must be an object'],
  [() => removePad(layout, a, 2), `the node with the id ${a} has no pad 2`],
  [() => removePad(layout, a, 'length'), `the node with the id ${a} has no pad length`],
])('a bad edit is refused by name: %#', (edit, message) => {
  expect(edit).toThrow(new InputError(message));
});
