// The evening sky, its stars and two ranges of hills. Colours are worked out at the vertices, which keeps pixels cheap.

struct SkyPoint {
  @builtin(position) clip: vec4f,
  @location(0) colour: vec3f,
  @location(1) direction: vec3f,
}

const STAR_PIXELS = 1.6;

fn directionAt(turns: f32, height: f32) -> vec3f {
  let level = sqrt(max(0, 1 - height * height));
  return vec3f(level * sin(TURN * turns), height, level * cos(TURN * turns));
}

fn atInfinity(direction: vec3f) -> vec4f {
  return frame.projection * vec4f(direction, 0);
}

fn skyColour(direction: vec3f) -> vec3f {
  let sunward = towardsSun(direction);
  let horizon = mix(vec3f(0.42, 0.4, 0.58), vec3f(1, 0.62, 0.4), sunward);
  let middle = mix(vec3f(0.13, 0.2, 0.42), vec3f(0.33, 0.3, 0.53), sunward);
  let low = mix(middle, horizon, exp(-7 * direction.y));
  return mix(vec3f(0.03, 0.06, 0.17), low, exp(-2.2 * direction.y * direction.y));
}

@vertex
fn dome(@builtin(vertex_index) index: u32) -> SkyPoint {
  let cell = vec2u(index / 6 % DOME_COLUMNS, index / 6 / DOME_COLUMNS) + squareCorner(index);
  let rise = f32(cell.y) / f32(DOME_ROWS);
  let direction = directionAt(f32(cell.x % DOME_COLUMNS) / f32(DOME_COLUMNS), rise * rise);
  return SkyPoint(atInfinity(direction), skyColour(direction), direction);
}

fn noise(place: u32) -> f32 {
  let mixed = (place * 747796405 + 2891336453) ^ (place << 9);
  return f32(((mixed ^ (mixed >> 15)) * 277803737) >> 16) / 65535;
}

fn ridgeHeight(column: u32, range: u32) -> f32 {
  var height = 0.0;
  for (var step = 1u; step <= 16; step *= 4) {
    let seed = 1000 * (range + 2 * step);
    let peaks = HILL_COLUMNS / step;
    let between = f32(column % step) / f32(step);
    height += sqrt(f32(step)) * mix(noise(seed + column / step % peaks), noise(seed + (column / step + 1) % peaks), between);
  }
  return height * height / 49;
}

@vertex
fn hills(@builtin(vertex_index) index: u32) -> SkyPoint {
  let corner = squareCorner(index);
  let column = (index / 6 + corner.x) % HILL_COLUMNS;
  let range = index / 6 / HILL_COLUMNS;
  let far = range == 0;
  let height = f32(corner.y) * (0.004 + ridgeHeight(column, range) * select(0.045, 0.085, far));
  let direction = directionAt(f32(column) / f32(HILL_COLUMNS), height);
  let haze = hazeColour(direction);
  let colour = select(haze * (1 - 6 * height), mix(haze, skyColour(direction), 0.35), far);
  return SkyPoint(atInfinity(direction), colour, vec3f(0, -1, 0));
}

@fragment
fn sky(in: SkyPoint) -> @location(0) vec4f {
  let fromSun = normalize(in.direction) - SUN;
  let apart = dot(fromSun, fromSun);
  let halo = vec3f(0.5, 0.33, 0.14) / (1 + 26 * apart) + vec3f(0.2, 0.26, 0.2) / (1 + 500 * apart);
  let disc = share((0.0006 - apart) * 7000);
  // Half a level of noise hides the bands of so slow a gradient.
  let dither = fract(dot(in.clip.xy, vec2f(0.7549, 0.5698))) - 0.5;
  return vec4f(mix(in.colour + halo * max(1 - apart, 0), vec3f(1, 0.98, 0.9), disc) + dither / 255, 1);
}

@vertex
fn starCorner(@builtin(vertex_index) index: u32) -> SkyPoint {
  let seed = 3 * (index / 6) + 50000;
  let direction = directionAt(noise(seed), 0.12 + 0.88 * noise(seed + 1));
  let corner = vec2f(squareCorner(index)) * 2 - 1;
  let magnitude = noise(seed + 2);
  let brightness = (0.2 + magnitude * magnitude * magnitude) * saturate(2.2 * direction.y - 0.1) * (1 - towardsSun(direction));
  let clip = atInfinity(direction);
  let size = 2 * STAR_PIXELS * max(1, frame.pixelRatio) / frame.size;
  return SkyPoint(vec4f(clip.xy + corner * size * clip.w, clip.zw), vec3f(0.85, 0.9, 1) * brightness, vec3f(corner, 0));
}

@fragment
fn star(in: SkyPoint) -> @location(0) vec4f {
  return vec4f(in.colour * saturate(1 - length(in.direction)), 0);
}
