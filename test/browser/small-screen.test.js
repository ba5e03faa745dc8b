// A laptop's window, and half of one.
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { createZone } from '../../src/layout/create.ts';
import { jumpCircuit } from '../playtest/support.js';
import { usePage } from '../support/page.js';
import { fakePickers } from '../support/page-files.js';
import { playtestOf } from '../support/playtest-page.js';
import { reachOf } from './reach.js';

const site = usePage();

/** The docks were dragged wide on a large screen. */
function asLeftBefore() {
  localStorage.setItem('hoverline.docks', JSON.stringify({ left: 570, right: 570, bottom: 260 }));
}

describe.each([1024, 760])('at %i by 640', (width) => {
  let driver;
  const look = async (name) => {
    const folder = process.env.HOVERLINE_PICTURES;
    if (folder) await driver.page.screenshot({ path: `${folder}/${width}-${name}.png` });
  };

  async function expectInReach(scope, name) {
    const { count, hidden } = await reachOf(driver, scope);
    await look(name);
    expect.soft({ [name]: hidden }).toEqual({ [name]: [] });
    expect.soft(count, name).toBeGreaterThan(0);
  }

  async function unfold(scope) {
    const folded = `${scope} .tp-fldv:not(.tp-fldv-expanded) > button`;
    while (await driver.page.$$eval(folded, (all) => all.some((each) => each.checkVisibility()))) {
      await driver.click(folded);
      await driver.until(() => !document.querySelector('.tp-fldv-expanded:not(.tp-fldv-cpl)'));
    }
  }

  beforeAll(async () => {
    const beforeLoad = `(${asLeftBefore})(); (${fakePickers})()`;
    driver = await site.open({ viewport: { width, height: 640 }, beforeLoad });
    await driver.read(({ viewport }) => Object.assign(viewport.renderScale, { fixed: 0.25 }));
  });

  afterAll(() => driver.page.close());

  test('the welcome and every menu are in reach', async () => {
    await expectInReach('body', 'welcome');
    for (const name of await driver.page.$$eval('.menu-title', (all) =>
      all.map((each) => each.textContent),
    )) {
      await driver.click('.menu-title', name);
      await expectInReach('.menu', name);
      for (const opener of await driver.page.$$('.submenu > .menu-item')) {
        await opener.hover();
        await expectInReach('.submenu > .menu', `${name} submenu`);
      }
      await driver.press('Escape');
    }
  });

  test('so is every control of every window and mode, and the view keeps half the width', async () => {
    const playtest = playtestOf(driver);
    const zones = [createZone({ name: 'The long way down to the harbour', zeroG: true, spring: true })];
    await playtest.open({ ...jumpCircuit({ gap: 25 }), zones });
    await driver.read(({ session }) => session.select({ zone: session.layout.zones[0].id }));
    await playtest.selectNodes(0, 2, 3);
    for (const mode of ['splines', 'zones', 'play']) {
      await driver.click(mode === 'play' ? '#actions .primary' : `[data-command="mode.${mode}"]`);
      await driver.until((app, wanted) => app.commands.mode === wanted, mode);
      const ids = await driver.read(({ commands, windows }) =>
        windows.windows
          .map(({ options }) => options.id)
          .filter((id) => commands.inContext(commands.get(`window.${id}`))),
      );
      for (const id of ids) {
        await playtest.show(id);
        await driver.page.waitForSelector(`[data-window=${id}] :is(button, input, select)`);
        await unfold(`[data-window=${id}]`);
        await expectInReach('body', `${mode} ${id}`);
        const view = await driver.page.$eval('#view', (each) => each.getBoundingClientRect().toJSON());
        expect.soft(view.width, id).toBeGreaterThanOrEqual(width / 2);
        expect.soft(view.height, id).toBeGreaterThan(240);
      }
    }
    await driver.press('Escape');
  });

  test('and of every dialog', async () => {
    const dialogs = ['help.keys', 'help.palette', 'file.recent', 'file.rename', 'file.export-ctl'];
    for (const id of dialogs) {
      await driver.read(({ commands }, wanted) => void commands.run(wanted), id);
      await driver.page.waitForSelector('dialog[open]');
      await expectInReach('dialog', id);
      await driver.press('Escape');
      await driver.page.waitForSelector('dialog', { hidden: true });
    }
    expect(driver.errors).toEqual([]);
  });
});
