// Play mode in browser tests. With no GPU a run waits, so a test flies it at once and exactly as far as it wants.
import { circuit } from '../sim/courses.js';
import { circle } from '../support/layouts.js';

/** Holding thrust is enough to get round it, along the wall. */
export const ringNamed = (name, radius = 24) => ({ ...circuit(circle(radius)), name });

export async function startPlay(driver, chord = 'F2') {
  await driver.press(chord);
  await driver.until((app) => app.commands.mode === 'play');
}

/** Flies on for so many seconds, or to the end of a lap or of a replay. */
export function flyOn(driver, { seconds = 60, thrust = 1 } = {}) {
  const fly = ({ features }, most, power) => {
    const { session, input } = features.play.mode;
    const [{ sim }, end] = [session, session.sim.time + most];
    const laps = sim.lapTimes.length;
    while (sim.time < end && sim.lapTimes.length === laps && session.phase !== 'over')
      session.advance(1 / 120, { ...input, thrust: power });
    return { hash: sim.hash(), lapTime: sim.lapTimes.at(-1) };
  };
  return driver.read(fly, seconds, thrust).finally(() => driver.refreshed());
}

/** The page knows it as `pad`. It is in the second socket, as a browser may leave the first empty. */
export function plugInGamepad(driver) {
  return driver.read(() => {
    window.pad = { axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ value: 0 })) };
    navigator.getGamepads = () => [null, pad];
    dispatchEvent(new Event('gamepadconnected'));
  });
}

export function hudSays(driver, part, pattern) {
  const says = (_, selector, wanted) => {
    const element = document.querySelector(selector);
    return new RegExp(wanted).test(element?.checkVisibility() ? element.textContent : '');
  };
  return driver.until(says, `.hud-${part}`, pattern);
}
