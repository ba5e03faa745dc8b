// The track's surface. Each flag has a pattern of its own as well as a colour. Walls, plain floor and marked
// floor have a shader each, since a software adapter runs both sides of every branch.

const FREE_TILT_GREEN = vec3f(0.62, 0.92, 0.25);
const HAZARD_RED = vec3f(1, 0.25, 0.18);
// Units of floor that a lip, a landing or the start line covers.
const END_LENGTH = 3.0;
const START_LENGTH = 1.5;

// A point of a face, and the size of a pixel there.
struct Spot {
  inner: f32,
  outer: f32,
  tile: f32,
  pixelAcross: f32,
  pixelAlong: f32,
}

// Stripes that repeat `perTile` times a tile and are swept back by `sweep` for each unit from the middle.
fn chevrons(spot: Spot, perTile: f32, sweep: f32, duty: f32) -> f32 {
  return stripes(spot.tile * perTile + spot.inner * sweep, duty, spot.pixelAlong * perTile + spot.pixelAcross * abs(sweep));
}

// A pit has a file of crosses down each half.
fn pitColour(base: vec3f, spot: Spot) -> vec3f {
  let aside = (spot.inner - spot.outer) / 2;
  let bar = stripe(aside, 0.48, spot.pixelAcross) * stripes(spot.tile * 2 - 0.41, 0.18, spot.pixelAlong * 2);
  let stem = stripe(aside, 0.16, spot.pixelAcross) * stripes(spot.tile * 2 - 0.22, 0.56, spot.pixelAlong * 2);
  return mix(base, PIT_GREEN * 0.9, max(bar, stem));
}

// 1 on the first half of each tile.
fn halfOf(spot: Spot) -> f32 {
  return stripes(spot.tile, 0.5, spot.pixelAlong);
}

// Tiles, the kerb's light on them, and lanes. `arrows` is how much of the pixel their paint covers.
fn lanesColour(spot: Spot, in: TrackPoint, half: f32, arrows: f32) -> vec3f {
  let seam = stripes(spot.tile * 2, 0.02, spot.pixelAlong * 2);
  let spill = share(1 - spot.outer * 1.1);
  let tiles = in.colour * ((0.97 + 0.06 * half) * (1 - 0.35 * seam)) + in.accent.rgb * (0.13 * spill * spill);
  let line = stripe(spot.inner - in.lanes.x * (spot.inner + spot.outer), in.lanes.y * 0.25, spot.pixelAcross);
  return mix(PAINT, tiles, (1 - 0.6 * line * max(half, in.lanes.z)) * (1 - arrows));
}

// The middle of the floor, whose outer part is `ratio` times as wide.
fn middleOf(spot: Spot, ratio: f32) -> f32 {
  return share((spot.outer - spot.inner * ratio) / (3 * spot.pixelAcross) + 0.5);
}

fn kerbColour(accent: vec3f, half: f32) -> vec3f {
  return accent * (0.55 + 0.15 * half) + PAINT * 0.3 * half;
}

fn flaggedColour(spot: Spot, in: TrackPoint) -> vec3f {
  let marks = in.look.x;
  let maglock = marked(marks, MAGLOCK);
  let hazard = marked(marks, OUT_OF_BOUNDS);
  let half = halfOf(spot);
  let arrow = chevrons(spot, select(1.0, 4.0, maglock), select(0.22, 0.0, maglock), select(0.07, 0.45, maglock));
  let arrows = arrow * middleOf(spot, select(2.0, 0.8, maglock));
  var colour = lanesColour(spot, in, half, arrows * select(in.lanes.w, 0.0, maglock));
  colour = select(colour, pitColour(in.colour, spot), marked(marks, RECHARGE));
  colour = mix(colour, MAGLOCK_BLUE, arrows * 0.95 * f32(maglock));

  let rungs = chevrons(spot, 4, -1.5, 0.5);
  let freeTilt = f32(marked(marks, NO_TILT_LOCK));
  colour = mix(colour, FREE_TILT_GREEN, freeTilt * rungs * stripe(spot.outer - 0.68, 0.24, spot.pixelAcross));
  let kerb = select(kerbColour(in.accent.rgb, half), mix(PAINT, HAZARD_RED, rungs), hazard);
  return mix(colour, kerb, stripe(spot.outer - select(0.14, 0.18, hazard), select(0.04, 0.2, hazard), spot.pixelAcross));
}

