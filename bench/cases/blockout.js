// What 200,000 triangles of terrain cost the checks and a crowd. The circuit lies on the ground, and hills rise beside it.
import { circuitOf } from '../../src/app/benchmark/circuits.ts';
import { sectionsOf } from '../../src/app/benchmark/rebuild.ts';
import { changeNodes } from '../../src/edits/changes.ts';
import { createBlockout } from '../../src/layout/create.ts';
import { placesOf } from '../../src/layout/lookup.ts';
import { racingLine } from '../../src/sim/drivers/racing-line.ts';
import { Solid } from '../../src/track/blockout/solid.ts';
import { blockoutFaults } from '../../src/track/checks/blockout-faults.ts';
import { Track } from '../../src/track/track.ts';
import { terrain } from '../../test/support/terrain.js';
import { check, race, row, scaleRow, timed } from '../measure.js';
import { crowdsOn } from './crowd.js';

const TRIANGLES = 200_000;
/** The ground is this far under the line, which leaves room for a bank, until it is so far from it. */
const [CUTTING_DEPTH, CUTTING_REACH] = [1.5, 6];

function groundUnder(track) {
  const { points } = racingLine(track);
  const height = (x, z) => {
    let lowest = Infinity;
    for (let at = 0; at < points.length; at += 3) {
      const away = Math.sqrt((points[at] - x) ** 2 + (points[at + 2] - z) ** 2);
      lowest = Math.min(lowest, points[at + 1] - CUTTING_DEPTH + Math.max(0, away - CUTTING_REACH) / 2);
    }
    return lowest;
  };
  return terrain({ triangles: TRIANGLES, size: 2.2 * Math.max(...points.map(Math.abs)), height });
}

export async function* blockout() {
  const bare = circuitOf(550, 11);
  const track = new Track(bare);
  const layout = { ...bare, blockout: createBlockout(groundUnder(track)) };
  const { mesh } = layout.blockout;
  const [node] = placesOf(layout, [layout.routes[0].nodes[3].id]);
  let nudge = 0;
  const checked = (edit) => () => {
    nudge += 1e-4;
    track.update(edit(track.layout));
    return timed(() => check(blockoutFaults(track).length === 0, 'the track runs through the ground'));
  };
  const index = () => timed(() => new Solid(createBlockout({ ...mesh })));
  const afterMove = checked(() => ({
    ...layout,
    blockout: { ...layout.blockout, position: [0, -nudge, 0] },
  }));
  const afterEdit = checked((now) => changeNodes(now, [node], ({ tilt }) => ({ tilt: tilt + nudge })));
  const [indexed, moved, edited] = await race([index, afterMove, afterEdit], { rounds: 9, warmUp: 2 });
  const sections = sectionsOf(track);
  yield row('blockout-index', TRIANGLES, indexed, { detail: 'once a mesh and thread' });
  yield row('blockout-check', sections, moved, { detail: 'after the blockout moves' });
  yield row('blockout-check', sections, edited, { detail: 'after an edit' });

  const cpuOn = async (flown) => (await crowdsOn(flown, true)).slice(1).map(({ cpu }) => cpu);
  const more = { detail: 'CPU time', target: 1.5 };
  yield scaleRow('blockout-crowd', sections, await cpuOn(layout), 'without it', await cpuOn(bare), more);
}
