// Makes the mesh of plain spans, which are most of any track: one shape, an even speed, no weld and nothing steep.
// Their roll is measured from the level, so the nodes' frames follow from the curve and need not be sent.

@group(0) @binding(2) var<storage> pages: array<PlainPage>;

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
  let shape = shapes[page.shapeAndPart >> 16];
  let leftTop = shape.leftFloor + shape.leftWall;
  let rightTop = shape.rightFloor + shape.rightWall;
  let normals = mat4x2f(squareTo(-shape.leftWall), squareTo(-shape.leftFloor), squareTo(shape.rightFloor), squareTo(shape.rightWall));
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
    let ring = &rings[page.page * PAGE_RINGS + i].points;
    (*ring)[0] = pointOf(centre + right * leftTop.x + up * leftTop.y, right, up, normals[0]);
    (*ring)[1] = pointOf(centre + right * shape.leftFloor.x + up * shape.leftFloor.y, right, up, normals[1]);
    (*ring)[2] = pointOf(centre, right, up, normals[2]);
    (*ring)[3] = pointOf(centre + right * shape.rightFloor.x + up * shape.rightFloor.y, right, up, normals[3]);
    (*ring)[4].position = centre + right * rightTop.x + up * rightTop.y;
  }
}
