import { type Coaster, coasterResult, extentOf, fitInMetres } from '../curves/coaster.ts';
import { scaleFor, USUAL_WIDTH } from '../curves/sizing.ts';
import { rounded, type Tolerance } from '../fit/sample.ts';
import type { ReadOptions, ReadResult } from '../format.ts';
import { counted, listed } from '../io/text.ts';
import { decodeDesign } from './decode.ts';
import { type Design, readDesign } from './design.ts';
import { pieceSamples } from './piece-samples.ts';
import { TILE } from './shapes.ts';
import { type Walk, walk } from './walk.ts';

/** In metres. The game's own car paths are rounded to twice this distance. */
const TOLERANCE: Tolerance = { distance: 0.06, degrees: 2 };
/** At this scale, tracks on neighbouring tiles have room for the usual floor and walls. */
const LEAST_SCALE = 1.5;
const HEIGHT_STEP = 8;

/** Where the last piece ends, seen from the start of the first, in the game's terms. */
function describeMiss({ end, turn }: Walk): string {
  const part = (amount: number, unit: string, more: string, less: string) =>
    amount === 0 ? [] : `${counted(Math.abs(amount), unit)} ${amount > 0 ? more : less}`;
  const parts = [
    part(end[0] / TILE, 'tile', 'ahead', 'behind'),
    part(end[1] / TILE, 'tile', 'to the right', 'to the left'),
    part(end[2] / HEIGHT_STEP, 'height step', 'up', 'down'),
    turn === 0 ? [] : `turned ${turn > 4 ? `${(8 - turn) * 45}° left` : `${turn * 45}° right`}`,
  ].flat();
  return `open: it ends ${parts.length > 0 ? parts.join(', ') : 'at its start, but at another slope or bank'}`;
}

function storedFacts({ stored: s }: Design): [string, string][] {
  if (s.lengthM === 0) return [['Test run', 'none was stored']];
  return [
    ['Stored ratings', `excitement ${s.excitement}, intensity ${s.intensity}, nausea ${s.nausea}`],
    [
      'Stored ride',
      `${s.lengthM} m, ${counted(s.inversions, 'inversion')}, ${counted(s.drops, 'drop')} of up to ${s.highestDropM} m`,
    ],
    ['Stored speed', `${s.topSpeedKmh} km/h at most, ${s.averageSpeedKmh} on average`],
    ['Stored forces', `${s.negativeG} to ${s.positiveG} g vertical, ${s.lateralG} g lateral`],
  ];
}

function warningsOf({ pieces, misfits }: Walk): string[] {
  const switchbacks = pieces.filter(({ shape }) => shape.kind === 'switchback').length;
  const kinks = `the track has a kink wherever a piece does not carry on from the one before: ${listed(misfits.map(String))}`;
  return [
    ...(misfits.length > 0 ? [kinks] : []),
    ...(switchbacks > 0
      ? [`a craft cannot reverse, so a teleporter stands in for ${counted(switchbacks, 'switchback')}`]
      : []),
  ];
}

function coasterOf(design: Design): Coaster {
  const laid = walk(design.pieces);
  const { closed, footprint, end, turn } = laid;
  const { samples, length } = pieceSamples(laid);
  const [pieces, lengthM, heightM] = [design.pieces.length, rounded(length, 10), extentOf(samples, 1)];
  const { game, ride, stored } = design;
  const miss = closed
    ? null
    : { forward: end[0] / TILE, right: end[1] / TILE, up: end[2] / HEIGHT_STEP, turn: 45 * turn };
  return {
    samples,
    closed,
    length,
    colours: design.colours,
    warnings: warningsOf(laid),
    summary: { game, ride, pieces, closed, miss, footprint, heightM, lengthM, stored },
    facts: [
      ['Design', `${ride}, from ${game}`],
      ['Pieces', String(pieces)],
      ['Circuit', closed ? 'closed' : describeMiss(laid)],
      ['Footprint', `${footprint.map((tiles) => rounded(tiles, 10)).join(' × ')} tiles`],
      ['Height', `${heightM} m`],
      ['Length', `${lengthM} m`],
      ...storedFacts(design),
    ],
  };
}

/** Reads a TD4 or a TD6 file; the version inside decides which, whatever it is called. */
export function readRct(bytes: Uint8Array, options: ReadOptions = {}): ReadResult {
  const coaster = coasterOf(readDesign(decodeDesign(bytes)));
  const inMetres = fitInMetres(coaster, TOLERANCE);
  const { width = USUAL_WIDTH, scale = scaleFor(inMetres, coaster, width, LEAST_SCALE) } = options;
  return coasterResult(coaster, inMetres, { scale, width });
}
