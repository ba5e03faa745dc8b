// Renders scenes in Chromium, and measures the samples.
import { afterAll, beforeAll } from 'vitest';
import { launchBrowser } from '../../support/launch-browser.js';
import { layoutOf, line, routeThrough } from '../../support/layouts.js';
import { openModule } from '../../support/module-page.js';

export const RATE = 24_000;
export const THRUST = [[0, { thrust: 1 }]];

/** A straight along +Z with a node every 40 units. `nodes` has settings for some of them, by index. */
export function straight(nodes = {}, spans = 10) {
  const points = line([0, 0, 0], [0, 0, 40 * spans], spans + 1);
  return layoutOf(routeThrough(points.map((position, i) => ({ position, ...nodes[i] }))));
}

const decode = (text) => new Float32Array(new Uint8Array(Buffer.from(text, 'base64')).buffer);
const combine = (a, b, how) => a.map((value, i) => how(value, b[i]));

/** Returns `record(scene)`, which gives a scene's channels, their mean, and what each frame held. */
export function useStudio() {
  let browser;
  let studio;
  beforeAll(async () => {
    browser = await launchBrowser();
    studio = await openModule(browser, 'test/browser/sound/studio.js');
  });
  afterAll(() => browser?.close());
  return async (scene) => {
    const { channels, ...rest } = await studio.call('record', { rate: RATE, ...scene });
    const [left, right] = channels.map(decode);
    return { left, right, both: combine(left, right, (a, b) => (a + b) / 2), ...rest };
  };
}

/** What one recording has that another lacks. */
export function without(take, other) {
  const less = (name) => [name, combine(take[name], other[name], (a, b) => a - b)];
  return { ...take, ...Object.fromEntries(['left', 'right', 'both'].map(less)) };
}

export const cut = (samples, from, to = Infinity) =>
  samples.subarray(Math.round(from * RATE), Math.min(samples.length, Math.round(to * RATE)));
export const peakOf = (samples) => samples.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
export const levelOf = (samples) =>
  Math.sqrt(samples.reduce((sum, value) => sum + value * value, 0) / samples.length);
/** The differences of neighbouring samples, in which what is high counts for more. A click is a peak of them. */
export const edgesOf = (samples) => combine(samples.subarray(1), samples, (a, b) => a - b);

/** The amplitude of one frequency, through a Hann window. */
export function amplitudeAt(samples, hertz) {
  let [real, imaginary] = [0, 0];
  for (const [i, value] of samples.entries()) {
    const windowed = value * Math.sin((Math.PI * i) / samples.length) ** 2;
    real += windowed * Math.cos((2 * Math.PI * hertz * i) / RATE);
    imaginary += windowed * Math.sin((2 * Math.PI * hertz * i) / RATE);
  }
  return (4 * Math.hypot(real, imaginary)) / samples.length;
}

/** The strongest frequency, to a part in a hundred. */
export function pitchOf(samples, lowest = 40, highest = 1200) {
  let best = { hertz: 0, amplitude: 0 };
  for (let hertz = lowest; hertz < highest; hertz *= 1.01) {
    const amplitude = amplitudeAt(samples, hertz);
    if (amplitude > best.amplitude) best = { hertz, amplitude };
  }
  return best.hertz;
}
