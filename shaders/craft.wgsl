// Craft, their ghosts and their engines' flames.

@group(1) @binding(0) var<storage> crafts: array<Craft>;
@group(2) @binding(0) var<storage> model: array<CraftCorner>;

struct CraftPoint {
  @builtin(position) @invariant clip: vec4f,
  @location(0) colour: vec4f,
}

fn axesOf(craft: Craft) -> mat3x3f {
  return mat3x3f(cross(craft.up, craft.forward), craft.up, craft.forward);
}

fn partColour(part: u32, livery: vec3f) -> vec3f {
  switch part {
    case LIVERY: { return livery; }
    case SHELL: { return vec3f(0.86, 0.88, 0.92); }
    case GLASS: { return vec3f(0.04, 0.1, 0.18); }
    default: { return vec3f(0.17, 0.18, 0.22); }
  }
}

@vertex
fn hullCorner(@builtin(vertex_index) index: u32, @builtin(instance_index) which: u32) -> CraftPoint {
  let craft = crafts[which];
  let corner = model[index];
  let point = craft.position + axesOf(craft) * corner.point;
  let sight = lineOfSight(point);
  let normal = axesOf(craft) * corner.normal;
  let livery = unpack4x8unorm(craft.colour);
  let gleam = pow(saturate(dot(reflect(sight, normal), LIGHT)), 6) * select(0.12, 0.5, corner.part == GLASS);
  let lit = partColour(corner.part, livery.rgb) * lightOn(normal) + gleam;
  let nozzle = mix(vec3f(0.1, 0.35, 0.6), vec3f(0.85, 0.97, 1), craft.thrust);
  // A ghost is mostly its livery, brightest where it turns away, and fades as the camera comes to pass through it.
  let edge = 1 - abs(dot(sight, normal));
  let ghost = vec4f(mix(livery.rgb, lit, 0.35), 0.8) * (0.4 + 0.45 * edge * edge) * saturate(length(craft.position) - 0.5);
  return CraftPoint(toClip(point), select(ghost, vec4f(select(lit, nozzle, corner.part == NOZZLE), 1), livery.a > 0));
}

// A flame's tip lies behind its nozzle by the thrust, and its corner's normal holds that length.
@vertex
fn flameCorner(@builtin(vertex_index) index: u32, @builtin(instance_index) which: u32) -> CraftPoint {
  let craft = crafts[which];
  let corner = model[index];
  let point = craft.position + axesOf(craft) * (corner.point + corner.normal * (0.15 + 0.85 * craft.thrust));
  let colour = select(vec3f(0.26, 0.45, 0.62), vec3f(0, 0, 0.04), corner.normal.z < 0);
  return CraftPoint(toClip(point), vec4f(colour * (0.3 + 0.7 * craft.thrust), 0));
}

@fragment
fn craft(in: CraftPoint) -> @location(0) vec4f {
  return in.colour;
}
