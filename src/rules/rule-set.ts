import type { Network } from './networks.ts';

/** The text of one RUL1 file. */
export interface RuleFile {
  readonly name: string;
  readonly text: string;
}

/** A line of a rule file; lines count from 1. */
export interface RuleSource {
  readonly file: string;
  readonly line: number;
  readonly text: string;
}

/** The piece that a rule chooses, and how it is turned: quarter turns clockwise, then an east–west flip. */
export interface Rule {
  readonly id: number;
  readonly rotation: number;
  readonly flip: number;
  readonly source: RuleSource;
}

export interface RuleWarning {
  readonly file: string;
  readonly line: number;
  readonly message: string;
}

export interface RuleSet {
  /** By `pairKey`, then by `flagsKey`. Of repeated keys the last wins. */
  readonly sections: ReadonlyMap<string, ReadonlyMap<string, Rule>>;
  /** By `pairKey`, both ways round. */
  readonly overrides: ReadonlyMap<string, RuleSource>;
  /** Section titles, that of the overrides and those with a warning included. */
  readonly titleCount: number;
  /** Active lines, repeats included. */
  readonly ruleCount: number;
  readonly overrideCount: number;
  readonly warnings: readonly RuleWarning[];
}

export const pairKey = (first: Network, second: Network): string => `${first}/${second}`;
export const flagsKey = (first: number, second: number): string => `${first},${second}`;
