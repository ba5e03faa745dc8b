import { expect, test } from 'vitest';
import { circuitOf, withJunctionAndCrossing } from '../../../src/app/benchmark/circuits.ts';
import { flyLap } from '../../../src/playtest/laps/lap.ts';
import { flyShare, sharedLaps } from '../../../src/playtest/workers/shared-laps.ts';
import { racingLine, shareLine } from '../../../src/sim/drivers/racing-line.ts';
import { sharePlans } from '../../../src/track/plan/shared-plans.ts';
import { Track } from '../../../src/track/track.ts';

const layout = withJunctionAndCrossing(circuitOf(300, 10));
const orders = [{ speedClass: 'Toxic' }, { speedClass: 'Zen', via: layout.routes[1].id }];

test('each lap is taken once', () => {
  const job = sharedLaps(orders);
  job.taken[0] = 1;
  expect([...flyShare(new Track(layout), job).keys()]).toEqual([1]);
  expect(flyShare(new Track(layout), job).size).toBe(0);
});

test("a thread flies on another's plans and line as on its own, and holds no copy of them", () => {
  const [lender, borrower] = [new Track(layout), new Track(layout)];
  const loan = structuredClone({ plans: sharePlans(lender.spans()), line: shareLine(lender) });
  const expected = orders.map((order) => flyLap(new Track(layout), order));
  expect([...flyShare(borrower, { ...sharedLaps(orders), ...loan }).values()]).toEqual(expected);
  expect([...flyShare(lender, sharedLaps(orders)).values()]).toEqual(expected);
  expect(borrower.spans().every(({ plan }) => plan.buffer instanceof SharedArrayBuffer)).toBe(true);
  expect(racingLine(borrower).points.buffer).toBe(loan.line.memory);
});
