import { expect, test } from 'vitest';
import { race, row, scaleRow, speedRow } from '../../bench/measure.js';
import { compareWith, describe, parseReport } from '../../bench/report.js';
import { InputError } from '../../src/layout/input-error.ts';

const bytesOf = (text) => new TextEncoder().encode(text);
const linesOf = (results) => describe({ adapter: 'an adapter', host: '', processor: '', results });
const lastLineOf = (result) => linesOf([result]).at(-1);

test('a ratio is speed against a peer, or growth against the small case', () => {
  expect(speedRow('mesh', 16, [9, 2, 1], 'peer', [10, 8, 30])).toMatchObject({ ours: 2, peer: 10, ratio: 5 });
  expect(scaleRow('edit', 16, [3], 'small', [2])).toMatchObject({ ours: 3, peer: 2, ratio: 1.5 });
});

test.each([
  [speedRow('mesh', 1, [1], 'peer', [3], { target: 3 }), 'met'],
  [speedRow('mesh', 1, [1], 'peer', [2.9], { target: 3 }), 'MISSED'],
  [scaleRow('edit', 1, [2], 'small', [1], { target: 2 }), 'met'],
  [scaleRow('edit', 1, [2.1], 'small', [1], { target: 2 }), 'MISSED'],
  [row('drag', 1, [3.9], { under: 4 }), 'met'],
  [row('drag', 1, [4], { under: 4 }), 'MISSED'],
])('a target is judged on its own side (%#)', (result, verdict) => {
  expect(lastLineOf(result).split(' ').at(-1)).toBe(verdict);
});

test('a comparison pairs rows by name, size and detail', () => {
  const rows = (times) => times.map((time, i) => row('mesh', 16, [time], { detail: `case ${i}` }));
  const old = parseReport(bytesOf(`\ufeff${JSON.stringify({ results: rows([10, 20]).reverse() })}`));
  const compared = compareWith(old, rows([5, 30, 7]));
  expect(compared.map(({ change }) => change)).toEqual([-0.5, 0.5, undefined]);
  expect(lastLineOf(compared[0])).toMatch(/−50%$/);
});

test.each(['> hoverline bench', 'null', '{"results": 3}'])('%s is refused as an old report', (text) => {
  expect(() => parseReport(bytesOf(text))).toThrow(InputError);
});

test('contestants take turns, and warm-up samples are dropped', async () => {
  let calls = 0;
  const next = () => ++calls;
  expect(await race([next, next], { rounds: 2, warmUp: 1, turn: 2 })).toEqual([
    [5, 6, 9, 10],
    [7, 8, 11, 12],
  ]);
});
