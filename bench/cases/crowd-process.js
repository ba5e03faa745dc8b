// Runs in a process of its own, whose whole memory is then the crowd's. It prints what it measured, as JSON.
import { text } from 'node:stream/consumers';
import { ALL_CORES } from '../../src/cli/threads.ts';
import { readProject } from '../../src/formats/project/read-project.ts';
import { flyCrowd } from '../../src/playtest/crowd/crowd.ts';
import { withPool } from '../../src/playtest/workers/pool.ts';

const { project, threads, crowds } = JSON.parse(await text(process.stdin));
const { layout } = readProject(Buffer.from(project));

/** Each crowd follows an edit, so that the threads keep no line, sight or pace from the one before. */
function edited(count) {
  const route = layout.routes.find(({ nodes }) => nodes.length > 1);
  const [node] = route.nodes;
  const lifted = { ...node, position: node.position.with(1, node.position[1] + count / 1000) };
  const routes = layout.routes.with(layout.routes.indexOf(route), {
    ...route,
    nodes: route.nodes.with(0, lifted),
  });
  return { ...layout, routes };
}

const runs = [];
await withPool({ ...ALL_CORES, count: threads }, async (pool) => {
  for (let seed = 1; seed <= crowds; seed++) {
    const [start, usage] = [performance.now(), process.cpuUsage()];
    const { time, drivers, skills } = await flyCrowd(pool, edited(seed), { seed });
    const { user, system } = process.cpuUsage(usage);
    runs.push({
      wait: performance.now() - start,
      cpu: (user + system) / 1000,
      flown: 1000 * time,
      drivers,
      finished: Math.min(...skills.map(({ finished }) => finished)),
      peak: 1024 * process.resourceUsage().maxRSS,
    });
  }
});
console.log(JSON.stringify(runs));
