// The editor in the real page, worked with the mouse.
import { BUSY_NODE, circuitOf, withJunctionAndCrossing } from '../../src/app/benchmark/circuits.ts';
import { sectionsOf } from '../../src/app/benchmark/rebuild.ts';
import { Track } from '../../src/track/track.ts';
import { check, row, tailOf } from '../measure.js';
import { markEvents, totalsOf, traceSteps } from './main-thread.js';

const DRAG = { warmUp: 40, steps: 120, pixels: 6 };

/** Looks at a node from close by, and returns its pixel. */
export async function approach(driver, { position }) {
  await driver.read((app, point) => app.viewport.frame([point], 80, 'jump'), position);
  await driver.idle();
  return driver.pixelOf(position);
}

/** A step is the pointer's event, the edit, the mesh, the frame and the panels. */
async function timeDrag(site, layout, detail) {
  const { nodes } = layout.routes[0];
  const times = await site.withPage(layout, async (driver) => {
    const { mouse } = driver.page;
    const [x, y] = await approach(driver, nodes[Math.min(BUSY_NODE, nodes.length - 1)]);
    const wander = async (steps) => {
      for (let step = 0; step < steps; step++) {
        await mouse.move(x + DRAG.pixels * Math.cos(step / 3), y + DRAG.pixels * Math.sin(step / 3));
      }
    };
    const revision = () => driver.read((app) => app.session.track.revision);
    await markEvents(driver, 'pointermove');
    await mouse.move(x, y);
    await mouse.down();
    await wander(DRAG.warmUp);
    const before = await revision();
    const steps = await traceSteps(driver.page, () => wander(DRAG.steps));
    check((await revision()) - before > DRAG.steps / 2, 'the drag moved no node');
    return totalsOf(steps.slice(0, -1));
  });
  return row('drag', sectionsOf(new Track(layout)), times, { under: 4, detail, parts: tailOf(times) });
}

export async function* drag(site, file) {
  const circuit = circuitOf(550, 11);
  yield await timeDrag(site, file ?? circuit, file?.name);
  if (!file) yield await timeDrag(site, withJunctionAndCrossing(circuit), 'at a junction and a crossing');
}
