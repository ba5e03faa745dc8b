// Makes the unwelded mesh of plain spans, which are most of any track: a square shape, an even speed, nothing steep.
// Their roll is measured from the level, so the nodes' frames follow from the curve and need not be sent.
// It is compiled twice, with EASED for spans whose shape changes: a software adapter runs both sides of every branch.

@group(0) @binding(1) var<storage> shapes: array<Shape>;
@group(0) @binding(2) var<storage> pages: array<PlainPage>;
// One for each page, if they are eased.
@group(0) @binding(3) var<storage> easings: array<PageEasing>;
@group(0) @binding(4) var<storage> blends: array<f32>;

// A cross-section as amounts of right and up: its four points besides the centre, and its four faces' normals.
struct Profile {
  points: mat4x2f,
  normals: mat4x2f,
}

fn extentsOf(shape: Shape) -> mat4x2f {
  return mat4x2f(shape.leftWall.xy, shape.leftFloor.xy, shape.rightFloor.xy, shape.rightWall.xy);
}

fn profileOf(extents: mat4x2f) -> Profile {
  return Profile(
    mat4x2f(extents[1] + extents[0], extents[1], extents[2], extents[2] + extents[3]),
    mat4x2f(squareTo(-extents[0]), squareTo(-extents[1]), squareTo(extents[2]), squareTo(extents[3])),
  );
}

// The squared speed is a quartic in t, and this is its polynomial.
struct Speed {
  constant: f32,
  rising: vec4f,
}

fn speedOf(curve: Cubic) -> Speed {
  let a = 3 * curve.a;
  let b = 2 * curve.b;
  let c = curve.c;
  return Speed(dot(c, c), vec4f(2 * dot(b, c), dot(b, b) + 2 * dot(a, c), 2 * dot(a, b), dot(a, a)));
}

fn speedsAt(speed: Speed, t: vec3f) -> vec3f {
  let k = speed.rising;
  return sqrt(speed.constant + t * (k.x + t * (k.y + t * (k.z + t * k.w))));
}

fn parameterAt(lengths: vec4f, speed: Speed, fraction: f32) -> f32 {
  let quarter = quarterOf(lengths, fraction * lengths.w);
  let wanted = fraction * lengths.w - quarter.y;
  let width = 0.25 * wanted / (quarter.z - quarter.y);
  let speeds = speedsAt(speed, quarter.x + width * vec3f(GAUSS_EARLY, GAUSS_LATE, 1));
  return quarter.x + clamp(width - (width * 0.5 * (speeds.x + speeds.y) - wanted) / speeds.z, 0, 0.25);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn tessellate(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= arrayLength(&pages) { return; }
  let page = pages[id.x];
  let curve = cubicOf(page.chord, page.startHandle, page.endHandle);
  let speed = speedOf(curve);
  let start = extentsOf(shapes[page.shapeAndPart >> 16]);
  var profile = profileOf(start);
  var easing = PageEasing();
  var end = start;
  if EASED {
    easing = easings[id.x];
    end = extentsOf(shapes[easing.endShape]);
  }
  let first = (page.shapeAndPart & 0xffff) * PAGE_SECTIONS;
  let count = min(PAGE_SECTIONS, page.sections - first);
  let sections = f32(page.sections);
  let step = 1 / sections;
  var section = f32(first);
  for (var i = 0u; i <= count; i++) {
    let fraction = section * step;
    let t = select(parameterAt(page.lengths, speed, fraction), 1, section == sections);
    section += 1;
    let centre = t * (curve.c + t * (curve.b + t * curve.a));
    let moving = velocity(curve, t);
    let level = dot(moving.xz, moving.xz);
    let scales = inverseSqrt(vec2f(level, level + moving.y * moving.y));
    let heading = moving.xz * scales.x;
    let climb = moving.y * scales.y;
    let levelUp = vec3f(-climb * heading.x, level * scales.x * scales.y, -climb * heading.y);
    let turn = turnAt(page.roll, fraction);
    let right = vec3f(heading.y * turn.x + levelUp.x * turn.y, levelUp.y * turn.y, levelUp.z * turn.y - heading.x * turn.x);
    let up = vec3f(levelUp.x * turn.x - heading.y * turn.y, levelUp.y * turn.x, levelUp.z * turn.x + heading.x * turn.y);
    if EASED {
      let blend = blends[easing.blends + i];
      profile = profileOf(start * (1 - blend) + end * blend);
    }
    let points = profile.points;
    let normals = profile.normals;
    let ring = &rings[page.page * PAGE_RINGS + i].points;
    (*ring)[0] = pointOf(centre + right * points[0].x + up * points[0].y, right, up, normals[0]);
    (*ring)[1] = pointOf(centre + right * points[1].x + up * points[1].y, right, up, normals[1]);
    (*ring)[2] = pointOf(centre, right, up, normals[2]);
    (*ring)[3] = pointOf(centre + right * points[2].x + up * points[2].y, right, up, normals[3]);
    (*ring)[4].position = centre + right * points[3].x + up * points[3].y;
  }
}
