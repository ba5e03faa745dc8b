// A draw list's lines, markers and triangles. Colours leave here multiplied by their opacity.

// Below 1 for the part of a list that shows through the track.
override OPACITY = 1.0;

@group(1) @binding(0) var<storage> lines: array<Line>;
@group(1) @binding(0) var<storage> markers: array<Marker>;
@group(1) @binding(0) var<storage> corners: array<Corner>;

// Lines are cut at twice the near plane's distance, before their ends are projected.
const NEAREST = 0.1;
// A line on the floor stays in front of it even when seen from a craft's height.
const LINE_PULL = 14.0;

struct Stroke {
  @builtin(position) clip: vec4f,
  @location(0) colour: vec4f,
  // Pixels from the middle of the line or marker.
  @location(1) @interpolate(linear) offset: vec2f,
  @location(2) @interpolate(linear) radius: f32,
  @location(3) @interpolate(flat) shape: u32,
}

fn shifted(clip: vec4f, pixels: vec2f) -> vec4f {
  return vec4f(clip.xy + 2 * pixels / frame.size * clip.w, clip.zw);
}

fn covering(colour: vec4f, coverage: f32) -> vec4f {
  return vec4f(colour.rgb, 1) * (colour.a * coverage * OPACITY);
}

@vertex
fn lineCorner(@builtin(vertex_index) index: u32) -> Stroke {
  let line = lines[index / 6];
  let corner = vec2f(squareCorner(index));
  let a = toClip(pulled(fromCamera(line.start), LINE_PULL));
  let b = toClip(pulled(fromCamera(line.end), LINE_PULL));
  if max(a.w, b.w) <= NEAREST { return Stroke(NOWHERE, vec4f(), vec2f(), 0, 0); }
  let cut = (NEAREST - a.w) / (b.w - a.w);
  let start = select(a, mix(a, b, cut), a.w < NEAREST);
  let end = select(b, mix(a, b, cut), b.w < NEAREST);
  let run = (end.xy / end.w - start.xy / start.w) * frame.size;
  let side = vec2f(-run.y, run.x) / max(length(run), 1e-9);
  let clip = select(start, end, corner.y > 0);
  let radius = line.width / 2 * select(frame.pixelRatio, -frame.size.y / (2 * frame.halfHeight * clip.w), line.width < 0);
  let offset = (2 * corner.x - 1) * (radius + 1);
  var colour = mix(unpack4x8unorm(line.startColour), unpack4x8unorm(line.endColour), corner.y);
  // A trail that passes the camera would otherwise fill the picture.
  if line.width < 0 && frame.orthographic == 0 { colour.a *= saturate(clip.w - 0.8); }
  return Stroke(shifted(clip, side * offset), colour, vec2f(offset, 0), radius, 0);
}

@fragment
fn line(in: Stroke) -> @location(0) vec4f {
  return covering(in.colour, stripe(in.offset.x, in.radius, 1));
}

@fragment
fn glowingLine(in: Stroke) -> @location(0) vec4f {
  let core = saturate(1 - abs(in.offset.x) / (in.radius + 1));
  return covering(in.colour + vec4f(vec3f(0.5 * core * core * core), 0), core);
}

@vertex
fn markerCorner(@builtin(vertex_index) index: u32) -> Stroke {
  let marker = markers[index / 6];
  let radius = marker.size * frame.pixelRatio / 2;
  let corner = vec2f(squareCorner(index)) * 2 - 1;
  let pin = marker.shape == PIN;
  let offset = corner * (radius + 1) - vec2f(0, select(0, radius, pin && corner.y < 0));
  let clip = toClip(pulled(fromCamera(marker.point), LINE_PULL + 2 * marker.size));
  let lift = vec2f(0, select(0, 2 * radius, pin));
  return Stroke(shifted(clip, offset + lift), unpack4x8unorm(marker.colour), offset, radius, marker.shape);
}

// Negative inside the shape, in radii.
fn outsideShape(shape: u32, at: vec2f) -> f32 {
  let folded = abs(at);
  let round = length(at) - 1;
  switch shape {
    case RING: { return abs(round + 0.2) - 0.2; }
    case CROSS: { return max(round, abs(folded.x - folded.y) * 0.707 - 0.26); }
    case PIN: { return select(round, folded.x * 0.866 - at.y * 0.5 - 1, at.y < -0.577 * folded.x); }
    default: { return round; }
  }
}

@fragment
fn marker(in: Stroke) -> @location(0) vec4f {
  let at = in.offset / in.radius;
  let inside = -outsideShape(in.shape, at) * in.radius;
  let facing = sqrt(saturate(1 - dot(at, at)));
  let lit = saturate(dot(vec3f(at, facing), vec3f(-0.35, 0.5, 0.79)));
  let ball = in.colour.rgb * (0.5 + 0.55 * lit) + 0.45 * saturate(lit * 12 - 11);
  // A dark rim keeps it legible on any background.
  let rim = mix(0.3, 1, saturate(inside / frame.pixelRatio - 0.4));
  let colour = select(in.colour.rgb, ball, in.shape == SPHERE) * rim;
  return covering(vec4f(colour, in.colour.a), saturate(inside + 0.5));
}

@vertex
fn triangleCorner(@builtin(vertex_index) index: u32) -> Stroke {
  let corner = corners[index];
  return Stroke(toClip(pulled(fromCamera(corner.point), 2)), unpack4x8unorm(corner.colour), vec2f(), 0, 0);
}

@fragment
fn triangle(in: Stroke) -> @location(0) vec4f {
  return covering(in.colour, 1);
}
