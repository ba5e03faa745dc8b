import { expect, onTestFinished, test } from 'vitest';
import { readLink, writeLink } from '../../../src/formats/link/link.ts';
import { projectText } from '../../../src/formats/project/write-project.ts';
import { DEFAULT_REFERENCE } from '../../../src/layout/create.ts';
import { formatTime } from '../../../src/play/wording.ts';
import { layoutHash } from '../../../src/sim/replay/hash.ts';
import { linkHolding, PAGE } from '../../formats/link/support.js';
import { flyOn, hudSays, ringNamed, startPlay } from '../../play/page.js';
import { openPage, servePage } from '../../support/open-page.js';
import { usePage } from '../../support/page.js';
import {
  autosaved,
  drop,
  edit,
  firstHeight,
  named,
  noticeSaying,
  started,
  withoutGpu,
} from '../../support/page-files.js';

const site = usePage();
const OPTIONS = { beforeLoad: withoutGpu(), viewport: { width: 800, height: 500 } };

const linkTo = async (layout, page = site.url) => (await writeLink(layout, { page })).link;
const textOf = (driver, selector) => driver.page.$eval(selector, (element) => element.textContent);
const shownLink = (driver) => driver.page.$eval('.link-dialog [aria-label=Link]', ({ value }) => value);
const hashOf = (driver) => driver.read(() => location.hash);
const reload = (driver) => driver.page.reload().then(() => started(driver));

/** A page in a fresh profile, or in that of `beside`. */
async function visit(url, beside) {
  const profile = beside?.page.browserContext() ?? (await site.browser.createBrowserContext());
  const driver = await openPage(profile, url, OPTIONS);
  onTestFinished(async () => {
    await (beside ? driver.page : profile).close();
    expect(driver.errors).toEqual([]);
  });
  return driver;
}

async function onTheGrid(driver, name) {
  await driver.until((_, wanted) => document.querySelector('.link-card h2')?.textContent === wanted, name);
  const state = ({ features }) => [features.play.mode.session.phase, features.play.mode.session.sim.time];
  expect(await driver.read(state)).toEqual(['ready', 0]);
}

async function recentNames(driver) {
  await autosaved(driver);
  await driver.menu('File', 'Recent Layouts…');
  await driver.page.waitForSelector('.recent-name');
  const names = await driver.page.$$eval('.recent-name', (all) =>
    all.map((each) => each.firstChild.firstChild.data),
  );
  await driver.press('Escape');
  return names;
}

test('a link is copied with a lap, and opens on the grid in a fresh profile, to the same hash', async () => {
  const server = await servePage();
  onTestFinished(server.close);
  const layout = {
    ...ringNamed('Ring'),
    author: '<img src=x>',
    notes: 'Hold\nthrust',
    reference: { ...DEFAULT_REFERENCE, path: 'secret.png' },
  };
  const author = await visit(`${server.url}?from=secret.json`);
  await author.page
    .browserContext()
    .overridePermissions(server.url, ['clipboard-read', 'clipboard-sanitized-write']);
  await drop(author, { 'secret.json': projectText(layout) });
  await named(author, 'Ring');
  const id = await author.read((app) => app.session.layoutId);
  await edit(author, 0.1234567);
  await startPlay(author);
  const { lapTime } = await flyOn(author);
  await author.menu('File', 'Copy Link…');
  await author.click('.link-dialog [type=checkbox]');
  expect(await textOf(author, '.link-dialog')).toMatch(
    /my best lap.*characters.*this computer.*reference image/s,
  );
  await author.click('.link-dialog button', 'Copy');
  await noticeSaying(author, 'Copied a link to Ring');
  const link = await author.read(() => navigator.clipboard.readText());
  expect(link.split('#')[0]).toBe(server.url);
  expect(projectText((await readLink(link)).layout)).not.toContain('secret');

  const friend = await visit(link);
  await onTheGrid(friend, 'Ring');
  expect(layoutHash(await friend.layout())).toBe(layoutHash(await author.layout()));
  expect(await friend.read((app) => app.session.layoutId)).toBe(id);
  const card = await textOf(friend, '.link-card');
  for (const part of ['by <img src=x>', 'Hold\nthrust', formatTime(lapTime), 'the reference image'])
    expect(card).toContain(part);
  expect(await friend.notices()).toEqual([]);
  await hudSays(friend, 'rival', '^Ghost: Shared lap$');
  const slower = (await flyOn(friend, { thrust: 0.8 })).lapTime;
  expect(slower).toBeGreaterThan(lapTime);
  await hudSays(friend, 'best', formatTime(slower));
  await friend.page.waitForSelector('.link-card', { hidden: true });
  await friend.press('Escape');
  await friend.page.waitForSelector('.link-card', { visible: true });
  expect(await friend.page.$eval('#first-run', (welcome) => welcome.checkVisibility())).toBe(false);

  await friend.until(() => navigator.serviceWorker.controller);
  await reload(friend);
  await onTheGrid(friend, 'Ring');
  await hudSays(friend, 'best', formatTime(slower));
  expect(server.requests.filter((request) => request.includes('main.js')).length).toBeGreaterThan(2);
  expect(server.requests.filter((request) => request.includes('hl1x'))).toEqual([]);

  server.close();
  await onTheGrid(await visit(await linkTo(ringNamed('Offline'), server.url), friend), 'Offline');
});

