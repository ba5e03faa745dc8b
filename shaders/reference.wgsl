// The picture that a designer traces over.

@group(1) @binding(0) var<storage> pictures: array<Picture>;
@group(2) @binding(0) var image: texture_2d<f32>;
@group(2) @binding(1) var smoothly: sampler;

struct PicturePoint {
  @builtin(position) clip: vec4f,
  @location(0) texel: vec2f,
  @location(1) opacity: f32,
}

@vertex
fn pictureCorner(@builtin(vertex_index) index: u32) -> PicturePoint {
  let picture = pictures[0];
  let corner = vec2f(squareCorner(index));
  let offset = (corner - 0.5) * picture.size;
  let clip = toClip(picture.centre + vec3f(offset.x, 0, offset.y));
  // At the backdrop's depth, so that it never veils track, such as the low side of a bank.
  return PicturePoint(vec4f(clip.xy, 0, clip.w), vec2f(corner.x, 1 - corner.y), picture.opacity);
}

@fragment
fn picture(in: PicturePoint) -> @location(0) vec4f {
  let colour = textureSample(image, smoothly, in.texel);
  return vec4f(colour.rgb, 1) * (colour.a * in.opacity);
}
