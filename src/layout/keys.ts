// Every key of a layout, declared once. Its type and default, the project file, the limits, hashes, replanning,
// the workers' patches and the losses that an export names all follow from its row.
import { EASINGS } from '../math/easing.ts';
import { NETWORKS } from '../rules/networks.ts';
import {
  byClass,
  choice,
  EXPORTS,
  flag,
  group,
  idOf,
  type Key,
  type KeyTable,
  keyTable,
  type Limits,
  list,
  number,
  orElse,
  text,
  triangles,
  vector,
} from './key-kinds.ts';
import { LIMITS, MOST_TIMES, SMALLEST_SIZE } from './limits.ts';
import { PHYSICS_MODES, SPEED_CLASSES, SPEED_MODES } from './modes.ts';
import { DEFAULT_SHIP, DEFAULT_SHIP_STATS, type ShipStats } from './ship.ts';
import { VERSION_1_KEYS } from './version-1.ts';

// These are never named as a loss: they go into the shape that is exported, or go with what holds them.
const SHAPES = { changes: 'track', keptBy: EXPORTS } as const;
const TUNES = { changes: 'run', keptBy: EXPORTS } as const;
const DESCRIBES = { changes: 'nothing', keptBy: EXPORTS } as const;

const MESHES = ['obj', 'splitObj', 'glb'] as const;

const within = (limit: number): Limits => [-limit, limit];
const COORDINATES = { name: 'a coordinate', unit: 'length', limits: within(LIMITS.coordinate) } as const;
const ANGLE = { unit: 'angle', limits: within(LIMITS.angle) } as const;
const SIZE = { unit: 'length', working: [SMALLEST_SIZE, 2 * LIMITS.coordinate] } as const;
const EXTENT = { ...SHAPES, name: 'an extent', unit: 'length', limits: within(LIMITS.extent) } as const;
const SETTING = { ...TUNES, limits: within(LIMITS.setting) };
const AMOUNT = { ...SETTING, working: [0, LIMITS.setting] } as const;
const MULTIPLIER = { ...SETTING, unit: 'factor', working: [0, MOST_TIMES] } as const;
const SIGNED_MULTIPLIER = { ...MULTIPLIER, working: within(MOST_TIMES) };

/** No key, but the distance between two: a shape's floor extents. */
export const FLOOR_WIDTH = { unit: 'length', limits: [SMALLEST_SIZE, 2 * LIMITS.extent] } as const;

export const SHAPE_KEYS = keyTable(
  {
    leftFloor: vector([-2, 0, 0], EXTENT),
    leftWall: vector([-0.57, 0.57, 0], EXTENT),
    rightFloor: vector([2, 0, 0], EXTENT),
    rightWall: vector([0.57, 0.57, 0], EXTENT),
  },
  VERSION_1_KEYS.shape,
);

export const PAD_KEYS = keyTable({
  /** The share of the way along the span. */
  at: number(0.5, { ...TUNES, name: "a pad's place", unit: 'factor', limits: [0, 1], written: 'always' }),
  side: choice(['both', 'left', 'right'] as const, 'both', TUNES),
  kind: choice(['speed', 'weapon'] as const, 'speed', TUNES),
});

export const NODE_KEYS = keyTable(
  {
    position: vector([0, 0, 0], { ...SHAPES, ...COORDINATES, written: 'required' }),
    /** Degrees from level, positive raising the right edge. It may pass 360. */
    tilt: number(0, { ...SHAPES, ...ANGLE, name: 'the tilt' }),
    /** Scales both handles, each of which is a third of its own chord. */
    tangentDistance: number(1, {
      ...SHAPES,
      name: 'the tangent distance',
      unit: 'factor',
      limits: [0, LIMITS.tangentDistance],
    }),
    /** Degrees from the automatic tangent, positive to the right. */
    tangentYaw: number(0, { ...SHAPES, ...ANGLE, name: 'the tangent yaw' }),
    /** Degrees from the automatic tangent, positive up. */
    tangentPitch: number(0, { ...SHAPES, ...ANGLE, name: 'the tangent pitch' }),
    shape: group(SHAPE_KEYS, SHAPES),
    interpolation: choice(EASINGS, 'smoothStep', {
      changes: 'track',
      keptBy: [],
      name: 'shape interpolation',
    }),
    leftWall: flag(true, SHAPES),
    rightWall: flag(true, SHAPES),
    sideConnect: flag(false, SHAPES),
    maglock: flag(false, { changes: 'run', keptBy: ['ctl', 'splitObj', 'glb'] }),
    noTiltLock: flag(false, { changes: 'run', keptBy: ['ctl', 'glb'], name: 'no tilt lock' }),
    allowOob: flag(false, { changes: 'run', keptBy: ['ctl', 'glb'], name: 'allow out of bounds' }),
    jump: flag(false, { changes: 'track', keptBy: ['ctl', 'glb'], name: 'the jump flag' }),
    teleporter: flag(false, { changes: 'track', keptBy: ['glb'], name: 'the teleporter flag' }),
    /** The floor restores energy, as a pit lane's does. */
    recharge: flag(false, { changes: 'run', keptBy: ['splitObj', 'glb'] }),
    pads: list(PAD_KEYS, { changes: 'run', keptBy: ['glb'], item: 'pad', most: LIMITS.pads }),
  },
  VERSION_1_KEYS.node,
);

