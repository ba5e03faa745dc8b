import referenceSource from '../../../shaders/reference.wgsl';
import type { Vec3 } from '../../math/vector.ts';
import { recordOf } from '../records.ts';
import { RowBuffer, Rows } from '../rows.ts';
import type { ReferenceDrawing } from '../scene.ts';
import { type Painter, QUAD } from './painter.ts';
import { Style } from './style.ts';

const PICTURE = recordOf('Picture', ['centre', 'size', 'opacity']);

const STYLE = new Style({
  source: referenceSource,
  vertex: 'pictureCorner',
  fragment: 'picture',
  mode: 'translucent',
  groups: ['rows', 'image'],
});

type Picture = ImageBitmap | OffscreenCanvas;

function resized(picture: Picture, width: number, height: number): Picture {
  const canvas = new OffscreenCanvas(Math.max(1, width), Math.max(1, height));
  canvas.getContext('2d')?.drawImage(picture, 0, 0, canvas.width, canvas.height);
  return canvas;
}

/** A scan can be larger than any texture. */
function fitted(image: ImageBitmap, longestSide: number): Picture {
  const scale = longestSide / Math.max(image.width, image.height);
  if (scale >= 1) return image;
  return resized(image, Math.round(image.width * scale), Math.round(image.height * scale));
}

/** With a mip level for each halving, so that fine lines do not shimmer from afar. */
function textureOf(device: GPUDevice, image: ImageBitmap): GPUTexture {
  let source = fitted(image, device.limits.maxTextureDimension2D);
  const texture = device.createTexture({
    size: [source.width, source.height],
    mipLevelCount: 32 - Math.clz32(Math.max(source.width, source.height)),
    format: 'rgba8unorm',
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST | GPUTextureUsage.RENDER_ATTACHMENT,
  });
  for (let mipLevel = 0; mipLevel < texture.mipLevelCount; mipLevel++) {
    if (mipLevel > 0) source = resized(source, source.width >> 1, source.height >> 1);
    device.queue.copyExternalImageToTexture({ source }, { texture, mipLevel }, [source.width, source.height]);
  }
  return texture;
}

/** Draws the reference image, and keeps its texture until it is given another. */
export class ReferencePlane {
  private readonly placement: RowBuffer;
  private held: { image: ImageBitmap; aspect: number; texture: GPUTexture; group: GPUBindGroup } | null =
    null;

  constructor(private readonly painter: Painter) {
    this.placement = new RowBuffer(painter.device, new Rows(PICTURE));
    this.placement.rows.add();
  }

  draw({ image, position, width, opacity }: ReferenceDrawing, eye: Vec3): void {
    const { aspect, group } = this.held?.image === image ? this.held : this.upload(image);
    const { rows } = this.placement;
    rows.setOffset(PICTURE.centre, position, eye);
    rows.floats[PICTURE.size] = width;
    rows.floats[PICTURE.size + 1] = width * aspect;
    rows.floats[PICTURE.opacity] = opacity;
    this.placement.upload();
    this.painter.bind(group);
    this.painter.draw(STYLE, this.placement, QUAD);
  }

  destroy(): void {
    this.held?.texture.destroy();
    this.placement.destroy();
  }

  private upload(image: ImageBitmap) {
    const { device, layouts } = this.painter;
    this.held?.texture.destroy();
    const texture = textureOf(device, image);
    const sampler = device.createSampler({
      minFilter: 'linear',
      magFilter: 'linear',
      mipmapFilter: 'linear',
    });
    const entries = [texture.createView(), sampler].map((resource, binding) => ({ binding, resource }));
    const group = device.createBindGroup({ layout: layouts.image, entries });
    this.held = { image, aspect: image.height / image.width, texture, group };
    return this.held;
  }
}
