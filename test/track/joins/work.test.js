// What planning welds leaves undone, and that the budget does not notice.
import { afterEach, expect, test, vi } from 'vitest';
import { circuitOf, withBranchesAndExtents } from '../../../src/app/benchmark/circuits.ts';
import { BoxTree } from '../../../src/math/box-tree.ts';
import { CRAFT_CLEARANCE } from '../../../src/track/crossings/patch-finder.ts';
import { forNearStrips } from '../../../src/track/joins/near-strips.ts';
import { COST, OverlapSearch } from '../../../src/track/joins/overlap-search.ts';
import { PLAN } from '../../../src/track/plan/plan.ts';
import { boundsOf, weldedBoundsOf } from '../../../src/track/rings/bounds.ts';
import { Track } from '../../../src/track/track.ts';
import { ringsIn } from '../../support/geometry.js';
import { layoutOf, line, routeThrough } from '../../support/layouts.js';

afterEach(() => vi.restoreAllMocks());

test('a new track evaluates the rings of the spans that it welds and of no others, and welds none', () => {
  const spans = new Track(withBranchesAndExtents(circuitOf(1024))).spans();
  expect(spans.filter((span) => span.modifiers)).toHaveLength(24);
  expect(spans.filter((span) => !span.baseRings !== !span.modifiers || span.rings)).toEqual([]);
});

test('the pairs of strips that a join spares the search are owed to its budget, each once', () => {
  const spend = vi.spyOn(OverlapSearch.prototype, 'spend');
  const owe = vi.spyOn(OverlapSearch.prototype, 'owe');
  const paid = () => spend.mock.calls.filter(([cost]) => cost === COST.stripPair).length;
  const track = new Track(withBranchesAndExtents(circuitOf(1024)));
  const index = new BoxTree();
  index.load(track.spans(), ({ plan, at }, boxes, to) =>
    boxes.set(plan.subarray(at + PLAN.BOUNDS, at + PLAN.BOUNDS + 6), to),
  );
  let near = 0;
  index.pairs((a, b) => forNearStrips(a, b, CRAFT_CLEARANCE, () => near++));
  expect(paid()).toBeLessThan(near / 4);
  for (const [most, pay] of owe.mock.calls) {
    const before = paid();
    pay();
    expect((paid() - before) * COST.stripPair).toBeLessThanOrEqual(most);
  }
  expect(paid()).toBe(near);
});

test('a debt is paid only if it might exhaust the budget, and then decides whether it does', () => {
  const search = new OverlapSearch(new BoxTree());
  const attempt = (most, cost) => {
    const pay = vi.fn(() => [cost / 2, cost / 2].map((part) => search.spend(part)));
    return [search.attempt(() => search.owe(most, pay)), pay.mock.calls.length];
  };
  expect([attempt(1e9, 1e9), attempt(1e9, 10), attempt(10, 10)]).toEqual([
    [false, 1],
    [true, 1],
    [true, 0],
  ]);
});

test('the index holds a span that a weld pulls out of its planned box', () => {
  const branch = routeThrough(line([9, 0, 50], [50, 0, 50]));
  const track = new Track({
    ...layoutOf(routeThrough(line([0, 0, 0], [0, 0, 100])), branch),
    junctionThreshold: 10,
  });
  const [span] = track.spansOf(branch.id);
  const [{ centre, leftTop, rightTop }] = ringsIn(span);
  expect(centre[0]).toBeLessThan(boundsOf(span)[0]);
  expect(weldedBoundsOf(span)[0]).toBe(Math.min(centre[0], leftTop[0], rightTop[0]));
  const found = [];
  track.index.query([...centre, ...centre], (each) => found.push(each));
  expect(found).toContain(span);
});
