// CTL files built field by field from the specification, with nothing shared with the reader or writer.
export const int32 = (value) => [...new Uint8Array(new Int32Array([value]).buffer)];
export const floats = (...values) => [...new Uint8Array(new Float32Array(values).buffer)];

const USUAL_EXTENTS = [-2, 0, 0, -0.57, 0.57, 0, 2, 0, 0, 0.57, 0.57, 0];

function nodeBytes(version, node) {
  const {
    position,
    rotation = [0, 0, 0, 1],
    tangent = [1, 0, 0],
    extents = USUAL_EXTENTS,
    flags = {},
  } = node;
  const bit = (name, usual = false) => Number(flags[name] ?? usual);
  return [
    floats(...position, ...rotation),
    [bit('sideConnect'), bit('maglock')],
    version > 8 ? bit('noTiltLock') : [],
    version > 9 ? bit('allowOob') : [],
    version > 1 ? bit('jump') : [],
    [bit('leftWall', true), bit('rightWall', true)],
    floats(...tangent.filter((_, field) => version > 2 + field)),
    floats(...extents),
  ].flat();
}

function routeBytes(version, { nodes, snaps = [1, 1], smoothing = [4, 4], link = -1, closed = 0 }) {
  const header = [snaps, smoothing.flatMap(int32), int32(link), closed, int32(nodes.length)];
  return [...header, ...nodes.map((node) => nodeBytes(version, node))].flat();
}

export function ctlBytes({
  version = 10,
  doubtful = version > 5 ? [1, ...int32(0)] : [1],
  modes = [2, 0, 0],
  meshFloor = 0,
  path = [0],
  locked = 0,
  image = [0, 0, 0, 100],
  routes = [],
  tail = [],
}) {
  const header = [
    int32(version),
    doubtful,
    modes.flatMap(int32),
    version > 7 ? meshFloor : [],
    path,
    version > 6 ? locked : [],
    floats(...image),
    int32(routes.length),
  ];
  return new Uint8Array([...header, ...routes.map((route) => routeBytes(version, route)), tail].flat());
}
