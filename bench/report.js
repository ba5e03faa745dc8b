import { describeCount, describeTime } from '../src/app/benchmark/figures.ts';
import { table } from '../src/formats/io/table.ts';
import { InputError } from '../src/layout/input-error.ts';
import { describeFigure } from '../src/layout/limits.ts';

/** A row's values are milliseconds unless it names another unit. */
const amount = (value, unit) => (unit ? `${describeFigure(value)} ${unit}` : describeTime(value));

const withSpread = (value, spread, unit) =>
  amount(value, unit) + (spread ? ` ±${Math.round(100 * spread)}%` : '');

function verdict({ ours, ratio, atLeast, atMost, under, unit }) {
  const judged = (target, met) => `${target} ${met ? 'met' : 'MISSED'}`;
  if (atLeast) return judged(`≥ ${describeFigure(atLeast)}×`, ratio >= atLeast);
  if (atMost) return judged(`≤ ${atMost}×`, ratio <= atMost);
  return under ? judged(`< ${amount(under, unit)}`, ours < under) : '';
}

function cells(row) {
  const { name, detail, size, ours, spread, peer, peerSpread, peerName, ratio, scaling, unit, change } = row;
  return [
    detail ? `${name} (${detail})` : name,
    size ? describeCount(size) : '',
    withSpread(ours, spread, unit),
    peer === null ? '' : `${withSpread(peer, peerSpread, unit)} ${peerName}`,
    ratio === null ? '' : `${describeFigure(ratio)}× ${scaling ? 'as much' : 'as fast'}`,
    verdict(row),
    change === undefined ? '' : `${change < 0 ? '−' : '+'}${Math.abs(100 * change).toFixed(0)}%`,
  ];
}

function breakdown({ parts, peers, unit }) {
  const listed = (values) =>
    Object.entries(values ?? {}).map(([name, value]) => `${name} ${amount(value, unit)}`);
  return [listed(parts), listed(peers)]
    .filter((list) => list.length > 0)
    .map((list) => `    ${list.join(', ')}`);
}

export function describe({ adapter, host, processor, results }, old) {
  const titles = [
    'case',
    'sections',
    'Hoverline',
    'fastest peer, or small case',
    'ratio',
    'target',
    old ? 'change' : '',
  ];
  const [heading, ...lines] = table([titles, ...results.map(cells)]);
  return [
    `Adapter: ${adapter}`,
    `${host} on ${processor}`,
    ...(old ? [`Compared with a run on ${old.adapter}`] : []),
    'Medians, with half the range between the quartiles.',
    '',
    heading,
    ...results.flatMap((row, i) => [lines[i], ...breakdown(row)]),
  ];
}

export function parseReport(bytes) {
  let report;
  try {
    report = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new InputError('this is not JSON; save a report with `npm run --silent bench -- --json`');
  }
  if (!Array.isArray(report?.results)) throw new InputError('this is not a report: it has no results');
  return report;
}

/** Gives each row that the old report also has its `change`: 0.1 is a tenth slower. */
export function compareWith(old, results) {
  return results.map((row) => {
    const before = old.results.find((other) =>
      ['name', 'size', 'detail'].every((key) => other?.[key] === row[key]),
    );
    return before?.ours > 0 ? { ...row, before: before.ours, change: row.ours / before.ours - 1 } : row;
  });
}
