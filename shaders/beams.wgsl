// Gates and supports, each bar a box of six faces.

@group(1) @binding(0) var<storage> beams: array<Beam>;

struct BeamPoint {
  @builtin(position) clip: vec4f,
  @location(0) colour: vec3f,
}

@vertex
fn beamCorner(@builtin(vertex_index) index: u32) -> BeamPoint {
  let beam = beams[index / 36];
  let face = index / 6 % 6;
  let corner = vec3f(f32(face % 2), vec2f(squareCorner(index))) * 2 - 1;
  let outward = vec3f(corner.x, 0, 0);
  let local = select(select(corner, corner.zxy, face >= 2), corner.yzx, face >= 4);
  let along = normalize(beam.end - beam.start);
  let other = normalize(cross(along, beam.side));
  let axes = mat3x3f(cross(other, along), other, along);
  let normal = axes * select(select(outward, outward.zxy, face >= 2), outward.yzx, face >= 4);
  let point = fromCamera(select(beam.start, beam.end, local.z > 0)) + axes * local * (beam.thickness / 2);
  let colour = unpack4x8unorm(beam.colour);
  let haze = hazeAt(point);
  return BeamPoint(toClip(point), mix(colour.rgb * mix(lightOn(normal), vec3f(1), colour.a), haze.rgb, haze.a));
}

@fragment
fn beam(in: BeamPoint) -> @location(0) vec4f {
  return vec4f(in.colour, 1);
}
