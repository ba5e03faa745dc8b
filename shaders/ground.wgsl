// The ground and its grid, behind everything else. In an orthographic view it fills the picture.

struct GroundPoint {
  @builtin(position) clip: vec4f,
  // Across, along and below the grid. The first two over the third are the place in cells.
  @location(0) ray: vec3f,
  @location(1) haze: vec3f,
  // The level part of the line of sight.
  @location(2) bearing: vec2f,
  // The lines' width in pixels, and their opacity.
  @location(3) @interpolate(flat) pen: vec2f,
}

const GROUND = vec3f(0.075, 0.095, 0.15);
const GRID = vec3f(0.3, 0.5, 0.7);
// Cells between the lines of each level, and how strong they are.
const LEVELS = vec3f(1, 10, 100);
const STRENGTHS = vec3f(0.2, 0.36, 0.5);

fn gridPen() -> vec2f {
  return vec2f(max(1, frame.pixelRatio), frame.gridOpacity);
}

fn inGrid(vector: vec3f) -> vec2f {
  return vec2f(dot(vector, frame.gridAcross), dot(vector, frame.gridAlong)) / frame.gridCell;
}

// A fan from straight down to the horizon.
@vertex
fn perspective(@builtin(vertex_index) index: u32) -> GroundPoint {
  let angle = TURN * f32((index / 3 + index % 3) % GROUND_WEDGES) / f32(GROUND_WEDGES);
  let direction = select(vec3f(sin(angle), 0, cos(angle)), vec3f(0, -1, 0), index % 3 == 2);
  let ray = vec3f(inGrid(direction) * -frame.ground - direction.y * frame.gridOffset, -direction.y);
  return GroundPoint(frame.projection * vec4f(direction, 0), ray, hazeColour(direction), direction.xz, gridPen());
}

@vertex
fn orthographic(@builtin(vertex_index) index: u32) -> GroundPoint {
  let corner = vec2f(squareCorner(index)) * 2 - 1;
  let start = frame.right * corner.x * frame.halfWidth + frame.up * corner.y * frame.halfHeight;
  let normal = cross(frame.gridAlong, frame.gridAcross);
  let reach = (frame.ground * normal.y - dot(start, normal)) / dot(frame.forward, normal);
  return GroundPoint(vec4f(corner, 0, 1), vec3f(inGrid(start + frame.forward * reach) + frame.gridOffset, 1), GROUND, vec2f(), gridPen());
}

// One axis's lines in each level of the grid. They are a pixel wide, and fade as they crowd together.
fn lines(cells: f32, pixel: f32) -> vec3f {
  let aside = abs(cells - floor(cells * (1 / LEVELS) + 0.5) * LEVELS);
  return max(1 - aside * (1 / pixel), vec3f()) * (1 - pixel * (5 / LEVELS));
}

@fragment
fn ground(in: GroundPoint) -> @location(0) vec4f {
  let cells = in.ray.xy * (1 / max(in.ray.z, 1e-6));
  let pixel = max(fwidth(cells) * in.pen.x, vec2f(1e-6));
  let edgeOn = min(max(1.5 * STRENGTHS - (pixel.x + pixel.y) * (STRENGTHS / LEVELS), vec3f()), STRENGTHS);
  let levels = max(lines(cells.x, pixel.x), lines(cells.y, pixel.y)) * edgeOn;
  let grid = max(max(levels.x, levels.y), max(levels.z, 0)) * in.pen.y;
  let clear = 1.1 * in.ray.z / (in.ray.z + 0.1 * length(vec3f(in.bearing, in.ray.z)));
  return vec4f(mix(in.haze, GROUND + (GRID - GROUND) * grid, clear), 1);
}
