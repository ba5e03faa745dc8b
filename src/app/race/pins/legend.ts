import { ONLY_A_MODEL } from '../../../playtest/crowd/reading-words.ts';
import { swatch } from '../../playtest/look.ts';
import type { Viewport } from '../../view/viewport.ts';
import { el, setChildren } from '../../widgets/dom.ts';
import type { Page } from './race-book.ts';
import { basisOf, INCIDENT_COLOURS } from './wording.ts';

/** The key to the pins, which says what they rest on. */
export class Legend {
  private readonly card = el('div', { id: 'race-legend', className: 'card for-editing', hidden: true });

  constructor(viewport: Viewport) {
    this.card.title = `Click a pin for its figures. Races on an unchanged layout add up.\n${ONLY_A_MODEL}`;
    viewport.addCard(this.card);
  }

  show(page: Page | undefined, outdated: boolean): void {
    this.card.hidden = !page;
    if (!page) return;
    const cross = el('b', {}, '✕');
    cross.style.color = INCIDENT_COLOURS.out;
    setChildren(
      this.card,
      el(
        'div',
        'crowd-legend-heading',
        `${basisOf(page)}, ${page.speedClass}`,
        outdated && el('span', 'warning', 'outdated'),
      ),
      el(
        'div',
        'crowd-legend-keys',
        el('span', {}, swatch(INCIDENT_COLOURS.contact), 'contact'),
        el('span', {}, swatch(INCIDENT_COLOURS.pass), 'pass'),
        el('span', {}, cross, 'out'),
      ),
      el('div', 'quiet', page.hotspots.length > 0 ? 'With modelled rivals' : 'No place stands out yet'),
    );
  }
}