// The start line, a jump's lip and landing, and the two ends of a teleporter.
fn endColour(base: vec3f, spot: Spot, in: TrackPoint) -> vec3f {
  let marks = in.look.x;
  let leaving = in.place.w < END_LENGTH && marked(marks, LIP | PORTAL_IN);
  let arriving = in.place.z < END_LENGTH && marked(marks, LANDING | PORTAL_OUT);
  let portal = marked(marks, select(PORTAL_OUT, PORTAL_IN, leaving));
  let tint = select(select(LANDING_COLOUR, LIP_COLOUR, leaving), PORTAL_COLOUR, portal);
  let bars = chevrons(spot, 4, select(0.0, 0.6, leaving), 0.5);
  let colour = select(base, mix(SOOT, unpack4x8unorm(tint).rgb, bars), leaving | arriving);
  let across = select(spot.inner, -spot.inner, in.look.y == 1);
  let line = chequer(vec2f(across, in.place.z), vec2f(spot.pixelAcross, spot.pixelAlong * TILE_LENGTH));
  return select(colour, line, in.place.z < START_LENGTH && marked(marks, START));
}

fn undersideColour(spot: Spot, in: TrackPoint) -> vec3f {
  let girder = max(stripes(spot.tile * 2, 0.16, spot.pixelAlong * 2), stripe(spot.inner, 0.3, spot.pixelAcross));
  return in.colour * (0.75 + 0.55 * girder);
}

fn spotOf(in: TrackPoint) -> Spot {
  let pixel = max(fwidth(vec2f(in.place.x, in.grain.x)), vec2f(1e-4));
  return Spot(in.place.x, in.place.y, in.grain.x, pixel.x, pixel.y);
}

fn veiled(colour: vec3f, in: TrackPoint) -> vec4f {
  return vec4f(colour * in.veil.a + in.veil.rgb, 1);
}

@fragment
fn plainFloor(in: TrackPoint, @builtin(front_facing) top: bool) -> @location(0) vec4f {
  let spot = spotOf(in);
  let half = halfOf(spot);
  let lanes = lanesColour(spot, in, half, chevrons(spot, 1, 0.22, 0.07) * middleOf(spot, 2) * in.lanes.w);
  let colour = mix(lanes, kerbColour(in.accent.rgb, half), stripe(spot.outer - 0.14, 0.04, spot.pixelAcross));
  return veiled(select(undersideColour(spot, in), colour, top), in);
}

@fragment
fn markedFloor(in: TrackPoint, @builtin(front_facing) top: bool) -> @location(0) vec4f {
  let spot = spotOf(in);
  return veiled(select(undersideColour(spot, in), endColour(flaggedColour(spot, in), spot, in), top), in);
}

@fragment
fn wall(in: TrackPoint, @builtin(front_facing) inside: bool) -> @location(0) vec4f {
  let spot = spotOf(in);
  let panels = chevrons(spot, 2, -0.25, 0.95);
  let band = stripe(spot.outer - 0.2, 0.07, spot.pixelAcross);
  let shade = (0.62 + 0.38 * panels) * (0.62 + 0.38 * share(spot.inner * 2.2)) * (1 - 0.5 * band) * select(0.8, 1.0, inside);
  let spill = share(1 - spot.outer * 2.6);
  let panel = in.colour * shade + in.accent.rgb * (0.4 * spill * spill);
  // The rail is never under a pixel wide, so that it outlines the track from any distance.
  let width = max(0.06, min(1.5 * frame.pixelRatio * spot.pixelAcross, 0.8));
  let rail = mix(in.accent.rgb, vec3f(1), in.accent.a);
  return veiled(mix(panel, rail, stripe(spot.outer, width, spot.pixelAcross)), in);
}

@fragment
fn wireframe(in: TrackPoint) -> @location(0) vec4f {
  let quad = in.grain.yz;
  let edges = vec3f(min(quad, 1 - quad), abs(quad.x + quad.y - 1));
  let pixels = edges / max(fwidth(vec3f(quad, quad.x + quad.y)), vec3f(1e-6));
  let wire = share(1.1 - min(pixels.x, min(pixels.y, pixels.z)) / frame.pixelRatio);
  return veiled(mix(in.colour * 0.4, mix(in.accent.rgb, PAINT, 0.4), wire), in);
}
