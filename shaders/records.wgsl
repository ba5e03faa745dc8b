// Everything that TypeScript writes and a shader reads. src/gpu/records.ts takes its offsets from this text.

// A span's plan (src/track/plan/plan.ts), with positions measured from its first node.
struct SpanPlan {
  chord: vec3f,
  sections: u32,
  startHandle: vec3f,
  refinements: u32,
  endHandle: vec3f,
  startForward: vec3f,
  startShape: u32,
  startRight: vec3f,
  endShape: u32,
  endForward: vec3f,
  endRight: vec3f,
  axis: vec3f,
  lengths: vec4f,
  roll: vec4f,
}

// All that a page of a plain span needs.
struct PlainPage {
  chord: vec3f,
  sections: u32,
  startHandle: vec3f,
  page: u32,
  endHandle: vec3f,
  // The row of its shape, above 16 bits for its place among the span's pages.
  shapeAndPart: u32,
  lengths: vec4f,
  roll: vec4f,
}

struct Shape {
  leftFloor: vec3f,
  leftWall: vec3f,
  rightFloor: vec3f,
  rightWall: vec3f,
}

// How the shape changes over a page of a plain span.
struct PageEasing {
  endShape: u32,
  // Where its rings' blends of the two shapes start.
  blends: u32,
}

struct PageJob {
  span: u32,
  firstSection: u32,
  page: u32,
  blends: u32,
}

// A row of a span's modifiers.
struct RingWeld {
  shiftLeft: vec3f,
  ring: u32,
  shiftCentre: vec3f,
  // From this ring on, that have these walls and this floor. The rings between them are not shifted.
  sections: u32,
  shiftRight: vec3f,
  floor: f32,
  shiftLeftTop: vec3f,
  shiftRightTop: vec3f,
  forward: vec3f,
  walls: vec4f,
}

struct RingPoint {
  position: vec3f,
  // Of the face from this point to the next, as four signed bytes.
  normal: u32,
}

struct Ring {
  // Left wall top, left edge, centre, right edge, right wall top.
  points: array<RingPoint, 5>,
  // For each face, the part of the next section that is drawn, as two 16-bit fractions. Written only for a
  // span with modifiers.
  standing: vec4u,
}

// Part of a page that the camera can see.
struct Slice {
  // The span's first node, less the camera's position.
  origin: vec3f,
  firstRing: u32,
  firstSection: u32,
  sections: u32,
  length: f32,
  marks: u32,
  floor: u32,
  walls: u32,
  accent: u32,
  lanes: u32,
  // How many overrides lie on top of this floor.
  sunk: f32,
}

// A tile of the floor that something is drawn over.
struct Decal {
  // The span's first node, less the camera's position.
  origin: vec3f,
  ring: u32,
  face: u32,
  // A patch's kind, or the number of a shadow's caster.
  kind: u32,
  // Units from the patch's middle on to the tile's two ends.
  start: f32,
  end: f32,
  length: f32,
  width: f32,
}

// A craft that casts a shadow.
struct Caster {
  // Less the camera's position.
  position: vec3f,
  thrust: f32,
  forward: vec3f,
  opacity: f32,
  right: vec3f,
  light: u32,
}

struct Frame {
  // Takes a point, less the camera's position, to clip space.
  projection: mat4x4f,
  // The camera's position is the sum of these two, which one f32 could not hold.
  eye: vec3f,
  pixelRatio: f32,
  eyeRemainder: vec3f,
  orthographic: u32,
  right: vec3f,
  halfWidth: f32,
  up: vec3f,
  halfHeight: f32,
  forward: vec3f,
  drawDistance: f32,
  // Its height above the camera.
  ground: f32,
  size: vec2f,
  // Where the camera is in the grid's plane, in cells from a line of the coarsest level.
  gridOffset: vec2f,
  gridAcross: vec3f,
  gridCell: f32,
  gridAlong: vec3f,
  gridOpacity: f32,
  casters: array<Caster, 8>,
}

struct Line {
  start: vec3f,
  startColour: u32,
  end: vec3f,
  endColour: u32,
  width: f32,
  scale: f32,
}

struct Marker {
  point: vec3f,
  colour: u32,
  size: f32,
  shape: u32,
  scale: f32,
}

struct FringePoint {
  point: vec3f,
  colour: u32,
  along: vec3f,
  width: f32,
  outward: vec3f,
  // 1 if the fringe comes to it from the point before.
  joined: u32,
}

struct Corner {
  point: vec3f,
  colour: u32,
}

// A bar of square section: part of a gate or a support.
struct Beam {
  start: vec3f,
  // Its opacity is how much it glows.
  colour: u32,
  end: vec3f,
  thickness: f32,
  side: vec3f,
}

struct PlateCorner {
  point: vec3f,
  floor: u32,
  up: vec3f,
  accent: u32,
  // East and north in the piece's own frame, from -1 to 1 across its tile.
  tile: vec2f,
  style: u32,
  piece: u32,
}

struct CraftCorner {
  point: vec3f,
  part: u32,
  normal: vec3f,
}

struct Craft {
  // Less the camera's position.
  position: vec3f,
  // Its opacity is 0 for a ghost.
  colour: u32,
  forward: vec3f,
  thrust: f32,
  up: vec3f,
  design: u32,
  trim: u32,
  flame: u32,
  boost: f32,
  flash: f32,
  recharge: f32,
  opacity: f32,
}

struct Picture {
  // Less the camera's position.
  centre: vec3f,
  opacity: f32,
  size: vec2f,
}

// Where the blockout lies.
struct Placement {
  // The middle of its base: in the mesh, and in the world less the camera's position.
  pivot: vec3f,
  scale: f32,
  base: vec3f,
  opacity: f32,
  // The cosine and the sine.
  turn: vec2f,
  height: f32,
  // Units between contour lines, and the base's height in them.
  contour: f32,
  firstContour: f32,
}
