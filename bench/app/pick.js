// Selecting in the real page: the longest task of a click on a node, and of a marquee round them all.
import { circuitOf } from '../../src/app/benchmark/circuits.ts';
import { check, row, scaleRow } from '../measure.js';
import { approach } from './editing.js';
import { markEvents, traceSteps } from './main-thread.js';

const NODES = { many: 10_000, few: 100 };
const PER_SPAN = 4;
const GESTURES = 15;

async function longestTasks(driver, gesture, expected) {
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
}

function selectAmong(site, count) {
  const layout = circuitOf(PER_SPAN * count, PER_SPAN);
  return site.withPage(layout, async (driver) => {
    const { mouse } = driver.page;
    await markEvents(driver, 'pointerdown');
    const { x, y, width, height } = await (await driver.page.$('#canvas')).boundingBox();
    const marquee = async () => {
      await mouse.move(x + 2, y + 2);
      await mouse.down();
      await mouse.move(x + width - 2, y + height - 2, { steps: 3 });
      await mouse.up();
    };
    const marquees = await longestTasks(driver, marquee, count);
    const pixel = await approach(driver, layout.routes[0].nodes[0]);
    return { marquees, clicks: await longestTasks(driver, () => mouse.click(...pixel), 1) };
  });
}

export async function* pick(site) {
  const many = await selectAmong(site, NODES.many);
  const few = await selectAmong(site, NODES.few);
  const size = PER_SPAN * NODES.many;
  yield row('pick', size, many.clicks, { detail: 'a click among 10,000 nodes' });
  yield row('pick', size, many.marquees, { detail: 'a marquee round 10,000 nodes' });
  yield scaleRow('pick-scale', size, many.clicks, '100 nodes', few.clicks, { target: 2, detail: 'a click' });
}
