// Craft, their ghosts and their engines' flames.

@group(1) @binding(0) var<storage> crafts: array<Craft>;
@group(2) @binding(0) var<storage> model: array<CraftCorner>;

// Each design's stripes of trim: their rate for each unit out from the middle, to the right and forwards, and phase.
const PATTERNS = array(
  vec4f(0, 0, 0, 0.9),
  vec4f(5, 0, 0, 0.18),
  vec4f(0, 4, 4, 0),
  vec4f(5, 0, 3, 0.6),
  vec4f(0, 0, 1, 0.1),
  vec4f(9, 0, 0, 0.7),
  vec4f(0, 0, 5, 0.2),
  vec4f(-7, 0, 2.2, 0.5),
);

struct CraftPoint {
  @builtin(position) @invariant clip: vec4f,
  @location(0) colour: vec4f,
  @location(1) trim: vec3f,
  @location(2) pattern: f32,
}

fn axesOf(craft: Craft) -> mat3x3f {
  return mat3x3f(cross(craft.up, craft.forward), craft.up, craft.forward);
}

fn partColour(part: u32, livery: vec3f, shell: vec3f) -> vec3f {
  switch part {
    case LIVERY, BLADE: { return livery; }
    case SHELL: { return shell; }
    case GLASS: { return vec3f(0.04, 0.1, 0.18); }
    default: { return vec3f(0.17, 0.18, 0.22); }
  }
}

// The light that a pad or a pit throws on the craft.
fn auraOf(craft: Craft) -> vec3f {
  return BOOST_GOLD * craft.flash + (PIT_GREEN * 0.6 + 0.3) * craft.recharge;
}

// A craft fades away as the camera comes to pass through it.
fn presenceOf(craft: Craft) -> f32 {
  return craft.opacity * saturate(length(craft.position) - 0.5);
}

@vertex
fn hullCorner(@builtin(vertex_index) index: u32, @builtin(instance_index) which: u32) -> CraftPoint {
  let craft = crafts[which];
  let corner = model[index + select(0, craft.design * BLADE_CORNERS, index >= SHARED_CORNERS)];
  let point = craft.position + axesOf(craft) * corner.point;
  let sight = lineOfSight(point);
  let normal = axesOf(craft) * corner.normal;
  let livery = unpack4x8unorm(craft.colour);
  let trim = unpack4x8unorm(craft.trim).rgb;
  let gleam = pow(saturate(dot(reflect(sight, normal), LIGHT)), 6) * select(0.12, 0.5, corner.part == GLASS);
  // Blades are lit from within, so that their colour and outline show against the light.
  let light = max(lightOn(normal), vec3f(select(0.0, 0.9, corner.part == BLADE)));
  let sheen = gleam + 0.35 * auraOf(craft);
  let lit = partColour(corner.part, livery.rgb, select(livery.rgb, trim, craft.design == 0)) * light + sheen;
  let flame = unpack4x8unorm(craft.flame).rgb;
  let own = select(lit, mix(flame * 0.5, 0.75 + flame * 0.25, craft.thrust), corner.part == NOZZLE);
  // A ghost is mostly its livery, and brightest where it turns away.
  let edge = 1 - abs(dot(sight, normal));
  let ghost = vec4f(mix(livery.rgb, lit, 0.35), 0.8) * (0.4 + 0.45 * edge * edge);
  let presence = select(presenceOf(craft), 1, craft.opacity >= 1 && livery.a > 0);
  let colour = select(ghost, vec4f(own, 1), livery.a > 0) * presence;
  let striped = corner.part <= SHELL && livery.a > 0;
  let pattern = dot(PATTERNS[craft.design], vec4f(abs(corner.point.x), corner.point.xz, 1));
  return CraftPoint(toClip(point), colour, select(colour.rgb, (trim * light + sheen) * presence, striped), pattern);
}

@fragment
fn hull(in: CraftPoint) -> @location(0) vec4f {
  return vec4f(mix(in.colour.rgb, in.trim, stripes(in.pattern, 0.36, max(fwidth(in.pattern), 1e-3))), in.colour.a);
}

struct FlamePoint {
  @builtin(position) clip: vec4f,
  @location(0) colour: vec3f,
  // From the halo's middle, in its radius.
  @location(1) at: vec2f,
}

// A flame's tip lies behind its nozzle by the thrust, and its corner's normal holds that length. The halo faces the
// camera. It marks a far craft in its engines' colour, and shows a pad's flash and a pit's glow.
@vertex
fn flameCorner(@builtin(vertex_index) index: u32, @builtin(instance_index) which: u32) -> FlamePoint {
  let craft = crafts[which];
  let corner = model[index];
  let flame = unpack4x8unorm(craft.flame).rgb;
  if corner.part == HALO {
    let least = 9 * unitsPerPixel(craft.position);
    let radius = max(0.55 + 0.3 * craft.flash, least);
    let at = corner.point.xy;
    let point = craft.position + (frame.right * at.x + frame.up * at.y) * radius;
    let colour = auraOf(craft) * 0.8 + flame * saturate(length(craft.position) / 30 - 0.2);
    let clip = select(NOWHERE, toClip(point - lineOfSight(point) * saturate(least - 0.2)), dot(colour, colour) > 1e-4);
    return FlamePoint(clip, colour * presenceOf(craft) * (1 - hazeAt(point).a), at);
  }
  let reach = 0.15 + 0.85 * craft.thrust + 1.6 * craft.boost;
  let point = craft.position + axesOf(craft) * (corner.point + corner.normal * reach);
  let root = mix(0.14 + 0.44 * flame, BOOST_GOLD * 0.8 + 0.15, craft.boost);
  let colour = select(root, flame * 0.04, corner.normal.z < 0) * max(0.3 + 0.7 * craft.thrust, craft.boost);
  return FlamePoint(toClip(point), colour * select(presenceOf(craft), 1, craft.opacity >= 1), vec2f());
}

@fragment
fn flame(in: FlamePoint) -> @location(0) vec4f {
  let core = saturate(1 - length(in.at));
  return vec4f(in.colour * core * core, 0);
}
