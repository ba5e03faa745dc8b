// The files beside a split OBJ. An artist edits them, so a later export only ever adds to them.
import type { Companion } from '../../format.ts';
import { ByteWriter } from '../../io/binary.ts';
import { encodeText } from '../../io/text.ts';
import { linearColour, ROUGHNESS, type TrackMaterial } from '../materials.ts';
import { decimal } from '../obj-text.ts';
import { GUIDE_TEXTURE, guideTexture } from './guide-texture.ts';
import { unspaced } from './object-names.ts';

/** The exponent from which Blender gets the GLB's roughness. */
const SHININESS = Math.round(1000 * (1 - ROUGHNESS) ** 2);

function entryOf({ name, colour }: TrackMaterial, ...maps: string[]): [name: string, text: string] {
  const lines = [
    `newmtl ${unspaced(name)}`,
    `Kd ${linearColour(colour).map(decimal).join(' ')}`,
    'Ks 0.5 0.5 0.5',
    `Ns ${SHININESS}`,
    'illum 2',
    ...maps,
  ];
  return [unspaced(name), `${lines.join('\n')}\n`];
}

/** A material's name gives its colour, so one that a file already has is never out of date. */
export function mtlFile(stem: string, textured: readonly TrackMaterial[], plain: TrackMaterial): Companion {
  const entries = new Map([
    ...textured.map((each) => entryOf(each, `map_Kd ${GUIDE_TEXTURE}`)),
    entryOf(plain),
  ]);
  return {
    // `mtllib` takes a list of names with no way to quote one, so the file has a name that needs none.
    name: `${stem.replace(/[\p{C}\p{Z}#"]/gu, '_')}.mtl`,
    bytes: encodeText([...entries.values()].join('\n')),
    addedTo(existing) {
      // Only the names are read, so the rest may be in any encoding.
      const named = new TextDecoder().decode(existing).matchAll(/^[ \t]*newmtl[ \t]+(\S+)/gm);
      const had = new Set(Array.from(named, ([, name]) => name));
      const lacking = [...entries].flatMap(([name, text]) => (had.has(name) ? [] : `\n${text}`));
      if (lacking.length === 0) return null;
      const writer = new ByteWriter();
      writer.bytes(existing);
      writer.bytes(encodeText(lacking.join('')));
      return writer.finish();
    },
  };
}

export async function textureFile(): Promise<Companion> {
  const bytes = await guideTexture();
  return { name: GUIDE_TEXTURE, bytes, addedTo: (existing) => (existing.length > 0 ? null : bytes) };
}
