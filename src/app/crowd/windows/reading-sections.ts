// Each class's reading, and the bundled examples on the same scale.
import { SPEED_CLASSES, type SpeedClass } from '../../../layout/modes.ts';
import { exampleScale, fliesLikeExamples } from '../../../playtest/crowd/example-scale.ts';
import { HARDEST, intervalOf, readingText } from '../../../playtest/crowd/reading-words.ts';
import type { CrowdReport } from '../../../playtest/crowd/reports.ts';
import { CLASS_COLOURS, className, gridRow } from '../../playtest/look.ts';
import type { Playtesting } from '../../playtest/playtesting.ts';
import { el } from '../../widgets/dom.ts';
import { changeIn } from '../changes.ts';
import { hasEveryLap } from '../flights.ts';
import type { LiveCrowd } from '../live-crowd.ts';
import { changeMark, sinceWhen } from '../wording.ts';
import { mark } from './parts.ts';

function band(report: CrowdReport): HTMLElement {
  const [least, most] = intervalOf(report);
  return mark('band', least / HARDEST, most / HARDEST);
}

function scale(speedClass: SpeedClass, ...marks: HTMLElement[]): HTMLElement {
  const element = el('span', 'scale', ...marks);
  element.style.color = CLASS_COLOURS[speedClass];
  return element;
}

function classRow(crowd: LiveCrowd, playtesting: Playtesting, speedClass: SpeedClass): HTMLElement {
  const flight = crowd.flightOf(speedClass);
  const report = flight?.report ?? crowd.lastReportOf(speedClass);
  const row = gridRow(
    [
      className(speedClass),
      scale(speedClass, ...(report ? [band(report), mark('dot', report.difficulty / HARDEST)] : [])),
      el('span', 'reading', report ? readingText(report) : crowd.excuse ? '–' : '…'),
      changeMark(changeIn(crowd, speedClass), 1),
    ],
    () => playtesting.focusOn(speedClass),
  );
  row.classList.toggle('outdated', !flight);
  row.classList.toggle('filling', flight !== undefined && !hasEveryLap(flight));
  row.ariaPressed = String(speedClass === playtesting.focus);
  row.dataset.class = speedClass;
  return row;
}

export function classTable(crowd: LiveCrowd, playtesting: Playtesting): HTMLElement {
  const head = el(
    'div',
    'grid-row grid-head',
    el('span', { title: 'Choose the class whose crowd is shown' }, 'Class'),
    el('span', 'ends', el('span', {}, '0'), el('span', {}, `${HARDEST}`)),
    el('span', { title: 'Another crowd would read within this range 19 times in 20' }, 'Difficulty'),
    el(
      'span',
      { title: `Change ${sinceWhen(playtesting.live)}, by the same drivers. ≈ is within the noise` },
      '+/−',
    ),
  );
  const rows = SPEED_CLASSES.map((speedClass) => classRow(crowd, playtesting, speedClass));
  return el('div', 'grid readings', head, ...rows);
}

/** This layout's band runs down through them, so that no row moves as the reading does. */
export function examplesSection({ app }: Playtesting, report: CrowdReport): HTMLElement {
  const { speedClass } = report;
  const rows = exampleScale(speedClass).map(({ name, difficulty }) =>
    gridRow([
      el('span', 'example-reading', difficulty.toFixed(1)),
      scale(speedClass, band(report), mark('dot', difficulty / HARDEST)),
      el('span', { className: 'example', title: name }, name),
    ]),
  );
  const caveat =
    !fliesLikeExamples(app.session.layout.play) && 'They were flown in the default ship and mode.';
  return el(
    'section',
    { id: 'crowd-examples' },
    el('h3', {}, 'Beside the examples'),
    el('div', 'grid examples', ...rows),
    caveat && el('p', 'quiet note', caveat),
  );
}
