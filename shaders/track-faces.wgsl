// Turns the visible slices' rings into triangles. There are no vertex buffers and no instances: the vertex's
// number says which corner of which face of which slice it is.

@group(1) @binding(0) var<storage> visible: array<Slice>;
@group(2) @binding(0) var<storage> rings: array<Ring>;
@group(2) @binding(1) var<storage> paint: array<u32>;

// The markings repeat about this often, and a whole number of times in a span.
const TILE_LENGTH = 4.0;
const MAGLOCK_BLUE = vec3f(0.15, 0.55, 1);
const SELECTED = vec3f(1, 0.78, 0.3);
const PIT_FLOOR = vec3f(0.04, 0.3, 0.27);

struct TrackPoint {
  @builtin(position) clip: vec4f,
  // Units from the face's inner edge and from its outer edge, and from the span's start and its end.
  @location(0) place: vec4f,
  // Tiles from the span's start, and the point's place within its section's quad.
  @location(1) grain: vec3f,
  @location(2) colour: vec3f,
  // The light that the haze and a highlight add, and how much of the surface's own they let through.
  @location(3) veil: vec4f,
  // The span's marks, and the face.
  @location(4) @interpolate(flat) look: vec2u,
  // The colour of the kerbs or the rail, and how white the rail is.
  @location(5) @interpolate(flat) accent: vec4f,
  // Where the lanes' lines are, how wide, how much of a tile they fill, and how strong the arrows are.
  @location(6) @interpolate(flat) lanes: vec4f,
}

fn marked(marks: u32, mark: u32) -> bool {
  return (marks & mark) != 0;
}

fn isWall(face: u32) -> bool {
  return face == 0 || face == 3;
}

// The part of the section over which the face is drawn.
fn standing(slice: Slice, section: u32, face: u32) -> vec2f {
  if slice.firstSection + section >= slice.sections { return vec2f(0); }
  if marked(slice.marks, MODIFIED) {
    return unpack2x16unorm(rings[slice.firstRing + section].standing[face]);
  }
  return vec2f(0, f32(!isWall(face) || marked(slice.marks, select(RIGHT_WALL, LEFT_WALL, face == 0))));
}

fn pointAlong(ring: u32, point: u32, along: f32) -> vec3f {
  return rings[ring].points[point].position * (1 - along) + rings[ring + 1].points[point].position * along;
}

fn surfaceColour(slice: Slice, ring: u32, face: u32) -> vec3f {
  let pit = marked(slice.marks, RECHARGE);
  if isWall(face) { return mix(unpack4x8unorm(slice.walls).rgb, PIT_GREEN, 0.55 * f32(pit)); }
  var colour = select(unpack4x8unorm(slice.floor).rgb, PIT_FLOOR, pit);
  if marked(slice.marks, PAINTED) {
    let painted = unpack4x8unorm(paint[ring]);
    colour = mix(colour, painted.rgb * 0.92, painted.a);
  }
  return colour;
}

fn veilAt(point: vec3f, marks: u32) -> vec4f {
  let haze = hazeAt(point);
  let tint = 0.3 * f32(marked(marks, HIGHLIGHTED));
  return mix(vec4f(SELECTED * tint, 1 - tint), vec4f(haze.rgb, 0), haze.a);
}

fn accentOf(slice: Slice, face: u32) -> vec4f {
  let maglockRail = isWall(face) && (slice.marks & (MAGLOCK | RECHARGE)) == MAGLOCK;
  let colour = select(unpack4x8unorm(slice.accent).rgb, MAGLOCK_BLUE, maglockRail);
  return vec4f(colour, select(0.1, 0.45, marked(slice.marks, ACTIVE_ROUTE)));
}

// A section has two quads of floor, and two of wall.
@vertex
fn floorCorner(@builtin(vertex_index) index: u32) -> TrackPoint {
  return faceCorner(index, 1 + index / 6 % 2);
}

@vertex
fn wallCorner(@builtin(vertex_index) index: u32) -> TrackPoint {
  return faceCorner(index, 3 * (index / 6 % 2));
}

fn faceCorner(index: u32, face: u32) -> TrackPoint {
  let slice = visible[index / (12 * SLICE_SECTIONS)];
  let section = index / 12 % SLICE_SECTIONS;
  let corner = squareCorner(index);
  let part = standing(slice, section, face);
  var out: TrackPoint;
  out.clip = NOWHERE;
  if part.y <= part.x { return out; }

  let ring = slice.firstRing + section;
  let along = part[corner.y];
  let own = pointAlong(ring, face + corner.x, along);
  let width = distance(own, pointAlong(ring, face + 1 - corner.x, along));
  let outer = f32(corner.x == face / 2);
  let fraction = (f32(slice.firstSection + section) + along) / f32(slice.sections);
  let point = slice.origin + own;
  var normal = unpack4x8snorm(rings[ring + corner.y].points[face].normal).xyz;
  let sight = lineOfSight(point);
  normal *= select(1.0, -1.0, dot(normal, sight) > 0.1);
  let gleam = saturate(dot(reflect(sight, normal), SUN));

  out.clip = toClip(layered(point, normal, -slice.sunk));
  out.place = vec4f(vec2f(outer, 1 - outer) * width, vec2f(fraction, 1 - fraction) * slice.length);
  out.grain = vec3f(fraction * max(1, round(slice.length / TILE_LENGTH)), vec2f(corner));
  out.colour = surfaceColour(slice, ring + corner.y, face) * lightOn(normal) + vec3f(0.16, 0.1, 0.06) * pow(gleam, 8);
  out.veil = veilAt(point, slice.marks);
  out.look = vec2u(slice.marks, face);
  out.accent = accentOf(slice, face);
  out.lanes = unpack4x8unorm(slice.lanes);
  return out;
}

struct ShadowPoint {
  @builtin(position) clip: vec4f,
  @location(0) darkness: f32,
}

// The floor, dropped straight onto the ground: it shows how high the track is and where it lies in plan.
@vertex
fn shadowCorner(@builtin(vertex_index) index: u32) -> ShadowPoint {
  let slice = visible[index / 6 / SLICE_SECTIONS];
  let section = index / 6 % SLICE_SECTIONS;
  if slice.firstSection + section >= slice.sections { return ShadowPoint(NOWHERE, 0); }
  let corner = squareCorner(index);
  var point = slice.origin + rings[slice.firstRing + section + corner.y].points[4 * corner.x].position;
  point.y = frame.ground;
  return ShadowPoint(toClip(point), 0.42 * saturate(-12 * lineOfSight(point).y));
}

@fragment
fn shadow(in: ShadowPoint) -> @location(0) vec4f {
  return vec4f(0, 0, 0.01, 1) * in.darkness;
}
