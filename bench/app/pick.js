// Selecting in the real page: the longest task of a click on a node, and of a marquee round them all.
import { circuitOf } from '../../src/app/benchmark/circuits.ts';
import { check, row, scaleRow } from '../measure.js';
import { approach } from './editing.js';
import { markEvents, traceSteps } from './main-thread.js';

const NODES = { many: 10_000, few: 100 };
const PER_SPAN = 4;
const GESTURES = 15;
const FIRST_CLICKS = 7;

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

/** Each follows an edit and a move of the camera, so nothing that an earlier click found can serve it. */
async function firstClicks(driver, click) {
  const times = [];
  for (let i = 1; i <= FIRST_CLICKS; i++) {
    await driver.read(({ session, viewport }, lift) => {
      session.select({ nodes: [] });
      session.edit('Lift', (layout) => {
        const [route] = layout.routes;
        const node = route.nodes[5];
        const nodes = route.nodes.with(5, { ...node, position: node.position.with(1, lift) });
        return { ...layout, routes: [{ ...route, nodes }] };
      });
      viewport.frame([session.layout.routes[0].nodes[0].position], 80 + lift, 'jump');
    }, i / 10);
    await driver.idle();
    const [tasks] = await traceSteps(driver.page, () => click().then(() => driver.idle()));
    check(await driver.read(({ session }) => session.selectedNodes[0]?.nodeIndex === 0), 'a click missed');
    times.push(Math.max(...tasks));
  }
  return times;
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
    const click = () => mouse.click(...pixel);
    const clicks = await longestTasks(driver, click, 1);
    return { marquees, clicks, firstClicks: await firstClicks(driver, click) };
  });
}

export async function* pick(site) {
  const many = await selectAmong(site, NODES.many);
  const few = await selectAmong(site, NODES.few);
  const size = PER_SPAN * NODES.many;
  yield row('pick', size, many.clicks, { detail: 'a click among 10,000 nodes' });
  yield row('pick', size, many.marquees, { detail: 'a marquee round 10,000 nodes' });
  for (const [key, detail] of [
    ['clicks', 'a click'],
    ['firstClicks', 'the first after an edit and a camera move'],
  ])
    yield scaleRow('pick-scale', size, many[key], '100 nodes', few[key], { target: 2, detail });
}
