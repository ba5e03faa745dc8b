import type { Track } from '../../track/track.ts';
import { type Course, courseOf } from '../course.ts';

/** From this length on, each line takes megabytes. */
const LONG_LAP = 50_000;

/** A track's lines that were used last, until it changes. Each is as long as the lap, so only `most` are kept. */
export class KeptLines<Key, Line> {
  private readonly byCourse = new WeakMap<Course, Map<Key, Line>>();

  constructor(
    private readonly most: number,
    private readonly mostOfLongLap = most,
  ) {}

  get(track: Track, key: Key, make: () => Line): Line {
    const course = courseOf(track);
    const known = this.byCourse.get(course) ?? new Map<Key, Line>();
    this.byCourse.set(course, known);
    if (!known.has(key) && known.size >= (course.lap.length < LONG_LAP ? this.most : this.mostOfLongLap)) {
      // A map keeps its order, so the first is the one that has gone longest unused.
      const [oldest] = known.keys();
      known.delete(oldest);
    }
    const line = known.get(key) ?? make();
    known.delete(key);
    known.set(key, line);
    return line;
  }
}
