import { expect, test } from 'vitest';
import { layoutOf, line, routeThrough } from '../support/layouts.js';
import { usePage } from '../support/page.js';

const site = usePage();

/** Takes the place of the browser's save picker, and keeps what is written as `window.saved`. */
function catchSaves() {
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

  await driver.click('.benchmark button', 'Export JSON…');
  await driver.until(() => window.saved);
  const { adapter, results } = await driver.read(() => window.saved);
  expect(adapter).toMatch(/swiftshader/);
  expect(results.map(({ sections }) => sections)).toEqual([300, 1024, 4096, 16_384, 65_536, 262_144]);
  const largest = results.at(-1);
  for (const part of ['plan', 'upload', 'compute', 'total']) expect(largest[part]).toBeGreaterThan(0);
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

  await driver.page.focus('.benchmark select');
  await driver.press('Home');
  await driver.click('.benchmark button', 'Run');
  await driver.until(() => document.querySelector('.benchmark tbody tr:nth-child(3)'));
  await driver.centreOf('.benchmark button', 'Run');
  expect((await rowsOf(driver.page)).map((row) => row[1])).toEqual(['300', '1,024', '4,096']);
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
  await driver.press('Shift+F3');
  await driver.until(() => !document.querySelector('.live-timings'));
  expect(driver.errors).toEqual([]);
  await driver.page.close();
});