test('a link keeps unsaved work, edits to it outlast a reload, and it makes one entry', async () => {
  const [first, second] = await Promise.all([linkTo(ringNamed('First')), linkTo(ringNamed('Second', 30))]);
  const driver = await visit(site.url);
  await edit(driver, 7);
  const tab = await visit(first, driver);
  await onTheGrid(tab, 'First');
  await noticeSaying(tab, 'Your changes to Aurora Ridge are kept');
  await driver.page.bringToFront();
  expect(await firstHeight(driver)).toBe(7);

  await driver.page.goto(first);
  await onTheGrid(driver, 'First');
  await driver.page.goto(second);
  await onTheGrid(driver, 'Second');
  await driver.page.goBack();
  await onTheGrid(driver, 'First');
  await driver.page.goForward();
  await onTheGrid(driver, 'Second');
  await driver.press('Escape');
  expect(await recentNames(driver)).toEqual(['Second', 'First', 'Aurora Ridge']);

  expect(await hashOf(driver)).toBe(new URL(second).hash);
  await edit(driver, 3);
  expect(await hashOf(driver)).toBe('');
  await reload(driver);
  expect([await firstHeight(driver), await driver.read((app) => app.commands.mode)]).toEqual([3, 'splines']);
  await driver.page.goto(second);
  await onTheGrid(driver, 'Second');
  expect(await firstHeight(driver)).toBe(0);
  await driver.click('.notice button', 'Go Back');
  await driver.until((app) => app.session.layout.routes[0].nodes[0].position[1] === 3);
  expect(await hashOf(driver)).toBe('');
});

test("a friend's changed copy leaves the author's layout, best lap and baseline as they were", async () => {
  const driver = await visit(site.url);
  await drop(driver, { 'ring.json': projectText({ ...ringNamed('Ring'), id: 'lasting' }) });
  await named(driver, 'Ring');
  await edit(driver, 0.5);
  await driver.read((app) => app.commands.run('playtest.pin'));
  await startPlay(driver);
  const { lapTime } = await flyOn(driver, { thrust: 0.8 });
  await driver.page.goto(await linkTo({ ...ringNamed('Ring', 23), id: 'lasting' }));
  await onTheGrid(driver, 'Ring');
  expect((await flyOn(driver)).lapTime).toBeLessThan(lapTime);
  await driver.click('.notice button', 'Go Back');
  await driver.until((app) => app.session.layout.routes[0].nodes[0].position[1] === 0.5);
  await driver.until((app) => app.features.playtest.live.baseline?.routes[0].nodes[0].position[1] === 0.5);
  await startPlay(driver);
  await hudSays(driver, 'best', formatTime(lapTime));
});

test('bad links are refused and the page goes on; a broken one opens from the menu; a refused clipboard is met', async () => {
  const link = await linkTo(ringNamed('Ring'));
  const driver = await visit(link.slice(0, -30));
  await noticeSaying(driver, 'The link is cut short by 30 characters');
  await named(driver, 'Aurora Ridge');
  await driver.page.goto(linkHolding(Buffer.alloc(64 * 1024 * 1024), site.url));
  await noticeSaying(driver, 'The link unpacks to more than 4 MB');
  await driver.page.goto(link.toLowerCase());
  await noticeSaying(driver, 'The link is damaged');
  await driver.page.goto(`${site.url}#top`);

  await driver.menu('File', 'Open Link…');
  await driver.page.waitForSelector('dialog[open] input');
  await driver.page.keyboard.sendCharacter(link.replace(site.url, PAGE).replace(/.{60}/g, '$&\n> '));
  await driver.press('Enter');
  await onTheGrid(driver, 'Ring');
  expect([await hashOf(driver), await driver.notices()]).toEqual(['#top', []]);

  await driver.page.browserContext().overridePermissions(site.url, []);
  await driver.menu('File', 'Copy Link…');
  await driver.click('.link-dialog [type=url]');
  await driver.page.keyboard.type(`${PAGE}\n`);
  await noticeSaying(driver, 'copy it yourself');
  const copied = await shownLink(driver);
  expect([copied.split('#')[0], await driver.read(() => getSelection().toString())]).toEqual([PAGE, copied]);
  expect(await driver.page.$('.link-warning')).toBeNull();
  await driver.press('Escape');
  await reload(driver);
  await driver.menu('File', 'Copy Link…');
  await driver.page.waitForSelector('.link-dialog');
  expect(await shownLink(driver)).toBe(copied);
});
