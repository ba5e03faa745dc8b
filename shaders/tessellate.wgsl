// Makes the unwelded mesh of any span: the twin of src/track/plan/centre-line.ts and rings/base-rings.ts. One invocation
// fills one page, so that a span's plan is read once for all its rings.

@group(0) @binding(1) var<storage> shapes: array<Shape>;
@group(0) @binding(2) var<storage> jobs: array<PageJob>;
@group(0) @binding(3) var<storage> spans: array<SpanPlan>;
@group(0) @binding(4) var<storage> blends: array<f32>;

const FROM_BOTH_ENDS = 6u;

struct Pose {
  centre: vec3f,
  // Right, up and forward.
  frame: mat3x3f,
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
  if span.refinements == FROM_BOTH_ENDS {
    run += 4 * (t - first) * (quarter.z - quarter.y - lengthBetween(curve, t, first + 0.25) - run);
  }
  return clamp(t - (run - wanted) / max(length(velocity(curve, t)), STOPPED), first, first + 0.25);
}

fn parameterAt(span: SpanPlan, curve: Cubic, fraction: f32) -> f32 {
  let run = fraction * span.lengths.w;
  let quarter = quarterOf(span.lengths, run);
  let wanted = run - quarter.y;
  var t = quarter.x + 0.25 * wanted / max(quarter.z - quarter.y, STOPPED);
  for (var done = 0u; done < span.refinements; done++) { t = refine(span, curve, t, quarter, wanted); }
  return t;
}

// End rings take their node's frame as it is, so that neighbouring spans meet.
fn poseAt(span: SpanPlan, curve: Cubic, fraction: f32) -> Pose {
  let t = parameterAt(span, curve, fraction);
  let moving = velocity(curve, t);
  let first = fraction <= 0;
  let last = fraction >= 1;
  var forward = select(unit(moving), span.startForward, first | (dot(moving, moving) <= STOPPED * STOPPED));
  let unrolled = unit(cross(span.axis, forward));
  let turn = turnAt(span.roll, fraction);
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

fn writeRing(at: u32, pose: Pose, shape: Shape) {
  let frame = pose.frame;
  let left = pose.centre + frame * shape.leftFloor;
  let right = pose.centre + frame * shape.rightFloor;
  rings[at].points[0] = pointOf(left + frame * shape.leftWall, frame[0], frame[1], squareTo(-shape.leftWall.xy));
  rings[at].points[1] = pointOf(left, frame[0], frame[1], squareTo(-shape.leftFloor.xy));
  rings[at].points[2] = pointOf(pose.centre, frame[0], frame[1], squareTo(shape.rightFloor.xy));
  rings[at].points[3] = pointOf(right, frame[0], frame[1], squareTo(shape.rightWall.xy));
  rings[at].points[4].position = right + frame * shape.rightWall;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn tessellate(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= arrayLength(&jobs) { return; }
  let job = jobs[id.x];
  let span = spans[job.span];
  let curve = cubicOf(span.chord, span.startHandle, span.endHandle);
  let startShape = shapes[span.startShape];
  let endShape = shapes[span.endShape];
  let count = min(PAGE_SECTIONS, span.sections - job.firstSection);
  let sections = f32(span.sections);
  for (var i = 0u; i <= count; i++) {
    let ring = f32(job.firstSection + i);
    // Division need not be exact, but the end must be.
    let fraction = select(ring / sections, 1, ring == sections);
    let shape = blend(startShape, endShape, blends[job.blends + i]);
    writeRing(job.page * PAGE_RINGS + i, poseAt(span, curve, fraction), shape);
  }
}
