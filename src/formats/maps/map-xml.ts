// What GPX and KML have in common.
import type { Document, Element } from '@xmldom/xmldom';
import { InputError } from '../../layout/input-error.ts';
import { parseDocument } from '../io/dom.ts';
import { decodeText, quote, toNumber } from '../io/text.ts';
import { checkPlace, type Place } from './projection.ts';

export function parseMap(bytes: Uint8Array, root: 'gpx' | 'kml'): Document {
  const xml = parseDocument(decodeText(bytes));
  const found = xml.documentElement?.tagName ?? '';
  if (found === root) return xml;
  throw new InputError(`this is not ${root.toUpperCase()}: its first element is ${quote(found)}`);
}

export const elementsOf = (within: Document | Element, ...names: string[]): Element[] =>
  names.flatMap((name) => [...within.getElementsByTagName(name)]);

export function removeAll(xml: Document, ...names: string[]): void {
  for (const element of elementsOf(xml, ...names)) element.parentNode?.removeChild(element);
}

/** The name of the first of `parents` that has one. */
export function titleOf(xml: Document, ...parents: string[]): string {
  const title = elementsOf(xml, 'name').find(({ parentNode }) =>
    parents.includes(parentNode?.nodeName ?? ''),
  );
  return title?.textContent?.trim() ?? '';
}

/** togeojson passes over a point that it cannot read, and reads "45,27" as 45, so each is checked first. */
export function placeOf(
  { lineNumber }: Element,
  [longitude, latitude, height]: readonly (string | null | undefined)[],
): Place {
  const read = (name: string, text: string | null | undefined) => {
    const value = toNumber(text?.trim() ?? '');
    if (!Number.isNaN(value)) return value;
    throw new InputError(
      `line ${lineNumber}: a point's ${name} is ${text ? quote(text) : 'missing'}; it must be a number`,
    );
  };
  const hasHeight = height?.trim() && height.trim() !== 'NaN';
  return checkPlace(
    [
      read('longitude', longitude),
      read('latitude', latitude),
      hasHeight ? read('height', height) : Number.NaN,
    ],
    `line ${lineNumber}`,
  );
}
