// Files that arrive together, late or under a dialog, and the notices that tell of them.
import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readZones } from '../../../src/formats/game-xml/zone-xml.ts';
import { textOf } from '../../formats/support.js';
import {
  drop,
  dropPaths,
  edit,
  fakePickers,
  named,
  noticeSaying,
  openByPicker,
  readFromDisk,
  temporaryFiles,
  withoutGpu,
} from '../../support/page-files.js';
import { CTL, PNG, project, stall, useSharedPage, ZONE } from './support.js';

let driver;
useSharedPage({ beforeLoad: withoutGpu(fakePickers) }, (shared) => {
  driver = shared;
});

const dialog = () => driver.page.waitForSelector('dialog[open]');
const unusedFiles = async () => {
  await noticeSaying(driver, 'Some files were not used');
  return driver.page.$$eval('.notice.error li', (lines) => lines.map((line) => line.textContent).sort());
};
const changeZones = (change) =>
  driver.read((app, to) => {
    app.session.edit('Change', (layout) => ({
      ...layout,
      zones: layout.zones.map((zone, index) => ({ ...zone, ...to[index] })),
    }));
  }, change);

/** Whether a click on the first line of the notice that says `text` would reach it. */
async function isInSight(text) {
  await noticeSaying(driver, text);
  return driver.read((_, wanted) => {
    const line = [...document.querySelectorAll('.notice p')].find((each) =>
      each.textContent.includes(wanted),
    );
    const { x, y } = line.getBoundingClientRect();
    return document.elementFromPoint(x + 4, y + 4) === line;
  }, text);
}

async function exportCtl() {
  await driver.menu('File', 'Export', 'Layout Creator (.ctl)…');
  await driver.click('dialog .button', 'Export…');
  await noticeSaying(driver, 'has no zones');
}

describe('opening waits', () => {
  test('for the dialog of a save, in sight, and drops then open in their order', async () => {
    await openByPicker(driver, { 'old.ctl': CTL, 'zone.xml': ZONE });
    await noticeSaying(driver, 'Added 1 zone');
    await driver.press('Ctrl+S');
    await dialog();
    await drop(driver, { 'first.json': project('First') });
    await drop(driver, { 'second.json': project('Second') });
    await drop(driver, { 'late.xml': ZONE });
    expect(await isInSight('late.xml will open')).toBe(true);
    await noticeSaying(driver, 'first.json will open');
    expect((await driver.layout()).name).toBe('old');
    await driver.click('dialog .button', 'Overwrite');
    await noticeSaying(driver, 'Added 1 zone from late.xml to Second');
    expect(await readFromDisk(driver, 'old.ctl')).toEqual(CTL);
    expect((await driver.notices()).join()).not.toContain('will open');
  });

  test('for a picker, even with an example that was asked for before it', async ({ task }) => {
    const arrive = await stall(driver, 'fetch', () => driver.menu('File', 'Examples', 'Vertigo'));
    const choose = await stall(driver, 'showSaveFilePicker', () => driver.press('Ctrl+Shift+S'));
    await arrive();
    await noticeSaying(driver, 'will open once');
    await choose();
    await named(driver, 'Vertigo');
    expect(JSON.parse(textOf(await readFromDisk(driver, 'start.json'))).name).toBe(task.id);
  });

  test('and a picture that loads too late lands on no other layout', async () => {
    const decode = await stall(driver, 'createImageBitmap', () => drop(driver, { 'map.png': PNG }));
    await driver.press('Alt+N');
    await named(driver, 'Untitled');
    await decode();
    await noticeSaying(driver, 'map.png: another layout was opened');
    expect((await driver.layout()).reference).toBe(null);
  });
});

