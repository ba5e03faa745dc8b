import { expect, test } from 'vitest';
import { layoutFileOf, recorded } from '../sim/replay/corrected.js';
import { hoverline } from '../support/command-line.js';

const simulate = (name, layout = layoutFileOf(name), ...args) =>
  hoverline('simulate', layout, '--replay', recorded(`${name}.replay.json`), ...args);

test('a replay that a correction changes is flown, and names the corrections in text and JSON', () => {
  expect(simulate('wrong-way-pit')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/Hash +\w+, not as recorded/),
    stderr: expect.stringMatching(
      /^warning: .*did not end as it was recorded.*corrections.*lap counting[^\n]*\n$/,
    ),
  });
  expect(simulate('ends-on-its-start', undefined, '--json').json).toMatchObject({
    finished: true,
    layoutChanged: false,
    sameHash: false,
    corrections: ['sections', 'walls', 'finish'],
  });
});

test('one that none changes names none', () => {
  expect(simulate('pit-and-shortcut.pit', undefined, '--json')).toMatchObject({
    stderr: '',
    json: { sameHash: true, corrections: [] },
  });
});

test("a layout that has changed is put down to a corrected reader only if it is another program's file", () => {
  const name = 'one-section-straights';
  expect(simulate(name, `test/fixtures/cases/${name}.trm`, '--json')).toMatchObject({
    stderr: expect.stringMatching(/the layout has changed.*TRM/),
    json: { layoutChanged: true, corrections: expect.arrayContaining(['imports']) },
  });
  expect(simulate(name, layoutFileOf('funnel'), '--json')).toMatchObject({
    stderr: expect.stringMatching(/the layout has changed since this replay was recorded\n$/),
    json: { layoutChanged: true, corrections: [] },
  });
});
