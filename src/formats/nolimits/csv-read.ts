import type { ReadOptions, ReadResult } from '../format.ts';
import type { Table } from '../io/csv.ts';
import { counted } from '../io/text.ts';
import { courseOfRows } from './csv-course.ts';
import { samplesOfRows } from './csv-frames.ts';
import { readRows } from './csv-table.ts';
import { importCourse } from './import.ts';

export function readSpline(table: Table, options: ReadOptions): ReadResult {
  const read = readRows(table);
  const { samples, warnings } = samplesOfRows(read.rows);
  warnings.unshift(...read.warnings);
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
