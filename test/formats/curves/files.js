// Builds the files of other programs, from their descriptions and without the readers' help.
import { bytesOf } from '../support.js';

/** Piece codes. */
export const P = {
  flat: 0,
  up: 4,
  flatToUp: 6,
  upToFlat: 9,
  flatToDown: 12,
  downToFlat: 15,
  left: 16,
  right: 17,
  intoLeftBank: 18,
  outOfLeftBank: 20,
  bankedLeft: 22,
  loop: 40,
  tinyLeft: 50,
  twistOver: 52,
  twistBack: 54,
  corkscrewOver: 58,
  corkscrewBack: 61,
  helixUp: 91,
};

const { flat, left, bankedLeft } = P;
export const OVAL = [flat, left, left, flat, P.intoLeftBank, bankedLeft, bankedLeft, P.outOfLeftBank];
export const THRILLS = [flat, P.flatToUp, P.loop, P.downToFlat, flat, P.corkscrewOver, P.corkscrewBack, flat];

const OFFSETS = [
  { pieces: 0x38, colours: [0x20, 0x21, 0x22], statistics: 0x29 },
  { pieces: 0xc4, colours: [0x38, 0x3c, 0x40], statistics: 0x29 },
  { pieces: 0xa3, colours: [0x60, 0x64, 0x68], statistics: 0x51 },
];

/** A piece is a code, or a code and its flags. */
export function unpackedDesign(
  pieces,
  { version = 2, ride = 15, colours = [0, 0, 0], statistics = [] } = {},
) {
  const offsets = OFFSETS[Math.min(version, 2)];
  const header = new Uint8Array(offsets.pieces);
  header[0] = ride;
  header[7] = version << 2;
  header.set(statistics, offsets.statistics);
  for (const [index, at] of offsets.colours.entries()) header[at] = colours[index];
  return Uint8Array.from([
    ...header,
    ...pieces.flatMap((piece) => (Array.isArray(piece) ? piece : [piece, 0])),
    0xff,
  ]);
}

export function withChecksum(stream, salt = 120_001) {
  let sum = 0n;
  for (const byte of stream) {
    sum = (sum & 0xffffff00n) | ((sum + BigInt(byte)) & 0xffn);
    sum = ((sum << 3n) | (sum >> 29n)) & 0xffffffffn;
  }
  const file = new Uint8Array(stream.length + 4);
  file.set(stream);
  new DataView(file.buffer).setUint32(stream.length, Number(sum) - salt, true);
  return file;
}

export function packed(bytes, salt) {
  const stream = [];
  for (let at = 0, run; at < bytes.length; at += run) {
    for (run = 1; run < 125 && bytes[at + run] === bytes[at]; ) run++;
    if (run > 1) stream.push(257 - run, bytes[at]);
    else {
      run = Math.min(3, bytes.length - at);
      stream.push(run - 1, ...bytes.subarray(at, at + run));
    }
  }
  return withChecksum(stream, salt);
}

export const designFile = (pieces, settings = {}) => packed(unpackedDesign(pieces, settings), settings.salt);

function bigEndian(setter, values) {
  const view = new DataView(new ArrayBuffer(4 * values.length));
  for (const [index, value] of values.entries()) view[setter](4 * index, value);
  return [...new Uint8Array(view.buffer)];
}

const floats = (...values) => bigEndian('setFloat32', values.flat());
const word = (value) => bigEndian('setUint32', [value]);
const zeros = (count) => Array(count).fill(0);
const chunk = (tag, payload) => [...bytesOf(tag), ...word(payload.length), ...payload];

/** In NoLimits' right-handed space: a level circle from the origin along −Z, turning left, towards −X. */
export function leftCircle(radius, angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { position: [radius * (cos - 1), 0, -radius * sin], front: [-sin, 0, -cos], left: [-cos, 0, sin] };
}

/** The four vertices of `leftCircle` as Béziers. */
export function circleVertices(radius, roll = 0) {
  return [0, 1, 2, 3].map((quarter) => {
    const { position, front } = leftCircle(radius, (quarter * Math.PI) / 2);
    const handle = (way) => position.map((value, axis) => value + way * 0.5523 * radius * front[axis]);
    return { position, arriving: handle(-1), leaving: handle(1), roll, relative: false };
  });
}

export function nlTrack(vertices, closed) {
  const records = vertices.flatMap(({ position, arriving, leaving, roll, relative }) => [
    ...floats(position, arriving, leaving, roll),
    ...[0, 0, relative ? 0xff : 0, ...zeros(17)],
  ]);
  const track = [
    ...bytesOf('train BEZR data of any length'),
    ...chunk('BEZR', [...zeros(16), ...word(vertices.length), ...records, ...zeros(20)]),
    ...chunk('SEGM', [...word(0), closed ? 0xff : 0, ...zeros(16)]),
  ];
  return Uint8Array.from(chunk('NLIM', [...zeros(24), ...chunk('TRCK', track)]));
}

/** The first vertex must be at the origin. */
export function nlElement(vertices) {
  const records = vertices
    .slice(1)
    .flatMap(({ position, arriving, roll, relative }, index) => [
      ...floats(vertices[index].leaving, arriving, position, roll),
      ...[0, relative ? 0xff : 0, 0, ...zeros(7)],
    ]);
  return Uint8Array.from(
    chunk('MELE', [...zeros(64), ...word(vertices.length - 1), ...records, ...zeros(69)]),
  );
}

/** A vertex is x, y, z and perhaps `true` for strict; a roll is its right vector and its place. */
export function nl2Element(vertices, rolls = []) {
  const tags = (names, values) => values.map((value, i) => `<${names[i]}>${value}</${names[i]}>`).join('');
  const lines = [
    ...vertices.map((vertex) => `<vertex>${tags(['x', 'y', 'z', 'strict'], vertex)}</vertex>`),
    ...rolls.map((roll) => `<roll>${tags(['rx', 'ry', 'rz', 'coord'], roll)}</roll>`),
  ];
  return `<?xml version="1.0"?>\n<root><element><preview>AAAA</preview>\n${lines.join('\n')}\n</element></root>`;
}

export const CSV_HEADER = 'No. PosX PosY PosZ FrontX FrontY FrontZ LeftX LeftY LeftZ UpX UpY UpZ'.split(' ');

/** The cells of a track spline round `leftCircle`, which has `perTurn` rows in a whole turn. */
export function circleRows(radius, count, perTurn) {
  return Array.from({ length: count }, (_, index) => {
    const { position, front, left } = leftCircle(radius, (2 * Math.PI * index) / perTurn);
    return [String(index + 1), ...[...position, ...front, ...left, 0, 1, 0].map((value) => value.toFixed(6))];
  });
}

export const csvOf = (rows, separator = '\t') => rows.map((cells) => `${cells.join(separator)}\n`).join('');
