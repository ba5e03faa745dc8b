// Files that add to the open layout instead of replacing it. Each is one undoable step.
import { toBase64 } from '../../formats/io/base64.ts';
import { counted, decodeText } from '../../formats/io/text.ts';
import { aboutFile, checkFileSize, extensionOf, stemOf } from '../../formats/registry.ts';
import { DEFAULT_REFERENCE } from '../../layout/create.ts';
import { InputError } from '../../layout/input-error.ts';
import type { Layout, ReferenceImage } from '../../layout/layout.ts';
import { rulesFrom } from '../../rules/default-rules.ts';
import type { RuleFile } from '../../rules/rule-set.ts';
import type { App } from '../app.ts';
import { notify, report } from '../widgets/notices.ts';
import { bytesOf, pickFiles } from './disk.ts';

const PICTURE_TYPES: Record<string, string> = {
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.jpeg': 'image/jpeg',
  '.webp': 'image/webp',
};
export const PICTURE_EXTENSIONS = Object.keys(PICTURE_TYPES);
export const RULE_EXTENSIONS = ['.txt', '.rul', '.rul1', '.ini'];

/** The project holds the picture, and has to stay under the limit on files. */
const LARGEST_PICTURE_MB = 16;

/** Lines of a notice. */
const MOST_DETAILS = 20;

export function announce(message: string, warnings: readonly string[]): void {
  const more = warnings.length - MOST_DETAILS;
  const details = [...warnings.slice(0, MOST_DETAILS), ...(more > 0 ? [`and ${more} more`] : [])];
  notify(message, { kind: warnings.length > 0 ? 'warning' : 'success', details });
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

/** A picture that is updated keeps its place. One that a CTL was missing also keeps the CTL's path. */
export function addPicture({ session }: App, file: File): Promise<void> {
  return aboutFile(file.name, async () => {
    if (file.size > LARGEST_PICTURE_MB * 1024 * 1024) {
      throw new InputError(`a reference image can be up to ${LARGEST_PICTURE_MB} MB`);
    }
    const bytes = await bytesOf(file);
    const bitmap = await createImageBitmap(file).catch(() => {
      throw new InputError('this is not a PNG, JPEG or WebP picture, or it is damaged');
    });
    bitmap.close();
    const data = `data:${PICTURE_TYPES[extensionOf(file.name)] ?? 'image/png'};base64,${toBase64(bytes)}`;
    session.edit('Load reference image', (layout) => {
      const { reference } = layout;
      const path = reference?.data === null && reference.path ? reference.path : file.name;
      return { ...layout, reference: { ...(reference ?? placeUnder(layout)), path, data } };
    });
    announce(`${file.name} is the reference image`, []);
  });
}

export async function pickPicture(app: App): Promise<void> {
  const [file] = await pickFiles('Pictures', PICTURE_EXTENSIONS, false);
  if (file) await addPicture(app, file);
}

/** A CTL file has only the path of its picture, which a page may not follow. */
export function askForMissingPicture(app: App): void {
  const { reference } = app.session.layout;
  if (!reference || reference.data) return;
  const dismiss = notify(`This layout traces ${reference.path}, which the page cannot fetch by itself.`, {
    sticky: true,
    action: { label: 'Find Image…', run: () => pickPicture(app).catch(report) },
  });
  const stop = app.session.settled.on((layout) => {
    if (layout.reference?.path === reference.path && !layout.reference.data) return;
    dismiss();
    stop();
  });
}

/** Zones are added to the layout's; a ship's stats replace those in the play settings. */
export function addXml({ session }: App, file: File): Promise<void> {
  return aboutFile(file.name, async () => {
    const bytes = await bytesOf(file);
    const text = decodeText(bytes);
    if (!/<zone|\svalue\s*=/i.test(text)) throw new InputError('this is neither zone nor ship XML');
    if (/<zone/i.test(text)) {
      const { zones, warnings } = (await import('../../formats/game-xml/zone-xml.ts')).readZones(bytes);
      session.edit('Import zones', (layout) => ({
        layout: { ...layout, zones: [...layout.zones, ...zones] },
        select: { zone: zones[0].id },
      }));
      announce(`Added ${counted(zones.length, 'zone')} from ${file.name}`, warnings);
    } else {
      const { ship, warnings } = (await import('../../formats/game-xml/ship-xml.ts')).readShip(
        bytes,
        stemOf(file.name),
      );
      session.edit('Import ship', (layout) => ({ ...layout, play: { ...layout.play, ship } }));
      announce(`The ship is now ${ship.name}`, warnings);
    }
  });
}

/** The files are joined in the order of their names, and replace the layout's rules. */
export async function loadRules({ session }: App, files: readonly File[]): Promise<void> {
  if (files.length === 0) return;
  const label = files.length > 1 ? counted(files.length, 'file') : files[0].name;
  await aboutFile(label, () => checkFileSize(files.reduce((size, file) => size + file.size, 0)));
  const rules: RuleFile[] = [];
  for (const file of files.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    if (file.size === 0) continue;
    rules.push({
      name: file.name,
      text: await aboutFile(file.name, async () => decodeText(await bytesOf(file))),
    });
  }
  const { titleCount, ruleCount, overrideCount, warnings } = rulesFrom(rules);
  if (titleCount === 0) {
    throw new InputError(`${label}: no RUL1 section, such as [RoadRailIntersectionSolutions], was found`);
  }
  session.edit('Load crossing rules', (layout) => ({ ...layout, rules }));
  announce(
    `Loaded ${counted(ruleCount, 'rule')} and ${counted(overrideCount, 'override')} from ${label}`,
    warnings.map(({ file, line, message }) => `${file}:${line}: ${message}`),
  );
}
