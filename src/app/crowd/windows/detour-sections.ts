// What each other route saves, against what it risks.
import type { CrowdReport, DetourRisk } from '../../../playtest/crowd/reports.ts';
import type { App } from '../../app.ts';
import { gridHead, gridRow } from '../../playtest/look.ts';
import { showRoute } from '../../playtest/show-route.ts';
import { el } from '../../widgets/dom.ts';
import { figure, headlineOf, percent } from '../wording.ts';
import { skillName } from './parts.ts';

function riskOf({ wallHits, respawns, onLap, missed }: DetourRisk): string {
  const sentences = [
    `${figure(wallHits, 1)} hits, against ${figure(onLap.wallHits, 1)} the usual way.`,
    respawns + onLap.respawns > 0 && `${figure(respawns, 2)} respawns, against ${figure(onLap.respawns, 2)}.`,
    missed > 0 && `${percent(missed)} miss the turn.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

function detourSection(app: App, detour: DetourRisk, outdated: boolean): HTMLElement {
  const { id, closed, skills } = detour;
  const title = el(
    'button',
    { className: 'link', title: 'Show the route', onclick: () => showRoute(app, id) },
    headlineOf(detour, app.session.layout),
  );
  const head = gridHead({
    Skill: '',
    Saves: 'Seconds, for those who get through, against their own flight of the usual way',
    Hits: 'Wall hits, from before the fork to after the merge',
    Falls: 'Respawns a passage',
  });
  const rows = skills.map(({ skill, saves, wallHits, respawns }) =>
    gridRow([
      skillName(skill),
      figure(saves, 1),
      figure(wallHits, 1),
      el('span', respawns > 0 ? 'warning' : 'faint', figure(respawns, 2)),
    ]),
  );
  const figures = closed ? [] : [el('p', 'note', riskOf(detour)), el('div', 'grid trades', head, ...rows)];
  const className = outdated ? 'detour results outdated' : 'detour';
  return el('section', { id: `crowd-route-${id}`, className }, el('h3', {}, title), ...figures);
}

/** A new flight tries its routes last. Until then the old figures keep their places, so that the window does not hop. */
export class DetourSections {
  private listed: readonly DetourRisk[] = [];

  constructor(private readonly app: App) {
    app.session.changed.on(({ cause }) => {
      if (cause === 'replace') this.listed = [];
    });
  }

  of({ detours, detoursLeft, complete }: CrowdReport): HTMLElement[] {
    const isRetried = ({ id }: DetourRisk) => detours.some((detour) => detour.id === id);
    const old = complete ? [] : this.listed.filter((detour) => !isRetried(detour)).slice(0, detoursLeft);
    this.listed = [...detours, ...old];
    const sections = this.listed.map((detour) => detourSection(this.app, detour, old.includes(detour)));
    const left = detoursLeft - old.length;
    if (left === 0) return sections;
    const routes = left === 1 ? '1 other route' : `${left} other routes`;
    return [
      ...sections,
      el('section', 'quiet', complete ? `Not tried: ${routes}.` : `Still to try: ${routes}…`),
    ];
  }
}
