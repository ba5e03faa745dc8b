import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { layoutIdOf } from '../../../src/formats/layout-id.ts';
import { inflate } from '../../../src/formats/link/deflate.ts';
import { findFragment } from '../../../src/formats/link/fragment.ts';
import { LINK_LIMITS } from '../../../src/formats/link/limits.ts';
import { readLink, writeLink } from '../../../src/formats/link/link.ts';
import { packGhost } from '../../../src/formats/link/packed-ghost.ts';
import { lengthWarnings, pageAt, pageWarnings } from '../../../src/formats/link/reach.ts';
import { correctionsOf, seriesFrom } from '../../../src/formats/link/series.ts';
import { readProject } from '../../../src/formats/project/read-project.ts';
import { projectText } from '../../../src/formats/project/write-project.ts';
import { readGhost, writeGhost } from '../../../src/formats/recordings/ghost-file.ts';
import { createBlockout } from '../../../src/layout/create.ts';
import { EXAMPLES } from '../../../src/layout/examples.ts';
import { BestLaps } from '../../../src/play/best-laps.ts';
import { ROW, ROW_SIZE, splitTime } from '../../../src/sim/replay/ghost.ts';
import { layoutHash } from '../../../src/sim/replay/hash.ts';
import { Track } from '../../../src/track/track.ts';
import { example } from '../../play/support.js';
import { layoutOf, routeThrough } from '../../support/layouts.js';
import { fixture, refusal, setPieces, textOf } from '../support.js';
import { lapOn, linkHolding, PAGE } from './support.js';

const FIRST_LIGHT = example('first-light.json');
const LINK = (await writeLink(FIRST_LIGHT, { page: PAGE })).link;
const PROJECT = JSON.stringify(JSON.parse(projectText(FIRST_LIGHT)));

const shared = async (layout, ghost) => readLink((await writeLink(layout, { page: PAGE, ghost })).link);

