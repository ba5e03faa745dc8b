// The playtest's answer in the status line, where it shows even with every window closed.
import { counted } from '../../formats/io/text.ts';
import { lapOf } from '../../playtest/laps/find-lap.ts';
import { el, setChildren, setText } from '../widgets/dom.ts';
import type { LivePlaytest } from './live.ts';
import { CLASS_COLOURS, swatch, TONES, timeChange } from './look.ts';
import { type Playtesting, whenChanged } from './playtesting.ts';

function problemTally({ problems, problemCount }: LivePlaytest): { text: string; tone: string } {
  const errors = problems.filter(({ severity }) => severity === 'error').length;
  if (problemCount === 0) return { text: 'No problems', tone: 'good' };
  return { text: counted(problemCount, 'problem'), tone: errors > 0 ? 'error' : 'warning' };
}

function lapChip({ live: { result, reference }, focus }: Playtesting): (Node | string)[] {
  if (!result || result.classes[0].failure?.cause === 'no-track') return ['Playtest'];
  const dots = result.classes.map(({ finished, speedClass }) =>
    swatch(finished ? CLASS_COLOURS[speedClass] : TONES.line),
  );
  const failing = result.classes.filter(({ finished }) => !finished).length;
  const [time, before] = [result, reference].map((laps) => lapOf(laps, focus)?.lapTime);
  return [
    el('span', 'dots', ...dots),
    ...(failing > 0
      ? [el('span', 'error', failing === 1 ? '1 class fails' : `${failing} classes fail`)]
      : [`${focus} ${time?.toFixed(2)} s`, timeChange(time, before)]),
  ];
}

export function installStatusChips(playtesting: Playtesting): void {
  const { app, live } = playtesting;
  const chip = (id: string, title: string) =>
    el('button', {
      id: `status-${id}`,
      className: 'chip for-editing',
      title,
      onclick: () => app.commands.run(`window.${id}`),
    });
  const [laps, problems] = [
    chip('playtest', 'Show or hide the playtest'),
    chip('problems', 'Show or hide the problems'),
  ];
  app.slots.status.append(laps, problems);
  const updateLaps = whenChanged(
    () => [live.result, live.reference, playtesting.focus],
    () => setChildren(laps, ...lapChip(playtesting)),
  );
  playtesting.follow(() => {
    updateLaps();
    const { text, tone } = problemTally(live);
    // An empty page is no fault of the designer's.
    setText(problems, app.session.layout.routes.length > 0 ? text : '');
    if (problems.dataset.tone !== tone) problems.dataset.tone = tone;
    laps.classList.toggle('outdated', live.slow);
  });
}
