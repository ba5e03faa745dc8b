import { expect, test } from 'vitest';
import { jumpCircuit } from '../../playtest/support.js';
import { shapeOfWidth } from '../../support/layouts.js';
import { usePage } from '../../support/page.js';
import { playtestOf } from '../../support/playtest-page.js';

const site = usePage();

/** Narrow enough that any crowd hits its walls. */
function narrowCircuit() {
  const layout = jumpCircuit({ runway: 60, gap: 8 });
  const [route] = layout.routes;
  const nodes = route.nodes.map((node) => ({ ...node, shape: shapeOfWidth(1.6) }));
  return { ...layout, routes: [{ ...route, nodes }] };
}

/** What is in the picture, in the page. */
function onTrack({ features: { crowdLayers }, viewport }) {
  const { lists, ghosts, labels } = crowdLayers;
  const legend = document.querySelector('#crowd-legend');
  return {
    heat: lists.heat.fringes.count,
    landings: lists.landings.markers.count,
    lines: lists.fan.lines.count,
    ownLap: lists.ownLap.lines.count,
    ghosts: ghosts.count,
    corners: labels.corners.labels.map(({ lines }) => lines[0].text).sort(),
    faded: [lists.heat.faded, lists.fan.faded, labels.corners.faded],
    inScene: viewport.scene.lists.includes(lists.heat),
    legend: legend.checkVisibility() ? legend.textContent : null,
  };
}

test('the crowd is drawn on the track, fades with an edit, and keeps out of play', async () => {
  const driver = await site.open({ viewport: { width: 1024, height: 640 } });
  const playtest = playtestOf(driver);
  const look = () => driver.read(onTrack);
  const until = (condition) =>
    driver.until(`(app) => app.features.crowdLayers && (${condition})((${onTrack})(app))`);
  const choose = (title) => driver.menu('View', 'Crowd', title);
  await driver.read(({ viewport }) => Object.assign(viewport.renderScale, { fixed: 0.25 }));
  await playtest.open(narrowCircuit());
  expect(await driver.read(({ features }) => 'crowdLayers' in features)).toBe(false);

  await driver.press('Shift+C');
  await driver.until(({ features: { crowd } }) => crowd?.report?.complete && !crowd.busy);
  await playtest.shown();
  await until(({ heat, landings }) => heat > 0 && landings > 0);
  const first = await look();
  expect(first).toMatchObject({ lines: 0, ghosts: 0, legend: expect.stringContaining('Hits a lap') });
  expect(first.corners).toEqual(await driver.read(({ features }) => features.crowd.labels.toSorted()));
  expect(first.corners.length).toBeGreaterThan(0);

  const legendHeight = await driver.page.$eval('#crowd-legend', ({ offsetHeight }) => offsetHeight);
  expect(legendHeight, 'in a small view the legend is one line').toBeLessThan(25);

  await choose('Only Experts');
  await choose('Lines Flown');
  await choose('Crowd Ghosts');
  await until(({ lines, ghosts }) => lines > 0 && ghosts === 32);
  expect((await look()).landings).toBeLessThan(first.landings);
  const frames = await driver.read(({ viewport }) => viewport.framesDrawn);
  await driver.until(({ viewport }, before) => viewport.framesDrawn > before + 3, frames);
  await choose('Crowd Ghosts');
  await driver.idle();

  const versions = () =>
    driver.read(({ features }) => Object.values(features.crowdLayers.lists).map((list) => list.version));
  const beforeOrbit = await versions();
  await driver.press('7');
  await playtest.shown();
  await driver.idle();
  expect(await versions()).toEqual(beforeOrbit);

  await driver.click('#actions .primary');
  await driver.hold('W', () => driver.until(({ viewport }) => viewport.scene.crafts[0]?.thrust > 0.99));
  expect(await look()).toMatchObject({ inScene: false, legend: null });
  await driver.press('Escape');
  await until(({ ownLap, legend }) => ownLap > 0 && legend?.includes('your lap'));

  await driver.menu('Play', 'Playtest Every Edit');
  await playtest.selectNodes(0, 1);
  await driver.fill('Height', 3);
  await until(({ legend }) => legend.includes('outdated'));
  expect((await look()).faded).toEqual([true, true, true]);
  await driver.click('[data-command="edit.undo"]');
  await until(({ faded, legend }) => !faded.includes(true) && !legend.includes('outdated'));

  await driver.press('Shift+C');
  await until(({ heat, lines, corners, legend }) => heat + lines + corners.length === 0 && legend === null);
  await choose('Keep Crowd on the Track');
  await until(({ heat }) => heat > 0);
  await driver.page.reload();
  await driver.until(({ commands }) =>
    ['crowd.show-lines', 'crowd.skill-expert'].every((id) => commands.get(id).checked()),
  );
  expect(driver.errors).toEqual([]);
});
