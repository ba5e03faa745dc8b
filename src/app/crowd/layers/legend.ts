import type { SpeedClass } from '../../../layout/modes.ts';
import type { CrowdReport } from '../../../playtest/crowd/reports.ts';
import { SKILLS, type Skill } from '../../../sim/drivers/players/skills.ts';
import { swatch, TONES } from '../../playtest/look.ts';
import type { Viewport } from '../../view/viewport.ts';
import { type Child, el, setChildren } from '../../widgets/dom.ts';
import { HEAT_RAMP, OWN_COLOUR, SKILL_COLOURS } from './palette.ts';
import { HOTTEST, heatAt, STRETCH } from './wall-heat.ts';

/** What is on the track. */
export interface Explained {
  readonly report: CrowdReport | null;
  readonly outdated: boolean;
  readonly skill: Skill | null;
  readonly heat: boolean;
  /** Whether anything has the skills' colours, and whether any landing is marked as lost. */
  readonly skills: boolean;
  readonly lost: boolean;
  readonly linesLeftOut: number;
  readonly own: { readonly speedClass: SpeedClass; readonly outdated: boolean } | null;
}

function headingOf(
  { speedClass, drivers, driversOrdered }: CrowdReport,
  { skill, outdated }: Explained,
): Child {
  const partial = drivers < driversOrdered && el('span', 'quiet', `${drivers} of ${driversOrdered}`);
  return el(
    'div',
    'crowd-legend-heading',
    `Modelled ${skill ? `${skill}s` : 'crowd'}, ${speedClass}`,
    outdated ? el('span', 'warning', 'outdated') : partial,
  );
}

function heatScale(): Child {
  const bar = el('div', 'legend-bar');
  bar.style.background = `linear-gradient(to right, ${HEAT_RAMP.join(', ')})`;
  const ticks = [0, heatAt(0.5), `${HOTTEST}+`].map((tick) => el('span', {}, `${tick}`));
  const unit = el(
    'div',
    'quiet',
    'Hits a lap',
    el('span', 'crowd-legend-unit', ` in ${STRETCH} units of wall`),
  );
  return el('div', 'crowd-legend-heat', unit, bar, el('div', 'legend-ticks', ...ticks));
}

function keysOf({ report, skill, skills, lost, linesLeftOut, own }: Explained): Child[] {
  const cross = el('b', {}, '✕');
  cross.style.color = TONES.error;
  const otherClass = own?.speedClass === report?.speedClass ? '' : ` in ${own?.speedClass}`;
  return [
    ...(skills ? (skill ? [skill] : SKILLS) : []).map((each) =>
      el('span', {}, swatch(SKILL_COLOURS[each]), each),
    ),
    own && el('span', {}, swatch(OWN_COLOUR), `your lap${otherClass}${own.outdated ? ', outdated' : ''}`),
    lost && el('span', {}, cross, 'lost at a jump'),
    linesLeftOut > 0 && el('span', 'quiet', `${linesLeftOut} lines left out: the lap is long`),
  ];
}

/** The key to the crowd's colours, in a corner of the view. */
export class Legend {
  private readonly card = el('div', { id: 'crowd-legend', className: 'card for-editing', hidden: true });

  constructor(viewport: Viewport) {
    viewport.addCard(this.card);
  }

  show(explained: Explained): void {
    const { report, heat, own } = explained;
    this.card.toggleAttribute('hidden', !report && !own);
    setChildren(
      this.card,
      report && headingOf(report, explained),
      heat && heatScale(),
      el('div', 'crowd-legend-keys', ...keysOf(explained)),
    );
  }
}
