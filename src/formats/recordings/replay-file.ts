// One craft's replay as JSON.

import * as v from 'valibot';
import type { Replay } from '../../sim/replay/replay.ts';
import { checkedTicks, FLOWN, INPUTS, parseReplay, readCarried, replayText, START } from './replay-parts.ts';

const REPLAY = v.object({
  ...FLOWN,
  corrections: v.optional(v.array(v.string())),
  start: START,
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
