// Reads a number as people type it. Nothing is guessed: what could mean two things is refused.
import { parseNumber } from '@tweakpane/core/dist/common/converter/number.js';
import { InputError } from '../../layout/input-error.ts';
import type { Quantity, Unit } from '../../layout/key-kinds.ts';
import { withCommas } from '../../layout/limits.ts';
import { clamp } from '../../math/scalar.ts';

/** A metre is a unit, as it is in exported meshes. */
const UNITS: Readonly<Record<Unit, { readonly signs: RegExp; readonly described: string }>> = {
  length: { signs: /^(m|met(re|er)s?|u|units?)$/, described: 'a length in units' },
  angle: { signs: /^([°º˚]|degs?|degrees?)$/, described: 'an angle in degrees' },
  factor: { signs: /^[×x%]$/, described: 'a factor, such as 0.5 or 50%' },
};

/** A sum of numerals, and the word or sign after it. */
const TYPED = /^((?:[\d.]e[-+]?\d|[-+*/()\d.,'’ ])+?) ?([\p{L}°˚×%"]*)$/u;
const NUMERAL = /([\d.,](?:[\d.,'’ ]*[\d.,])?)(e[-+]?\d+)?/g;
const PLAIN = /^(\d+[.,]?\d*|[.,]\d+)$/;
/** Thousands set apart by one mark, and then perhaps decimals after another. */
const GROUPED = /^([1-9]\d{0,2}([.,'’ ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d*))?$/;
/** A key that was struck twice, which arithmetic would cancel out. */
const DOUBLED_SIGN = /^[-+]{2}/;
const DECIMALS_OR_THOUSANDS = /^[1-9]\d{0,2},\d{3}$/;

function readNumeral(digits: string, exponent = ''): number {
  if (DECIMALS_OR_THOUSANDS.test(digits)) {
    const [decimal, thousands] = ['.', ''].map((mark) => Number(digits.replace(',', mark)));
    throw new InputError(`“${digits}” could be ${decimal} or ${thousands}`);
  }
  if (PLAIN.test(digits)) return Number(digits.replace(',', '.') + exponent);
  const [, whole, , decimals = ''] = GROUPED.exec(digits) ?? [];
  return whole ? Number(`${whole.replace(/\D/g, '')}.${decimals}${exponent}`) : Number.NaN;
}

const inPlainCharacters = (text: string): string =>
  text
    .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    .replace(/[−–‐‑]/g, '-')
    .replace(/\s+/g, ' ')
    .replace(/([-+]) /g, '$1')
    .toLowerCase();

/** Reads `2,5`, `−4`, `1 000`, `90/4` and, where the unit fits, `30°`, `5 m` and `50%`. Else an InputError says why not. */
export function readNumber(typed: string, { unit, whole }: Quantity = {}): number {
  const text = typed.trim();
  if (!text) throw new InputError('no number was typed');
  const [, sum = '', sign] = TYPED.exec(inPlainCharacters(text)) ?? [];
  const value = parseNumber(sum.replace(NUMERAL, (_, digits, power) => `${readNumeral(digits, power)}`));
  if (value === null || !Number.isFinite(value) || DOUBLED_SIGN.test(sum))
    throw new InputError(`“${text}” is not a number`);
  const { signs, described = 'a plain number' } = unit ? UNITS[unit] : {};
  if (sign && !signs?.test(sign)) throw new InputError(`“${text}” is not ${described}`);
  if (whole && !Number.isInteger(value)) throw new InputError(`“${text}” is not a whole number`);
  // Adding 0 turns −0 into 0.
  return (sign === '%' ? Number((value / 100).toPrecision(15)) : value) + 0;
}

/** The nearest value within the limits, and a phrase such as "stops at 0.1, its least" if that is another. */
export function stopAtLimits(wanted: number, { limits }: Quantity): { value: number; stop?: string } {
  const value = limits ? clamp(wanted, ...limits) : wanted;
  if (value === wanted) return { value };
  return { value, stop: `stops at ${withCommas(value)}, its ${value > wanted ? 'least' : 'greatest'}` };
}
