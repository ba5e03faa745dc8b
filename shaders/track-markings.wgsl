// The track's surface. Each flag has a pattern of its own as well as a colour.

const MAGLOCK_BLUE = vec3f(0.15, 0.55, 1);
const FREE_TILT_GREEN = vec3f(0.62, 0.92, 0.25);
const HAZARD_RED = vec3f(1, 0.25, 0.18);
const SELECTED = vec3f(1, 0.78, 0.3);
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

fn floorColour(base: vec3f, spot: Spot, look: vec4u) -> vec3f {
  let marks = look.x;
  let maglock = marked(marks, MAGLOCK);
  let freeTilt = marked(marks, NO_TILT_LOCK);
  let hazard = marked(marks, OUT_OF_BOUNDS);
  let half = chevrons(spot, 1, 0, 0.5);
  let seam = chevrons(spot, 2, 0, 0.02);
  let spill = saturate(1 - spot.outer * 1.1);
  let accent = unpack4x8unorm(look.y).rgb;
  var colour = base * (0.97 + 0.06 * half) * (1 - 0.35 * seam) + accent * (0.13 * spill * spill);

  // Where the lanes' lines are, how wide, how much of a tile they fill, and how strong the arrows are.
  let lanes = unpack4x8unorm(look.z);
  let line = stripe(spot.inner - lanes.x * (spot.inner + spot.outer), lanes.y * 0.25, spot.pixelAcross);
  let arrow = chevrons(spot, select(1.0, 4.0, maglock), select(0.22, 0.0, maglock), select(0.07, 0.45, maglock));
  let middle = saturate((spot.outer - spot.inner * select(2.0, 0.8, maglock)) / (3 * spot.pixelAcross) + 0.5);
  colour = mix(colour, PAINT, 0.6 * line * mix(half, 1, lanes.z));
  colour = mix(colour, PAINT, arrow * middle * select(lanes.w, 0.0, maglock));
  colour = select(colour, pitColour(base, spot), marked(marks, RECHARGE));
  colour = mix(colour, MAGLOCK_BLUE, arrow * middle * 0.95 * f32(maglock));

  let rungs = chevrons(spot, 4, -1.5, 0.5);
  colour = mix(colour, FREE_TILT_GREEN, f32(freeTilt) * rungs * stripe(spot.outer - 0.68, 0.24, spot.pixelAcross));
  let kerb = select(mix(accent * 0.55, mix(accent, PAINT, 0.3), half), mix(PAINT, HAZARD_RED, rungs), hazard);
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
  let across = select(spot.inner, -spot.inner, in.look.w == 1);
  let line = chequer(vec2f(across, in.place.z), vec2f(spot.pixelAcross, spot.pixelAlong * TILE_LENGTH));
  return select(colour, line, in.place.z < START_LENGTH && marked(marks, START));
}

fn wallColour(base: vec3f, spot: Spot, look: vec4u) -> vec3f {
  let panels = stripes(spot.tile * 2 - spot.inner * 0.25, 0.95, spot.pixelAlong * 2 + spot.pixelAcross * 0.25);
  let band = stripe(spot.outer - 0.2, 0.07, spot.pixelAcross);
  let panel = base * (0.62 + 0.38 * panels) * (0.62 + 0.38 * saturate(spot.inner * 2.2)) * (1 - 0.5 * band);
  let light = select(unpack4x8unorm(look.y).rgb, MAGLOCK_BLUE, (look.x & (MAGLOCK | RECHARGE)) == MAGLOCK);
  let rail = mix(light, vec3f(1), select(0.1, 0.45, marked(look.x, ACTIVE_ROUTE)));
  let spill = saturate(1 - spot.outer * 2.6);
  // The rail is never under a pixel wide, so that it outlines the track from any distance.
  let width = max(0.06, min(1.5 * frame.pixelRatio * spot.pixelAcross, 0.8));
  return mix(panel + light * (0.4 * spill * spill), rail, stripe(spot.outer, width, spot.pixelAcross));
}

fn spotOf(in: TrackPoint) -> Spot {
  let pixel = max(fwidth(vec2f(in.place.x, in.grain.x)), vec2f(1e-4));
  return Spot(in.place.x, in.place.y, in.grain.x, pixel.x, pixel.y);
}

fn finish(colour: vec3f, in: TrackPoint) -> vec4f {
  let tinted = mix(colour, SELECTED, 0.3 * f32(marked(in.look.x, HIGHLIGHTED)));
  return vec4f(mix(tinted, in.haze.rgb, in.haze.a), 1);
}

@fragment
fn surface(in: TrackPoint, @builtin(front_facing) top: bool) -> @location(0) vec4f {
  let spot = spotOf(in);
  var colour: vec3f;
  if isWall(in.look.w) {
    colour = wallColour(in.colour * select(0.8, 1.0, top), spot, in.look);
  } else if top {
    colour = endColour(floorColour(in.colour, spot, in.look), spot, in);
  } else {
    let girder = max(stripes(spot.tile * 2, 0.16, spot.pixelAlong * 2), stripe(spot.inner, 0.3, spot.pixelAcross));
    colour = in.colour * (0.75 + 0.55 * girder);
  }
  return finish(colour, in);
}

@fragment
fn wireframe(in: TrackPoint) -> @location(0) vec4f {
  let quad = in.grain.yz;
  let edges = vec3f(min(quad, 1 - quad), abs(quad.x + quad.y - 1));
  let pixels = edges / max(fwidth(vec3f(quad, quad.x + quad.y)), vec3f(1e-6));
  let wire = saturate(1.1 - min(pixels.x, min(pixels.y, pixels.z)) / frame.pixelRatio);
  return finish(mix(in.colour * 0.4, mix(unpack4x8unorm(in.look.y).rgb, PAINT, 0.4), wire), in);
}
