// Files that add to the open layout instead of replacing it. Each is one undoable step.
import type { Edit } from '../../editor/session.ts';
import { toBase64 } from '../../formats/io/base64.ts';
import { counted, decodeText } from '../../formats/io/text.ts';
import { aboutFile, checkFileSize, kindOf, stemOf } from '../../formats/registry.ts';
import { DEFAULT_REFERENCE } from '../../layout/create.ts';
import { InputError } from '../../layout/input-error.ts';
import type { Layout, ReferenceImage } from '../../layout/layout.ts';
import { rulesFrom } from '../../rules/default-rules.ts';
import type { RuleFile } from '../../rules/rule-set.ts';
import type { App } from '../app.ts';
import { passGate } from '../widgets/gate.ts';
import { notify, report } from '../widgets/notices.ts';
import { PICTURE_EXTENSIONS, PICTURE_TYPES } from './attachment-types.ts';
import { bytesOf, pickFiles } from './disk.ts';

/** The project holds the picture, and has to stay under the limit on files. */
const LARGEST_PICTURE_MB = 16;

/** Lines of a notice. */
const MOST_DETAILS = 20;

export function announce(message: string, warnings: readonly string[], until?: AbortSignal): () => void {
  const more = warnings.length - MOST_DETAILS;
  const details = [...warnings.slice(0, MOST_DETAILS), ...(more > 0 ? [`and ${more} more`] : [])];
  return notify(message, { kind: warnings.length > 0 ? 'warning' : 'success', details, until });
}

/** Under the middle of the track, and a little wider. */
function placeUnder({ routes }: Layout): Omit<ReferenceImage, 'data'> {
  const points = routes.flatMap(({ nodes }) => nodes.map(({ position }) => position));
  if (points.length === 0) return DEFAULT_REFERENCE;
  const [low, high] = [Math.min, Math.max].map((pick) =>
    [0, 1, 2].map((axis) => points.reduce((best, point) => pick(best, point[axis]), points[0][axis])),
  );
  const width = Math.max(DEFAULT_REFERENCE.width, Math.ceil(high[0] - low[0]), Math.ceil(high[2] - low[2]));
  return { ...DEFAULT_REFERENCE, position: [(low[0] + high[0]) / 2, low[1], (low[2] + high[2]) / 2], width };
}

/** Makes the edit once no dialog is up, unless the layout that the file was given to has gone by then. */
export async function attach({ session }: App, open: AbortSignal, label: string, edit: Edit): Promise<void> {
  await passGate('The file');
  if (open.aborted) throw new InputError('another layout was opened meanwhile, so this was not added');
  session.edit(label, edit);
}

/** A picture that is updated keeps its place. One that a CTL was missing also keeps the CTL's path. */
export function addPicture(app: App, file: File, open = app.whileOpen): Promise<void> {
  return aboutFile(file.name, async () => {
    if (file.size > LARGEST_PICTURE_MB * 1024 * 1024) {
      throw new InputError(`a reference image can be up to ${LARGEST_PICTURE_MB} MB`);
    }
    const bytes = await bytesOf(file);
    const bitmap = await createImageBitmap(file).catch(() => {
      throw new InputError('this is not a PNG, JPEG or WebP picture, or it is damaged');
    });
    bitmap.close();
    const data = `data:${PICTURE_TYPES[await kindOf(file.name, bytes)] ?? 'image/png'};base64,${toBase64(bytes)}`;
    await attach(app, open, 'Load reference image', (layout) => {
      const { reference } = layout;
      const path = reference?.data === null && reference.path ? reference.path : file.name;
      return { ...layout, reference: { ...(reference ?? placeUnder(layout)), path, data } };
    });
    announce(`${file.name} is the reference image of ${app.session.layout.name}`, []);
  });
}

async function pickPicture(app: App): Promise<void> {
  const [file] = await pickFiles('Pictures', PICTURE_EXTENSIONS, false);
  if (file) await addPicture(app, file);
}

/** A CTL file has only the path of its picture, which a page may not follow. */
export function askForMissingPicture(app: App): void {
  const { reference } = app.session.layout;
  if (!reference || reference.data) return;
  const dismiss = notify(`This layout traces ${reference.path}, which the page cannot fetch by itself.`, {
    sticky: true,
    until: app.whileOpen,
    action: { label: 'Find Image…', run: () => pickPicture(app).catch(report) },
  });
  const stop = app.session.settled.on((layout) => {
    if (layout.reference?.path === reference.path && !layout.reference.data) return;
    dismiss();
    stop();
  });
}

/** They are added to the layout's own. */
export function addZones(app: App, file: File, open: AbortSignal): Promise<void> {
  return aboutFile(file.name, async () => {
    const { readZones } = await import('../../formats/game-xml/zone-xml.ts');
    const { zones, warnings } = readZones(await bytesOf(file));
    await attach(app, open, 'Import zones', (layout) => ({
      layout: { ...layout, zones: [...layout.zones, ...zones] },
      select: { zone: zones[0].id },
    }));
    announce(
      `Added ${counted(zones.length, 'zone')} from ${file.name} to ${app.session.layout.name}`,
      warnings,
    );
  });
}

/** Its stats replace those in the play settings. */
export function addShip(app: App, file: File, open: AbortSignal): Promise<void> {
  return aboutFile(file.name, async () => {
    const { readShip } = await import('../../formats/game-xml/ship-xml.ts');
    const { ship, warnings } = readShip(await bytesOf(file), stemOf(file.name));
    await attach(app, open, 'Import ship', (layout) => ({ ...layout, play: { ...layout.play, ship } }));
    announce(`The ship is now ${ship.name}`, warnings);
  });
}

export const namesOf = (files: readonly { readonly name: string }[]) =>
  files.map(({ name }) => name).join(', ');

/** In the order of their names, with the complaint of each that cannot be read. */
async function readRuleFiles(files: readonly File[]): Promise<{ rules: RuleFile[]; unread: string[] }> {
  await aboutFile(namesOf(files), () => checkFileSize(files.reduce((size, file) => size + file.size, 0)));
  const rules: RuleFile[] = [];
  const unread: string[] = [];
  for (const file of files.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    try {
      rules.push({ name: file.name, text: decodeText(await bytesOf(file)) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      unread.push(`${file.name}: ${error.message}`);
    }
  }
  return { rules, unread };
}

/** The files are joined in the order of their names, and replace the layout's rules. */
export async function loadRules(app: App, files: readonly File[], open = app.whileOpen): Promise<void> {
  if (files.length === 0) return;
  const { rules, unread } = await readRuleFiles(files);
  const { titleCount, ruleCount, overrideCount, warnings } = rulesFrom(rules);
  if (titleCount === 0) {
    const untitled = `${namesOf(rules)}: no RUL1 section, such as [RoadRailIntersectionSolutions], was found`;
    throw new InputError((rules.length > 0 ? [...unread, untitled] : unread).join('; '));
  }
  await aboutFile(namesOf(files), () =>
    attach(app, open, 'Load crossing rules', (layout) => ({ ...layout, rules })),
  );
  const source = rules.length > 1 ? counted(rules.length, 'file') : rules[0].name;
  announce(`Loaded ${counted(ruleCount, 'rule')} and ${counted(overrideCount, 'override')} from ${source}`, [
    ...unread,
    ...warnings.map(({ file, line, message }) => `${file}:${line}: ${message}`),
  ]);
}
