// The piece that covers two floors where they cross.

@group(1) @binding(0) var<storage> corners: array<PlateCorner>;

struct PlatePoint {
  @builtin(position) clip: vec4f,
  @location(0) tile: vec2f,
  @location(1) colour: vec3f,
  @location(2) haze: vec4f,
  // Style, accent and the piece's id.
  @location(3) @interpolate(flat) look: vec3u,
}

@vertex
fn plateCorner(@builtin(vertex_index) index: u32) -> PlatePoint {
  let corner = corners[index];
  let point = fromCamera(corner.point);
  let colour = unpack4x8unorm(corner.floor).rgb * lightOn(corner.up);
  let look = vec3u(corner.style, corner.accent, corner.piece);
  return PlatePoint(toClip(layered(point, corner.up, 1)), corner.tile, colour, hazeAt(point), look);
}

// An arrow to the north and a spot in the north-east corner: no turn or flip leaves the two as they were.
// The bars along the south edge are the low bits of the piece's id.
fn pieceColour(base: vec3f, at: vec2f, pixel: f32, look: vec3u) -> vec3f {
  let accent = unpack4x8unorm(look.y).rgb;
  let folded = abs(at);
  let border = stripe(max(folded.x, folded.y) - 0.88, 0.03, pixel);
  let shaft = stripe(at.x, 0.08, pixel) * stripe(at.y + 0.1, 0.35, pixel);
  let head = saturate(min(0.66 - at.y - 1.2 * folded.x, at.y - 0.2) / pixel + 0.5);
  let spot = saturate((0.16 - distance(at, vec2f(0.58))) / pixel + 0.5);
  let nibbles = look.z ^ (look.z >> 8) ^ (look.z >> 16) ^ (look.z >> 24);
  let bit = (nibbles >> u32(clamp(at.x * 6 + 4, 0, 7))) & 1;
  let bars = stripes(at.x * 6, 0.7, pixel * 6) * stripe(at.x, 0.667, pixel) * stripe(at.y + 0.68, 0.07, pixel);
  let painted = mix(base, PAINT, max(max(shaft, head), bars * (0.15 + 0.6 * f32(bit))));
  return mix(painted, accent, max(border, spot));
}

@fragment
fn plate(in: PlatePoint) -> @location(0) vec4f {
  let pixel = max(length(fwidth(in.tile)) * 0.7, 1e-4);
  var colour = in.colour;
  if in.look.x == PIECE { colour = pieceColour(colour, in.tile, pixel, in.look); }
  if in.look.x == WARNING { colour *= 0.7 + 0.3 * stripes(2 * (in.tile.x + in.tile.y), 0.5, 3 * pixel); }
  return vec4f(mix(colour, in.haze.rgb, in.haze.a), 1);
}
