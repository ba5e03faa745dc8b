import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { hoverline } from '../support/command-line.js';
import { corpusPath, describeCorpus } from '../support/corpus.js';

const SQUARE = ['--lookup', 'rail=0x00020002', 'Road=0x02000200'];

function folderOf(files) {
  const folder = mkdtempSync(join(tmpdir(), 'hoverline-'));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

const folder = folderOf({
  'b/more.TXT': 'x=0x02000200,0x00020002,0xAB,1,0\nprose',
  'a.rul': '[RoadRailIntersectionSolutions]\nx=0x02000200,0x00020002,1,0,0',
  'picture.png': 'not rules',
});

test('a folder’s rule files are joined in order, and a warning names its file and line', () => {
  const { status, json, stderr } = hoverline('rules', folder, ...SQUARE, '--json');
  expect(status).toBe(0);
  expect(json).toMatchObject({
    sections: 1,
    rules: 2,
    overrides: 0,
    solution: { id: '0x000000AB', rotation: 1, flip: 0 },
  });
  expect(json.warnings).toEqual([expect.stringMatching(/more\.TXT:2: "prose"/)]);
  expect(stderr).toContain(json.warnings[0]);
});

test('a tile without a rule has no solution', () => {
  const { json } = hoverline(
    'rules',
    join(folder, 'a.rul'),
    '--lookup',
    'Road=0x02000200',
    'Rail=0x301',
    '--json',
  );
  expect(json).toMatchObject({ solution: null, outcome: 'impossible' });
});

test.each([
  [[join(folder, 'picture.png')], /picture\.png: no RUL1 section/],
  [[join(folder, 'gone.txt')], /gone\.txt: no such file/],
  [[join(folder, 'a.rul'), '--lookup', 'Canal=1', 'Road=2'], /network must be one of/],
  [[join(folder, 'a.rul'), '--lookup', 'Road=2'], /two tiles/],
])('bad input gets one line and exit 2 (%#)', (args, message) => {
  const { status, stderr } = hoverline('rules', ...args);
  expect([status, stderr.trim().split('\n')]).toEqual([2, [expect.stringMatching(message)]]);
});

describeCorpus('the Network Addon Mod', () => {
  test('has 8,399 active rules', () => {
    const { json } = hoverline('rules', corpusPath('rul1/nam'), ...SQUARE, '--json');
    expect(json).toMatchObject({ sections: 46, rules: 8399, overrides: 54, solution: { id: '0x03010100' } });
  });
});