describe('of files that are dropped together', () => {
  test('each is used or named with its reason', async () => {
    const paths = temporaryFiles({
      'cut.ctl': CTL.slice(0, 80),
      'cut zones.xml': ZONE,
      'my.ghost town.json': project('Ghost town'),
      'spare.json': project('Spare'),
      ZONES: ZONE,
      'Heavy.XML': '<Grip Value="9" />',
      'Light.xml': '<Grip Value="2" />',
      'broken.png': 'x',
      'map.jpg': PNG,
      'other.png': PNG,
      'empty.json': '',
      'model.fbx': 'x',
      'rules.dat': '[RoadRailIntersectionSolutions]',
      'blank.txt': '',
    });
    await dropPaths(driver, [...paths, dirname(paths[0])]);
    expect(await unusedFiles()).toEqual(
      [
        /^Light.xml: one ship .* Heavy.XML/,
        /^broken.png: this is not a PNG/,
        /^cut zones.xml: it came with cut.ctl/,
        /^cut.ctl: the file is cut short/,
        /^empty.json: one layout/,
        /^hoverline-\w+: this is a folder/,
        /^model.fbx: layouts are not read from/,
        /^other.png: one picture/,
        /^spare.json: one layout/,
      ].map((line) => expect.stringMatching(line)),
    );
    expect(await noticeSaying(driver, 'from rules.dat')).toContain('blank.txt: the file is empty');
    expect(await driver.layout()).toMatchObject({
      name: 'Ghost town',
      zones: [{ name: 'Lift' }],
      play: { ship: { name: 'Heavy' } },
      reference: { path: 'map.jpg', data: expect.stringMatching(/^data:image\/png/) },
      rules: [{ name: 'rules.dat' }],
    });
  });

  test('none lands on the open layout if its own does not open', async () => {
    const before = await driver.layout();
    await drop(driver, { 'zone.xml': ZONE, 'cut.ctl': CTL.slice(0, 80) });
    expect(await unusedFiles()).toEqual([
      expect.stringContaining('cut.ctl: '),
      expect.stringContaining('zone.xml: it came with cut.ctl'),
    ]);
    expect(await driver.layout()).toEqual(before);
  });

  test("a project under a CTL's name opens, and is not saved over as a CTL", async () => {
    await openByPicker(driver, { 'odd.ctl': project('odd') });
    await named(driver, 'odd');
    await driver.press('Ctrl+S');
    await noticeSaying(driver, 'Saved odd.json');
    expect(textOf(await readFromDisk(driver, 'odd.ctl'))).toBe(project('odd'));
  });
});

test('a project whose name has a second extension is saved under its first', async () => {
  await openByPicker(driver, { 'track.json.txt': project('Mailed') });
  await named(driver, 'Mailed');
  await driver.press('Ctrl+S');
  expect(await noticeSaying(driver, 'Saved')).toBe('Saved track.json');
});

test('the way back to unsaved changes is offered only until another layout opens', async ({ task }) => {
  await edit(driver, 1);
  await drop(driver, { 'next.json': project('Next') });
  await noticeSaying(driver, `Your changes to ${task.id}`);
  await driver.menu('File', 'Recent Layouts…');
  await driver.click('.recent-entry:nth-child(2) > .list-row');
  await named(driver, task.id);
  expect(await driver.notices()).toEqual([]);
});

