import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { readZones } from '../../src/formats/game-xml/zone-xml.ts';
import { readLayout } from '../../src/formats/registry.ts';
import { ctlBytes } from '../formats/ctl/ctl-bytes.js';
import { bytesOf, fixture, textOf } from '../formats/support.js';
import { corpusPath, describeCorpus } from '../support/corpus.js';
import { usePage } from '../support/page.js';
import {
  drop,
  dropPaths,
  fakePickers,
  firstHeight,
  named,
  noticeSaying,
  openByPicker,
  putOnDisk,
  raiseFirstNode,
  readFromDisk,
  started,
  temporaryFiles,
  withoutGpu,
} from '../support/page-files.js';

const site = usePage();
const PROJECT = fixture('format-1.json');
const PROJECT_NAME = 'Every feature <&> "1"';
const PNG = Buffer.from(JSON.parse(textOf(PROJECT)).reference.data.split(',')[1], 'base64');
const ZONE = '<Zone><General GravityMultiplier="0,25" /></Zone>';
const extents = [-2, 0, 0, -2.5, 1, 0, 2, 0, 0, 2.5, 1, 0];
const routes = [{ nodes: [0, 30].map((z) => ({ position: [0, 0, z], extents })) }];
const CTL = ctlBytes({ version: 8, routes });

let driver;
async function open(beforeLoad) {
  driver = await site.open({ beforeLoad, viewport: { width: 900, height: 560 } });
  await started(driver);
}
const asked = () => driver.read(() => pickers.asked);
const dialogText = async () =>
  (await driver.page.waitForSelector('dialog[open]')).evaluate((dialog) => dialog.textContent);
const layoutOnDisk = async (name) => (await readLayout(name, await readFromDisk(driver, name))).layout;

afterEach(async () => {
  const errors = driver?.errors ?? [];
  await driver?.page.browserContext().close();
  driver = undefined;
  expect(errors).toEqual([]);
});

