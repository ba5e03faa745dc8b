import { readFileSync } from 'node:fs';
import { changeNodes } from '../../src/edits/changes.ts';
import { readProject } from '../../src/formats/project/read-project.ts';
import { BestLaps } from '../../src/play/best-laps.ts';
import { createInput } from '../../src/play/input.ts';
import { PlaySession } from '../../src/play/play-session.ts';
import { Stage } from '../../src/play/stage.ts';
import { Autopilot } from '../../src/sim/drivers/autopilot.ts';
import { TICK } from '../../src/sim/tick.ts';
import { Track } from '../../src/track/track.ts';

export const IDLE = createInput();
export const THRUST = { ...IDLE, thrust: 1 };

export const example = (file) => readProject(readFileSync(`public/examples/${file}`)).layout;
export const withPlay = (layout, play) => ({ ...layout, play: { ...layout.play, ...play } });

export const play = (layout, programme = {}, bests = new BestLaps()) =>
  new PlaySession(new Track(layout), bests, new Stage(), programme);

/** Edits the layout under a run, as the page does. */
export function edit(session, change) {
  const { track } = session.sim;
  track.update(change(track.layout));
  session.followEdit();
}

/** Runs frames of one tick until `done`, with the autopilot's skill in the player's hands. */
export function flyUntil(session, done) {
  const hands = new Autopilot(session.sim);
  for (let frame = 0; !done(session.sim); frame++) {
    if (frame > 300 / TICK) throw new Error('the run never got there');
    session.advance(TICK, { ...hands.drive(), lookBack: false });
  }
}

export const flyTo = (session, time) => flyUntil(session, (sim) => sim.time >= time);
export const flyLaps = (session, laps) => flyUntil(session, (sim) => sim.lapTimes.length >= laps);

export function moveNode(layout, nodeIndex, by) {
  return changeNodes(layout, [{ routeIndex: 0, nodeIndex }], ({ position }) => ({
    position: position.map((value, axis) => value + by[axis]),
  }));
}
