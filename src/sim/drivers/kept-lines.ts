import type { Track } from '../../track/track.ts';
import { type Course, courseOf } from '../course.ts';

/** A track's lines that were used last, until it changes. Each is as long as the lap, so only `most` are kept. */
export class KeptLines<Key, Line> {
  private readonly byCourse = new WeakMap<Course, Map<Key, Line>>();

  constructor(private readonly most: number) {}

  get(track: Track, key: Key, make: () => Line): Line {
    const course = courseOf(track);
    const known = this.byCourse.get(course) ?? new Map<Key, Line>();
    const line = known.get(key) ?? make();
    // A map keeps its order, so the first is the one that has gone longest unused.
    known.delete(key);
    this.byCourse.set(course, known.set(key, line));
    const [oldest] = known.keys();
    if (known.size > this.most) known.delete(oldest);
    return line;
  }
}
