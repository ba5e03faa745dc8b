// CTL, the file of BallisticNG's Layout Creator.
import { ASSUMED_READING, EMPTY_LAYOUT } from '../../layout/create.ts';
import { InputError } from '../../layout/input-error.ts';
import type { Layout } from '../../layout/layout.ts';
import { Track } from '../../track/track.ts';
import { droppedBy } from '../dropped.ts';
import type { Bytes, ReadOptions, ReadResult, WriteResult } from '../format.ts';
import { handOffOf } from '../hand-off/hand-off.ts';
import { fromBase64, toBase64 } from '../io/base64.ts';
import { counted } from '../io/text.ts';
import { ctlOfLayout, layoutOfCtl, likelyReading } from './assumptions.ts';
import {
  CTL_VERSION,
  type CtlFile,
  type HeaderForm,
  readCtlFile,
  SPECIFIED_FORM,
  writeCtlFile,
} from './ctl-file.ts';
import { withRollNodes } from './roll-nodes.ts';

const NO_BYTES = new Uint8Array();

export function readCtl(bytes: Uint8Array, { ctlReading }: ReadOptions = {}): ReadResult {
  const file = readCtlFile(bytes);
  const reading = { ...likelyReading(file), ...ctlReading };
  const { layout, warnings } = layoutOfCtl(file, reading);
  const doubts = [
    file.version > CTL_VERSION &&
      `CTL version ${file.version} is read as version ${CTL_VERSION}, the newest known`,
    file.trailing.length > 0 &&
      `the meaning of the last ${counted(file.trailing.length, 'byte')} is not known`,
    reading.worldTangents &&
      !ctlReading?.worldTangents &&
      'its tangent distances are so great that they are read as world units',
  ].filter((doubt) => doubt !== false);
  return {
    layout: { ...layout, ctlSource: { reading, base64: toBase64(bytes) } },
    warnings: [...doubts, ...warnings],
  };
}

/** A project can carry a damaged source, which then has nothing to say about how to write. */
function sourceOf({ ctlSource }: Layout): { bytes: Bytes; file: CtlFile } | undefined {
  if (!ctlSource) return undefined;
  try {
    const bytes = fromBase64(ctlSource.base64);
    return { bytes, file: readCtlFile(bytes) };
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function lossesOf(layout: Layout, { threshold }: HeaderForm): string[] {
  const { junctionThreshold, reference } = layout;
  const keepsThreshold = {
    boolean: junctionThreshold === 0 || junctionThreshold === EMPTY_LAYOUT.junctionThreshold,
    int32: Number.isInteger(junctionThreshold),
    float32: true,
  }[threshold];
  return [
    ...droppedBy('ctl', layout),
    ...(keepsThreshold ? [] : ['the junction threshold']),
    ...(reference?.data ? ["the reference image's picture (its path is kept)"] : []),
  ];
}

const sameBytes = (a: Uint8Array, b: Uint8Array) =>
  a.length === b.length && a.every((byte, at) => byte === b[at]);

/**
 * A layout that says nothing new gives back the file that it was opened from. Otherwise it is written as
 * version 10, with that file's form of header and reading: a real file outranks the specification.
 */
export function writeCtl(layout: Layout): WriteResult {
  const source = sourceOf(layout);
  const form = source?.file.form ?? SPECIFIED_FORM;
  const reading = layout.ctlSource?.reading ?? ASSUMED_READING;
  const tail = source?.file.trailing ?? NO_BYTES;
  const trailing = source?.file.version === CTL_VERSION ? tail : NO_BYTES;
  const reopen = (content: Layout) => {
    const plain = ctlOfLayout({ ...EMPTY_LAYOUT, routes: content.routes }, reading, SPECIFIED_FORM);
    return layoutOfCtl(readCtlFile(writeCtlFile({ ...plain, trailing: NO_BYTES })), reading).layout;
  };
  const encode = (content: Layout) => {
    const rolled = withRollNodes(content, reopen);
    return { ...rolled, bytes: writeCtlFile({ ...ctlOfLayout(rolled.layout, reading, form), trailing }) };
  };
  const { bytes, added } = encode(layout);
  const dropped = lossesOf(layout, form);
  const notes = layout.routes.some(({ nodes }) => nodes.some(({ teleporter }) => teleporter))
    ? ['Teleporters are written as jumps; switch them back in the Layout Creator.']
    : [];
  const handOff = handOffOf(new Track(layout), 'ctl');
  if (source && sameBytes(bytes, encode(layoutOfCtl(source.file, reading).layout).bytes)) {
    return { bytes: source.bytes, dropped, notes, handOff };
  }
  if (trailing !== tail && tail.length > 0)
    dropped.push(`the original's last ${counted(tail.length, 'byte')}`);
  if (added > 0)
    notes.push(`The file has ${counted(added, 'extra node')}, since CTL cannot count turns of roll.`);
  return { bytes, dropped, notes, handOff };
}
