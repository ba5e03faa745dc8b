import { beforeAll, expect, test } from 'vitest';
import { cornerBeyond } from '../../sim/drivers/sight/support.js';
import { usePage } from '../../support/page.js';
import { playtestOf } from '../../support/playtest-page.js';

const site = usePage();
let driver, playtest;

/** Notes the kinds of job that the page's workers are sent. */
function watchJobs() {
  localStorage.setItem('hoverline.welcomed', 'true');
  window.jobs = new Set();
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (request) {
    jobs.add(request.job?.kind);
    postMessage.call(this, request);
  };
}

/** Waits until the floor on the way up to node 6 is painted with sight between two numbers of seconds. */
const paintedBetween = (least, most) =>
  driver.until(
    ({ viewport, session: { track, layout } }, low, high) => {
      const seconds = viewport.scene.colouring?.valueAt(track.spansOf(layout.routes[0].id)[5], 2);
      return seconds > low && seconds < high;
    },
    least,
    most,
  );

beforeAll(async () => {
  driver = await site.open({ beforeLoad: `(${watchJobs})()` });
  playtest = playtestOf(driver);
  await playtest.open(cornerBeyond({ crest: 2.5 }));
});

test('a blind corner is listed, though no sight lines are worked out until they are shown', async () => {
  await playtest.show('problems', 'F7');
  expect(await playtest.texts('[data-kind=blind-corner] .problem-message')).toEqual([
    expect.stringMatching(/^A crest at node 6 hides this right turn/),
  ]);
  const jobs = await driver.read(() => [...window.jobs]);
  expect(jobs).toContain('lap');
  expect(jobs).not.toContain('sight');
});

test('the colouring shows the crest, and follows an edit and its undoing', async () => {
  await driver.menu('View', 'Colour Track', 'Colour by Sight');
  await paintedBetween(0, 0.4);
  expect(await playtest.texts('#legend > :first-child')).toEqual(['Halberd sight, seconds ahead']);
  await playtest.selectNodes(0, 5, 6);
  await driver.click('.button', 'To zero');
  await paintedBetween(0.7, 3);
  await playtest.flown();
  expect(await playtest.texts('[data-kind=blind-corner]')).toEqual([]);
  await driver.press('Ctrl+Z');
  await paintedBetween(0, 0.4);
});

test('the plot reads out what is seen beside what is needed', async () => {
  await playtest.show('plots', 'F8');
  await driver.click('[data-window=plots] .button', 'Sight');
  await driver.page.waitForSelector('[data-window=plots] .chart-key ::-p-text(Needed to brake)');
  const { x, y, width, height } = await (await driver.page.$('[data-window=plots] .u-over')).boundingBox();
  const lapLength = await driver.read((app) => app.session.track.lap.length);
  const readAt = async (distance) => {
    await driver.page.mouse.move(x + (width * distance) / lapLength, y + height / 2, { steps: 2 });
    await playtest.shown();
    return (await playtest.texts('[data-window=plots] .chart-key output')).slice(0, 2).map(Number.parseFloat);
  };
  expect(await readAt(40)).toEqual([3, 0]);
  const [seen, needed] = await readAt(187);
  expect(needed).toBeGreaterThan(0.4);
  expect(seen).toBeLessThan(1.2);
  expect(driver.errors).toEqual([]);
});