describe('with file handles', () => {
  // The import options lie over the view, so their test needs one.
  beforeEach(({ task }) => open(task.name.includes('previews') ? fakePickers : withoutGpu(fakePickers)));

  test('a project opens with its name as text, and Ctrl+S saves it in place unless it changed on disk', async () => {
    await openByPicker(driver, { 'mine.json': PROJECT });
    await named(driver, PROJECT_NAME);
    await raiseFirstNode(driver, 7);
    await driver.refreshed();
    expect(await driver.page.$eval('.layout-name.unsaved', (name) => name.textContent)).toBe(PROJECT_NAME);
    await driver.press('Ctrl+S');
    await noticeSaying(driver, 'Saved mine.json');
    const id = await driver.read((app) => app.session.layoutId);
    expect(textOf(await readFromDisk(driver, 'mine.json'))).toBe(
      textOf(PROJECT).replace('[0, 0, 0]', '[0, 7, 0]').replace('"name"', `"id": "${id}",\n  "name"`),
    );
    expect(await asked()).toEqual([]);
    expect(await driver.read((app) => app.features.files.workspace.unsaved)).toBe(false);

    await putOnDisk(driver, 'mine.json', 'written by another program');
    await driver.press('Ctrl+S');
    expect(await dialogText()).toContain('mine.json has changed on disk');
    await driver.click('dialog .button', 'Cancel');
    expect(textOf(await readFromDisk(driver, 'mine.json'))).toBe('written by another program');
  });

  test('a CTL previews its other readings, saves in place, and asks before a save that would lose something', async () => {
    await openByPicker(driver, { 'old.ctl': CTL });
    const leftWall = () => driver.read((app) => app.session.track.spans()[0].from.shape.leftWall);
    await driver.click('.import-choice:last-child input');
    await vi.waitFor(async () => expect(await leftWall()).toEqual([-0.5, 1, 0]), { timeout: 30_000 });
    await driver.click('.import-options .button', 'Done');
    await driver.press('Ctrl+S');
    await noticeSaying(driver, 'Saved old.ctl');
    expect(await readFromDisk(driver, 'old.ctl')).toEqual(CTL);

    await drop(driver, { 'zone.xml': ZONE });
    await noticeSaying(driver, 'Added 1 zone');
    await raiseFirstNode(driver, 3);
    await driver.press('Ctrl+S');
    expect(await dialogText()).toMatch(/old\.ctl cannot hold all.*1 zone/);
    await driver.click('dialog .button', 'Save as Project…');
    await noticeSaying(driver, 'Saved old.json');
    expect(await readFromDisk(driver, 'old.ctl')).toEqual(CTL);
    expect((await layoutOnDisk('old.json')).zones).toMatchObject([{ gravity: 0.25 }]);
  });

  test('exporting names what is dropped, offers zones beside a CTL, and is repeated with one key', async () => {
    await drop(driver, { 'mine.json': PROJECT });
    await named(driver, PROJECT_NAME);
    await driver.menu('File', 'Export', 'Layout Creator (.ctl)…');
    expect(await dialogText()).toMatch(/2 zones.*the teleporter flag on 1 node.*extra nodes/s);
    await driver.click('dialog .button', 'Export…');
    await driver.click('.notice .button', 'Save Zones Beside It…');
    await noticeSaying(driver, 'Exported mine zones.xml');

    await raiseFirstNode(driver, 9);
    await drop(driver, { 'zone.xml': ZONE });
    await noticeSaying(driver, 'Added 1 zone');
    await driver.press('Alt+X');
    await noticeSaying(driver, 'Exported mine zones.xml, leaving out');
    expect((await layoutOnDisk('mine.ctl')).routes[0].nodes[0].position[1]).toBe(9);
    expect(readZones(await readFromDisk(driver, 'mine zones.xml')).zones).toMatchObject([
      { grip: 2 },
      { gravity: 0.25 },
    ]);
    expect(await asked()).toEqual(['mine.ctl', 'mine zones.xml']);

    await driver.menu('File', 'Export', 'BallisticNG track mesh (.trm)…');
    expect(await dialogText()).toMatch(/Jump: section \d+ to section \d+/);
    await driver.click('dialog .button', 'Cancel');
    await driver.menu('File', 'Export', 'glTF scene (.glb)…');
    await driver.click('dialog .button', 'Export…');
    await noticeSaying(driver, 'Exported mine.glb');
    expect(textOf((await readFromDisk(driver, 'mine.glb')).slice(0, 4))).toBe('glTF');
  });

  test('a bad file gets one line, and the layout stays as it was', async () => {
    await raiseFirstNode(driver, 5);
    const before = await driver.layout();
    const bad = {
      'cut.ctl': [CTL.slice(0, 80), '.ctl: the file is cut short'],
      'model.fbx': ['x', 'not read from ".fbx" files'],
      'sketch.png': ['x', 'not a PNG'],
      'page.xml': ['<html />', 'neither zone nor ship XML'],
      'notes.txt': ['hello', 'no RUL1 section'],
    };
    for (const [name, [bytes, cause]] of Object.entries(bad)) {
      await drop(driver, { [name]: bytes });
      await noticeSaying(driver, cause);
    }
    expect(await driver.layout()).toEqual(before);
  });

  test("a CTL's missing picture is asked for, and a ship and rule files join the layout as undoable steps", async () => {
    await drop(driver, {
      'traced.ctl': ctlBytes({ routes, path: [8, ...bytesOf('C:\\a.png')], image: [1, 2, 3, 40] }),
    });
    await putOnDisk(driver, 'a.png', PNG);
    await driver.read(() => pickers.toOpen.push('a.png'));
    await driver.click('.notice .button', 'Find Image…');
    await noticeSaying(driver, 'a.png is the reference image');
    expect((await driver.layout()).reference).toMatchObject({
      path: 'C:\\a.png',
      width: 40,
      data: `data:image/png;base64,${PNG.toString('base64')}`,
    });

    await drop(driver, {
      'b.txt': '1=0x00020002,0x02000200,0x03010100,0,0\nnonsense',
      'a.txt': '[RoadRailIntersectionSolutions]',
      'Heavy.xml': '<Grip Value="9" />',
    });
    expect(await noticeSaying(driver, 'Loaded 1 rule')).toContain('b.txt:2');
    expect(await driver.layout()).toMatchObject({
      rules: [{ name: 'a.txt' }, { name: 'b.txt' }],
      play: { ship: { name: 'Heavy', stats: { Grip: 9 } } },
    });
    await driver.press('Ctrl+Z', 'Ctrl+Z');
    expect(await driver.layout()).toMatchObject({ rules: null, play: { ship: { name: 'Meridian' } } });
  });
});

test('without file handles, opening uses a file input and saving is a download', async () => {
  await open(withoutGpu(() => delete window.showOpenFilePicker));
  const [path] = temporaryFiles({ 'mine.json': PROJECT });
  const downloadPath = join(dirname(path), 'downloads');
  const session = await site.browser.target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', {
    behavior: 'allow',
    downloadPath,
    browserContextId: driver.page.browserContext().id,
  });
  const [chooser] = await Promise.all([driver.page.waitForFileChooser(), driver.menu('File', 'Open…')]);
  await chooser.accept([path]);
  await named(driver, PROJECT_NAME);
  expect(await firstHeight(driver)).toBe(0);
  await driver.press('Ctrl+S');
  await vi.waitFor(
    () => expect(readFileSync(join(downloadPath, 'mine.json'), 'utf8')).toBe(textOf(PROJECT)),
    { timeout: 30_000 },
  );
});

describeCorpus('a real coaster', () => {
  test('shows its facts, is converted again at another width, and is never saved over', async () => {
    await open(fakePickers);
    await dropPaths(driver, [corpusPath('rct/td4/ruby.td4')]);
    await driver.click('.import-options [name=width]');
    expect(await driver.page.$eval('.import-options dl', (facts) => facts.textContent)).toMatch(/Pieces\d+/);
    await driver.press('Ctrl+A');
    await driver.page.keyboard.type('3\n');
    await driver.until((app) => app.session.layout.routes[0].nodes[0].shape.rightFloor[0] === 1.5);
    await driver.press('Ctrl+S');
    await noticeSaying(driver, 'Saved ruby.json');
  });
});
