import { expect, test, vi } from 'vitest';
import { parseDocument } from '../../../src/formats/io/dom.ts';
import { refusal } from '../support.js';

const withEntities = (entities, body) =>
  `<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [\n${entities.join('\n')}\n]>\n${body}`;

test("blank lines, a declaration and Illustrator's entities keep the lines' numbers", () => {
  const text = withEntities(['<!ENTITY ns_svg "urn:svg">'], '<svg xmlns="&ns_svg;" id="a&amp;b"/>');
  const root = parseDocument(`\n<?xml version="1.0"?>\n${text}`).documentElement;
  expect([root.namespaceURI, root.getAttribute('id'), root.lineNumber]).toEqual(['urn:svg', 'a&b', 6]);
});

test('tags in comments and CDATA, and those that close themselves, are no depth', () => {
  const body = '<!-- <b> --><![CDATA[<br>]]><c d="1>0"/>'.repeat(300);
  expect(parseDocument(`<a>${body}</a>`).getElementsByTagName('c')).toHaveLength(300);
});

test.each([
  ['crossed tags', '<a>\n<b>\n<c></b></a>', /^line 3: this is not valid XML \(.*mismatch/],
  ['no element', 'a note', /^line 1: this is not valid XML/],
  ['an open element', '<a>\n<b/>', /cut short.* line 2$/],
  ['half a tag', '<a>\n<b c="', /cut short.* line 2$/],
  [
    'an entity of entities',
    withEntities(['<!ENTITY a "ha">', '<!ENTITY b "&a;&a;">'], '<svg>&b;</svg>'),
    /entity not found:&b;/,
  ],
  [
    'an entity that names a file',
    withEntities(['<!ENTITY a SYSTEM "a.txt">'], '<svg>&a;</svg>'),
    /not found/,
  ],
  [
    'an entity used without end',
    withEntities([`<!ENTITY a "${'a'.repeat(500)}">`], `<svg>${'&a;'.repeat(20_000)}</svg>`),
    /entities make it too large/,
  ],
  ['great depth', '<a>'.repeat(5000), /the limit for XML is 200 elements, one within another/],
  ['great length', `<a>${'<b c="1"/>'.repeat(300_000)}</a>`, /600,000 elements and attributes/],
])('%s is refused, and the console stays quiet', async (_, text, message) => {
  const spies = ['error', 'warn'].map((level) => vi.spyOn(console, level));
  expect(await refusal(() => parseDocument(text))).toMatch(message);
  for (const spy of spies) expect(spy).not.toHaveBeenCalled();
});
