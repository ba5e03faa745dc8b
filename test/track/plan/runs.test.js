import { expect, test } from 'vitest';
import { writeFrames } from '../../../src/track/plan/frame-runs.ts';
import { FRAME, writeNodeFrame, writeRight } from '../../../src/track/plan/node-frames.ts';
import { PLAN } from '../../../src/track/plan/plan.ts';
import { planSpan, planSpans } from '../../../src/track/plan/plan-spans.ts';
import { chainsOf } from '../../../src/track/plan/route-chain.ts';
import { layoutOf } from '../../support/layouts.js';
import { mixedRoutes } from './mixed-routes.js';

const CHAINS = Array.from({ length: Number(process.env.HOVERLINE_RUNS ?? 12) }, (_, seed) => [
  ...chainsOf(layoutOf(...mixedRoutes(seed))).values(),
]).flat();

test('a walk gives each node the bits of the frame that it has alone', () => {
  for (const chain of CHAINS) {
    const { nodes } = chain.route;
    const [walked, alone] = [0, 1].map(() => new Float64Array(nodes.length * FRAME.SIZE));
    writeFrames(chain, 0, nodes.length, walked);
    for (const [index, node] of nodes.entries()) {
      writeRight(walked, index * FRAME.SIZE, node.tilt);
      writeNodeFrame(chain, index, node, alone.subarray(index * FRAME.SIZE));
    }
    expect([...walked]).toEqual([...alone]);
  }
});

test('a plan does not depend on the run that it was made in', () => {
  const numbersOf = ({ plan, at, sections, undecided }) => [
    sections,
    undecided,
    ...plan.subarray(at, at + PLAN.SIZE),
  ];
  for (const chain of CHAINS) {
    const together = planSpans(chain, 0, chain.spanCount, 2);
    expect(together.map(numbersOf)).toEqual(together.map((_, index) => numbersOf(planSpan(chain, index, 2))));
  }
});
