// Pads, the grid, the finish line and craft's shadows, each drawn over one tile of the floor.

@group(1) @binding(0) var<storage> decals: array<Decal>;
@group(2) @binding(0) var<storage> rings: array<Ring>;

const WEAPON_RED = vec3f(1, 0.2, 0.42);
// Above the floor and a crossing's plate.
const LAYERS = 2.0;
// The light over a pad is this many units high.
const GLOW_HEIGHT = 0.9;
// From above, a pad's sign is at least this many pixels from its middle to its edge.
const SIGN_PIXELS = 8.0;

// The floor's own two triangles, from its left and its start.
struct Tile {
  corners: mat4x3f,
  middle: vec3f,
  across: vec3f,
  along: vec3f,
  up: vec3f,
}

fn tileOf(decal: Decal) -> Tile {
  let a = decal.origin + rings[decal.ring].points[decal.face].position;
  let b = decal.origin + rings[decal.ring].points[decal.face + 1].position;
  let c = decal.origin + rings[decal.ring + 1].points[decal.face].position;
  let d = decal.origin + rings[decal.ring + 1].points[decal.face + 1].position;
  let across = (b + d - a - c) / 2;
  let along = (c + d - a - b) / 2;
  return Tile(mat4x3f(a, b, c, d), (b + c) / 2, across, along, normalize(cross(along, across)));
}

fn pointOn(tile: Tile, at: vec2f) -> vec3f {
  let beyond = max(at.x + at.y - 1, 0);
  return tile.corners * vec4f(1 - at.x - at.y + beyond, at - beyond, beyond);
}

fn padColour(kind: u32) -> vec3f {
  return select(WEAPON_RED, BOOST_GOLD, kind == SPEED_PAD);
}

fn within(at: vec2f, half: vec2f, pixel: vec2f) -> f32 {
  return stripe(at.x, half.x, pixel.x) * stripe(at.y, half.y, pixel.y);
}

struct PatchPoint {
  @builtin(position) clip: vec4f,
  // Units right of the patch's middle and ahead of it, and half of its width and length.
  @location(0) place: vec4f,
  @location(1) clarity: f32,
  @location(2) @interpolate(flat) kind: u32,
}

@vertex
fn patchCorner(@builtin(vertex_index) index: u32) -> PatchPoint {
  let decal = decals[index / 6];
  let tile = tileOf(decal);
  let corner = vec2f(squareCorner(index));
  let point = pointOn(tile, corner);
  let room = distance(pointOn(tile, vec2f(0, corner.y)), pointOn(tile, vec2f(1, corner.y)));
  let size = vec2f(select(room, min(room, decal.width), decal.width > 0), decal.length);
  // The finish line's squares are counted from the centre line, so that its halves meet.
  let origin = select(0.5, f32(2 - decal.face), decal.kind == FINISH_LINE);
  let place = vec4f((corner.x - origin) * room, mix(decal.start, decal.end, corner.y), size / 2);
  return PatchPoint(toClip(layered(point, tile.up, LAYERS)), place, 1 - hazeAt(point).a, decal.kind);
}

// Whole chevrons, white hot in the middle. `at` is in shares of the way to its edges.
fn speedPad(at: vec2f, length: f32, pixel: vec2f) -> vec4f {
  let count = max(2, round(length * 1.1));
  let rate = (count + 0.6) / 1.7;
  let phase = (at.y + 0.85) * rate + abs(at.x) * 1.1 - 0.95;
  let blur = pixel.y * rate + pixel.x * 1.1;
  let whole = stripe(phase - count / 2 + 0.19, count / 2, blur) * stripe(at.x, 0.85, pixel.x);
  return vec4f(mix(BOOST_GOLD, vec3f(1, 1, 0.92), stripes(phase - 0.16, 0.3, blur)), stripes(phase, 0.62, blur) * whole);
}

// A target: a ring with a diagonal cross.
fn weaponSign(at: vec2f, pixel: f32) -> f32 {
  let radius = length(at);
  let cross = stripe(abs(at.x) - abs(at.y), 0.14, pixel * 1.4) * stripe(radius, 0.45, pixel);
  return max(stripe(radius - 0.76, 0.13, pixel), cross);
}

