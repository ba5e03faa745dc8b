import { expect, test } from 'vitest';
import { inFirefox } from '../support/browsers/under-test.js';
import { layoutOf, line, routeThrough } from '../support/layouts.js';
import { usePage } from '../support/page.js';
import { noticeSaying } from '../support/page-files.js';

const site = usePage();

/** Takes the place of the browser's save picker, and keeps what is written as `window.saved`. */
function catchSaves() {
  window.showOpenFilePicker = async () => [];
  window.showSaveFilePicker = async ({ suggestedName }) => ({
    name: suggestedName,
    getFile: async () => new File([], suggestedName),
    createWritable: async () => {
      const { readable, writable } = new TransformStream();
      window.saved = new Response(readable).json();
      return writable;
    },
  });
}

/** Has every queue tell of finished work only at a submit, or 100 ms after the last. `told` counts each way. */
function pollQueues() {
  const { submit, onSubmittedWorkDone } = GPUQueue.prototype;
  const finished = [];
  let timer;
  window.told = { submit: 0, timer: 0 };
  const look = (way) => {
    told[way] += finished.length;
    for (const tell of finished.splice(0)) tell();
    clearTimeout(timer);
  };
  GPUQueue.prototype.submit = function (buffers) {
    submit.call(this, buffers);
    look('submit');
  };
  GPUQueue.prototype.onSubmittedWorkDone = async function () {
    await onSubmittedWorkDone.call(this);
    clearTimeout(timer);
    timer = setTimeout(look, 100, 'timer');
    await new Promise((tell) => finished.push(tell));
  };
}

async function typeSize(driver, text) {
  await driver.click('.benchmark input');
  await driver.press('Ctrl+A');
  await driver.page.keyboard.type(text);
}

async function exported(driver) {
  await driver.centreOf('.benchmark button', 'Run');
  await driver.click('.benchmark button', 'Export JSON…');
  await driver.until(() => window.saved);
  return driver.read(() => window.saved);
}

const rowsOf = (page) =>
  page.$$eval('.benchmark tbody tr', (rows) =>
    rows.map((row) => [...row.cells].map((cell) => cell.textContent)),
  );

test('Window → Benchmark measures the open layout and generated ones, and exports them', async () => {
  const driver = await site.open({ beforeLoad: catchSaves });
  await driver.idle();
  await driver.setLayout({
    ...layoutOf(routeThrough(line([0, 0, 0], [0, 0, 600], 11))),
    name: '<b>Mine</b>',
  });
  await driver.press('F6');
  await driver.menu('Window', 'Benchmark');
  await driver.click('.benchmark button', 'Run');
  await driver.until(() => document.querySelectorAll('.benchmark tbody tr').length === 6);
  const rows = await rowsOf(driver.page);
  expect(rows[0].slice(0, 2)).toEqual(['<b>Mine</b>', '300']);

  const { adapter, method, results } = await exported(driver);
  expect(adapter).toMatch(inFirefox ? /software/ : /swiftshader/);
  expect(await driver.page.$$eval('.benchmark li', (all) => all.map((li) => li.textContent))).toEqual(method);
  expect(results.map(({ sections }) => sections)).toEqual([300, 1024, 4096, 16_384, 65_536, 262_144]);
  const largest = results.at(-1);
  const headings = await driver.page.$$eval('.benchmark th', (all) => all.map((th) => th.textContent));
  expect(Number(rows[5][headings.indexOf('Deferred')])).toBeCloseTo(largest.deferred, 0);
  for (const part of ['plan', 'upload', 'submit', 'deferred', 'compute', 'total'])
    expect(largest[part]).toBeGreaterThan(0);
  expect(largest.sectionsPerSecond * largest.total).toBeCloseTo(1000 * largest.sections);

  const inSight = await driver.page.$$eval('.benchmark, .benchmark canvas', (parts) => {
    const [all, plot] = parts.map((part) => part.getBoundingClientRect());
    return plot.height > 80 && plot.bottom <= all.bottom + 1 && plot.right <= all.right + 1;
  });
  expect(inSight).toBe(true);

  await driver.click('.benchmark button', 'Run');
  await driver.click('.benchmark button', 'Stop');
  await driver.centreOf('.benchmark button', 'Run');
  expect((await rowsOf(driver.page)).length).toBeLessThan(6);
  expect(driver.errors).toEqual([]);
  await driver.page.close();
});

test('it takes any size within the limit, and does not wait for a browser that polls its queue', async () => {
  const driver = await site.open({ beforeLoad: catchSaves });
  await driver.setLayout(layoutOf());
  await driver.menu('Window', 'Benchmark');
  await typeSize(driver, 'many\n');
  await noticeSaying(driver, '“many” is not a number');
  await typeSize(driver, '5000000\n');
  await noticeSaying(driver, 'stops at 1,000,000, its greatest');
  await driver.idle();
  await driver.read(pollQueues);
  await typeSize(driver, '2 000');
  await driver.click('.benchmark button', 'Run');
  await driver.until(() => document.querySelector('.benchmark tbody tr:nth-child(2)'));
  const { polled, method, results } = await exported(driver);
  expect(results.map(({ sections }) => sections)).toEqual([1024, 2000]);
  expect([polled, method.join().includes('prod')]).toEqual([true, true]);
  const told = await driver.read(() => window.told);
  expect(told.submit).toBeGreaterThan(told.timer);
  expect(driver.errors).toEqual([]);
  await driver.page.close();
});

test('live timings show in the editor and in play, and go away again', async () => {
  const driver = await site.open({ viewport: { width: 800, height: 500 } });
  const shows = (name, pattern) =>
    driver.until(
      (_, wanted, source) =>
        [...document.querySelectorAll('.live-timings dt')].some(
          (term) => term.textContent === wanted && new RegExp(source).test(term.nextSibling.textContent),
        ),
      name,
      pattern.source,
    );
  await driver.idle();
  await driver.menu('View', 'Live Timings');
  await shows('Sections in view', /^[1-9]/);
  await shows('Frames a second', /at rest/);
  await driver.read((app) => app.commands.run('play.autopilot-lap'));
  await shows('Tick', /\d [µm]s/);
  await shows('99th percentile frame', /\d [µm]s/);
  await driver.press('Shift+F3');
  await driver.until(() => !document.querySelector('.live-timings'));
  expect(driver.errors).toEqual([]);
  await driver.page.close();
});
