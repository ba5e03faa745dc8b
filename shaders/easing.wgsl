// The twin of src/math/easing.ts.

const TURN = 6.283185307179586;

// WGSL's own sine may be wrong by 0.0005, which a wide floor would multiply past the tolerance.
fn sines(radians: vec2f) -> vec2f {
  let wrapped = radians - TURN * floor(radians * (1.0 / TURN) + 0.5);
  let x = max(min(wrapped, TURN / 2 - wrapped), -TURN / 2 - wrapped);
  let s = x * x;
  return x * (1 + s * (-1.0 / 6 + s * (1.0 / 120 + s * (-1.0 / 5040 + s * (1.0 / 362880 - s * (1.0 / 39916800))))));
}

fn bounceOut(x: f32) -> f32 {
  var arc = vec2f(2.625 / 2.75, 0.984375);
  arc = select(arc, vec2f(2.25 / 2.75, 0.9375), x < 2.5 / 2.75);
  arc = select(arc, vec2f(1.5 / 2.75, 0.75), x < 2 / 2.75);
  arc = select(arc, vec2f(0), x < 1 / 2.75);
  return 7.5625 * (x - arc.x) * (x - arc.x) + arc.y;
}

fn easeIn(family: u32, x: f32) -> f32 {
  let square = x * x;
  let exponential = (exp2(10 * x) - 1) / 1023;
  let waves = sines(vec2f(1 - x, 13 * x) * (TURN / 4));
  switch family {
    case 0: { return square; }
    case 1: { return square * x; }
    case 2: { return square * square; }
    case 3: { return square * square * x; }
    case 4: { return 1 - waves.x; }
    case 5: { return exponential; }
    case 6: { return 1 - sqrt(max(0, (1 - x) * (1 + x))); }
    case 7: { return square * (2.70158 * x - 1.70158); }
    case 8: { return exponential * waves.y; }
    default: { return 1 - bounceOut(1 - x); }
  }
}

// `easing` is a place in EASINGS: three plain ones, then in, out and in-out of each family.
fn ease(easing: u32, x: f32) -> f32 {
  if x <= 0 || x >= 1 || easing == 0 { return x; }
  if easing == 1 { return x * x * (3 - 2 * x); }
  if easing == 2 { return x * x * x * (x * (6 * x - 15) + 10); }
  let way = easing % 3;
  let speed = select(1.0, 2.0, way == 2);
  let reflected = way == 1 || (way == 2 && x >= 0.5);
  let eased = easeIn(easing / 3 - 1, speed * select(x, 1 - x, reflected)) / speed;
  return select(eased, 1 - eased, reflected);
}