const colour = text('#000000', {
  ...DESCRIBES,
  written: 'required',
  form: { pattern: /^#[0-9a-f]{6}$/i, described: 'a colour such as "#3fa0ff"' },
});

export const COLOUR_KEYS = keyTable(
  { floor: colour, walls: colour, supports: colour },
  VERSION_1_KEYS.colours,
);

const SMOOTHING = { ...SHAPES, limits: [0, LIMITS.smoothing], whole: true } as const;

export const ROUTE_KEYS = keyTable(
  {
    /** Empty for a route that goes by its number. */
    name: text('', { changes: 'nothing', keptBy: ['splitObj', 'glb'], lostAs: 'route names' }),
    closed: flag(false, SHAPES),
    network: choice(NETWORKS, 'Road', { changes: 'track', keptBy: ['glb'], lostAs: 'route networks' }),
    snapEntrance: flag(true, SHAPES),
    snapExit: flag(true, SHAPES),
    /** Sections over which a junction's weld fades out. */
    entranceSmoothing: number(4, { ...SMOOTHING, name: 'the entrance smoothing' }),
    exitSmoothing: number(4, { ...SMOOTHING, name: 'the exit smoothing' }),
    /** The section link: the route whose first node this one's last node runs on to. Unused while closed. */
    link: idOf('route', SHAPES),
    /** Null for the network's own look. */
    colours: orElse(
      null,
      group(COLOUR_KEYS, { changes: 'nothing', keptBy: ['splitObj', 'glb'], lostAs: 'route colours' }),
    ),
    nodes: list(NODE_KEYS, {
      changes: 'track',
      keptBy: ['ctl'],
      item: 'node',
      lostAs: 'the editable nodes',
      written: 'required',
      oneLine: true,
    }),
  },
  VERSION_1_KEYS.route,
);

const ZONE_BOX = {
  /** A muted zone stays in the layout and has no effect. */
  muted: flag(false, TUNES),
  position: vector([0, 0, 0], { ...TUNES, ...COORDINATES }),
  /** Unity's Euler angles, in degrees. */
  rotation: vector([0, 0, 0], { ...TUNES, ...ANGLE, name: 'a rotation' }),
  /** The box's full size. */
  scale: vector([20, 20, 20], { ...TUNES, ...SIZE, name: 'a size', limits: within(2 * LIMITS.coordinate) }),
};

export const ZONE_KEYS = keyTable(
  {
    name: text('Zone', DESCRIBES),
    ...ZONE_BOX,
    gravity: number(1, SIGNED_MULTIPLIER),
    alignment: number(1, MULTIPLIER),
    grip: number(1, MULTIPLIER),
    drag: number(1, MULTIPLIER),
    zeroG: flag(false, TUNES),
    zeroGAlignment: number(1, MULTIPLIER),
    zeroGPitchRotation: number(1, SIGNED_MULTIPLIER),
    zeroGPitchForce: number(0, SETTING),
    zeroGPitchSpeed: number(0, AMOUNT),
    spring: flag(false, TUNES),
    springForce: number(0, SETTING),
    springMinThreshold: number(0, { ...AMOUNT, unit: 'length' }),
    springMaxThreshold: number(0, { ...AMOUNT, unit: 'length' }),
    springDamping: number(0, AMOUNT),
    springAlignment: number(0, MULTIPLIER),
    springSpeed: number(0, AMOUNT),
  },
  VERSION_1_KEYS.zone,
);

export const JUMP_ZONE_KEYS = keyTable({
  name: text('Jump zone', DESCRIBES),
  ...ZONE_BOX,
  /** Multiplies the engine's force. */
  engine: byClass(1, { ...MULTIPLIER, name: 'an engine multiplier' }),
  /** A force along the box's forward axis, in the engine's units. */
  push: byClass(0, { ...SETTING, name: 'a push' }),
});

/** The game's own ships have these on both sides of 0, and none of them affects flight. */
const SIGNED_STATS = /Camera|Effectiveness/;
const STAT_UNITS = [
  ['angle', /Angle$/],
  ['length', /Height$/],
  ['factor', /Mult|Ratio$/],
] as const;

function statKey(stat: string, usual: number | boolean | string): Key {
  if (typeof usual !== 'number') return typeof usual === 'boolean' ? flag(usual, TUNES) : text(usual, TUNES);
  const reach = Math.round(MOST_TIMES * usual);
  return number(usual, {
    ...SETTING,
    name: `the ship's ${stat}`,
    unit: STAT_UNITS.find(([, ending]) => ending.test(stat))?.[0],
    working: SIGNED_STATS.test(stat) ? undefined : [Math.min(0, reach), Math.max(0, reach)],
  });
}

const statKeys = Object.entries(DEFAULT_SHIP_STATS).map(([stat, usual]) => [stat, statKey(stat, usual)]);

export const STAT_KEYS: KeyTable<ShipStats> = {
  ...keyTable(Object.fromEntries(statKeys), VERSION_1_KEYS.stats),
  defaults: DEFAULT_SHIP_STATS,
};

const SHIP_KEYS = keyTable(
  {
    name: text(DEFAULT_SHIP.name, DESCRIBES),
    stats: group(STAT_KEYS, { changes: 'run', keptBy: [], lostAs: 'ship stats' }),
  },
  VERSION_1_KEYS.ship,
);

const PLAY_SETTING = { changes: 'run', keptBy: ['ctl'], lostAs: 'play settings' } as const;

export const PLAY_KEYS = keyTable(
  {
    speedClass: choice(SPEED_CLASSES, 'Halberd', PLAY_SETTING),
    physics: choice(PHYSICS_MODES, '2159', PLAY_SETTING),
    speedMode: choice(SPEED_MODES, 'Normal', PLAY_SETTING),
    hyperspeed: flag(false, PLAY_SETTING),
    /** Ride the flat triangles instead of the smooth surface. */
    meshFloor: flag(false, PLAY_SETTING),
    ship: group({ ...SHIP_KEYS, defaults: DEFAULT_SHIP }, TUNES),
  },
  VERSION_1_KEYS.play,
);

/** Only a picture that is in the file: a project never makes the page fetch an address. */
const PICTURE = { pattern: /^data:image\//, described: 'a data: URL of an image' };

export const REFERENCE_KEYS = keyTable(
  {
    /** Where the picture came from; a CTL file stores only this. */
    path: text('', { ...DESCRIBES, written: 'always' }),
    position: vector([0, 0, 0], {
      ...DESCRIBES,
      ...COORDINATES,
      name: 'a coordinate of the reference image',
    }),
    width: number(100, {
      ...DESCRIBES,
      ...SIZE,
      name: 'the width of the reference image',
      limits: [0, 2 * LIMITS.coordinate],
    }),
    opacity: number(0.6, {
      ...DESCRIBES,
      name: 'the opacity of the reference image',
      unit: 'factor',
      limits: [0, 1],
    }),
    locked: flag(false, DESCRIBES),
    /** The picture as a `data:` URL, or null while it is missing. */
    data: orElse(null, text('', { ...DESCRIBES, form: PICTURE })),
  },
  VERSION_1_KEYS.reference,
);

const HIDES = { changes: 'verdict', keptBy: EXPORTS } as const;

const BLOCKOUT = {
  /** The file that it came from. */
  name: text('', DESCRIBES),
  /** Where the mesh's origin lies. */
  position: vector([0, 0, 0], { ...HIDES, ...COORDINATES, name: 'a coordinate of the blockout' }),
  /** Degrees about the vertical, clockwise from above. */
  turn: number(0, { ...HIDES, ...ANGLE, name: "the blockout's turn" }),
  scale: number(1, { ...HIDES, name: "the blockout's scale", unit: 'factor', limits: [0.0001, 10_000] }),
  /** A faded blockout hides as much from a driver as a solid one. */
  opacity: number(1, { ...DESCRIBES, name: "the blockout's opacity", unit: 'factor', limits: [0, 1] }),
  /** In Hoverline's axes and the file's units. */
  mesh: triangles({ ...HIDES, written: 'required' }),
};

/** Its keys came with it, so none is optional. */
export const BLOCKOUT_KEYS = keyTable<typeof BLOCKOUT, keyof typeof BLOCKOUT>(BLOCKOUT);

const requiredText = text('', { ...DESCRIBES, written: 'required' });

const RULE_FILE_KEYS = keyTable(
  { name: requiredText, text: text('', { ...SHAPES, written: 'required' }) },
  VERSION_1_KEYS.ruleFile,
);

export const CTL_READING_KEYS = keyTable(
  {
    /** Tangent distances are lengths in world units, not multiples of a third of the chord. */
    worldTangents: flag(false, { ...DESCRIBES, written: 'always' }),
    /** Wall extents are measured from the node, not from the floor's edge. */
    wallsFromNode: flag(false, { ...DESCRIBES, written: 'always' }),
  },
  VERSION_1_KEYS.ctlReading,
);

const CTL_SOURCE_KEYS = keyTable(
  { reading: group(CTL_READING_KEYS, { ...DESCRIBES, written: 'always' }), base64: requiredText },
  VERSION_1_KEYS.ctlSource,
);

export const LAYOUT_KEYS = keyTable(
  {
    /** Lasts through edits and renaming. Best laps and baselines hang on it. */
    id: orElse(undefined, text('', DESCRIBES)),
    name: text('Untitled', DESCRIBES),
    author: text('', { changes: 'nothing', keptBy: MESHES, name: 'the author' }),
    notes: text('', { changes: 'nothing', keptBy: MESHES, name: 'the notes' }),
    /** Sections are even within a span, and as near this length as a whole number of them allows. */
    sectionLength: number(2, {
      changes: 'track',
      keptBy: ['trm', ...MESHES],
      name: 'the section length',
      unit: 'length',
      limits: [LIMITS.shortestSection, LIMITS.longestSection],
    }),
    /** How near another route's side a route's end, or a side-connected edge, must be to snap to it. */
    junctionThreshold: number(3, {
      ...SHAPES,
      name: 'the junction threshold',
      unit: 'length',
      limits: [0, LIMITS.junctionThreshold],
    }),
    /** Whether supports are drawn down to the ground. */
    supports: flag(false, { changes: 'nothing', keptBy: [] }),
    /** The node on the start line. Null, or a node that is gone, means the first node of the first route. */
    start: idOf('node', {
      changes: 'track',
      keptBy: ['splitObj', 'glb', 'nolimits'],
      name: 'the place of the start line',
    }),
    /** Whether the track is meant to be open, and flown from its start to its end. */
    sprint: flag(false, { changes: 'verdict', keptBy: [], name: 'the mark of a sprint' }),
    play: group(PLAY_KEYS, TUNES),
    routes: list(ROUTE_KEYS, { ...SHAPES, item: 'route', most: LIMITS.routes, written: 'required' }),
    zones: list(ZONE_KEYS, {
      changes: 'run',
      keptBy: ['glb'],
      item: 'zone',
      most: LIMITS.zones,
      oneLine: true,
    }),
    jumpZones: list(JUMP_ZONE_KEYS, {
      changes: 'run',
      keptBy: ['glb'],
      item: 'jump zone',
      most: LIMITS.zones,
      oneLine: true,
    }),
    reference: orElse(
      null,
      group(REFERENCE_KEYS, { changes: 'nothing', keptBy: ['ctl'], name: 'the reference image' }),
    ),
    /** Terrain or buildings to build round. It hides the track from drivers, but no craft hits it. */
    blockout: orElse(
      undefined,
      group(BLOCKOUT_KEYS, { changes: 'verdict', keptBy: [], name: 'the blockout' }),
    ),
    /** The RUL1 files that decide crossings, or null for the built-in set. */
    rules: orElse(
      null,
      list(RULE_FILE_KEYS, { changes: 'track', keptBy: [], item: 'rule file', lostAs: 'crossing rules' }),
    ),
    /** The CTL file that the layout was opened from, so that saving it unedited keeps every byte. */
    ctlSource: orElse(undefined, group(CTL_SOURCE_KEYS, DESCRIBES)),
  },
  VERSION_1_KEYS.layout,
);
