// What the page weighs: its first load, and its memory.
import { gzipSync } from 'node:zlib';
import { BUSY_NODE, circuitOf, withJunctionAndCrossing } from '../../src/app/benchmark/circuits.ts';
import { row, scaleRow } from '../measure.js';

const EDITS = 10_000;
/** By then the undo history is full. */
const FIRST_EDITS = 1000;
const [KILOBYTE, MEGABYTE] = [1e3, 1e6];
/** Long enough for autosave and the playtest to follow an edit. */
const SETTLE_MS = 3000;

/** Everything that the page fetches until it is at rest. The service worker's copy for offline use comes later. */
export async function* firstLoad(site) {
  const bytes = await site.withPage(null, async (driver) => {
    const urls = await driver.read(() => [
      location.href,
      ...performance.getEntriesByType('resource').map(({ name }) => name),
    ]);
    const workers = driver.page.workers().map((worker) => worker.url());
    const bodies = await Promise.all(
      [...new Set([...urls, ...workers])].map(async (url) => (await fetch(url)).arrayBuffer()),
    );
    return bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);
  });
  yield row('first-load', 0, [bytes / KILOBYTE], { unit: 'kB', under: 300, detail: 'gzipped' });
}

async function heapOf(client) {
  await client.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize, embedderHeapUsedSize } = await client.send('Runtime.getHeapUsage');
  return (usedSize + backingStorageSize + embedderHeapUsedSize) / MEGABYTE;
}

/** In megabytes, after a collection. */
export async function memoryOf(driver) {
  await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  const workers = await Promise.all(driver.page.workers().map(({ client }) => heapOf(client)));
  const parts = {
    page: await heapOf(await driver.page.createCDPSession()),
    workers: workers.reduce((sum, size) => sum + size, 0),
    'GPU buffers': (await driver.read(() => window.gpuBytes)) / MEGABYTE,
  };
  return { total: Object.values(parts).reduce((sum, size) => sum + size), parts };
}

/** Runs in the page: each edit is a step of the undo history. */
async function nudge({ session }, count, index) {
  for (let edit = 0; edit < count; edit++) {
    session.edit('Move', (layout) => {
      const [route] = layout.routes;
      const node = route.nodes[index];
      const position = node.position.with(0, node.position[0] + (edit % 2 ? -0.2 : 0.2));
      return {
        ...layout,
        routes: layout.routes.with(0, { ...route, nodes: route.nodes.with(index, { ...node, position }) }),
      };
    });
    if (edit % 50 === 0) await new Promise(requestAnimationFrame);
  }
}

export async function* memory(site) {
  const { total, parts } = await site.withPage(circuitOf(100_000), memoryOf);
  yield row('memory', 100_000, [total], { unit: 'MB', under: 300, parts });
  const [early, late] = await site.withPage(withJunctionAndCrossing(circuitOf(550, 11)), async (driver) => {
    const totals = [];
    for (const count of [FIRST_EDITS, EDITS - FIRST_EDITS]) {
      await driver.read(nudge, count, BUSY_NODE);
      totals.push([(await memoryOf(driver)).total]);
    }
    return totals;
  });
  yield scaleRow('memory-edits', 550, late, 'after 1,000', early, {
    unit: 'MB',
    detail: 'after 10,000 edits',
  });
}
