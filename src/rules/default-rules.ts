import { hexWord, transformWord } from './flags.ts';
import { parseRules } from './parse.ts';
import type { RuleFile, RuleSet } from './rule-set.ts';

/** A piece's name, its number within its section, and its two flag words as it lies unturned. */
type Piece = readonly [name: string, number: number, first: number, second: number];

const SQUARE: Piece = ['square', 1, 0x02000200, 0x00020002];
const EVERY_PIECE: readonly Piece[] = [
  SQUARE,
  ['oblique', 2, 0x02000200, 0x00000301],
  ['tee', 3, 0x02000200, 0x00000002],
  ['tee', 4, 0x02000000, 0x00020002],
];

/** Matching is exact, so each different orientation needs a line. */
function linesOf([name, number, first, second]: Piece, firstId: number): string[] {
  const lines = new Map<string, string>();
  for (const flip of [0, 1]) {
    for (const rotation of [0, 1, 2, 3]) {
      const flags = [first, second].map((word) => hexWord(transformWord(word, rotation, flip))).join();
      if (!lines.has(flags))
        lines.set(flags, `${name}=${flags},${hexWord(firstId + number)},${rotation},${flip}`);
    }
  }
  return [...lines.values()];
}

function section(pair: string, firstId: number, pieces: readonly Piece[]): string[] {
  return [`[${pair}IntersectionSolutions]`, ...pieces.flatMap((piece) => linesOf(piece, firstId))];
}

/** The gaps are deliberate: Rail meets only Road, and the two lesser roads meet only squarely. */
const BUILT_IN: readonly RuleFile[] = [
  {
    name: 'built-in rules',
    text: [
      ...section('RoadRail', 0x48000100, [SQUARE]),
      ...section('RoadStreet', 0x48000200, EVERY_PIECE),
      ...section('RoadOneWayRoad', 0x48000300, EVERY_PIECE),
      ...section('StreetOneWayRoad', 0x48000400, [SQUARE]),
      '[AllowedOverrides]',
      '1=Road,Street',
      '2=Road,OneWayRoad',
      '3=OneWayRoad,Street',
      '4=Rail,Road',
    ].join('\n'),
  },
];

const parsed = new WeakMap<readonly RuleFile[], RuleSet>();

/** A layout's rules, parsed once. Null stands for the built-in set. */
export function rulesFrom(files: readonly RuleFile[] | null): RuleSet {
  const source = files ?? BUILT_IN;
  const rules = parsed.get(source) ?? parseRules(source);
  parsed.set(source, rules);
  return rules;
}
