// `convert --smooth` and `--simplify`, which take the whole layout.
import { Option } from 'commander';
import { refine, TOLERANCES } from '../../edits/refine/refine.ts';
import { describeRefined } from '../../edits/refine/wording.ts';
import { capitalised } from '../../formats/io/text.ts';
import { checkLimits } from '../../layout/check-limits.ts';
import type { Layout } from '../../layout/layout.ts';
import { nodeIdsOf } from '../../layout/lookup.ts';
import { numberFrom } from '../options.ts';

export interface RefineOptions {
  readonly smooth?: number;
  readonly simplify?: number;
}

const toleranceOption = (name: string, does: string) =>
  new Option(`--${name} <units>`, `${does}, moving the track no further than this`).argParser(
    numberFrom(...TOLERANCES),
  );

export const REFINE_OPTIONS = {
  smooth: toleranceOption('smooth', 'take out wobbles and kinks'),
  simplify: toleranceOption('simplify', 'remove nodes, after any smoothing'),
};

/** `refined` is for the JSON, and `told` for the text. Smoothing comes first, since a smooth track needs fewer nodes. */
export function refineAsAsked(given: Layout, options: RefineOptions) {
  const refined: Record<string, object> = {};
  const told: string[] = [];
  let layout = given;
  for (const how of ['smooth', 'simplify'] as const) {
    const tolerance = options[how];
    if (tolerance === undefined) continue;
    const result = refine(how, layout, nodeIdsOf(layout.routes), tolerance);
    const { nodesBefore, nodesAfter, moved } = result;
    layout = result.layout;
    checkLimits(layout);
    refined[how] = { nodesBefore, nodesAfter, moved };
    told.push(`${capitalised(how)}: ${describeRefined(how, result)}`);
  }
  return { layout, refined, told };
}
