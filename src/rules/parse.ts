import { edgesOf, parseWord, SHARED_EDGE } from './flags.ts';
import { comesFirstInTitle, NETWORKS, networkNamed } from './networks.ts';
import {
  flagsKey,
  pairKey,
  type Rule,
  type RuleFile,
  type RuleSet,
  type RuleSource,
  type RuleWarning,
} from './rule-set.ts';

/** Which of the `;###RHD###` and `;###LHD###` lines count. */
export const DRIVE_SIDES = ['right', 'left', 'none'] as const;
export type DriveSide = (typeof DRIVE_SIDES)[number];

const MARKERS = { right: /^;###RHD###/i, left: /^;###LHD###/i, none: /^/ };

/** Names contain one another, so a title is matched whole against every pair. */
const TITLES = new Map(
  NETWORKS.flatMap((first) =>
    NETWORKS.map(
      (second) => [`${first}${second}IntersectionSolutions`.toLowerCase(), [first, second]] as const,
    ),
  ),
);

/** Enough of a line to recognise it by. */
const quoted = (text: string) => `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;

/** What hides a rule that is for one drive side, or switched off. */
const BEFORE_HIDDEN_RULE = /^;(###[LR]HD###|\s*(?=\w+=0x))/i;
const BARE_MARKER = /^;###[LR](HD?#{0,3})?$/i;
const MAY_BE_CUT = 'the file ends in the middle of this line, so it may be cut short';

/** For a last line with no line break, which many whole files have too. A cut in a comment cannot be known. */
function isUnfinished(line: string): boolean {
  const text = line.replace(BEFORE_HIDDEN_RULE, '').trim();
  if (text === '' || text.includes(';')) return BARE_MARKER.test(line);
  if (text.startsWith('[')) return !text.includes(']');
  const fields = text.split(',').map((field) => field.trim());
  return fields.length === 2 ? !networkNamed(fields[1]) : fields.length <= 5 && !fields[4];
}

/** Reads files as one stream: a file without a title continues the section before it. */
class RuleReader implements RuleSet {
  readonly sections = new Map<string, Map<string, Rule>>();
  readonly overrides = new Map<string, RuleSource>();
  readonly warnings: RuleWarning[] = [];
  titleCount = 0;
  ruleCount = 0;
  overrideCount = 0;
  /** `skipped` follows a title that has already had its warning. */
  private section: Map<string, Rule> | 'overrides' | 'skipped' | null = null;

  read(source: RuleSource, unfinished: boolean): void {
    const { file, line, text } = source;
    const fault = text && (text.startsWith('[') ? this.readTitle(text) : this.readEntry(source));
    const message = [fault, unfinished && MAY_BE_CUT].filter(Boolean).join('; ');
    if (message) this.warnings.push({ file, line, message });
  }

  /** Each of these returns what is wrong with the line, if anything. */
  private readTitle(text: string): string | null {
    const title = /^\[(.*)\]$/.exec(text)?.[1].trim().toLowerCase() ?? '';
    const pair = TITLES.get(title);
    this.section = 'skipped';
    if (title === 'allowedoverrides' || title.endsWith('intersectionsolutions')) this.titleCount++;
    if (title === 'allowedoverrides') {
      this.section = 'overrides';
      return null;
    }
    if (!pair || pair[0] === pair[1])
      return `${quoted(text)} does not name two different networks; its rules are skipped`;
    const [first, second] = pair;
    if (!comesFirstInTitle(first, second)) {
      return `the title is reversed, so its rules are skipped: it must be [${second}${first}IntersectionSolutions]`;
    }
    const earlier = this.sections.get(pairKey(first, second));
    this.section = earlier ?? new Map();
    this.sections.set(pairKey(first, second), this.section);
    return earlier ? `${quoted(text)} appears again; its rules are merged` : null;
  }

  private readEntry(source: RuleSource): string | null {
    const { section } = this;
    const equals = source.text.indexOf('=');
    if (section === 'skipped') return null;
    if (equals < 0) return `${quoted(source.text)} is neither a rule nor a comment`;
    if (!section) return 'a rule comes before any section title';
    const fields = source.text
      .slice(equals + 1)
      .split(',')
      .map((field) => field.trim());
    return section === 'overrides'
      ? this.readOverride(fields, source)
      : this.readRule(fields, source, section);
  }

  private readOverride(fields: readonly string[], source: RuleSource): string | null {
    const [first, second] = fields.map(networkNamed);
    if (fields.length !== 2 || !first || !second)
      return `${quoted(fields.join(','))} is not two network names`;
    this.overrides.set(pairKey(first, second), source).set(pairKey(second, first), source);
    this.overrideCount++;
    return null;
  }

  private readRule(fields: readonly string[], source: RuleSource, section: Map<string, Rule>): string | null {
    if (fields.length !== 5)
      return `a rule has 5 fields (two flag words, id, rotation, flip), and this has ${fields.length}`;
    const unreadable = fields.find((field) => parseWord(field) === undefined);
    if (unreadable !== undefined) return `${quoted(unreadable)} is not a 32-bit number`;
    const [first, second, id, rotation, flip] = fields.map(Number);
    if ([first, second].flatMap(edgesOf).some((edge) => edge > SHARED_EDGE)) return 'a flag is above 04';
    if (rotation > 3 || flip > 1) return 'the rotation must be 0 to 3, and the flip 0 or 1';
    section.set(flagsKey(first, second), { id, rotation, flip, source });
    this.ruleCount++;
    return null;
  }
}

/** Parses RUL1 files in the order given. A line that cannot be used is a warning, and the rest still loads. */
export function parseRules(files: readonly RuleFile[], drive: DriveSide = 'right'): RuleSet {
  const reader = new RuleReader();
  for (const file of files) {
    const lines = file.text.split(/\r\n?|\n/);
    for (const [index, line] of lines.entries()) {
      const text = line.replace(MARKERS[drive], '').split(';', 1)[0].trim();
      const unfinished = index === lines.length - 1 && isUnfinished(line);
      if (text || unfinished) reader.read({ file: file.name, line: index + 1, text }, unfinished);
    }
  }
  return reader;
}