// A figure of seven bars, 2 wide and 4 high.
fn figure(number: u32, at: vec2f, pixel: vec2f) -> f32 {
  // For 1 to 8, a bit for each bar: bottom, middle, top, then the uprights from the bottom left.
  let bars = select(0x72574f50u, 0x7f543f37u, number > 4) >> ((number - 1) % 4 * 8);
  var ink = 0.0;
  for (var bar = 0u; bar < 7; bar++) {
    let upright = vec2f(vec2u((bar - 3) & 1, (bar - 3) >> 1)) * 2 - 1;
    let middle = select(upright, vec2f(0, 2 * f32(bar) - 2), bar < 3) - vec2f(f32(number == 1), 0);
    let half = select(vec2f(0.3, 1.3), vec2f(1.3, 0.3), bar < 3);
    ink = max(ink, within(at - middle, half, pixel) * f32((bars >> bar) & 1));
  }
  return ink;
}

@fragment
fn paint(in: PatchPoint, @builtin(front_facing) top: bool) -> @location(0) vec4f {
  let at = in.place.xy;
  let half = in.place.zw;
  let pixel = max(fwidth(at), vec2f(1e-4));
  // Where the patch ends with its tile, the tile's own edge is smoothed.
  let whole = within(at, half + pixel / 2, pixel);
  var colour: vec4f;
  if in.kind == FINISH_LINE {
    colour = vec4f(chequer(at + vec2f(0, half.y), pixel), 1) * stripe(at.y, half.y, pixel.y);
  } else if in.kind > SLOT {
    let bracket = (whole - within(at, half - vec2f(0.09, 0.16), pixel)) * stripe(at.y - half.y, 1.3, pixel.y);
    let ink = max(bracket, figure(in.kind - SLOT, (at + vec2f(0, 0.7)) * 5, pixel * 5));
    // The floor's colour shows through, but no lane line crosses the figure.
    let backing = max(0.4 * whole, within(at + vec2f(0, 0.7), vec2f(0.36, 0.56), pixel));
    colour = mix(vec4f(SOOT, 1) * backing, vec4f(PAINT, 1), ink);
  } else {
    let reach = min(half.x, half.y) * 0.85;
    let ring = vec4f(WEAPON_RED, weaponSign(at / reach, (pixel.x + pixel.y) / (2 * reach)));
    let sign = select(ring, speedPad(at / half, 2 * half.y, pixel / half), in.kind == SPEED_PAD);
    let tint = padColour(in.kind);
    // The plate is lit from under its sign.
    let glow = 0.85 - 0.55 * saturate(dot(at / half, at / half) * 0.7);
    let plate = mix(tint * select(vec3f(0.4), vec3f(1, 0.5, 0), in.kind == SPEED_PAD) * glow, sign.rgb, sign.a);
    colour = vec4f(mix(tint, plate, within(at, half - 0.05, pixel)), 1) * whole;
  }
  return colour * in.clarity * f32(top);
}

struct BeaconPoint {
  @builtin(position) clip: vec4f,
  @location(0) at: vec2f,
  // The colour, and how strong it is.
  @location(1) colour: vec4f,
  // The pad's kind, and whether this is the light that stands over it.
  @location(2) @interpolate(flat) look: vec2u,
}

// A pad is a sliver from a craft and a speck from far above. So seen from low down a light stands over it, as wide
// as it is, and seen from far above it has a sign that keeps its size.
@vertex
fn beaconCorner(@builtin(vertex_index) index: u32) -> BeaconPoint {
  let decal = decals[index / 6];
  let tile = tileOf(decal);
  let corner = vec2f(squareCorner(index));
  let pixel = unitsPerPixel(tile.middle);
  let sight = lineOfSight(tile.middle);
  let facing = -dot(sight, tile.up);
  let half = select(length(tile.across), min(length(tile.across), decal.width), decal.width > 0) / 2;
  let at = corner * 2 - 1;
  let reach = SIGN_PIXELS * pixel;
  var strength = saturate(3 * reach / min(half, decal.length / 2) - 3);
  // A craft sees a far bank's face, but does not look down on it.
  let standing = facing < select(0.3, 0.1, strength > 0) || sight.y > -0.08;
  var point: vec3f;
  if standing {
    point = tile.middle + normalize(tile.across) * (at.x * half) + tile.up * (corner.y * max(GLOW_HEIGHT, 7 * pixel));
    // It is gone before the camera flies through it.
    strength = max(strength, saturate(2 - facing / 0.15)) * saturate(length(tile.middle) / 9 - 0.45);
  } else {
    // It faces the camera, and a pair stand apart.
    let aside = normalize(cross(tile.along, sight));
    let outward = (f32(decal.face) * 2 - 3) * max(0, 0.6 * reach - dot(tile.across, aside) / 2);
    point = pulled(tile.middle + aside * (at.x * reach + outward) + cross(sight, aside) * (at.y * reach), 12 + 10 / facing);
  }
  // Only the tile under a pad's middle has one.
  let shows = strength > 0 && decal.start <= 0 && decal.end > 0;
  let colour = vec4f(padColour(decal.kind), strength * saturate(2 - 2 * pixel / f32(COARSEST)) * (1 - hazeAt(point).a));
  return BeaconPoint(select(NOWHERE, toClip(point), shows), at, colour, vec2u(decal.kind, u32(standing)));
}

