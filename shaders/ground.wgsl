// The ground and its grid, behind everything else. In an orthographic view it fills the picture.

struct GroundPoint {
  @builtin(position) clip: vec4f,
  // Across, along and below the grid. The first two over the third are the place in cells.
  @location(0) ray: vec3f,
  @location(1) haze: vec3f,
  @location(2) direction: vec3f,
}

const GROUND = vec3f(0.075, 0.095, 0.15);
const GRID = vec3f(0.3, 0.5, 0.7);

fn inGrid(vector: vec3f) -> vec2f {
  return vec2f(dot(vector, frame.gridAcross), dot(vector, frame.gridAlong)) / frame.gridCell;
}

// A fan from straight down to the horizon.
@vertex
fn perspective(@builtin(vertex_index) index: u32) -> GroundPoint {
  let angle = TURN * f32((index / 3 + index % 3) % GROUND_WEDGES) / f32(GROUND_WEDGES);
  let direction = select(vec3f(sin(angle), 0, cos(angle)), vec3f(0, -1, 0), index % 3 == 2);
  let ray = vec3f(inGrid(direction) * -frame.ground, -direction.y);
  return GroundPoint(frame.projection * vec4f(direction, 0), ray, hazeColour(direction), direction);
}

@vertex
fn orthographic(@builtin(vertex_index) index: u32) -> GroundPoint {
  let corner = vec2f(squareCorner(index)) * 2 - 1;
  let start = frame.right * corner.x * frame.halfWidth + frame.up * corner.y * frame.halfHeight;
  let normal = cross(frame.gridAlong, frame.gridAcross);
  let reach = (frame.ground * normal.y - dot(start, normal)) / dot(frame.forward, normal);
  return GroundPoint(vec4f(corner, 0, 1), vec3f(inGrid(start + frame.forward * reach), 1), GROUND, vec3f(0, -1, 0));
}

// Lines a pixel wide, which fade as they crowd together.
fn lines(cells: vec2f, pixel: vec2f) -> f32 {
  let near = saturate(1 - abs(fract(cells + 0.5) - 0.5) / pixel) * saturate(1 - 5 * pixel);
  return max(near.x, near.y) * saturate(1.5 - pixel.x - pixel.y);
}

@fragment
fn ground(in: GroundPoint) -> @location(0) vec4f {
  let cells = in.ray.xy / max(in.ray.z, 1e-6) + frame.gridOffset;
  let pixel = max(fwidth(cells) * max(1, frame.pixelRatio), vec2f(1e-6));
  let grid = max(0.2 * lines(cells, pixel), max(0.36 * lines(cells / 10, pixel / 10), 0.5 * lines(cells / 100, pixel / 100)));
  let dip = -normalize(in.direction).y;
  let clear = saturate(dip / (dip + 0.1) * 1.1);
  return vec4f(mix(in.haze, mix(GROUND, GRID, grid * frame.gridOpacity), clear), 1);
}
