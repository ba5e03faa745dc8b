import type { ReadOptions, ReadResult } from '../format.ts';
import { counted, decodeText } from '../io/text.ts';
import { courseOfRows } from './csv-course.ts';
import { samplesOfRows } from './csv-frames.ts';
import { readRows } from './csv-table.ts';
import { importCourse } from './import.ts';

export function readCsv(bytes: Uint8Array, options: ReadOptions = {}): ReadResult {
  const table = readRows(decodeText(bytes));
  const { samples, warnings } = samplesOfRows(table.rows);
  warnings.unshift(...table.warnings);
  const course = courseOfRows(samples);
  const gaps = course.samples.filter(({ flags }) => flags).length;
  if (gaps > 0) {
    warnings.push(
      `the rows have ${counted(gaps, 'gap')}, read as a jump or, if no craft could fly it, a teleporter`,
    );
  }
  return importCourse(
    course,
    { format: 'NoLimits 2 track spline', parts: 'Rows', pieces: samples.length, warnings },
    options,
  );
}
