// Whole ticks of the simulation, the autopilot's included, with a tenth of them spent scraping a wall.
import { circuitOf } from '../../src/app/benchmark/circuits.ts';
import { sectionsOf } from '../../src/app/benchmark/rebuild.ts';
import { createZone } from '../../src/layout/create.ts';
import { createControls } from '../../src/sim/controls.ts';
import { Autopilot } from '../../src/sim/drivers/autopilot.ts';
import { Simulation } from '../../src/sim/simulation.ts';
import { Track } from '../../src/track/track.ts';
import { check, race, row, scaleRow, speedRow } from '../measure.js';
import { garbageOf } from './garbage.js';

/** A sample is the mean of twenty seconds of flight. */
const TICKS = 2400;
const SCRAPING = 0.1;
const SAMPLING = { rounds: 41, warmUp: 20 };
const ZONES = 1000;

class OurCraft {
  controls = createControls();

  constructor(layout) {
    this.simulation = new Simulation(new Track(layout));
    this.pilot = new Autopilot(this.simulation);
  }

  get scraping() {
    return this.simulation.scraping;
  }

  tick(intoWall) {
    const { simulation, controls } = this;
    const chosen = this.pilot.drive();
    controls.thrust = chosen.thrust;
    controls.steer = simulation.scraping ? 0.15 : 0.4;
    simulation.step(intoWall ? controls : chosen);
    if (simulation.ended) simulation.start();
  }
}

/** Flies `craft`, steering it into the wall at the start of each sample until it has scraped its share. */
function contestant(craft, share = SCRAPING) {
  return () => {
    let scrapes = 0;
    const start = performance.now();
    for (let tick = 0; tick < TICKS; tick++) {
      craft.tick(scrapes < share * TICKS);
      if (craft.scraping) scrapes++;
    }
    const time = (performance.now() - start) / TICKS;
    check(
      share === 0 || Math.abs(scrapes / TICKS - share) < share / 2,
      `${scrapes} of ${TICKS} ticks scraped`,
    );
    return time;
  };
}

function checkFlight({ simulation }) {
  check(simulation.tally.respawns === 0, 'the craft left the track');
  check(simulation.progress / simulation.time > simulation.handling.topSpeed / 2, 'the craft dawdled');
}

/** The very flight that was timed. Any number that a tick left on the heap would be 12 bytes or more. */
function garbageRow(craft, share, size, detail) {
  const samples = garbageOf(contestant(craft, share), TICKS, SAMPLING.rounds);
  // A median would hide what only some laps leave.
  const mean = samples.reduce((sum, bytes) => sum + bytes) / samples.length;
  return row('tick-garbage', size, [mean], { unit: 'B', under: 1, detail });
}

export async function* tick({ createRapierCraft, file }) {
  const ours = new OurCraft(file ?? circuitOf(1000));
  const { track, handling } = ours.simulation;
  if (file || !createRapierCraft) {
    const share = file ? 0 : SCRAPING;
    const [samples] = await race([contestant(ours, share)], SAMPLING);
    yield row('tick', sectionsOf(track), samples, { detail: file?.name });
    yield garbageRow(ours, share, sectionsOf(track), file?.name);
    return;
  }
  const peer = await createRapierCraft(track, handling.topSpeed);
  const [samples, peers] = await race([contestant(ours), contestant(peer)], SAMPLING);
  checkFlight(ours);
  check(peer.misses === 0, "Rapier's craft left the track");
  check(peer.progress > ours.simulation.progress / track.layout.sectionLength / 2, "Rapier's craft dawdled");
  yield speedRow('tick', 1000, samples, 'Rapier', peers, { target: 20 });
  yield garbageRow(ours, SCRAPING, 1000);
}

/** Zones spaced evenly along the circuit, so that the craft flies through each in turn. */
function withZones(layout) {
  const { nodes } = layout.routes[0];
  const zones = Array.from({ length: ZONES }, (_, i) =>
    createZone({ position: nodes[Math.floor((i * nodes.length) / ZONES)].position, gravity: 1.1, grip: 1.1 }),
  );
  return { ...layout, zones };
}

export async function* tickScale() {
  const crafts = [withZones(circuitOf(100_000)), circuitOf(1000)].map((layout) => new OurCraft(layout));
  const [large, small] = await race(
    crafts.map((craft) => contestant(craft)),
    SAMPLING,
  );
  crafts.forEach(checkFlight);
  yield scaleRow('tick-scale', 100_000, large, '1,000 sections', small, {
    target: 1.3,
    detail: '1,000 zones',
  });
}
