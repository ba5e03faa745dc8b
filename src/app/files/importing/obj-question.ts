// An OBJ may be a track, which opens as a layout, or a blockout, which joins the open one. Only the designer knows.
import type { ObjUse } from '../../../formats/models/obj-use.ts';
import { showDialog } from '../../widgets/dialog.ts';
import { el } from '../../widgets/dom.ts';

type Use = ObjUse['use'];

/** Null if the designer cancelled. */
export async function askUseOfObj(name: string, guess: ObjUse, layoutName: string): Promise<Use | null> {
  const option = (use: Use, label: string, does: string, lack: string) => {
    const isGuess = use === guess.use;
    const disabled = !isGuess && !guess.either;
    return el(
      'label',
      'import-choice',
      el('input', { type: 'radio', name: 'use', value: use, checked: isGuess, disabled }),
      el('span', {}, el('b', {}, label), el('small', 'quiet', disabled ? lack : does)),
    );
  };
  const form = el(
    'div',
    { className: 'obj-uses', role: 'radiogroup', ariaLabel: 'Use' },
    option(
      'track',
      'Track',
      'Opens it as a new layout, with nodes to edit.',
      'It has no line or strip to follow.',
    ),
    option('blockout', 'Blockout', `Adds it to “${layoutName}”, to build round.`, 'It has no faces.'),
  );
  const asking = showDialog({
    title: `Import ${name}`,
    className: 'obj-question',
    body: [el('p', {}, `It looks like a ${guess.use}: ${guess.reason}.`), form],
    choices: ['Cancel', 'Import'],
  });
  const chosen = () => form.querySelector(':checked') as HTMLInputElement;
  chosen().focus();
  return (await asking) === 'Import' ? (chosen().value as Use) : null;
}
