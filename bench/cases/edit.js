// One node is moved: the new layout, its spans, junctions and crossings, the upload and the wait for the queue.
import { BUSY_NODE, circuitOf, withJunctionAndCrossing } from '../../src/app/benchmark/circuits.ts';
import { sectionsOf } from '../../src/app/benchmark/rebuild.ts';
import { TrackMesh } from '../../src/gpu/mesh/track-mesh.ts';
import { Track } from '../../src/track/track.ts';
import { compareMesh, TOLERANCE } from '../../test/support/mesh-parity.js';
import { check, race, row, scaleRow } from '../measure.js';

const SAMPLING = { rounds: 300, warmUp: 100 };
/** Units each way: little enough that the junction and the crossing stay. */
const NUDGE = 0.2;

export class Editing {
  steps = 0;

  constructor(device, layout) {
    this.device = device;
    this.track = new Track(layout);
    this.mesh = new TrackMesh(device);
    this.mesh.load(this.track);
    this.index = Math.min(BUSY_NODE, layout.routes[0].nodes.length - 1);
    this.home = layout.routes[0].nodes[this.index];
  }

  /** Returns the main thread's time and the whole time. */
  async step() {
    const start = performance.now();
    const { layout } = this.track;
    const [route] = layout.routes;
    const [x, y, z] = this.home.position;
    const moved = { ...this.home, position: [x + NUDGE * Math.sin(++this.steps), y, z] };
    const routes = layout.routes.with(0, { ...route, nodes: route.nodes.with(this.index, moved) });
    this.changes = this.track.update({ ...layout, routes });
    this.mesh.update(this.changes);
    const sent = performance.now();
    await this.device.queue.onSubmittedWorkDone();
    return { own: sent - start, whole: performance.now() - start };
  }

  async finish() {
    const { position } = await compareMesh(this.device, this.mesh, this.track);
    check(position <= TOLERANCE.position, `after the edits a vertex is ${position} from the CPU's`);
    this.mesh.destroy();
  }
}

const part = (samples, key) => samples.map((sample) => sample[key]);

export async function* edit({ device, file }) {
  const layouts = file
    ? [file]
    : [100_000, 1000].map((sections) => withJunctionAndCrossing(circuitOf(sections)));
  const editors = layouts.map((layout) => new Editing(device, layout));
  const [large, small] = await race(
    editors.map((editor) => () => editor.step()),
    SAMPLING,
  );
  for (const editor of editors) await editor.finish();
  if (file) {
    yield row('edit', sectionsOf(editors[0].track), part(large, 'whole'), { detail: file.name });
    return;
  }
  for (const { track, changes } of editors) {
    const places = [track.junctions[0]?.host, track.crossings[0]?.places[0]];
    check(
      places.every((place) => changes.added.includes(place?.span)),
      'the edit missed the junction or the crossing',
    );
  }
  yield scaleRow('edit', 100_000, part(large, 'whole'), '1,000 sections', part(small, 'whole'), {
    target: 2,
  });
  yield scaleRow('edit-thread', 100_000, part(large, 'own'), '1,000 sections', part(small, 'own'), {
    detail: 'without the wait',
  });
}
