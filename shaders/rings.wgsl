// What both tessellation shaders share: the pool of rings that they fill, and how a point lies in it.

@group(0) @binding(0) var<storage, read_write> rings: array<Ring>;
@group(0) @binding(1) var<storage> shapes: array<Shape>;

const GAUSS_EARLY = 0.21132486540518713;
const GAUSS_LATE = 1 - GAUSS_EARLY;
const STOPPED = 1e-9;

// The Bézier, less its first point, as t·(c + t·(b + t·a)).
struct Cubic {
  a: vec3f,
  b: vec3f,
  c: vec3f,
}

fn cubicOf(chord: vec3f, startHandle: vec3f, endHandle: vec3f) -> Cubic {
  let middle = chord - startHandle - endHandle;
  return Cubic(startHandle + endHandle - 2 * middle, 3 * (middle - startHandle), 3 * startHandle);
}

fn velocity(curve: Cubic, t: f32) -> vec3f {
  return curve.c + t * (2 * curve.b + (3 * t) * curve.a);
}

// The quarter of the curve that holds a distance: its first t, and the lengths at its two ends.
fn quarterOf(lengths: vec4f, run: f32) -> vec3f {
  var quarter = select(vec3f(0, 0, lengths.x), vec3f(0.25, lengths.xy), run > lengths.x);
  quarter = select(quarter, vec3f(0.5, lengths.yz), run > lengths.y);
  return select(quarter, vec3f(0.75, lengths.zw), run > lengths.z);
}

// The cosine and sine of the roll.
fn turnAt(roll: vec4f, fraction: f32) -> vec2f {
  let angle = roll.x + fraction * (roll.y + fraction * (roll.z + fraction * roll.w));
  return sines(vec2f(angle + TURN / 4, angle));
}

fn unit(vector: vec3f) -> vec3f {
  return vector * inverseSqrt(max(dot(vector, vector), STOPPED * STOPPED));
}

// A face's normal as amounts of right and up, 127 long.
fn squareTo(edge: vec3f) -> vec2f {
  return 127 * unit(vec3f(-edge.y, edge.x, 0)).xy;
}

// Packs as pack4x8snorm does, which would take half of a software adapter's time, as would shifts. Each sum has the
// exponent that puts its whole part in the right byte, or for z a bit below. x is rounded first and the others keep
// spare bits, so a compiler may add in any order.
fn pointOf(position: vec3f, right: vec3f, up: vec3f, normal: vec2f) -> RingPoint {
  let scaled = right * normal.x + up * normal.y;
  let sums = vec3f(round(scaled.x), scaled.yz) + vec3f(0x1.8p23, 0x1.8p15 + 0.5, 0x1.8p8 + 0.5);
  let bytes = bitcast<vec3u>(sums) & vec3u(0xff, 0xff00, 0x7f8000);
  return RingPoint(position, (bytes.x | bytes.y | (bytes.z + bytes.z)) ^ 0x800000);
}
