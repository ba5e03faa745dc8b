import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { RowBuffer, Rows } from '../../../src/gpu/rows.ts';
import { addSupport, BEAM, SUPPORT_BEAMS } from '../../../src/gpu/track/beams.ts';
import { lookOf } from '../../../src/gpu/track/network-looks.ts';
import { SupportRows } from '../../../src/gpu/track/support-rows.ts';
import { createBlockout, createLayout } from '../../../src/layout/create.ts';
import { Solid } from '../../../src/track/blockout/solid.ts';
import { footingIn } from '../../../src/track/checks/blockout-footing.ts';
import { supportsOf } from '../../../src/track/supports.ts';
import { Track } from '../../../src/track/track.ts';
import { circle, line, routeThrough } from '../../support/layouts.js';
import { terrain } from '../../support/terrain.js';
import { merged, sheets } from '../../track/blockout/support.js';
import { busyLayout, EDITS, editsOf } from '../../track/random-edits.js';

vi.stubGlobal('GPUBufferUsage', {});

/** Each post's words, in an order that does not depend on the rows'. */
const postsIn = (words, { count, size }) =>
  Array.from({ length: count / SUPPORT_BEAMS }, (_, post) =>
    words.subarray(post * SUPPORT_BEAMS * size, (post + 1) * SUPPORT_BEAMS * size).join(),
  ).sort();

/** A track with its supports, on a device whose buffers can be read. */
class Drawn {
  track = new Track();
  wordsSent = 0;

  constructor(blockout) {
    const writeBuffer = ({ words }, at, data, first, count) => {
      const sent =
        data instanceof ArrayBuffer
          ? new Int32Array(data, first, count / 4)
          : data.subarray(first, first + count);
      words.set(sent, at / 4);
      this.wordsSent += sent.length;
    };
    const createBuffer = ({ size }) => ({ size, words: new Int32Array(size / 4), destroy() {} });
    this.buffer = new RowBuffer({ createBuffer, queue: { writeBuffer } }, new Rows(BEAM));
    this.supports = new SupportRows(this.track, this.buffer.rows);
    this.solid = blockout && new Solid(blockout);
    this.footing = blockout && footingIn(this.solid, this.track);
  }

  edit(layout) {
    this.supports.update(this.track.update(layout));
  }

  draw() {
    this.wordsSent = 0;
    this.supports.fill(this.footing);
    this.buffer.uploadRewritten();
    return postsIn(this.buffer.buffer.words, this.buffer.rows);
  }

  afresh() {
    const track = new Track(this.track.layout);
    const rows = new Rows(BEAM);
    for (const { span, top, foot } of supportsOf(track, this.solid && footingIn(this.solid, track)))
      addSupport(rows, top, foot[1], lookOf(track.routeOf(span)).supports);
    return postsIn(rows.words, rows);
  }
}

const ground = (height) => terrain({ triangles: 8, size: 200, height: () => height });
const roof = sheets([
  [-10, 9, 70],
  [10, 9, 70],
  [10, 9, 95],
  [-10, 9, 95],
]);
const roofed = createBlockout(merged(ground(-20), roof));

test.each([
  ['on the ground', undefined],
  ['on a blockout', roofed],
])('after any edits, drawn or not, the posts %s equal those placed afresh', (_, blockout) => {
  const busy = busyLayout();
  const upper = routeThrough(
    circle(60, 17).map(([x, , z]) => [x, 6, z]),
    { closed: true },
  );
  const first = { ...busy, blockout, supports: true, routes: busy.routes.toSpliced(1, 0, upper) };
  const property = fc.property(editsOf(first), fc.noBias(fc.nat(511)), (layouts, skipped) => {
    const drawn = new Drawn(blockout);
    for (const [index, layout] of [...layouts, first].entries()) {
      drawn.edit(layout);
      if (index === 0 || !((skipped >> index) & (skipped >> (index - 1)) & 1))
        expect(drawn.draw()).toEqual(drawn.afresh());
    }
  });
  fc.assert(property, { numRuns: Number(process.env.HOVERLINE_RUNS ?? 15) });
});

test('track under a roof loses its posts when an edit far away shuts it in', () => {
  const hall = createBlockout(merged(ground(-20), ground(9)));
  const inside = routeThrough(line([1, 0, -90], [1, 0, 90], 10));
  const outside = routeThrough(line([1, 0, 95], [1, 0, 300], 10));
  const open = createLayout({
    blockout: hall,
    supports: true,
    routes: [{ ...inside, link: outside.id }, outside],
  });
  const drawn = new Drawn(hall);
  drawn.edit(open);
  expect(drawn.draw().length).toBeGreaterThan(25);
  drawn.edit({ ...open, routes: [inside] });
  expect([drawn.draw(), drawn.afresh()]).toEqual([[], []]);
});

test('a move on a long track sends a few posts, and switching supports off leaves none', () => {
  const layout = createLayout({
    supports: true,
    routes: [routeThrough(circle(3000, 1000), { closed: true })],
  });
  const drawn = new Drawn();
  drawn.edit(layout);
  expect(drawn.draw().length).toBeGreaterThan(1400);
  drawn.edit(EDITS[0](layout, 0, 700, 8, 8));
  expect(drawn.draw()).toEqual(drawn.afresh());
  expect(drawn.wordsSent / BEAM.words / SUPPORT_BEAMS).toBeLessThan(40);
  drawn.edit({ ...layout, supports: false });
  expect(drawn.draw()).toEqual([]);
});
