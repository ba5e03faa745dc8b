import fc from 'fast-check';
import { expect, test } from 'vitest';
import { installNodeLayer } from '../../../src/app/editing/node-layer.ts';
import { Session } from '../../../src/editor/session.ts';
import { Signal } from '../../../src/editor/signal.ts';
import { Tools } from '../../../src/editor/workbench.ts';
import { nodeIdsOf } from '../../../src/layout/lookup.ts';
import { circle, layoutOf, routeThrough } from '../../support/layouts.js';
import { busyLayout, EDITS, editsOf } from '../../track/random-edits.js';

function layerOn(session, tools) {
  const layers = [];
  const viewport = { scene: {}, addLayer: (layer) => layers.push(layer) };
  installNodeLayer(
    { viewport, commands: { modeChanged: new Signal() }, refreshed: new Signal() },
    { session, tools },
  );
  return layers[0];
}

function wordsOf({ prepare, lists }) {
  prepare();
  return lists.flatMap(({ lines, markers }) =>
    [lines, markers].map(({ words, count, size }) => words.subarray(0, count * size).join()),
  );
}

test('after any edits and selections, the nodes are drawn as a new layer draws them', () => {
  const picks = fc.array(fc.array(fc.nat(70), { maxLength: 3 }), { minLength: 9, maxLength: 9 });
  const property = fc.property(
    editsOf(busyLayout()),
    picks,
    fc.boolean(),
    fc.boolean(),
    (layouts, picked, dropLines, buried) => {
      const session = new Session();
      const tools = Object.assign(new Tools(), {
        dropLines,
        surface: buried ? { heightAt: ([x]) => x / 50 - 1 } : null,
      });
      const layer = layerOn(session, tools);
      for (const [index, layout] of layouts.entries()) {
        session.substitute('Edit', layout);
        const ids = nodeIdsOf(layout.routes);
        if (picked[index].length > 0)
          session.select({ nodes: [...new Set(picked[index].flatMap((at) => ids[at] ?? []))] });
        expect(wordsOf(layer)).toEqual(wordsOf(layerOn(session, tools)));
      }
    },
  );
  fc.assert(property, { numRuns: Number(process.env.HOVERLINE_RUNS ?? 40) });
});

test('a move or a click on a long route has only those nodes uploaded', () => {
  const session = new Session();
  session.replace(layoutOf(routeThrough(circle(5000, 2000))));
  const { prepare, lists } = layerOn(session, new Tools());
  prepare();
  const [{ version, markers }] = lists;
  session.edit('Move', (layout) => EDITS[0](layout, 0, 700, 1, 1));
  session.select({ nodes: [session.layout.routes[0].nodes[9].id] });
  prepare();
  expect([lists[0].version, markers.rewritten]).toEqual([
    version,
    [
      [700, 701],
      [9, 10],
    ],
  ]);
});
