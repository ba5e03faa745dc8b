// The editor in the real page, worked with the mouse.
import { BUSY_NODE, circuitOf, withJunctionAndCrossing } from '../../src/app/benchmark/circuits.ts';
import { sectionsOf } from '../../src/app/benchmark/rebuild.ts';
import { Track } from '../../src/track/track.ts';
import { check, row, tailOf } from '../measure.js';
import { markEvents, totalsOf, traceSteps } from './main-thread.js';

const DRAG = { warmUp: 40, steps: 120, pixels: 6 };
const NODES = 10_000;
const GESTURES = 15;

/** Looks at a node from close by, and returns its pixel. */
async function approach(driver, { position }) {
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

/** The longest task of a click on a node, and of a marquee round them all. */
export async function* pick(site) {
  const layout = circuitOf(4 * NODES, 4);
  const { nodes } = layout.routes[0];
  const [clicks, marquees] = await site.withPage(layout, async (driver) => {
    const { mouse } = driver.page;
    const longestTasks = async (gesture, expected) => {
      const steps = await traceSteps(driver.page, async () => {
        for (let i = 0; i < GESTURES; i++) {
          await driver.press('Backspace');
          await gesture();
          await driver.idle();
        }
      });
      const selected = await driver.read((app) => app.session.selectedNodes.length);
      check(selected === expected, `${selected} nodes were selected in place of ${expected}`);
      return steps.map((tasks) => Math.max(...tasks));
    };
    await markEvents(driver, 'pointerdown');
    const { x, y, width, height } = await (await driver.page.$('#canvas')).boundingBox();
    const marquee = async () => {
      await mouse.move(x + 2, y + 2);
      await mouse.down();
      await mouse.move(x + width - 2, y + height - 2, { steps: 3 });
      await mouse.up();
    };
    const marquees = await longestTasks(marquee, NODES);
    const pixel = await approach(driver, nodes[0]);
    return [await longestTasks(() => mouse.click(...pixel), 1), marquees];
  });
  yield row('pick', 4 * NODES, clicks, { detail: 'a click among 10,000 nodes' });
  yield row('pick', 4 * NODES, marquees, { detail: 'a marquee round 10,000 nodes' });
}
