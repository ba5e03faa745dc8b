// How hard the layout is in each class, how each skill fares, and what its other routes are worth.
import { SPEED_CLASSES } from '../../../layout/modes.ts';
import { HARDEST, ONLY_A_MODEL, readingText } from '../../../playtest/crowd/reading-words.ts';
import type { CrowdReport } from '../../../playtest/crowd/reports.ts';
import { SKILLS } from '../../../sim/drivers/players/skills.ts';
import type { App } from '../../app.ts';
import type { Playtesting } from '../../playtest/playtesting.ts';
import { commandButton } from '../../widgets/buttons.ts';
import { el, setChildren } from '../../widgets/dom.ts';
import type { ToolWindow } from '../../widgets/tool-windows.ts';
import { changeIn } from '../changes.ts';
import { followCrowd } from '../follow.ts';
import type { LiveCrowd } from '../live-crowd.ts';
import { changeMark, flownBy, progressOf, sinceWhen } from '../wording.ts';
import { DetourSections } from './detour-sections.ts';
import { isOnlyOneDrawn, lapsSection } from './lap-sections.ts';
import { OwnLapWatch } from './own-lap-watch.ts';
import { flightButtons } from './parts.ts';
import { classTable, examplesSection } from './reading-sections.ts';

const LAYER_BUTTONS = {
  heat: 'Heat',
  corners: 'Numbers',
  landings: 'Landings',
  shortcuts: 'Shortcuts',
  lines: 'Lines',
  ghosts: 'Ghosts',
};

function headline(report: CrowdReport | null): (Node | string)[] {
  if (!report) return ['Difficulty'];
  return [el('b', {}, readingText(report)), el('span', 'quiet', ` of ${HARDEST}, in ${report.speedClass}`)];
}

function statusOf(crowd: LiveCrowd, { live, focus }: Playtesting): (Node | string)[] {
  const [progress, change] = [progressOf(crowd, live), changeIn(crowd, focus)];
  if (progress) return [progress];
  if (change?.clear)
    return [changeMark(change, 1), ` ${change.mean > 0 ? 'harder' : 'easier'} ${sinceWhen(live)}`];
  if (change) return [changeMark(change, 1, 'No clear change'), ` ${sinceWhen(live)}`];
  const isComing = !crowd.excuse && live.reference && !crowd.baselineOf(focus);
  return [isComing ? 'Flying the earlier layout…' : flownBy(crowd.report as CrowdReport)];
}

function footer(app: App): HTMLElement {
  const buttons = Object.entries(LAYER_BUTTONS).map(([layer, label]) =>
    commandButton(app, `crowd.show-${layer}`, { label }),
  );
  return el(
    'footer',
    {},
    el('div', 'button-row', ...buttons.slice(0, 3)),
    el('div', 'button-row', ...buttons.slice(3)),
  );
}

export function mount(crowd: LiveCrowd, playtesting: Playtesting, toolWindow: ToolWindow): void {
  const { app, live } = playtesting;
  const [title, status] = [el('h2', 'results'), el('p', { className: 'quiet status', role: 'status' })];
  const [classes, details] = [el('div'), el('div', 'results')];
  const header = el(
    'header',
    {},
    el('div', 'headline', title, commandButton(app, 'window.corners')),
    status,
    ...flightButtons(app),
  );
  toolWindow.body.append(
    el('div', 'scrolling', header, classes, el('p', 'quiet note', ONLY_A_MODEL), details),
    footer(app),
  );
  const own = new OwnLapWatch(crowd, playtesting, toolWindow);
  const detours = new DetourSections(app);
  const inputs = () => [
    crowd.shown,
    crowd.excuse,
    playtesting.focus,
    live.baseline,
    live.reference,
    app.session.layout,
    own.laps,
    ...SKILLS.map((skill) => isOnlyOneDrawn(app, skill)),
    ...SPEED_CLASSES.flatMap((speedClass) => [crowd.flightOf(speedClass), crowd.baselineOf(speedClass)]),
  ];
  const update = () => {
    const { report, settled, excuse } = crowd;
    setChildren(title, ...headline(report));
    setChildren(status, ...statusOf(crowd, playtesting));
    for (const element of [title, details]) element.classList.toggle('outdated', report !== null && !settled);
    setChildren(classes, excuse !== 'no-track' && classTable(crowd, playtesting));
    setChildren(
      details,
      ...(report
        ? [examplesSection(playtesting, report), lapsSection(app, report, own.laps), ...detours.of(report)]
        : []),
    );
  };
  const look = followCrowd(crowd, toolWindow, inputs, update);
  own.changed.on(look);
  app.commands.changed.on(look);
}
