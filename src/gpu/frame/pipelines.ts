import frameSource from '../../../shaders/frame.wgsl';
import { createShader } from '../records.ts';
import { MODES, Style } from './style.ts';

export const SAMPLES = 4;
export const DEPTH_FORMAT = 'depth32float';

/** The styles' pipelines for one device and format. They outlive a renderer, so another track compiles nothing. */
export class Pipelines {
  private static readonly known = new WeakMap<GPUDevice, Partial<Record<GPUTextureFormat, Pipelines>>>();
  readonly layouts: Readonly<Record<'frame' | 'rows' | 'pool' | 'image', GPUBindGroupLayout>>;
  private readonly modules = new Map<string, GPUShaderModule>();
  private readonly compiled = new Map<Style, GPURenderPipeline>();
  /** How many of the styles have been compiled ahead, or are being. */
  private asked = 0;
  private ahead: Promise<unknown> = Promise.resolve();

  static of(device: GPUDevice, format: GPUTextureFormat): Pipelines {
    const formats = Pipelines.known.get(device) ?? {};
    Pipelines.known.set(device, formats);
    formats[format] ??= new Pipelines(device, format);
    return formats[format];
  }

  private constructor(
    private readonly device: GPUDevice,
    private readonly format: GPUTextureFormat,
  ) {
    const { VERTEX, FRAGMENT } = GPUShaderStage;
    const layoutOf = (visibility: number, ...kinds: Partial<GPUBindGroupLayoutEntry>[]) =>
      device.createBindGroupLayout({
        entries: kinds.map((kind, binding) => ({ ...kind, binding, visibility })),
      });
    const storage = { buffer: { type: 'read-only-storage' } } as const;
    this.layouts = {
      frame: layoutOf(VERTEX | FRAGMENT, { buffer: {} }),
      rows: layoutOf(VERTEX, storage),
      pool: layoutOf(VERTEX, storage, storage),
      image: layoutOf(FRAGMENT, { texture: {} }, { sampler: {} }),
    };
  }

  /** One that is not ready is compiled at once, and the frame waits for it. */
  get(style: Style): GPURenderPipeline {
    const pipeline = this.compiled.get(style);
    if (pipeline) return pipeline;
    this.compiled.set(style, this.device.createRenderPipeline(this.describe(style)));
    return this.get(style);
  }

  /** Compiles, in the background, every style that has been loaded. With none new it costs nothing. */
  compileAhead(): Promise<unknown> {
    for (; this.asked < Style.all.length; this.asked++) {
      const style = Style.all[this.asked];
      if (!this.compiled.has(style)) this.ahead = Promise.all([this.ahead, this.compile(style)]);
    }
    return this.ahead;
  }

  private async compile(style: Style): Promise<void> {
    this.compiled.set(style, await this.device.createRenderPipelineAsync(this.describe(style)));
  }

  private describe({
    settings: { source, vertex, fragment, mode, groups },
  }: Style): GPURenderPipelineDescriptor {
    const { device, format, layouts } = this;
    const module = this.modules.get(source) ?? createShader(device, vertex, frameSource, source);
    this.modules.set(source, module);
    const { blend, ...depth } = MODES[mode];
    return {
      label: `${fragment}, ${mode}`,
      layout: device.createPipelineLayout({
        bindGroupLayouts: [layouts.frame, ...groups.map((group) => layouts[group])],
      }),
      vertex: { module, entryPoint: vertex },
      fragment: { module, entryPoint: fragment, targets: [{ format, blend }] },
      primitive: { frontFace: 'cw' },
      depthStencil: { format: DEPTH_FORMAT, ...depth },
      multisample: { count: SAMPLES },
    };
  }
}
