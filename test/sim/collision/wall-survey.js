// Random flights through awkward places. The test bundles this module, as the runner's own loader is slow in hot loops.
import { vec3d } from 'wgpu-matrix';
import { PHYSICS_MODES, SPEED_CLASSES } from '../../../src/layout/modes.ts';
import { EVENT } from '../../../src/sim/events.ts';
import { Simulation } from '../../../src/sim/simulation.ts';
import { TICK_RATE } from '../../../src/sim/tick.ts';
import { RING } from '../../../src/track/rings/ring-layout.ts';
import { ringValue } from '../../../src/track/rings/rings.ts';
import { Track } from '../../../src/track/track.ts';
import { randomFrom } from '../courses.js';
import { playing } from '../fly.js';
import { awkwardLayout } from './awkward-layouts.js';
import { DrawnTrack } from './drawn-track.js';

/** Half the hull's length and half its width. The default wall leans out by 0.57 from where it is felt. */
const ALLOWANCE = 0.7;
/** A contact is reported where its step ends, which may be past the end of the wall. */
const LONGEST_STEP = 0.5;
const FLIGHTS_A_LAYOUT = 8;
const SECONDS = 2.5;

function placesNearOrigin(track) {
  const places = track
    .spans()
    .flatMap((span) => Array.from({ length: span.sections }, (_, i) => ({ span, section: i + 0.5 })));
  return places.filter((place) => Math.hypot(...ringValue(place, RING.CENTRE)) < 14);
}

/** Calls `observe` after each tick of a seeded flight. */
function flyAwkwardly(track, seed, observe) {
  const random = randomFrom(seed);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const play = { physics: pick(PHYSICS_MODES), speedClass: pick(SPEED_CLASSES), meshFloor: random() < 0.2 };
  const sim = new Simulation(track, playing(track.layout, play));
  sim.start({
    place: pick(placesNearOrigin(track)),
    speed: pick([0, 5, 15, 30, 30, 80]),
    offset: pick([2, 8]) * (2 * random() - 1),
    heading: pick([10, 90, 360]) * (random() - 0.5),
  });
  // A hop, as off a crest.
  if (random() < 0.2) sim.craft.velocity.y += 20 * random();
  let controls;
  for (let tick = 0; tick < SECONDS * TICK_RATE && !sim.ended; tick++) {
    if (tick === 0 || random() < 0.03) {
      const [leftBrake, rightBrake] = [pick([0, 0, 0, 1]), pick([0, 0, 0, 1])];
      controls = {
        thrust: pick([0.2, 1, 1]),
        steer: pick([-1, 0, 1, 2 * random() - 1]),
        pitch: pick([-1, 0, 1]),
        leftBrake,
        rightBrake,
      };
    }
    sim.step(controls);
    observe(sim);
  }
}

/** Flies `count` layouts, and lists the flights that met an unseen wall, and those that left through a drawn one. */
export function surveyWalls(count) {
  const survey = { flights: 0, contacts: {}, unseen: [], escaped: [] };
  for (let seed = 0; seed < count; seed++) {
    const { kind, layout } = awkwardLayout(seed);
    const track = new Track(layout);
    const drawn = new DrawnTrack(track);
    for (let flight = 0; flight < FLIGHTS_A_LAYOUT; flight++) {
      const faults = {};
      let from;
      flyAwkwardly(track, seed * FLIGHTS_A_LAYOUT + flight, (sim) => {
        const when = { kind, seed, flight, tick: sim.tally.ticks };
        const to = sim.craft.position.toArray();
        if (from && !(sim.events & EVENT.RESPAWN) && drawn.isEscape(from, to)) faults.escaped ??= when;
        const step = from ? Math.min(LONGEST_STEP, vec3d.dist(from, to)) : LONGEST_STEP;
        from = to;
        if (!sim.scraping) return;
        survey.contacts[kind] = (survey.contacts[kind] ?? 0) + 1;
        if (!drawn.explains(sim.contact, ALLOWANCE + step)) faults.unseen ??= when;
      });
      survey.flights++;
      for (const [fault, when] of Object.entries(faults)) survey[fault].push(when);
    }
  }
  return survey;
}
