import { readdir, stat } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { decodeText } from '../formats/io/text.ts';
import { aboutFile, checkFileSize } from '../formats/registry.ts';
import { InputError } from '../layout/input-error.ts';
import { type DriveSide, parseRules } from '../rules/parse.ts';
import type { RuleFile, RuleSet } from '../rules/rule-set.ts';
import { explainSystemError, readWith } from './files.ts';
import { warn } from './output.ts';

const RULE_FILE = /\.(txt|rul1?|ini)$/i;
/** More warnings than this would bury the result; `rules --json` lists them all. */
const WARNINGS_SHOWN = 20;

/** A folder's rule files are joined in the order of their paths, as the Network Addon Mod's compiler does. */
async function pathsUnder(path: string): Promise<string[]> {
  if (!(await stat(path).catch(explainSystemError)).isDirectory()) return [path];
  const names = await readdir(path, { recursive: true }).catch(explainSystemError);
  const sorted = names.map((name) => name.replaceAll(sep, '/')).sort();
  return sorted.filter((name) => RULE_FILE.test(name)).map((name) => join(path, name));
}

/** Reads a RUL1 file or a folder of them, and prints its warnings. */
export async function loadRules(
  path: string,
  drive?: DriveSide,
): Promise<{ files: RuleFile[]; rules: RuleSet; warnings: string[] }> {
  const files: RuleFile[] = [];
  let size = 0;
  for (const name of await aboutFile(path, () => pathsUnder(path))) {
    const text = await readWith(name, (bytes) => {
      size += bytes.length;
      checkFileSize(size);
      return decodeText(bytes);
    });
    files.push({ name, text });
  }
  const rules = parseRules(files, drive);
  const warnings = rules.warnings.map(({ file, line, message }) => `${file}:${line}: ${message}`);
  if (rules.titleCount === 0) {
    throw new InputError(`${path}: no RUL1 section, such as [RoadRailIntersectionSolutions], was found`);
  }
  for (const warning of warnings.slice(0, WARNINGS_SHOWN)) warn(warning);
  if (warnings.length > WARNINGS_SHOWN) warn(`and ${warnings.length - WARNINGS_SHOWN} more`);
  return { files, rules, warnings };
}