describe('an error is in sight', () => {
  test('after a flood, which shares a notice or scrolls, and leaves the top of the view clear', async () => {
    for (const name of 'abc') await drop(driver, { [`${name}1.fbx`]: 'x', [`${name}2.fbx`]: 'x' });
    await noticeSaying(driver, 'c1.fbx');
    expect(await driver.notices()).toHaveLength(1);
    expect(await unusedFiles()).toHaveLength(6);
    for (const name of 'defghijk') await drop(driver, { [`${name}.fbx`]: 'x' });
    expect(await isInSight('k.fbx')).toBe(true);
    const share = await driver.page.$eval(
      '#notices',
      (tray) => tray.offsetHeight / tray.offsetParent.offsetHeight,
    );
    expect(share).toBeLessThan(0.7);
  });

  test('beside three notices that stay, after later ones, and in a narrow window', async () => {
    await drop(driver, {
      'busy.json': project('Busy', { zones: [{}], reference: { path: 'lost.png' } }),
      'a.fbx': 'x',
      'b.fbx': 'x',
    });
    await noticeSaying(driver, 'Some files were not used');
    await exportCtl();
    await drop(driver, { 'c.fbx': 'x' });
    for (const name of ['A', 'B', 'C', 'D']) await drop(driver, { [`${name}.xml`]: '<Grip Value="9" />' });
    await noticeSaying(driver, 'The ship is now D');
    expect([await isInSight('c.fbx'), await isInSight('The ship is now D')]).toEqual([true, true]);
    await driver.page.setViewport({ width: 760, height: 480 });
    await drop(driver, { 'd.fbx': 'x' });
    expect(await isInSight('d.fbx')).toBe(true);
    await driver.page.setViewport({ width: 1024, height: 640 });
  });

  test('when many come at once, and none is taken away for another', async () => {
    const names = [...'abcdefgh'].map((name) => `${name}.rcd`);
    for (const name of names) await drop(driver, { [name]: 'x' });
    expect(await isInSight('h.rcd')).toBe(true);
    expect((await driver.notices()).map((notice) => notice.split(':')[0])).toEqual(names);
  });

  test('over a dialog and after it, and "was not saved" stays', async () => {
    await driver.read(() => {
      const real = window.showSaveFilePicker;
      window.showSaveFilePicker = () => {
        window.showSaveFilePicker = real;
        return Promise.reject(new DOMException('the disk is full', 'QuotaExceededError'));
      };
    });
    const fail = await stall(driver, 'showSaveFilePicker', () => driver.press('Ctrl+Shift+S'));
    await driver.press('F1');
    await dialog();
    await fail();
    expect(await isInSight('was not saved')).toBe(true);
    await driver.press('Escape');
    await driver.page.waitForSelector('#notices .error.sticky');
    expect(await isInSight('was not saved')).toBe(true);
  });
});

describe('the zones beside a CTL', () => {
  const zonesOnDisk = () => readFromDisk(driver, 'pair zones.xml');
  const openPair = async () => {
    await drop(driver, { 'pair.json': project('A pair', { zones: [{ name: 'Up' }, { name: 'Down' }] }) });
    await named(driver, 'A pair');
  };

  test("are today's, with the muted ones named, and go from the file when none is left", async () => {
    await openPair();
    await exportCtl();
    await changeZones([{ gravity: 0.3 }, { muted: true }]);
    await driver.click('.notice .button', 'Save Zones Beside It…');
    expect(await noticeSaying(driver, 'Exported pair zones.xml')).toContain('"Down"');
    expect(readZones(await zonesOnDisk()).zones).toMatchObject([{ name: 'Up', gravity: 0.3 }]);

    await changeZones([{ muted: true }]);
    await driver.press('Alt+X');
    await noticeSaying(driver, 'now holds none');
    expect(textOf(await zonesOnDisk())).not.toContain('<Zone');
  });

  test('are no longer offered once another layout is open', async () => {
    await openPair();
    await exportCtl();
    await driver.press('Alt+N');
    await named(driver, 'Untitled');
    expect((await driver.notices()).join()).not.toContain('has no zones');
  });
});

test("a CTL's dialogs name the layout's name as a loss, if the file has another", async () => {
  await openByPicker(driver, { 'plain.ctl': CTL });
  await named(driver, 'plain');
  await driver.click('.layout-name');
  await driver.page.keyboard.type('Fancy\n');
  await named(driver, 'Fancy');
  for (const ask of [
    () => driver.press('Ctrl+S'),
    () => driver.menu('File', 'Export', 'Layout Creator (.ctl)…'),
  ]) {
    await ask();
    expect(await (await dialog()).$eval('.dropped', (list) => list.textContent)).toBe("the layout's name");
    await driver.click('dialog .button', 'Cancel');
    await driver.page.waitForSelector('dialog', { hidden: true });
  }
});
