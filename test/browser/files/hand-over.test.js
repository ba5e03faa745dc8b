import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { textOf } from '../../formats/support.js';
import { usePage } from '../../support/page.js';
import {
  autosaved,
  drop,
  fakePickers,
  named,
  noticeSaying,
  putOnDisk,
  readFromDisk,
  started,
  withoutGpu,
} from '../../support/page-files.js';
import { playtestOf } from '../../support/playtest-page.js';
import { project } from './support.js';

const site = usePage();
let driver;
afterEach(async () => {
  await driver.page.close();
  expect(driver.errors).toEqual([]);
});

async function openWith(beforeLoad, name, text = project(name)) {
  driver = await site.open({ beforeLoad: withoutGpu(beforeLoad), viewport: { width: 1280, height: 800 } });
  await drop(driver, { [`${name}.json`]: text });
  await named(driver, name);
}

const askForObj = () => driver.menu('File', 'Export', 'Wavefront mesh (.obj)…');
const split = () => driver.click('dialog label', 'Split for an artist');
const onDisk = async (name) => textOf(await readFromDisk(driver, name));

test('a split OBJ is saved with its files, under the name that was typed, and again after a reload', async () => {
  await openWith(fakePickers, 'mine');
  await driver.read(() => {
    const pick = showSaveFilePicker;
    window.showSaveFilePicker = ({ suggestedName }) =>
      pick({ suggestedName: suggestedName.replace('mine.obj', 'new name.obj') });
  });
  await askForObj();
  await split();
  await driver.click('dialog .number-field');
  await driver.page.keyboard.type('12\n');
  await noticeSaying(driver, 'Exported new name.obj with new_name.mtl and hoverline-guide.png');
  expect(await onDisk('new name.obj')).toMatch(/every 12 units.\nmtllib new_name.mtl\n/);
  expect(await onDisk('new_name.mtl')).toContain('newmtl Floor_Road');
  await putOnDisk(driver, 'new_name.mtl', 'newmtl Floor_Road\nmap_Kd tarmac.png');
  await putOnDisk(driver, 'hoverline-guide.png', 'painted');

  await driver.click('.notice.success [aria-label=Dismiss]');
  await askForObj();
  await driver.click('dialog .button', 'Export…');
  await noticeSaying(driver, 'Exported new name.obj with');
  expect(await driver.read(() => pickers.asked.slice(3))).toEqual(['new name.obj']);

  await driver.read(({ session }) =>
    session.edit('Change', (layout) => ({ ...layout, routes: [{ ...layout.routes[0], network: 'Rail' }] })),
  );
  await autosaved(driver);
  await driver.page.reload();
  await started(driver);
  await driver.press('Alt+X');
  await noticeSaying(driver, 'Exported new name.obj with');
  expect(await onDisk('new name.obj')).toContain('every 12 units');
  expect(await onDisk('new_name.mtl')).toMatch(/^newmtl Floor_Road\nmap_Kd tarmac.png\n.*newmtl Floor_Rail/s);
  expect(await onDisk('hoverline-guide.png')).toBe('painted');
  expect(await driver.read(() => pickers.asked)).toEqual([]);

  await askForObj();
  await driver.centreOf('dialog .number-field');
  expect(await driver.page.$$eval('dialog input', ([box, tile]) => [box.checked, tile.value])).toEqual([
    true,
    '12',
  ]);
  await driver.read(() => {
    const pick = showSaveFilePicker;
    window.showSaveFilePicker = (options) =>
      pick(options).finally(() => Object.assign(pickers, { cancel: pickers.asked.length === 1 }));
  });
  await driver.click('dialog .button', 'Export…');
  await noticeSaying(driver, 'mine.obj needs mine.mtl and hoverline-guide.png');
  await driver.click('.notice .button', 'Save Beside It…');
  await driver.until(() => pickers.asked.includes('hoverline-guide.png'));
  expect(await onDisk('mine.mtl')).toContain('newmtl');
});

test('without pickers, all three files are downloaded', async () => {
  await openWith(() => delete window.showOpenFilePicker, 'mine');
  const downloadPath = mkdtempSync(join(tmpdir(), 'hoverline-'));
  const session = await site.browser.target().createCDPSession();
  const browserContextId = driver.page.browserContext().id;
  await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath, browserContextId });
  await askForObj();
  await split();
  await driver.click('dialog .button', 'Export…');
  await expect
    .poll(() => readdirSync(downloadPath).sort(), { timeout: 60_000 })
    .toEqual(['hoverline-guide.png', 'mine.mtl', 'mine.obj']);
});

test('notes show on opening, and details and names are typed, shown at once and undone', async () => {
  const pit = JSON.parse(readFileSync('test/fixtures/cases/dead-end-pit.json', 'utf8'));
  await openWith(fakePickers, 'pit', JSON.stringify({ ...pit, name: 'pit', notes: '<b>Mind</b> the pit' }));
  await noticeSaying(driver, '<b>Mind</b> the pit');
  const playtest = playtestOf(driver);
  await playtest.show('problems');
  await playtest.flown();
  await playtest.selectNodes(1, 0);
  await driver.read(({ features }) => void Object.assign(window, { flown: features.playtest.live.result }));
  const before = await driver.layout();

  await driver.click('.layout-credit', 'Notes');
  await driver.click('dialog textarea');
  await driver.press('Ctrl+A');
  await driver.page.keyboard.type('c k\nv');
  await driver.press('Shift+Tab');
  await driver.page.keyboard.type('Ada\n');
  await driver.centreOf('.layout-credit', 'Notes · by Ada');
  await playtest.show('route');
  await driver.fill('Name', ' <i>ck ', '[data-window=route]');
  await playtest.show('problems');
  await playtest.atRest();
  const routes = before.routes.with(1, { ...before.routes[1], name: '<i>ck' });
  expect(await driver.layout()).toEqual({ ...before, author: 'Ada', notes: 'c k\nv', routes });
  expect((await playtest.texts('.problem-message')).join()).toContain('Route 1 (<i>ck) ends 5.8 units');
  expect(await playtest.texts('#status-selection')).toEqual(['Route 1 (<i>ck), node 0']);
  expect(
    await driver.read(
      ({
        features: {
          playtest: { live },
        },
      }) => live.current && live.result === window.flown,
    ),
  ).toBe(true);

  await driver.press('Ctrl+Z', 'Ctrl+Z');
  await playtest.atRest();
  expect(await driver.layout()).toEqual(before);
  expect((await playtest.texts('.problem-message')).join()).toContain('Route 1 ends 5.8 units');
});
