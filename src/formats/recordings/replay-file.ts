// One craft's replay as JSON.

import * as v from 'valibot';
import type { Replay } from '../../sim/replay/replay.ts';
import {
  CONDITIONS,
  checkedTicks,
  INPUTS,
  parseReplay,
  readCarried,
  replayText,
  START,
} from './replay-parts.ts';

const REPLAY = v.object({
  layoutHash: v.string(),
  hash: v.string(),
  corrections: v.optional(v.array(v.string())),
  start: START,
  conditions: CONDITIONS,
  layout: v.optional(v.unknown()),
  inputs: INPUTS,
});

export function writeReplay(replay: Replay): string {
  return replayText('replay', replay);
}

export function readReplay(bytes: Uint8Array): Replay {
  const { layout, ...replay } = parseReplay('replay', REPLAY, bytes);
  checkedTicks(replay.inputs);
  return layout === undefined ? replay : { ...replay, layout: readCarried(layout, replay) };
}
