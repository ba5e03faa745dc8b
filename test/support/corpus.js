import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe } from 'vitest';

const root = process.env.HOVERLINE_CORPUS;

/** A suite on real files, reported as skipped without HOVERLINE_CORPUS. Read them inside its tests. */
export const describeCorpus = describe.skipIf(!root);
export const corpusPath = (...parts) => resolve(root, ...parts);
export const corpusBytes = (...parts) => new Uint8Array(readFileSync(corpusPath(...parts)));
export const corpusText = (...parts) => readFileSync(corpusPath(...parts), 'utf8');
export const corpusNames = (...parts) => readdirSync(corpusPath(...parts)).sort();
