// A draw list's lines, markers, fringes and triangles. Colours leave here multiplied by their opacity.

@group(1) @binding(0) var<storage> lines: array<Line>;
@group(1) @binding(0) var<storage> markers: array<Marker>;
@group(1) @binding(0) var<storage> fringes: array<FringePoint>;
@group(1) @binding(0) var<storage> corners: array<Corner>;

// Lines are cut at twice the near plane's distance, before their ends are projected.
const NEAREST = 0.1;
// A line on the floor stays in front of it even when seen from a craft's height.
const LINE_PULL = 14.0;
// What belongs to something narrower than this many pixels gives way to it, but keeps a share of its size.
const ROOMY = 28.0;
const LEAST_SHARE = 0.4;
const LEAST_SIZE = 4.0;

struct Stroke {
  @builtin(position) clip: vec4f,
  @location(0) colour: vec4f,
  // Pixels from the middle of the line or marker.
  @location(1) @interpolate(linear) offset: vec2f,
  @location(2) @interpolate(linear) radius: f32,
  // Of a marker. A line has 1 if its width is in units.
  @location(3) @interpolate(flat) shape: u32,
  @location(4) @interpolate(flat) tone: vec2f,
}

// Opacity and vividness. The part of a list that shows through the track is dimmed. A faded list is greyed too, since
// faint things that lie on each other add up to a strong colour.
fn toneOf(shade: u32) -> vec2f {
  return vec2f(select(1, 0.3, (shade & DIMMED) != 0), 1) * select(vec2f(1), vec2f(0.5, 0.25), (shade & FADED) != 0);
}

fn shifted(clip: vec4f, pixels: vec2f) -> vec4f {
  return vec4f(clip.xy + 2 * pixels / frame.size * clip.w, clip.zw);
}

fn covering(colour: vec4f, coverage: f32, tone: vec2f) -> vec4f {
  let grey = vec3f(dot(colour.rgb, vec3f(0.2, 0.4, 0.1)));
  return vec4f(mix(grey, colour.rgb, tone.y), 1) * (colour.a * coverage * tone.x);
}

// From 0 to 1: how much room there is on something that is `scale` units wide.
fn roomAt(point: vec3f, scale: f32) -> f32 {
  return select(1, saturate(scale / (ROOMY * max(unitsPerPixel(fromCamera(point)), 1e-9))), scale > 0);
}

@vertex
fn lineCorner(@builtin(vertex_index) index: u32, @builtin(instance_index) shade: u32) -> Stroke {
  let line = lines[index / 6];
  let corner = vec2f(squareCorner(index));
  let a = toClip(pulled(fromCamera(line.start), LINE_PULL));
  let b = toClip(pulled(fromCamera(line.end), LINE_PULL));
  if max(a.w, b.w) <= NEAREST { return Stroke(NOWHERE, vec4f(), vec2f(), 0, 0, vec2f()); }
  let cut = (NEAREST - a.w) / (b.w - a.w);
  let start = select(a, mix(a, b, cut), a.w < NEAREST);
  let end = select(b, mix(a, b, cut), b.w < NEAREST);
  let run = (end.xy / end.w - start.xy / start.w) * frame.size;
  let side = vec2f(-run.y, run.x) / max(length(run), 1e-9);
  let clip = select(start, end, corner.y > 0);
  let radius = line.width / 2 * select(frame.pixelRatio, -frame.size.y / (2 * frame.halfHeight * clip.w), line.width < 0);
  let offset = (2 * corner.x - 1) * (radius + 1);
  var colour = mix(unpack4x8unorm(line.startColour), unpack4x8unorm(line.endColour), corner.y);
  colour.a *= max(roomAt(line.start, line.scale), LEAST_SHARE);
  // A trail that passes the camera would otherwise fill the picture.
  if line.width < 0 && frame.orthographic == 0 { colour.a *= saturate(clip.w - 0.8); }
  return Stroke(shifted(clip, side * offset), colour, vec2f(offset, 0), radius, u32(line.width < 0), toneOf(shade));
}

@fragment
fn line(in: Stroke) -> @location(0) vec4f {
  return covering(in.colour, stripe(in.offset.x, in.radius, 1), in.tone);
}

@fragment
fn glowingLine(in: Stroke) -> @location(0) vec4f {
  let core = saturate(1 - abs(in.offset.x) / (in.radius + 1));
  // Trails overlap, and would add up to white.
  let heat = select(0.5, 0.12, in.shape == 1);
  return covering(in.colour + vec4f(vec3f(heat * core * core * core), 0), core, in.tone);
}

@vertex
fn markerCorner(@builtin(vertex_index) index: u32, @builtin(instance_index) shade: u32) -> Stroke {
  let marker = markers[index / 6];
  let room = roomAt(marker.point, marker.scale);
  let radius = clamp(LEAST_SIZE, marker.size * max(room, LEAST_SHARE), marker.size) * frame.pixelRatio / 2;
  // Once it can shrink no more, it fades.
  let colour = unpack4x8unorm(marker.colour) * vec4f(1, 1, 1, min(1, 0.5 + room * 2));
  let corner = vec2f(squareCorner(index)) * 2 - 1;
  let pin = marker.shape == PIN;
  let offset = corner * (radius + 1) - vec2f(0, select(0, radius, pin && corner.y < 0));
  let clip = toClip(pulled(fromCamera(marker.point), LINE_PULL + 2 * marker.size));
  let lift = vec2f(0, select(0, 2 * radius, pin));
  return Stroke(shifted(clip, offset + lift), colour, offset, radius, marker.shape, toneOf(shade));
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
  return covering(vec4f(colour, in.colour.a), saturate(inside + 0.5), in.tone);
}

// Which way a direction at a point runs on the screen.
fn heading(clip: vec4f, direction: vec3f) -> vec2f {
  let moved = frame.projection * vec4f(direction, 0);
  return (moved.xy * clip.w - clip.xy * moved.w) * frame.size;
}

@vertex
fn fringeCorner(@builtin(vertex_index) index: u32, @builtin(instance_index) shade: u32) -> Stroke {
  if fringes[index / 6].joined == 0 { return Stroke(NOWHERE, vec4f(), vec2f(), 0, 0, vec2f()); }
  let corner = squareCorner(index);
  let at = fringes[index / 6 - corner.y];
  let clip = toClip(pulled(fromCamera(at.point), LINE_PULL));
  let run = heading(clip, at.along);
  let square = vec2f(-run.y, run.x) / max(length(run), 1e-9);
  let side = select(square, -square, dot(square, heading(clip, at.outward)) < 0);
  let radius = at.width * frame.pixelRatio / 2;
  let offset = (2 * f32(corner.x) - 1) * (radius + 1);
  return Stroke(shifted(clip, side * (radius + offset)), unpack4x8unorm(at.colour), vec2f(offset, 0), radius, 0, toneOf(shade));
}

@vertex
fn triangleCorner(@builtin(vertex_index) index: u32, @builtin(instance_index) shade: u32) -> Stroke {
  let corner = corners[index];
  return Stroke(toClip(pulled(fromCamera(corner.point), 2)), unpack4x8unorm(corner.colour), vec2f(), 0, 0, toneOf(shade));
}

@fragment
fn triangle(in: Stroke) -> @location(0) vec4f {
  return covering(in.colour, 1, in.tone);
}
