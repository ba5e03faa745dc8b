// What every drawing shader shares. Points are measured from the camera, and colours are as displayed.

@group(0) @binding(0) var<uniform> frame: Frame;

const TURN = 6.283185307179586;
const PAINT = vec3f(0.86, 0.9, 0.96);
const SOOT = vec3f(0.05, 0.055, 0.075);
const BOOST_GOLD = vec3f(1, 0.8, 0.1);
const PIT_GREEN = vec3f(0.2, 1, 0.5);
const SUN = normalize(vec3f(0.62, 0.17, 0.76));
// The light comes from the sun's side but from higher up, so that a level floor is bright.
const LIGHT = normalize(vec3f(0.45, 0.75, 0.5));
// Outside clip space: where the corners of a triangle that is not wanted are put.
const NOWHERE = vec4f(2, 2, 2, 1);

// A compiler may regroup sums, which far from the origin would round the small terms away. It cannot across the `max`.
fn fromCamera(point: vec3f) -> vec3f {
  return max(point - frame.eye, vec3f(-1e30)) - frame.eyeRemainder;
}

fn toClip(point: vec3f) -> vec4f {
  return frame.projection * vec4f(point, 1);
}

fn lineOfSight(point: vec3f) -> vec3f {
  return select(normalize(point), frame.forward, frame.orthographic == 1);
}

// The size of a CSS pixel at the point.
fn unitsPerPixel(point: vec3f) -> f32 {
  let spread = select(dot(point, frame.forward), 1, frame.orthographic == 1);
  return 2 * frame.halfHeight * spread * frame.pixelRatio / frame.size.y;
}

// Brings a point nearer by some pixels' worth without moving it on the screen, so that it wins over the
// surface that it lies on.
fn pulled(point: vec3f, pixels: f32) -> vec3f {
  return point - lineOfSight(point) * (pixels * unitsPerPixel(point));
}

// Moves a point of a surface in depth alone, as if the surface lay some thin layers nearer. This decides
// between floors in one place, at any distance and angle.
fn layered(point: vec3f, normal: vec3f, layers: f32) -> vec3f {
  let sight = lineOfSight(point);
  let thickness = 0.015 + 0.25 * unitsPerPixel(point);
  return point - sight * (layers * thickness / max(abs(dot(sight, normal)), 0.05));
}

// The corners of two triangles that make the unit square.
fn squareCorner(index: u32) -> vec2u {
  return (vec2u(0x1c, 0x2a) >> vec2u(index % 6)) & vec2u(1);
}

fn towardsSun(direction: vec3f) -> f32 {
  let facing = saturate(dot(direction, SUN) * 0.5 + 0.5);
  return facing * facing * facing * facing;
}

fn hazeColour(direction: vec3f) -> vec3f {
  return mix(vec3f(0.16, 0.2, 0.34), vec3f(0.42, 0.3, 0.38), towardsSun(direction));
}

// The haze's colour, and how much of it lies in front of the point: all of it at the draw distance.
fn hazeAt(point: vec3f) -> vec4f {
  let clear = 1 - saturate(length(point) / frame.drawDistance);
  return vec4f(hazeColour(lineOfSight(point)), 1 - clear * clear);
}

fn lightOn(normal: vec3f) -> vec3f {
  let sky = mix(vec3f(0.42, 0.42, 0.52), vec3f(0.58, 0.63, 0.76), normal.y * 0.5 + 0.5);
  return sky + vec3f(0.62, 0.53, 0.42) * saturate(dot(normal, LIGHT));
}

// As `saturate`, which costs a software adapter several times as much, for the sake of NaN.
fn share(amount: f32) -> f32 {
  return min(max(amount, 0), 1);
}

// How much of a pixel a stripe covers, `offset` from its middle. One too thin to see fades and does not shimmer.
fn stripe(offset: f32, halfWidth: f32, pixel: f32) -> f32 {
  let low = max(offset - pixel * 0.5, -halfWidth);
  return max(min(offset + pixel * 0.5, halfWidth) - low, 0) / pixel;
}

// The same for a stripe that fills the first `duty` of every whole number.
fn stripes(at: f32, duty: f32, pixel: f32) -> f32 {
  let ends = at + vec2f(-0.5, 0.5) * pixel;
  let whole = floor(ends);
  let filled = whole * duty + min(ends - whole, vec2f(duty));
  return (filled.y - filled.x) / pixel;
}

// The start and the finish, in squares of half a unit.
fn chequer(at: vec2f, pixel: vec2f) -> vec3f {
  let rows = stripes(at.y, 0.5, pixel.y);
  let columns = stripes(at.x, 0.5, pixel.x);
  return mix(SOOT, PAINT, rows + columns - 2 * rows * columns);
}
