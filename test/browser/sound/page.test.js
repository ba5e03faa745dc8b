import { afterAll, beforeAll, expect, test } from 'vitest';
import { openPage, PageDriver } from '../../support/open-page.js';
import { usePage } from '../../support/page.js';
import { drawCoarsely } from '../editor/support.js';

/** Keeps every audio context that the page makes, and listens to what each sends to the speakers. */
function eavesdrop() {
  window.contexts = [];
  window.AudioContext = class extends AudioContext {
    ear = new AnalyserNode(this);
    constructor() {
      super();
      window.contexts.push(this);
    }
    get destination() {
      return this.ear;
    }
  };
  const samples = new Float32Array(2048);
  window.loudest = () => {
    window.contexts[0]?.ear.getFloatTimeDomainData(samples);
    return Math.max(...samples.map(Math.abs));
  };
  window.notes = [];
  window.OscillatorNode = class extends OscillatorNode {
    stop(time) {
      window.notes.push(Math.round(this.frequency.value));
      super.stop(time);
    }
  };
}

const site = usePage();
const SMALL = { width: 760, height: 640 };
const warnings = [];
let d;
let profile;

beforeAll(async () => {
  profile = await site.browser.createBrowserContext();
  d = new PageDriver(await profile.newPage());
  d.page.on('console', (message) => /audio/i.test(message.text()) && warnings.push(message.text()));
  await d.page.setViewport(SMALL);
  for (const script of [drawCoarsely, eavesdrop]) await d.page.evaluateOnNewDocument(script);
  await d.page.goto(site.url);
});
afterAll(() => expect([...d.errors, ...warnings]).toEqual([]));

const heard = () => d.until(() => window.contexts[0]?.state === 'running' && window.loudest() > 0.01);
const asleep = () => d.until(() => window.contexts[0].state === 'suspended' && window.loudest() < 1e-5);
const control = (driver) =>
  driver.page.$eval('.volume', (box) => [box.lastChild.value, box.firstChild.ariaPressed]);
const shows = (driver, level, muted) =>
  expect.poll(() => control(driver), { timeout: 60_000 }).toEqual([`${level}`, `${muted}`]);

test('there is no audio context before a gesture, and sound after one', async () => {
  // Puppeteer's own evaluation counts as a gesture.
  const client = await d.page.createCDPSession();
  const peek = async (expression) => (await client.send('Runtime.evaluate', { expression })).result.value;
  const until = (expression) => expect.poll(() => peek(expression), { timeout: 120_000 }).toBe(true);
  await until('hoverline.features.files.started && hoverline.viewport.framesDrawn > 0');
  await peek("hoverline.commands.run('play.autopilot-lap')");
  await until('hoverline.features.play.mode.session.sim.time > 0.5');
  expect(await peek('contexts.length')).toBe(0);
  await d.press('C');
  await heard();
});

test.each([
  ['a pause', 'P', 'P'],
  ['mute', 'M', 'M'],
  ['a dialog', 'Ctrl+K', 'Escape'],
  ['the editor', 'Escape', 'F2'],
])('%s silences it and suspends its context', async (_, stop, goOn) => {
  await d.press(stop);
  await asleep();
  await d.press(goOn);
  await heard();
  expect(await d.read(() => window.contexts.length)).toBe(1);
});

test('a race has three counts and a start, and skipping to its end is silent', async () => {
  await d.read((app) => {
    window.notes.length = 0;
    return app.features.play.start({ order: { rivals: 3, skill: 'expert', laps: 1, seed: 1 } });
  });
  await d.until((app) => app.features.play.mode.session.field.tick > 12);
  expect((await d.read(() => window.notes)).slice(0, 6)).toEqual([440, 440, 440, 440, 659, 880]);
  await d.read((app) => {
    app.features.play.mode.session.skip();
    window.notes.length = 0;
  });
  await d.until((app) => app.features.play.mode.session.phase === 'over');
  await asleep();
  expect(await d.read(() => window.notes)).toEqual([]);
  await d.press('F2');
  await d.press('F2');
  await heard();
});

test('keys and the slider set the volume, a hidden tab is silent, and another tab follows', async () => {
  await shows(d, 70, false);
  await d.press('Minus', 'Minus', 'Minus', 'Equal');
  await shows(d, 50, false);
  const other = await openPage(profile, site.url, { beforeLoad: drawCoarsely, viewport: SMALL });
  await other.page.bringToFront();
  await asleep();
  await shows(other, 50, false);
  await other.press('F2');
  await other.until((app) => app.commands.mode === 'play');
  const [x, y] = await other.centreOf('.volume input');
  await other.page.mouse.click(x + 30, y);
  await other.click('.volume button');
  await shows(other, 100, true);
  await other.page.close();
  await d.page.bringToFront();
  await shows(d, 100, true);
});

test('volume and mute survive a reload, and a muted page makes no context', async () => {
  await d.page.reload();
  await d.until((app) => app.features.files.started);
  await d.press('F2');
  await d.hold('W', () => d.until((app) => app.features.play.mode?.session?.sim.time > 0.3));
  await shows(d, 100, true);
  expect(await d.read(() => window.contexts.length)).toBe(0);
  await d.press('Minus');
  await shows(d, 90, false);
  await heard();
});
