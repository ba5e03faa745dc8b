// Terrain and buildings: flat faces, tinted by height, with contour lines.

@group(1) @binding(0) var<storage> placements: array<Placement>;
@group(2) @binding(0) var<storage> coordinates: array<f32>;

struct BlockoutPoint {
  // The faded blockout is drawn twice, and must have one depth.
  @builtin(position) @invariant clip: vec4f,
  @location(0) point: vec3f,
  // In contours, and as a share of its whole height.
  @location(1) height: vec2f,
  @location(2) @interpolate(flat) opacity: f32,
}

const VALLEY = vec3f(0.15, 0.24, 0.27);
const SLOPE = vec3f(0.27, 0.33, 0.29);
const SUMMIT = vec3f(0.5, 0.45, 0.38);
const CLIFF = vec3f(0.36, 0.35, 0.39);
const SHADE = vec3f(0.54, 0.58, 0.68);
const SUNLIT = vec3f(1.3, 1.22, 1.1);
// A map is lit from its top left, or its hills would read as hollows.
const MAP_LIGHT = normalize(vec3f(-0.75, 0.45, 0.4));

@vertex
fn blockoutCorner(@builtin(vertex_index) index: u32) -> BlockoutPoint {
  let placement = placements[0];
  let own = vec3f(coordinates[3 * index], coordinates[3 * index + 1], coordinates[3 * index + 2]) - placement.pivot;
  let turn = placement.turn;
  let offset = vec3f(own.x * turn.x + own.z * turn.y, own.y, own.z * turn.x - own.x * turn.y) * placement.scale;
  let point = placement.base + offset;
  // A little farther off than it is, so that floor which lies on it wins.
  let behind = select(point * 1.001, point + frame.forward * 0.1, frame.orthographic == 1);
  let height = vec2f(placement.firstContour + offset.y / placement.contour, offset.y / placement.height);
  return BlockoutPoint(toClip(behind), point, height, placement.opacity);
}

// Lines a pixel wide, which fade as they crowd together. Level ground has none, even at a line's own height.
fn contours(level: f32, pixel: f32) -> f32 {
  let near = saturate(1 - abs(fract(level + 0.5) - 0.5) / max(pixel, 1e-6));
  return near * saturate(1.2 - 4 * pixel) * saturate(pixel * 4000 - 0.2);
}

@fragment
fn blockout(in: BlockoutPoint) -> @location(0) vec4f {
  // Taken from the picture, the normal faces the camera whichever way the triangle is wound.
  let normal = normalize(cross(normalize(dpdx(in.point)), normalize(dpdy(in.point))));
  let pixel = fwidth(in.height.x) * max(1, frame.pixelRatio);
  let share = 2 * in.height.y;
  let ground = mix(mix(VALLEY, SLOPE, saturate(share)), SUMMIT, saturate(share - 1));
  let bare = mix(ground, CLIFF, saturate(1.6 - 2 * abs(normal.y)));
  // Slopes are lit as if twice as steep, and a second light parts the two shaded walls of a building.
  let relief = normalize(normal * vec3f(2, 1, 2));
  let light = mix(SHADE, SUNLIT, saturate(0.3 + 0.75 * dot(relief, MAP_LIGHT)) + 0.3 * saturate(-relief.z) * abs(relief.z));
  let line = max(0.18 * contours(in.height.x, pixel), 0.36 * contours(in.height.x / 5, pixel / 5));
  let haze = hazeAt(in.point);
  return vec4f(mix(mix(bare, PAINT, 0.6 * line) * light, haze.rgb, haze.a), 1);
}

@fragment
fn blockoutVeil(in: BlockoutPoint) -> @location(0) vec4f {
  return vec4f(1 - in.opacity);
}
