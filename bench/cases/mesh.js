// Full rebuilds, from nodes to drawable buffers with normals.
import { circuitOf, withBranchesAndExtents } from '../../src/app/benchmark/circuits.ts';
import { RebuildTimer, sectionsOf } from '../../src/app/benchmark/rebuild.ts';
import { median } from '../../src/app/benchmark/statistics.ts';
import { boxAround } from '../../src/math/box-tree.ts';
import { ringsOf } from '../../src/track/rings/rings.ts';
import { Track } from '../../src/track/track.ts';
import { compareMesh, TOLERANCE } from '../../test/support/mesh-parity.js';
import { check, race, row, speedRow, timed } from '../measure.js';

const TINY = 256;
const SMALL = 16_384;
const LARGE = 262_144;
const CIRCUITS = [
  { sections: SMALL, perSpan: 16, target: 3 },
  { sections: SMALL, perSpan: 4, target: 3 },
  { sections: LARGE, perSpan: 16, target: 10 },
  { sections: LARGE, perSpan: 4, target: 3 },
];
const SUBMITS = [
  { perSpan: 16, target: 100 },
  { perSpan: 4, target: 30 },
];
const SUBMIT_PEER = 'three TubeGeometry';
const SAMPLING = { rounds: 5, warmUp: 1, turn: 5, budget: 3000, collect: true };
/** A peer's vertices are checked against the track this far apart. */
const STRIDE = 97;

function rebuildOnCpu(layout) {
  for (const span of new Track(layout).spans()) ringsOf(span);
}

async function checkOurs(device, { mesh, track }) {
  const worst = await compareMesh(device, mesh, track);
  for (const [key, most] of Object.entries(TOLERANCE))
    check(worst[key] <= most, `a ${key} is ${worst[key]} from the CPU's`);
}

/** With `track`, also that the mesh lies along it. */
function checkPeer(name, { positions, normals }, sections, track) {
  check(positions.length >= 3 * 5 * sections, `${name} made too few vertices`);
  check(normals.length === positions.length, `${name} made no normals`);
  check(positions.every(Number.isFinite) && normals.every(Number.isFinite), `${name} made NaN`);
  for (let at = 0; track && at < positions.length; at += 3 * STRIDE) {
    let near = false;
    track.index.query(boxAround(positions.slice(at, at + 3), 0.1), () => {
      near = true;
    });
    check(near, `${name} strayed from the track`);
  }
}

/** A peer meshes each route, with as many sections as we give it. */
function peersFor(meshers, track, generated) {
  const routes = track.layout.routes
    .map((route) => ({
      route,
      sections: track.spansOf(route.id).reduce((sum, span) => sum + span.sections, 0),
    }))
    .filter(({ sections }) => sections > 0);
  return Object.entries(meshers).map(([name, mesher]) => {
    let checked = false;
    return async () => {
      let outputs;
      const time = await timed(() => {
        outputs = routes.map(({ route, sections }) => mesher(route, sections));
      });
      if (checked) return time;
      for (const [i, output] of outputs.entries())
        checkPeer(name, output, routes[i].sections, generated && track);
      checked = true;
      return time;
    };
  });
}

async function measure({ device, meshers, file }, name, layout, { target, detail, sections }) {
  const timer = new RebuildTimer(device);
  await timer.run(layout);
  await checkOurs(device, timer);
  const size = sectionsOf(timer.track);
  check(size === (sections ?? size), `${size} sections were made of ${sections}`);
  const [runs, cpu, ...peers] = await race(
    [
      () => timer.run(layout),
      () => timed(() => rebuildOnCpu(layout)),
      ...peersFor(meshers, timer.track, !file),
    ],
    SAMPLING,
  );
  timer.mesh.destroy();
  const [ours, ...parts] = ['total', 'plan', 'upload', 'compute'].map((part) => runs.map((run) => run[part]));
  const [plan, upload, compute] = parts.map(median);
  const names = Object.keys(meshers);
  const times = peers.map(median);
  const fastest = times.indexOf(Math.min(...times));
  const against = (label, samples, more) =>
    fastest < 0
      ? row(label, size, samples, more)
      : speedRow(label, size, samples, names[fastest], peers[fastest], more);
  const others = Object.fromEntries(names.map((peer, i) => [peer, times[i]]));
  return [
    against(name, ours, { target, detail, parts: { plan, upload, compute }, peers: others }),
    against(`${name}-cpu`, cpu, { detail }),
  ];
}

export async function* mesh(context) {
  if (context.file) {
    yield* await measure(context, 'mesh', context.file, { detail: context.file.name });
    return;
  }
  for (const circuit of CIRCUITS) {
    const layout = circuitOf(circuit.sections, circuit.perSpan);
    yield* await measure(context, 'mesh', layout, { ...circuit, detail: `${circuit.perSpan} a span` });
  }
}

/** The thread's part of a rebuild, which no GPU can shorten: up to the last submit, and what it does after that. */
export async function* meshSubmit({ device, meshers }) {
  for (const { perSpan, target } of SUBMITS) {
    const layout = circuitOf(LARGE, perSpan);
    const timer = new RebuildTimer(device);
    await timer.run(layout);
    const tube = meshers[SUBMIT_PEER] ? { tube: meshers[SUBMIT_PEER] } : {};
    const [runs, peer] = await race(
      [() => timer.run(layout), ...peersFor(tube, timer.track, true)],
      SAMPLING,
    );
    await checkOurs(device, timer);
    timer.mesh.destroy();
    const size = sectionsOf(timer.track);
    const detail = `${perSpan} a span`;
    const against = (name, timeOf, more) =>
      peer
        ? speedRow(name, size, runs.map(timeOf), SUBMIT_PEER, peer, more)
        : row(name, size, runs.map(timeOf), { detail });
    yield against('mesh-submit', ({ submit }) => submit, { target, detail });
    yield row(
      'mesh-deferred',
      size,
      runs.map(({ deferred }) => deferred),
      { detail },
    );
    yield against('mesh-thread', ({ submit, deferred }) => submit + deferred, { detail });
  }
}

/** So small a rebuild is nearly all the wait for the browser to say that the GPU is done. */
export async function* meshFloor({ device }) {
  const [ours] = await measure({ device, meshers: {} }, 'mesh-floor', circuitOf(TINY), { sections: TINY });
  yield ours;
}

/** The peers sweep one profile along the same routes, and weld nothing. */
export async function* meshWithJunctions(context) {
  const layout = withBranchesAndExtents(circuitOf(SMALL));
  const { junctions } = new Track(layout);
  check(junctions.length === 2 * (layout.routes.length - 1), 'a branch did not join at both ends');
  yield* await measure(context, 'mesh-junctions', layout, {
    target: 3,
    detail: `${junctions.length} junctions`,
  });
}
