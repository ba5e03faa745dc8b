// The playtest's answer in the status line, where it shows even with every window closed.
import { lapOf } from '../../playtest/laps/find-lap.ts';
import { el, setChildren, setText } from '../widgets/dom.ts';
import { CLASS_COLOURS, swatch, TONES, timeChange } from './look.ts';
import { type Playtesting, whenChanged } from './playtesting.ts';
import { awaitsAsking, showStanding } from './standing.ts';

function lapChip({ live: { result, reference }, focus, standing }: Playtesting): (Node | string)[] {
  if (awaitsAsking(standing)) return [el('span', 'offer', 'Playtest Now')];
  if (!result) return [standing.unflown === 'flying' ? 'Flying…' : 'Playtest'];
  if (result.classes[0].failure?.cause === 'no-track') return ['Playtest'];
  const dots = result.classes.map(({ finished, speedClass }) =>
    swatch(finished ? CLASS_COLOURS[speedClass] : TONES.line),
  );
  const failing = result.classes.filter(({ finished }) => !finished).length;
  const [time, before] = [result, reference].map((laps) => lapOf(laps, focus)?.lapTime);
  return [
    el('span', 'dots', ...dots),
    ...(failing > 0
      ? [el('span', 'error', failing === 1 ? '1 class fails' : `${failing} classes fail`)]
      : [el('span', {}, `${focus} ${time?.toFixed(2)} s`), timeChange(time, before)]),
  ];
}

export function installStatusChips(playtesting: Playtesting): void {
  const { app, live } = playtesting;
  const chip = (id: string, title: string, command = () => `window.${id}`) =>
    el('button', {
      id: `status-${id}`,
      className: 'chip for-editing',
      title,
      onclick: () => app.commands.run(command()),
    });
  const laps = chip('playtest', '', () =>
    awaitsAsking(playtesting.standing) ? 'playtest.now' : 'window.playtest',
  );
  const problems = chip('problems', 'Show or hide the problems');
  problems.classList.add('toned');
  app.slots.status.append(laps, problems);
  const updateLaps = whenChanged(
    () => [live.result, live.reference, playtesting.focus, playtesting.standing.unflown],
    () => {
      setChildren(laps, ...lapChip(playtesting));
      laps.title = awaitsAsking(playtesting.standing) ? 'Fly all five classes' : 'Show or hide the playtest';
    },
  );
  // With the panels, since a task of its own would have the page laid out and painted a second time.
  app.refreshed.on(() => {
    const { standing } = playtesting;
    updateLaps();
    setText(problems, standing.unflown === 'empty' ? '' : standing.headline);
    showStanding(problems, standing);
    laps.classList.toggle('outdated', standing.oldLaps);
  });
}