@fragment
fn beacon(in: BeaconPoint) -> @location(0) vec4f {
  let at = in.at;
  let pixels = max(fwidth(at), vec2f(1e-4));
  let pixel = (pixels.x + pixels.y) / 2;
  let speed = in.look.x == SPEED_PAD;
  if in.look.y == 1 {
    let fall = (1 - at.y) / 2;
    let arrow = stripe(at.y + abs(at.x) * 1.3 - 0.45, 0.3, pixel * 2) * stripe(at.x, 0.75, pixels.x);
    let ring = stripe(length(at * vec2f(2.4, 1)) - 0.65, 0.16, pixel * 2);
    let light = max(0.7 * fall * fall * saturate(6 - 6 * abs(at.x)), 0.85 * select(ring, arrow, speed));
    return vec4f(in.colour.rgb, 0.8) * (light * in.colour.a * select(0.7, 1.0, speed));
  }
  // Negative inside an arrowhead or a ring. Each has a dark rim.
  let arrow = max((at.y + 2 * abs(at.x) - 0.75) * 0.45, 0.5 * (-0.35 - at.y - 0.6 * abs(at.x)));
  let outside = select(abs(length(at) - 0.42) - 0.14, arrow, speed);
  let colour = mix(SOOT, in.colour.rgb, saturate(0.5 - outside / pixel));
  return vec4f(colour, 1) * (saturate(0.5 - (outside - 0.16) / pixel) * in.colour.a);
}

struct ShadePoint {
  @builtin(position) clip: vec4f,
  // Right of the craft, ahead of it and below it.
  @location(0) at: vec3f,
  // Its engines' light, and the darkness of its shadow.
  @location(1) @interpolate(flat) light: vec4f,
}

// Covers only the part of the tile that the shadow and the light can reach.
@vertex
fn shadeCorner(@builtin(vertex_index) index: u32) -> ShadePoint {
  let decal = decals[index / 6];
  let tile = tileOf(decal);
  let caster = frame.casters[decal.kind];
  let axes = mat3x3f(caster.right, caster.forward, cross(caster.right, caster.forward));
  let drop = dot(caster.position - tile.middle, tile.up) / max(-dot(axes[2], tile.up), 0.3);
  let middle = caster.position + axes * vec3f(0, -0.45, drop) - tile.middle;
  // These take a vector to shares of the tile's width and length, however skewed it is.
  let shares = mat2x3f(cross(tile.up, tile.along), cross(tile.across, tile.up)) * (1 / length(cross(tile.along, tile.across)));
  let reach = abs(caster.right * shares) * (0.6 + 0.1 * abs(drop)) + abs(caster.forward * shares) * 1.3;
  let point = pointOn(tile, saturate(0.5 + middle * shares + reach * (vec2f(squareCorner(index)) * 2 - 1)));
  let light = vec4f(unpack4x8unorm(caster.light).rgb * 0.24 * caster.thrust, 0.6) * caster.opacity;
  return ShadePoint(toClip(layered(point, tile.up, LAYERS)), (point - caster.position) * axes, light);
}

// A dart that softens with height, and the light of the engines behind it.
@fragment
fn shade(in: ShadePoint, @builtin(front_facing) top: bool) -> @location(0) vec4f {
  let at = in.at;
  let strength = saturate(1 - at.z / 6) * saturate(1 + at.z * 5) * f32(top);
  let outside = max(abs(at.x) - (0.55 - at.y) * 0.2, -0.5 - at.y);
  let shadow = saturate(0.5 - outside / (0.06 + 0.2 * abs(at.z)));
  let behind = (at.xy + vec2f(0, 0.85)) * vec2f(2.2, 1.3);
  let glow = saturate(1 - dot(behind, behind));
  return in.light * vec4f(vec3f(glow * glow), shadow) * strength;
}
