import { expect, test } from 'vitest';
import { withVersion } from '../../../src/app/storage/versions.ts';

const MINUTE = 60_000;
const at = (time) => ({ key: `${time}`, pictureKey: null, time, nodes: 0 });

/** The times that are kept of a layout opened at 0 and edited every `step` until `end`. */
function keptAfter(end, step) {
  let versions = [at(0)];
  for (let time = step; time <= end; time += step) versions = withVersion(versions, at(time), time > step);
  return versions.map(({ time }) => time);
}

test('quick edits leave the layout as it was opened, a version a minute, and the latest', () => {
  expect(keptAfter(150_000, 1000)).toEqual([0, 59_000, 118_000, 150_000]);
});

test('a version at which a file was saved is not replaced', () => {
  expect(withVersion([at(0), at(1)], at(2), false)).toHaveLength(3);
});

test("a day's editing keeps thirty versions: the first, the last minutes, and no gap much longer than its age", () => {
  const end = 480 * MINUTE;
  const times = keptAfter(end, 5000);
  expect(times).toHaveLength(30);
  expect([times[0], times.at(-1)]).toEqual([0, end]);
  for (const [index, time] of times.slice(1).entries()) {
    expect(time - times[index]).toBeLessThanOrEqual((end - time) / 2 + 2 * MINUTE);
  }
});
