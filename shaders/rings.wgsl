// What the mesh's shaders share: the pool of rings that they fill, and how a point lies in it.

@group(0) @binding(0) var<storage, read_write> rings: array<Ring>;

const TURN = 6.283185307179586;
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

// WGSL's own sine may be wrong by 0.0005, which a wide floor would multiply past the tolerance.
fn sines(radians: vec2f) -> vec2f {
  let wrapped = radians - TURN * floor(radians * (1.0 / TURN) + 0.5);
  let x = max(min(wrapped, TURN / 2 - wrapped), -TURN / 2 - wrapped);
  let s = x * x;
  return x * (1 + s * (-1.0 / 6 + s * (1.0 / 120 + s * (-1.0 / 5040 + s * (1.0 / 362880 - s * (1.0 / 39916800))))));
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
fn squareTo(edge: vec2f) -> vec2f {
  return vec2f(-edge.y, edge.x) * (127 * inverseSqrt(max(dot(edge, edge), STOPPED * STOPPED)));
}

// Packs as pack4x8snorm does, which would take half of a software adapter's time, as would shifts. Each sum has the
// exponent that puts its whole part in the right byte, or for z a bit below. x is rounded first and the others keep
// spare bits, so a compiler may add in any order.
fn pointFacing(position: vec3f, scaled: vec3f) -> RingPoint {
  let sums = vec3f(round(scaled.x), scaled.yz) + vec3f(0x1.8p23, 0x1.8p15 + 0.5, 0x1.8p8 + 0.5);
  let bytes = bitcast<vec3u>(sums) & vec3u(0xff, 0xff00, 0x7f8000);
  return RingPoint(position, (bytes.x | bytes.y | (bytes.z + bytes.z)) ^ 0x800000);
}

fn pointOf(position: vec3f, right: vec3f, up: vec3f, normal: vec2f) -> RingPoint {
  return pointFacing(position, right * normal.x + up * normal.y);
}
