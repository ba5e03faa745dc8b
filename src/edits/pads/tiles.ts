// Which tiles a pad takes, and how it is written so as to stay on them.
import { DEFAULT_PAD, type Pad } from '../../layout/pad.ts';
import { middleOfSection, sectionOfPad } from '../../track/fittings/pads.ts';
import { otherSide, type Place, type Span } from '../../track/span.ts';

export type PadSide = Required<Pad>['side'];

/** A border belongs to the tile after it. So much short of one, a pad is on the tile before. */
const HAIR = 1e-9;

/** A program's own pad may lack keys. */
export const sideOf = ({ side = DEFAULT_PAD.side }: Pad): PadSide => side;
export const atOf = ({ at = DEFAULT_PAD.at }: Pad): number => at;

export const opposite = (side: PadSide): PadSide => (side === 'both' ? side : otherSide(side));

/** The first of a span's `pads` that takes a tile of this side of the section. */
export function padOn(pads: readonly Pad[], { span, section }: Place, side: PadSide): Pad | undefined {
  const overlaps = (other: PadSide) => side === 'both' || other !== opposite(side);
  return pads.find((pad) => sectionOfPad(span, pad) === section && overlaps(sideOf(pad)));
}

const rounded = (at: number) => Math.round(at * 1e6) / 1e6;

/** `at`, rounded for the file, if that is on the section or at its end. Otherwise the section's middle. */
export function atWithin(place: Place, at = middleOfSection(place)): number {
  const middle = middleOfSection(place);
  const isOn = (each: number) => sectionOfPad(place.span, { at: each }) === place.section;
  return [rounded(at), rounded(at) - HAIR, rounded(middle)].find(isOn) ?? middle;
}

export const mirroredPads = (pads: readonly Pad[] = []): Pad[] =>
  pads.map((pad) => ({ ...pad, side: opposite(sideOf(pad)) }));

/** The same tiles, counted from the span's other end. Without floor there are no tiles to keep to. */
export function reversedPads(pads: readonly Pad[], span: Span | undefined): Pad[] {
  return mirroredPads(pads).map((pad) => {
    const at = 1 - atOf(pad);
    if (!span || span.isGap) return { ...pad, at: rounded(at) };
    return { ...pad, at: atWithin({ span, section: span.sections - 1 - sectionOfPad(span, pad) }, at) };
  });
}
