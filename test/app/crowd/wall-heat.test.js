import { expect, test } from 'vitest';
import { drawHeat } from '../../../src/app/crowd/layers/heat-drawing.ts';
import { STRETCH, wallHeatOf } from '../../../src/app/crowd/layers/wall-heat.ts';
import { DrawList } from '../../../src/gpu/draw-list.ts';
import { Track } from '../../../src/track/track.ts';
import { circle, layoutOf, line, routeThrough } from '../../support/layouts.js';

const road = routeThrough(line([0, 0, 0], [0, 0, 120], 4));
const aside = routeThrough(line([50, 0, 0], [50, 0, 40]));
const track = new Track(layoutOf(road, aside));

const hit = (route, node, at, side = 'left') => ({ node: route.nodes[node].id, at, side });
const flight = (hits, skill = 'regular', via = null) => ({ skill, via, hits });

/** The hits a lap that the heat of one side adds up to. */
function hitsIn(heats, side) {
  let hits = 0;
  for (const [span, { [side]: samples }] of heats)
    for (let i = 1; i < samples.length; i++)
      hits += (((samples[i - 1] + samples[i]) / 2) * span.length) / (samples.length - 1) / STRETCH;
  return hits;
}

test('heat is hits a lap, on the wall that was hit and nowhere else', () => {
  const heats = wallHeatOf(track, [flight([hit(road, 1, 0.5)]), flight([]), flight([]), flight([])]);
  expect([...heats.keys()]).toEqual([track.spansOf(road.id)[1]]);
  const [{ left }] = heats.values();
  expect(left[(left.length - 1) / 2]).toBeCloseTo(0.25);
  expect([left[0], left.at(-1), hitsIn(heats, 'right')]).toEqual([0, 0, 0]);
  expect(hitsIn(heats, 'left')).toBeCloseTo(0.25);
});

test.each([2, 0.5, 12])('none is lost over nodes or the line, with sections of %d', (sectionLength) => {
  const ring = routeThrough(circle(20, 40), { closed: true });
  const round = new Track({ ...layoutOf(ring), sectionLength });
  const heats = wallHeatOf(round, [flight([hit(ring, 0, 0.3, 'right'), hit(ring, 39, 0.9, 'right')])]);
  expect(hitsIn(heats, 'right')).toBeCloseTo(2, 1);
  for (const [span, { right }] of heats)
    expect(right.at(-1)).toBeCloseTo(heats.get(span.next)?.right[0] ?? 0, 5);
});

test('a crowd that is still filling in is as hot as the whole of it', () => {
  const novices = (count) => Array.from({ length: count }, () => flight([hit(road, 1, 0.5)], 'novice'));
  for (const count of [1, 5, 32])
    expect(hitsIn(wallHeatOf(track, [...novices(count), flight([], 'expert')]), 'left')).toBeCloseTo(0.5);
});

test('a detour is heated by its own flights, which neither add to the lap nor thin it', () => {
  const tried = flight([hit(aside, 0, 0.5, 'right'), hit(road, 1, 0.5)], 'regular', aside.id);
  const heats = wallHeatOf(track, [flight([hit(road, 1, 0.5)]), tried, flight([], 'regular', aside.id)]);
  expect(hitsIn(heats, 'left')).toBeCloseTo(1);
  expect(hitsIn(heats, 'right')).toBeCloseTo(0.5);
});

test('it does not cross a jump', () => {
  const leap = routeThrough([[0, 0, 0], { position: [0, 0, 40], jump: true }, [0, 0, 43], [0, 0, 80]]);
  const gapped = new Track(layoutOf(leap));
  const heats = wallHeatOf(gapped, [flight([hit(leap, 0, 0.99), hit(leap, 1, 0.5)])]);
  expect([...heats.keys()]).toEqual([gapped.spansOf(leap.id)[0]]);
});

test('it is drawn on its own side, and wider where it is hotter', () => {
  const drawn = (flights) => {
    const [paint, fringe] = [new DrawList(), new DrawList()];
    drawHeat(paint, fringe, wallHeatOf(track, flights));
    const { count, size, floats } = fringe.fringes;
    const column = (at) => Array.from({ length: count }, (_, row) => floats[row * size + at]);
    return { x: Math.max(...column(0)), outward: Math.max(...column(8)), width: Math.max(...column(7)) };
  };
  const hot = drawn([flight([hit(road, 1, 0.5)])]);
  expect(hot.x).toBeLessThan(-2);
  expect(hot.outward).toBe(-1);
  expect(drawn([flight([hit(road, 1, 0.5)]), flight([]), flight([]), flight([])]).width).toBeCloseTo(
    hot.width / 2,
  );
});
