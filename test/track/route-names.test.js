import { expect, test } from 'vitest';
import { copyNodes, pasteNodes } from '../../src/edits/group-edits.ts';
import { changeRoute, checkLimits, moveRoute, reverseRoute, splitRoute, Track } from '../../src/index.ts';
import { placesOf } from '../../src/layout/lookup.ts';
import { flyAlike } from '../../src/playtest/workers/patch.ts';
import { layoutHash } from '../../src/sim/replay/hash.ts';
import { routeIndexOf } from '../../src/track/checks/places.ts';
import { withRouteNames } from '../../src/track/route-names.ts';
import { setPieces } from '../formats/support.js';

const plain = setPieces();
const pit = plain.routes[1];
const named = changeRoute(plain, pit.id, { name: 'Pit lane' });
const namesOf = ({ routes }) => routes.map(({ name }) => name);

test('a mention gets the name that its route has now, and nothing else does', () => {
  const text = 'Route 1 forks from route 0, not route 12, in the zone "Route 1"';
  expect(withRouteNames(text, plain)).toBe(text);
  expect(withRouteNames(text, named)).toBe(text.replace('Route 1', 'Route 1 (Pit lane)'));
  expect(withRouteNames('route 1', moveRoute(named, pit.id, -1), plain)).toBe('route 1 (Pit lane)');
  const odd = changeRoute(plain, pit.id, { name: `$& route 1\n\x1b${'x'.repeat(99)}` });
  expect(withRouteNames('route 1', odd)).toBe(`route 1 ($& route 1 ${'x'.repeat(29)}…)`);
});

test('renaming outdates nothing, and the track knows the new name', () => {
  const track = new Track(plain);
  const { revision, lap } = track;
  expect(track.update(named)).toEqual({ removed: [], added: [], modified: [] });
  expect([track.revision, track.lap === lap]).toEqual([revision, true]);
  const [span] = track.spansOf(pit.id);
  expect([track.routeOf(span).name, routeIndexOf(track, span)]).toEqual(['Pit lane', 1]);
  expect([flyAlike(plain, named), layoutHash(named)]).toEqual([true, layoutHash(plain)]);
  expect(flyAlike(plain, changeRoute(named, pit.id, { snapExit: false }))).toBe(false);
  expect(flyAlike(plain, { ...named, routes: named.routes.toReversed() })).toBe(false);
});

test('a name stays with its route, and a part or a copy gets a number', () => {
  expect(namesOf(reverseRoute(named, pit.id))).toEqual(['', 'Pit lane']);
  const twice = splitRoute(splitRoute(named, pit.nodes[1].id), pit.nodes[2].id);
  expect(namesOf(twice)).toEqual(['', 'Pit lane', 'Pit lane 2', 'Pit lane 3']);
  expect(namesOf(splitRoute(plain, pit.nodes[1].id))).toEqual(['', '', '']);
  const clips = copyNodes(named, placesOf(named, [pit.nodes[0].id, pit.nodes[3].id]));
  expect(namesOf(pasteNodes(named, clips, [0, 50, 0]).layout)).toEqual([
    '',
    'Pit lane',
    'Pit lane 2',
    'Pit lane 3',
  ]);
  expect(namesOf(pasteNodes(plain, clips, [0, 50, 0]).layout)).toEqual(['', '', 'Pit lane', 'Pit lane 2']);
});

test('a name must be text, and a limit is still told by number', () => {
  expect(() => changeRoute(plain, pit.id, { name: 5 })).toThrow('name must be text');
  const routes = [
    { ...plain.routes[0], exitSmoothing: -1 },
    { ...pit, name: 'Route 2' },
  ];
  expect(() => checkLimits({ ...plain, routes })).toThrow(/^route 0: /);
});
