// A layout, and if wanted a ghost, in an address's fragment, which a browser sends to no server. Unpacked, it is
// two lines of JSON: the project, and what goes with it.
import * as v from 'valibot';
import { checkLimits } from '../../layout/check-limits.ts';
import { InputError } from '../../layout/input-error.ts';
import type { Layout } from '../../layout/layout.ts';
import { pastWorkingLimits } from '../../layout/working-limits.ts';
import type { Ghost } from '../../sim/replay/ghost.ts';
import { counted, decodeText, encodeText, oneLine } from '../io/text.ts';
import { layoutIdOf } from '../layout-id.ts';
import { FILE_MIGRATIONS } from '../migrations.ts';
import { readProject } from '../project/read-project.ts';
import { projectText } from '../project/write-project.ts';
import { aboutFile } from '../registry.ts';
import { deflate, inflate } from './deflate.ts';
import { fragmentOf, readFragment } from './fragment.ts';
import { damagedLink, LINK_LIMITS, UNPACKED_LIMIT } from './limits.ts';
import { PACKED_GHOST, packGhost, unpackGhost } from './packed-ghost.ts';
import { LOCAL_PAGE, lengthWarnings, pageAt, pageWarnings } from './reach.ts';

export interface LinkOptions {
  /** The address of the page that is to open it. By default, the one that `hoverline` serves. */
  readonly page?: string;
  /** A lap to race. */
  readonly ghost?: Ghost;
}

export interface WrittenLink {
  readonly link: string;
  /** What the layout has and the link lacks, as phrases. */
  readonly dropped: readonly string[];
  /** Why it may not reach a friend, or open for them. One line each. */
  readonly warnings: readonly string[];
}

export interface SharedLayout {
  readonly layout: Layout;
  readonly ghost?: Ghost;
  /** What the sharer's layout had and the link lacks, as phrases. */
  readonly dropped: readonly string[];
  /** One line each. */
  readonly warnings: readonly string[];
}

/** By the layout's keys. They are too large, and they name files on the sharer's disk. */
const LEFT_OUT = {
  reference: 'the reference image',
  blockout:
    'the blockout (nothing of it hides the track, so sight lines, the verdict and the difficulty may differ)',
  ctlSource: 'the CTL file that it came from (an export writes a new one)',
};
const LEFT_OUT_KEYS = Object.keys(LEFT_OUT) as (keyof typeof LEFT_OUT)[];

const phrasesOf = (keys: readonly string[]) =>
  LEFT_OUT_KEYS.filter((key) => keys.includes(key)).map((key) => LEFT_OUT[key]);

const EXTRAS = v.object({ without: v.optional(v.array(v.string()), []), ghost: v.optional(PACKED_GHOST) });

const tooLarge = (size: string, limit: string) =>
  new InputError(`the layout is too large for a link: ${size}, and the limit is ${limit}; send it as a file`);

/** Throws an InputError if the layout is too large for a link, or `page` is no address. */
export async function writeLink(layout: Layout, options: LinkOptions = {}): Promise<WrittenLink> {
  const page = pageAt(options.page ?? LOCAL_PAGE);
  const kept = { ...layout, reference: null, blockout: undefined, ctlSource: undefined };
  checkLimits(kept);
  const without = LEFT_OUT_KEYS.filter((key) => layout[key]);
  const extras = { ...(without.length > 0 && { without }), ghost: options.ghost && packGhost(options.ghost) };
  const bytes = encodeText(
    [JSON.parse(projectText(kept)), extras].map((line) => JSON.stringify(line)).join('\n'),
  );
  if (bytes.length > LINK_LIMITS.unpackedBytes)
    throw tooLarge(`it would unpack to ${counted(bytes.length, 'byte')}`, UNPACKED_LIMIT);
  const fragment = fragmentOf(await deflate(bytes));
  if (fragment.length > LINK_LIMITS.characters)
    throw tooLarge(
      `it would take ${counted(fragment.length, 'character')}`,
      LINK_LIMITS.characters.toLocaleString('en-US'),
    );
  const link = `${page.href}#${fragment}`;
  return { link, dropped: phrasesOf(without), warnings: [...pageWarnings(page), ...lengthWarnings(link)] };
}

/** Takes a link as it comes out of a message, and fetches nothing. Bad input throws an InputError. */
export async function readLink(link: string): Promise<SharedLayout> {
  const { version, bytes } = readFragment(link);
  const lines = decodeText(await inflate(bytes)).split('\n', 2);
  const [project, rest] = FILE_MIGRATIONS.link.upgrade(lines, version) as string[];
  const { layout, warnings } = await aboutFile("the link's layout", () => {
    const result = readProject(encodeText(project));
    checkLimits(result.layout);
    return result;
  });
  const extras = v.safeParse(v.pipe(v.string(), v.parseJson(), EXTRAS), rest, { abortEarly: true });
  if (!extras.success) throw damagedLink('what comes after its layout cannot be read');
  const { without, ghost } = extras.output;
  return {
    layout,
    ghost: ghost && { ...unpackGhost(ghost), layoutName: layout.name, layoutId: layoutIdOf(layout) },
    dropped: phrasesOf(without),
    warnings: [...warnings, ...pastWorkingLimits(layout)].map(oneLine),
  };
}
