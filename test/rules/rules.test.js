import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { crossingFlags } from '../../src/rules/crossing-flags.ts';
import { rulesFrom } from '../../src/rules/default-rules.ts';
import { hexWord, transformWord } from '../../src/rules/flags.ts';
import { parseRules } from '../../src/rules/parse.ts';
import { lookUp, resolveTile } from '../../src/rules/solve.ts';
import { corpusPath, corpusText, describeCorpus } from '../support/corpus.js';

const parse = (text, drive) => parseRules([{ name: 'rules.txt', text }], drive);
const tile = (network, flags) => ({ network, flags: Number(flags) });
const square = (rules) => lookUp(rules, tile('Rail', 0x00020002), tile('Road', 0x02000200));
const TITLE = '[RoadRailIntersectionSolutions]';
const SQUARE = 'a=0x02000200,0x00020002';

describe('the parser', () => {
  test('takes any letter case, a BOM, CRLF, spaces, decimals and trailing comments', () => {
    const rules = parse(
      `\uFEFF ${TITLE.toUpperCase()} \r\n\r\n  a = 0X02000200 , 131074, 0xaB, 1, 0 ; x,y\r\n[allowedoverrides]\r\n1=ROAD, street`,
    );
    expect(square(rules)).toMatchObject({ id: 0xab, rotation: 1, flip: 0, source: { line: 3 } });
    expect(rules).toMatchObject({ titleCount: 2, ruleCount: 1, overrideCount: 1, warnings: [] });
  });

  test('lets the last of repeated keys win, and counts both', () => {
    const rules = parse(`${TITLE}\n${SQUARE},1,0,0\n${SQUARE},2,0,0`);
    expect([square(rules).id, rules.ruleCount]).toEqual([2, 2]);
  });

  test('switches on the right-hand lines unless told otherwise', () => {
    const text = `${TITLE}\n;###RHD###${SQUARE},1,0,0\n;###LHD###${SQUARE},2,0,0\n;;###RHD###${SQUARE},3,0,0`;
    expect([undefined, 'left', 'none'].map((drive) => square(parse(text, drive))?.id)).toEqual([
      1,
      2,
      undefined,
    ]);
  });

  test('continues a section into a file without a title', () => {
    const rules = parseRules([
      { name: 'a', text: TITLE },
      { name: 'b', text: `${SQUARE},5,0,0` },
    ]);
    expect(square(rules).source).toMatchObject({ file: 'b', line: 1 });
  });

  test.each([
    ['some prose', /neither a rule/],
    [`${SQUARE},1,0`, /has 4/],
    [`${SQUARE},0x1FFFFFFFF,0,0`, /32-bit/],
    ['a=0x02001100,0x00020002,1,0,0', /above 04/],
    [`${SQUARE},1,4,0`, /rotation/],
    [`[RailRoadIntersectionSolutions]\n${SQUARE},1,0,0`, /reversed.*\[RoadRail/],
    ['[RoadCanalIntersectionSolutions]', /two different networks/],
  ])('warns of %j with its file and line, and loads the rest', (bad, message) => {
    const rules = parse(`${TITLE}\n${SQUARE},9,0,0\n${bad}\n[AllowedOverrides]\n1=Road,Rail`);
    expect(rules.warnings).toEqual([{ file: 'rules.txt', line: 3, message: expect.stringMatching(message) }]);
    expect([square(rules).id, rules.ruleCount, rules.overrideCount]).toEqual([9, 1, 1]);
  });

  test('accounts for every damaged line as a rule or a warning', () => {
    const damage = fc.tuple(fc.nat(40), fc.nat(5), fc.string({ unit: fc.constantFrom(...'0x19fF,= -.é') }));
    const property = fc.property(damage, ([at, cut, text]) => {
      const clean = `${SQUARE},0x03010100,1,0`;
      const rules = parse(`${TITLE}\n${clean.slice(0, at)}${text}${clean.slice(at + cut)}`);
      expect(rules.ruleCount + rules.warnings.length).toBe(1);
      for (const rule of rules.sections.get('Road/Rail').values())
        expect(Number.isInteger(rule.id)).toBe(true);
    });
    fc.assert(property, { numRuns: Number(process.env.HOVERLINE_RUNS ?? 2000) });
  });
});

describe('the built-in rules', () => {
  const rules = rulesFrom(null);

  test.each([
    ['Road', 'Street', ['replaced', 'solved', 'solved', 'solved']],
    ['Road', 'OneWayRoad', ['replaced', 'solved', 'solved', 'solved']],
    ['Street', 'OneWayRoad', ['replaced', 'impossible', 'solved', 'impossible']],
    ['Road', 'Rail', ['replaced', 'impossible', 'solved', 'impossible']],
    ['Rail', 'Street', ['impossible', 'impossible', 'impossible', 'impossible']],
  ])('for %s and %s at 0°, 45°, 90° and 135° give %j', (first, second, outcomes) => {
    const outcomeAt = (angle) => {
      const flags = crossingFlags([first, second], angle);
      return resolveTile(rules, tile(first, flags[0]), tile(second, flags[1])).outcome;
    };
    expect([0, 45, 90, 135].map(outcomeAt)).toEqual(outcomes);
  });

  test('have a line for each orientation of a piece', () => {
    expect([rules.warnings, rules.sections.get('Road/Street').size]).toEqual([[], 2 + 8 + 4 + 4]);
    expect(lookUp(rules, tile('Road', 0x00020002), tile('Street', 0x00030100))).toMatchObject({
      rotation: 1,
      flip: 0,
    });
    expect(lookUp(rules, tile('Road', 0x02000200), tile('Street', 0x00030100))).toMatchObject({
      rotation: 0,
      flip: 1,
    });
  });
});

describeCorpus('the Network Addon Mod’s rules', () => {
  const expected = () => JSON.parse(corpusText('rul1/expected.json'));
  const load = (drive) => {
    const names = readdirSync(corpusPath('rul1/nam'), { recursive: true }).filter((name) =>
      name.endsWith('.txt'),
    );
    const files = names.sort().map((name) => ({ name, text: corpusText('rul1/nam', name) }));
    return parseRules(files, { RHD: 'right', LHD: 'left', none: 'none' }[drive]);
  };

  test.each(['RHD', 'LHD', 'none'])('give the totals and look-ups for drive side %s', (drive) => {
    const { totals, files, lookups } = expected();
    const rules = load(drive);
    expect(rules).toMatchObject({
      titleCount: totals.sections,
      ruleCount: totals.activeRules[drive],
      overrideCount: totals.overrides,
    });
    expect([...rules.sections.values()].reduce((sum, section) => sum + section.size, 0)).toBe(
      totals.distinctKeys[drive],
    );
    expect(rules.overrides.size).toBe(2 * totals.overridePairs);
    const malformed = Object.entries(files).flatMap(([file, { malformedLines }]) =>
      malformedLines.map((line) => ({ file, line })),
    );
    expect(rules.warnings).toMatchObject(malformed);
    for (const { networkA, flagsA, networkB, flagsB, result, source } of lookups.filter(
      (lookup) => lookup.drive === drive,
    )) {
      const rule = lookUp(rules, tile(networkA, flagsA), tile(networkB, flagsB));
      expect(rule && { id: hexWord(rule.id), rotation: rule.rotation, flip: rule.flip }).toEqual(result);
      if (rule) expect(`${rule.source.file}:${rule.source.line}`).toBe(source);
    }
  });

  test('resolve shared tiles', () => {
    const rules = load('RHD');
    for (const {
      drawn,
      drawnFlags,
      existing,
      existingFlags,
      outcome,
      survivor,
      id,
      rotation,
      flip,
    } of expected().resolutions) {
      const verdict = resolveTile(rules, tile(drawn, drawnFlags), tile(existing, existingFlags));
      expect(verdict).toMatchObject(
        {
          replaced: { outcome, winner: survivor },
          none: { outcome: 'impossible' },
          piece: { outcome: 'solved', rule: { id: Number(id), rotation, flip } },
        }[outcome],
      );
    }
  });

  test('agree on rotation and flip', () => {
    for (const { word, rotation, flip, result } of expected().transforms)
      expect(hexWord(transformWord(Number(word), rotation, flip))).toBe(result);
  });
});