describe('a layout', () => {
  test.each(EXAMPLES)('$name comes back as the same project', async ({ file }) => {
    const layout = example(file);
    const back = await shared(layout);
    expect(projectText(back.layout)).toBe(projectText(layout));
    expect([layoutHash(back.layout), layoutIdOf(back.layout)]).toEqual([
      layoutHash(layout),
      layoutIdOf(layout),
    ]);
    expect(back).toMatchObject({ ghost: undefined, dropped: [], warnings: [] });
  });

  test("First Light's link is under 1,500 characters, with a ghost too, and its fragment is letters and digits", async () => {
    const { link } = await writeLink(FIRST_LIGHT, { page: PAGE, ghost: lapOn(FIRST_LIGHT) });
    expect(Math.max(LINK.length, link.length)).toBeLessThan(1500);
    expect(link).toMatch(/^https:\/\/example\.org\/hoverline\/#[a-z\d]+$/i);
  });

  test('keeps every key but three, and both sides are told of those', async () => {
    const full = readProject(fixture('format-1.json')).layout;
    const [first, ...others] = full.routes;
    const kept = {
      ...full,
      id: 'lasting',
      author: '<b>Zoë</b> 🏁',
      notes: 'Two\nlines, a # and %23',
      routes: [{ ...first, name: 'Pit lane' }, ...others],
      rules: [{ name: 'rules.txt', text: '[AllowedOverrides]\r\n1=Road,Street\r\n' }],
      reference: null,
      ctlSource: undefined,
    };
    const mesh = { positions: new Float32Array(9), indices: Uint32Array.of(0, 1, 2) };
    const ctlSource = { reading: { worldTangents: false, wallsFromNode: false }, base64: 'AAAA' };
    const layout = { ...kept, reference: full.reference, blockout: createBlockout(mesh), ctlSource };
    const { link, dropped } = await writeLink(layout);
    const back = await readLink(link);
    expect(projectText(back.layout)).toBe(projectText(kept));
    expect([layoutHash(back.layout), back.dropped]).toEqual([layoutHash(layout), dropped]);
    expect(dropped.join('|')).toMatch(/^the reference image\|the blockout .*sight lines.*\|the CTL file/);
  });

  test('that is too large is refused, whether packed or unpacked', async () => {
    const nodes = Array.from({ length: 4000 }, (_, at) => [Math.sin(at), Math.cos(at), Math.PI * at]);
    expect(await refusal(() => writeLink(layoutOf(routeThrough(nodes))))).toMatch(
      /too large for a link: it would take 1\d\d,\d+ characters, and the limit is 100,000; send it as a file/,
    );
    const rules = [{ name: 'long.txt', text: ';'.repeat(LINK_LIMITS.unpackedBytes) }];
    expect(await refusal(() => writeLink({ ...FIRST_LIGHT, rules }))).toMatch(/unpack to .* limit is 4 MB/);
  });

  test('of version 1 opens as it was sent', async () => {
    const sent = {
      hash: 'dffa2fd26b5f2110',
      contest: 'Halberd · 2159 · player',
      lapTime: 22.59175189938408,
      rows: 679,
      row: [11.1, 272.62, 107.43, 2.11, 40.86, 0.21, -0.03, -0.98, 0.01, 1, -0.03, 0],
    };
    const { layout, ghost, dropped } = await readLink(textOf(fixture('links/version-1.txt')));
    expect(layout).toMatchObject({ id: 'lasting', author: 'Zoë', notes: 'Lift for\nthe last turn' });
    expect([layoutHash(layout), dropped]).toEqual([sent.hash, ['the reference image']]);
    expect(ghost).toMatchObject({ layout: sent.hash, contest: sent.contest, lapTime: sent.lapTime });
    expect(ghost.rows).toHaveLength(sent.rows * ROW_SIZE);
    const misses = sent.row.map((value, column) => Math.abs(ghost.rows[333 * ROW_SIZE + column] - value));
    expect(Math.max(...misses)).toBeLessThan(0.13);
  });
});

describe('a ghost', () => {
  test('any series comes back within a step', () => {
    const series = fc.array(fc.double({ min: -1e5, max: 1e5, noNaN: true }), { minLength: 2, maxLength: 70 });
    const holds = (values, step) => {
      const back = seriesFrom(correctionsOf(values, step), values.length, step);
      return values.every((value, at) => Math.abs(back[at] - value) <= step * 1.001);
    };
    fc.assert(fc.property(series, fc.constantFrom(1 / 240, 1 / 8, 5000), holds));
  });

  test.each([
    ['a circuit', FIRST_LIGHT, false],
    ['a corkscrew, a jump and a teleporter', setPieces(), true],
  ])('of %s keeps its time, line, splits and cuts', async (_, layout, cuts) => {
    const flown = lapOn(layout);
    const { ghost } = await shared(layout, flown);
    const { rows, ...facts } = flown;
    expect(ghost).toMatchObject(facts);
    const within = [1 / 240, ...Array(4).fill(1 / 8), ...Array(6).fill(1 / 16), 0];
    const strays = rows.filter(
      (value, at) => Math.abs(value - ghost.rows[at]) > within[at % ROW_SIZE] * 1.001,
    );
    expect([...strays]).toEqual([]);
    expect(rows.some((value, at) => at % ROW_SIZE === ROW.CUT && value)).toBe(cuts);
    for (let share = 0.05; share < 1; share += 0.05)
      expect(Math.abs(splitTime(ghost, share) - splitTime(flown, share))).toBeLessThan(0.02);
    expect(readGhost(writeGhost(ghost)).lapTime).toBe(flown.lapTime);
    const bests = new BestLaps();
    bests.open(ghost, 'link');
    expect(bests.rival(new Track(layout), layout.play, 'player')).toMatchObject({ outdated: null });
  });

  test('that claims endless rows or impossible places is refused', async () => {
    const rows = new Float32Array(2 * ROW_SIZE);
    const good = packGhost({ contest: 'Zen', layout: 'a', ship: 'b', lapTime: 2, lapLength: 2, rows });
    const read = (change) =>
      readLink(linkHolding(`${PROJECT}\n${JSON.stringify({ ghost: { ...good, ...change } })}`));
    expect((await read({})).ghost.rows).toEqual(rows);
    for (const change of [{ rows: 2e9 }, { rows: 1 }, { columns: good.columns.with(2, '(99999999999999)') }])
      expect(await refusal(() => read(change))).toMatch(/^the link is damaged/);
  });
});

describe('on its way', () => {
  const inLines = (width, joint) => LINK.replace(new RegExp(`.{${width}}`, 'g'), `$&${joint}`);
  const encoded = (text) =>
    text.replace(/[^%]/g, (each) => `%${each.charCodeAt(0).toString(16).padStart(2, 0)}`);

  test.each([
    ['wrapped', inLines(72, '\r\n')],
    ['wrapped within its heading', inLines(2, '\n ')],
    ['quoted in a reply', inLines(70, '\n> > ')],
    ['wrapped, in an address bar', inLines(72, '%0D%0A%20')],
    ['given soft hyphens and empty spaces', inLines(40, '\u00ad\u200b%E2%80%8B')],
    ['at the end of a sentence', `Try #3 (${LINK}). It is great!`],
    ['in Markdown', `[My track](<${LINK}>)`],
    ['percent-encoded', encoded(LINK)],
    ['behind a redirect', `https://example.org/?url=${encodeURIComponent(encodeURIComponent(LINK))}&data=05`],
    ['without its page', LINK.slice(PAGE.length)],
  ])('a link that is %s opens', async (_, text) => {
    expect(projectText((await readLink(text)).layout)).toBe(projectText(FIRST_LIGHT));
  });

  test('a link that is cut anywhere is refused as cut short', async () => {
    for (let length = 0; length < LINK.length; length++)
      expect(await refusal(() => readLink(LINK.slice(0, length)))).toContain('cut short');
    expect(await refusal(() => readLink(LINK.slice(0, -25)))).toContain('by 25 characters');
  });

  test('no changed character gives another layout', async () => {
    let refused = 0;
    for (let at = PAGE.length; at < LINK.length; at++) {
      const changed = LINK.slice(0, at) + (LINK[at] === '7' ? 'z' : '7') + LINK.slice(at + 1);
      const outcome = await readLink(changed).catch((error) => refusal(() => Promise.reject(error)));
      if (outcome.layout) expect(projectText(outcome.layout)).toBe(projectText(FIRST_LIGHT));
      else refused++;
    }
    expect(refused).toBeGreaterThan(LINK.length - PAGE.length - 5);
    expect(await refusal(() => readLink(LINK.toLowerCase()))).toMatch(/^the link is damaged/);
  });

  test('a newer version says so, whatever follows it', async () => {
    for (const link of [LINK.replace('#hl1x', '#hl2x'), '#hl2xAnotherShape'])
      expect(await refusal(() => readLink(link))).toMatch(
        /version 2 is newer than version 1.*update Hoverline/,
      );
  });

  test('an inflated link is refused without being unpacked', async () => {
    const bomb = Buffer.alloc(64 * 1024 * 1024, ' ');
    expect(await refusal(() => readLink(linkHolding(bomb)))).toBe(
      'the link unpacks to more than 4 MB, which is the limit',
    );
    const read = vi.spyOn(ReadableStreamDefaultReader.prototype, 'read');
    onTestFinished(() => read.mockRestore());
    await refusal(() => inflate(deflateSync(bomb)));
    const sizes = read.mock.settledResults.map(({ value }) => value.value?.length ?? 0);
    expect(sizes.reduce((sum, size) => sum + size) / LINK_LIMITS.unpackedBytes).toBeCloseTo(1, 1);
    expect(await refusal(() => readLink(`#hl1x5000000x${'A'.repeat(5e6)}`))).toContain('100,000 characters');
  });

  test('its layout is held to the limits of a file', async () => {
    const far = PROJECT.replace('[0,0,40]', '[0,0,4e9]');
    expect(await refusal(() => readLink(linkHolding(`${far}\n{}`)))).toContain('100,000');
  });

  test('other fragments are not links', () => {
    expect(['', '#', '#top', '#help', '#hlx', '#hl1-notes', '#%', 'hl1x2xAA'].filter(findFragment)).toEqual(
      [],
    );
  });
});

describe('its reach', () => {
  test.each([
    [' https://me:secret@Example.org/a b/?file=mine.json#old ', 'https://example.org/a%20b/', /^$/],
    ['example.org/hoverline/', 'https://example.org/hoverline/', /^$/],
    ['localhost:2159', 'http://localhost:2159/', /this computer/],
    ['http://[::1]:80/', 'http://[::1]/', /this computer/],
    ['https://192.168.1.4/', 'https://192.168.1.4/', /private/],
    ['https://172.32.0.1/', 'https://172.32.0.1/', /^$/],
    ['studio.local', 'https://studio.local/', /private/],
    ['http://example.org', 'http://example.org/', /WebGPU needs https/],
  ])('the page %s', (address, href, warning) => {
    expect(pageAt(address).href).toBe(href);
    expect(pageWarnings(pageAt(address)).join()).toMatch(warning);
  });

  test('what is not a page is refused', async () => {
    for (const address of ['', 'javascript:alert(1)', 'file:///a/', '/home/me/page', 'C:\\page', 'my page'])
      expect(await refusal(() => pageAt(address))).toContain('is not the address of a page');
  });

  test('a long link names the places that it will not fit', () => {
    expect([2000, 2001, 5000].map((length) => lengthWarnings('x'.repeat(length)))).toEqual([
      [],
      ['the link is too long for a message on Discord (2,000)'],
      ['the link is too long for a message on Discord (2,000) or Telegram (4,096)'],
    ]);
  });
});
