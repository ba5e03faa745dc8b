import { changeJumpZone } from '../../../edits/changes.ts';
import { DEFAULT_JUMP_ZONE, type JumpZone } from '../../../layout/jump-zone.ts';
import { quantityOf } from '../../../layout/key-kinds.ts';
import { JUMP_ZONE_KEYS } from '../../../layout/keys.ts';
import type { Layout } from '../../../layout/layout.ts';
import { SPEED_CLASSES } from '../../../layout/modes.ts';
import { el } from '../../widgets/dom.ts';
import { decimals, type Form } from '../../widgets/form.ts';

const COLUMNS = [
  {
    key: 'engine',
    title: 'Engine ×',
    perPixel: 0.01,
    hint: 'Multiplies the engine’s force. 1 leaves it alone.',
  },
  {
    key: 'push',
    title: 'Push',
    perPixel: 0.5,
    hint: 'A force along the box’s forward axis, in the engine’s units.',
  },
] as const;

const ROWS = [
  ...SPEED_CLASSES.map((name, index) => ({ name, classes: [index] })),
  { name: 'All', classes: [...SPEED_CLASSES.keys()] },
];

/** A row for each class, and one that sets them all. The fields are disabled while there is no zone. */
export function addJumpZoneFields(form: Form, zoneOf: () => JumpZone | undefined): void {
  const table = el('table', 'class-table');
  form.add(table);
  table
    .createTHead()
    .insertRow()
    .append(el('th', {}, 'Class'), ...COLUMNS.map(({ title }) => el('th', {}, title)));
  const body = table.createTBody();
  for (const { name, classes } of ROWS) {
    const cells = COLUMNS.map(({ key, perPixel, hint }) => {
      const { element } = form.field<number>(`${name} ${key}`, DEFAULT_JUMP_ZONE[key][0], {
        ...decimals(2, perPixel),
        ...quantityOf(JUMP_ZONE_KEYS, key),
        hint,
        read: () => zoneOf()?.[key][classes[0]],
        mixed: () => new Set(classes.map((index) => zoneOf()?.[key][index])).size > 1,
        edit: (layout: Layout, value: number) => {
          const zone = zoneOf();
          const values = zone?.[key].map((old, index) => (classes.includes(index) ? value : old));
          return zone ? changeJumpZone(layout, zone.id, { [key]: values }) : layout;
        },
      });
      return el('td', {}, element);
    });
    body.insertRow().append(el('th', { scope: 'row' }, name), ...cells);
  }
}
