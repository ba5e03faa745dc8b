// A coaster is a row of stretches, each of which rolls at a steady rate.
import { turnAbout } from '../../math/vector.ts';
import type { Heading, Sample } from '../fit/sample.ts';
import { distancesOf, type Twisted } from './curve.ts';

/** Bounds the work on a file whose points are crowded together. */
const MOST_BLENDED = 128;

export interface Stretch {
  /** With both ends. */
  readonly samples: readonly Sample[];
  readonly length: number;
  /** Radians a metre by which it banks or twists. */
  readonly rollRate: number;
}

/** A whole track in metres. If it is closed, the first sample is not repeated. */
export interface Course {
  readonly samples: readonly Sample[];
  /** The same, with more along any straights that `samples` gives only by their ends. */
  readonly filled?: readonly Sample[];
  readonly closed: boolean;
  readonly length: number;
}

/** Its start is where a designer would expect a node. */
export function stretchOf(headings: readonly Heading[], { rights, twist }: Twisted): Stretch {
  const length = distancesOf(headings.map(({ position }) => position))[headings.length - 1];
  const samples = headings.map(
    ({ position, forward }, i): Sample => ({
      position,
      forward,
      right: rights[i],
      node: i === 0 ? 'preferred' : undefined,
    }),
  );
  return { samples, length, rollRate: length > 0 ? twist / length : 0 };
}

/** The radians to add at each sample so that roll rates are averaged over `reach` each way, with even fall-off. */
function rollBlend(
  samples: readonly Sample[],
  stretches: readonly Stretch[],
  closed: boolean,
  reach: number,
): Float64Array {
  const count = samples.length;
  const distances = distancesOf([...samples, samples[0]].map(({ position }) => position));
  const extra = new Float64Array(count);
  const spread = (joint: number, change: number, first: number, step: number) => {
    for (let at = first; (closed || samples[at]) && Math.abs(at - joint) < MOST_BLENDED; at += step) {
      const laps = Math.floor(at / count);
      const index = at - laps * count;
      const left = reach - Math.abs(distances[index] + laps * distances[count] - distances[joint]);
      if (left <= 0) return;
      extra[index] += (change * left * left * left) / (6 * reach * reach);
    }
  };
  let joint = 0;
  for (const [index, { rollRate, samples: own }] of stretches.entries()) {
    const change = index > 0 || closed ? rollRate - (stretches.at(index - 1) as Stretch).rollRate : 0;
    spread(joint, change, joint, 1);
    spread(joint, change, joint - 1, -1);
    joint += own.length - 1;
  }
  return extra;
}

/** Each change of roll rate is spread over `blend` metres each way, so that two half rolls run on as one. */
export function joinStretches(stretches: readonly Stretch[], closed: boolean, blend: number): Course {
  const joined = stretches.flatMap(({ samples }, index) =>
    closed || index < stretches.length - 1 ? samples.slice(0, -1) : samples,
  );
  const extra = rollBlend(joined, stretches, closed, blend);
  return {
    samples: joined.map((sample, i) => ({
      ...sample,
      right: turnAbout(sample.right, sample.forward, extra[i]),
    })),
    closed,
    length: stretches.reduce((sum, { length }) => sum + length, 0),
  };
}
