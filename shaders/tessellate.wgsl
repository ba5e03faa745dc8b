// Makes the mesh: the twin of src/track/plan/centre-line.ts and rings.ts. One invocation fills one page, so that a
// span's plan is read once for all its rings.

// Set for spans with one shape, even speed and no modifiers. A software adapter runs both sides of every
// branch, so they get a pipeline with the rest compiled out.
override PLAIN: bool;

@group(0) @binding(0) var<storage> jobs: array<PageJob>;
@group(0) @binding(1) var<storage> spans: array<SpanPlan>;
@group(0) @binding(2) var<storage> shapes: array<Shape>;
@group(0) @binding(3) var<storage> modifiers: array<Modifier>;
@group(0) @binding(4) var<storage, read_write> rings: array<Ring>;

const GAUSS_EARLY = 0.21132486540518713;
const GAUSS_LATE = 1 - GAUSS_EARLY;
const FROM_BOTH_ENDS = 6u;
const STOPPED = 1e-9;
// 1.5 × 2²³: adding it to a small number leaves the nearest whole number in the low bits.
const ROUNDING = 12582912.0;

// The Bézier, less its first point, as t·(c + t·(b + t·a)).
struct Cubic {
  a: vec3f,
  b: vec3f,
  c: vec3f,
}

struct Pose {
  centre: vec3f,
  // Right, up and forward.
  frame: mat3x3f,
}

fn velocity(curve: Cubic, t: f32) -> vec3f {
  return curve.c + t * (2 * curve.b + (3 * t) * curve.a);
}

fn lengthBetween(curve: Cubic, start: f32, end: f32) -> f32 {
  let width = end - start;
  let early = length(velocity(curve, start + width * GAUSS_EARLY));
  let late = length(velocity(curve, start + width * GAUSS_LATE));
  return width * 0.5 * (early + late);
}

// `quarter` is its first t, and the lengths at its two ends.
fn refine(span: SpanPlan, curve: Cubic, t: f32, quarter: vec3f, wanted: f32) -> f32 {
  let first = quarter.x;
  var run = lengthBetween(curve, first, t);
  if !PLAIN {
    if span.refinements == FROM_BOTH_ENDS {
      run += 4 * (t - first) * (quarter.z - quarter.y - lengthBetween(curve, t, first + 0.25) - run);
    }
  }
  return clamp(t - (run - wanted) / max(length(velocity(curve, t)), STOPPED), first, first + 0.25);
}

fn parameterAt(span: SpanPlan, curve: Cubic, fraction: f32) -> f32 {
  let lengths = span.lengths;
  let run = fraction * lengths.w;
  // The quarter's first t, and the lengths at its two ends.
  var quarter = select(vec3f(0, 0, lengths.x), vec3f(0.25, lengths.xy), run > lengths.x);
  quarter = select(quarter, vec3f(0.5, lengths.yz), run > lengths.y);
  quarter = select(quarter, vec3f(0.75, lengths.zw), run > lengths.z);
  let wanted = run - quarter.y;
  var t = refine(span, curve, quarter.x + 0.25 * wanted / max(quarter.z - quarter.y, STOPPED), quarter, wanted);
  if !PLAIN {
    for (var done = 1u; done < span.refinements; done++) { t = refine(span, curve, t, quarter, wanted); }
  }
  return t;
}

fn unit(vector: vec3f) -> vec3f {
  return vector * inverseSqrt(max(dot(vector, vector), STOPPED * STOPPED));
}

// End rings take their node's frame as it is, so that neighbouring spans meet.
fn poseAt(span: SpanPlan, curve: Cubic, fraction: f32) -> Pose {
  let t = parameterAt(span, curve, fraction);
  let moving = velocity(curve, t);
  let first = fraction <= 0;
  let last = fraction >= 1;
  var forward = select(unit(moving), span.startForward, first | (dot(moving, moving) <= STOPPED * STOPPED));
  let unrolled = unit(cross(span.axis, forward));
  let roll = span.roll.x + fraction * (span.roll.y + fraction * (span.roll.z + fraction * span.roll.w));
  let turn = sines(vec2f(roll + TURN / 4, roll));
  var across = select(unrolled * turn.x + cross(forward, unrolled) * turn.y, span.startRight, first);
  across = select(across, span.endRight, last);
  forward = select(forward, span.endForward, last);
  let centre = select(t * (curve.c + t * (curve.b + t * curve.a)), span.chord, last);
  return Pose(centre, mat3x3f(across, cross(forward, across), forward));
}

