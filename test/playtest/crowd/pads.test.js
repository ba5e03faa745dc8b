import { expect, test } from 'vitest';
import { createJumpZone } from '../../../src/layout/create.ts';
import { flyCrowd } from '../../../src/playtest/crowd/crowd.ts';
import { flyAlike } from '../../../src/playtest/workers/patch.ts';
import { localPool } from '../support.js';
import { oval } from './crowds.js';

const ORDER = { skills: ['expert'], drivers: 2 };

test('a crowd is flown again after an edit of only a pad or a jump zone, as a fresh one is', async () => {
  const plain = oval({ radius: 40, width: 6 });
  const [route] = plain.routes;
  const withPad = (side) => ({
    ...plain,
    routes: [{ ...route, nodes: route.nodes.with(1, { ...route.nodes[1], pads: [{ at: 0.5, side }] }) }],
  });
  const padded = withPad('right');
  const withZone = (engine) => ({
    ...padded,
    jumpZones: [createJumpZone({ position: [40, 0, 0], scale: [20, 20, 80], engine: Array(5).fill(engine) })],
  });
  const edits = [plain, padded, withZone(1.3), withZone(2)];

  const pool = localPool();
  const laps = [];
  for (const [i, layout] of edits.entries()) {
    const report = await flyCrowd(pool, layout, ORDER);
    laps.push([report.autopilotLap, report.skills[0].lapTime.median]);
    if (i === 0) continue;
    expect(flyAlike(layout, edits[i - 1])).toBe(false);
    expect(report).toEqual(await flyCrowd(localPool(), layout, ORDER));
    for (const [who, lap] of laps[i].entries()) expect(lap).toBeLessThan(laps[i - 1][who] - 0.02);
  }
});
