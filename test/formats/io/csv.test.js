import { expect, test } from 'vitest';
import { readTable } from '../../../src/formats/io/csv.ts';
import { refusal } from '../support.js';

const read = (text, most = 100) => readTable(text, 'a table', most);
const rowsOf = (text) => read(text).rows.map(({ line, cells }) => [line, ...cells]);

test.each([
  ['1,5;2,5\n3;4', ';'],
  ['1,5 2,5\n3,25 4,5', ' '],
  ['1, 2\n3, 4', ','],
  ['1,2\n3,4', ','],
  ['Monza; the old road, 1 of 2\n1.5,2.5\n3,4', ','],
  ['# 1 2 3 4 5 6\n1|2', '|'],
  ['x,y,note\n1,2,a; b; c', ','],
  ['time,thrust', ','],
])('the separator of %j is %j', (text, separator) => {
  expect(read(text).separator).toBe(separator);
});

test('rows keep their lines past a remark of several lines, a comment and mixed line ends', () => {
  expect(rowsOf('1,2,"Brake\r\nhere"\r# 5,6\n\n"3", "4,5"\r\n')).toEqual([
    [1, '1', '2', 'Brake\nhere'],
    [5, '3', '4,5'],
  ]);
});

test.each(['"Monza" in the rain', '"Monza', '# a,"b'])('a quote in the title %s swallows no row', (title) => {
  expect(rowsOf(`${title}\n1,2\n"3",4\n5,6`).slice(-3)).toEqual([
    [2, '1', '2'],
    [3, '3', '4'],
    [4, '5', '6'],
  ]);
});

test.each([
  ['a long line', `1,2\n${'1,'.repeat(1001)}`, /^line 2 is too long to be a row of a table$/],
  ['many rows', '1,2\n'.repeat(101), /^line 101: the limit is 100 rows$/],
  ['blank rows without end', '\n'.repeat(1000), /^line 401: the limit is 100 rows$/],
  ['many stray quotes', '"1"a,2\n'.repeat(30), /^line 21: a quote is out of place/],
])('%s is refused', async (_, text, message) => {
  expect(await refusal(() => read(text))).toMatch(message);
});