fn blend(a: Shape, b: Shape, amount: f32) -> Shape {
  return Shape(
    mix(a.leftFloor, b.leftFloor, amount),
    mix(a.leftWall, b.leftWall, amount),
    mix(a.rightFloor, b.rightFloor, amount),
    mix(a.rightWall, b.rightWall, amount),
  );
}

// The four faces' normals, as amounts of right and up. Each is square to its face's edge and to the forward.
fn normalsOf(shape: Shape, shift: Modifier, frame: mat3x3f) -> mat4x2f {
  let edges = mat4x3f(
    -shape.leftWall - shift.shiftLeftTop * frame,
    (shift.shiftCentre - shift.shiftLeft) * frame - shape.leftFloor,
    (shift.shiftRight - shift.shiftCentre) * frame + shape.rightFloor,
    shape.rightWall + shift.shiftRightTop * frame,
  );
  return mat4x2f(squareTo(edges[0]), squareTo(edges[1]), squareTo(edges[2]), squareTo(edges[3]));
}

fn squareTo(edge: vec3f) -> vec2f {
  return unit(vec3f(-edge.y, edge.x, 0)).xy;
}

// Packs as pack4x8snorm does, which alone would take half of a software adapter's time.
fn pointOf(position: vec3f, frame: mat3x3f, normal: vec2f) -> RingPoint {
  let scaled = frame[0] * (127 * normal.x) + frame[1] * (127 * normal.y);
  let bytes = bitcast<vec3u>(scaled + ROUNDING) & vec3u(0xff);
  return RingPoint(position, bytes.x | (bytes.y << 8) | (bytes.z << 16));
}

fn writeRing(at: u32, pose: Pose, shape: Shape, shift: Modifier, normals: mat4x2f) {
  let frame = pose.frame;
  let left = pose.centre + frame * shape.leftFloor + shift.shiftLeft;
  let right = pose.centre + frame * shape.rightFloor + shift.shiftRight;
  rings[at].points[0] = pointOf(left + frame * shape.leftWall + shift.shiftLeftTop, frame, normals[0]);
  rings[at].points[1] = pointOf(left, frame, normals[1]);
  rings[at].points[2] = pointOf(pose.centre + shift.shiftCentre, frame, normals[2]);
  rings[at].points[3] = pointOf(right, frame, normals[3]);
  rings[at].points[4].position = right + frame * shape.rightWall + shift.shiftRightTop;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn tessellate(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= arrayLength(&jobs) { return; }
  let job = jobs[id.x];
  let span = spans[job.span];
  let middle = span.chord - span.startHandle - span.endHandle;
  let curve = Cubic(
    span.startHandle + span.endHandle - 2 * middle,
    3 * (middle - span.startHandle),
    3 * span.startHandle,
  );
  let startShape = shapes[span.startShape];
  let endShape = shapes[span.endShape];
  let startNormals = normalsOf(startShape, Modifier(), mat3x3f());
  let count = min(PAGE_SECTIONS, span.sections - job.firstSection);
  let sections = f32(span.sections);
  for (var i = 0u; i <= count; i++) {
    let ring = f32(job.firstSection + i);
    // Division need not be exact, but the end must be, and the middle, where a circular easing is vertical.
    let fraction = select(select(ring / sections, 0.5, 2 * ring == sections), 1, ring == sections);
    let at = job.page * PAGE_RINGS + i;
    let pose = poseAt(span, curve, fraction);
    var shape = startShape;
    var normals = startNormals;
    var shift = Modifier();
    if !PLAIN {
      shape = blend(startShape, endShape, ease(span.easing, fraction));
      if job.modifiers >= 0 {
        shift = modifiers[u32(job.modifiers) + i];
        let floor = pack2x16unorm(vec2f(0, shift.floor));
        rings[at].standing = vec4u(pack2x16unorm(shift.walls.xy), floor, floor, pack2x16unorm(shift.walls.zw));
      }
      normals = normalsOf(shape, shift, pose.frame);
    }
    writeRing(at, pose, shape, shift, normals);
  }
}
