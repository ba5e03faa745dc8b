import frameSource from '../../../shaders/frame.wgsl';
import { createShader } from '../records.ts';
import { bindBuffers, type RowBuffer } from '../rows.ts';

const SAMPLES = 4;
const DEPTH_FORMAT = 'depth32float';

/** Vertices in the two triangles of a quad. */
export const QUAD = 6;

const PREMULTIPLIED: GPUBlendComponent = { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' };
const KEPT: GPUBlendComponent = { srcFactor: 'zero', dstFactor: 'one' };
const BY_VEIL: GPUBlendComponent = { srcFactor: 'one-minus-dst-alpha', dstFactor: 'dst-alpha' };
const OVER: GPUBlendState = { color: PREMULTIPLIED, alpha: PREMULTIPLIED };
const ADDED: GPUBlendState = {
  color: { srcFactor: 'one', dstFactor: 'one' },
  alpha: KEPT,
};

/** How a draw meets what is already there. Depth is reversed: nearer is greater, and 0 is infinitely far. */
const MODES = {
  solid: { depthCompare: 'greater', depthWriteEnabled: true, blend: undefined },
  background: { depthCompare: 'greater-equal', depthWriteEnabled: false, blend: undefined },
  translucent: { depthCompare: 'greater-equal', depthWriteEnabled: false, blend: OVER },
  depthOnly: { depthCompare: 'greater', depthWriteEnabled: true, blend: { color: KEPT, alpha: KEPT } },
  // `veil` leaves in alpha how much should show through, and `veiling` blends by that, once a pixel.
  veil: { depthCompare: 'greater', depthWriteEnabled: true, blend: { color: KEPT, alpha: {} } },
  veiling: { depthCompare: 'greater-equal', depthWriteEnabled: false, blend: { color: BY_VEIL, alpha: {} } },
  hidden: { depthCompare: 'less', depthWriteEnabled: false, blend: OVER },
  top: { depthCompare: 'always', depthWriteEnabled: false, blend: OVER },
  glow: { depthCompare: 'greater', depthWriteEnabled: false, blend: ADDED },
} as const;

export type Mode = keyof typeof MODES;

/** A pipeline's description. The painter builds it on first use. */
export interface Style {
  /** WGSL that follows the records and frame.wgsl. */
  readonly source: string;
  readonly vertex: string;
  readonly fragment: string;
  readonly mode: Mode;
  readonly constants?: Record<string, number>;
  /** What is bound after the frame's uniforms. */
  readonly groups: readonly (keyof Painter['layouts'])[];
}

/** One frame's render pass, with the pipelines and the multisampled targets that it needs. */
export class Painter {
  readonly layouts: Readonly<Record<'rows' | 'pool' | 'image', GPUBindGroupLayout>>;
  drawCalls = 0;
  private readonly frameLayout: GPUBindGroupLayout;
  private readonly frameGroup: GPUBindGroup;
  private readonly modules = new Map<string, GPUShaderModule>();
  private readonly pipelines = new Map<Style, GPURenderPipeline>();
  private targets: GPUTexture[] = [];
  private views: GPUTextureView[] = [];
  private encoder!: GPUCommandEncoder;
  private pass!: GPURenderPassEncoder;

  constructor(
    readonly device: GPUDevice,
    private readonly format: GPUTextureFormat,
    uniforms: GPUBuffer,
  ) {
    const { VERTEX, FRAGMENT } = GPUShaderStage;
    const layoutOf = (visibility: number, ...kinds: Partial<GPUBindGroupLayoutEntry>[]) =>
      device.createBindGroupLayout({
        entries: kinds.map((kind, binding) => ({ ...kind, binding, visibility })),
      });
    const storage = { buffer: { type: 'read-only-storage' } } as const;
    this.layouts = {
      rows: layoutOf(VERTEX, storage),
      pool: layoutOf(VERTEX, storage, storage),
      image: layoutOf(FRAGMENT, { texture: {} }, { sampler: {} }),
    };
    this.frameLayout = layoutOf(VERTEX | FRAGMENT, { buffer: {} });
    this.frameGroup = bindBuffers(device, this.frameLayout, [{ buffer: uniforms }]);
  }

  begin(target: GPUTexture): void {
    this.fitTargets(target);
    const [colour, depth] = this.views;
    this.drawCalls = 0;
    this.encoder = this.device.createCommandEncoder();
    this.pass = this.encoder.beginRenderPass({
      colorAttachments: [
        { view: colour, resolveTarget: target.createView(), loadOp: 'clear', storeOp: 'discard' },
      ],
      depthStencilAttachment: {
        view: depth,
        depthClearValue: 0,
        depthLoadOp: 'clear',
        depthStoreOp: 'discard',
      },
    });
    this.pass.setBindGroup(0, this.frameGroup);
  }

  /** Binds group 2, for the styles that have one. */
  bind(group: GPUBindGroup): void {
    this.pass.setBindGroup(2, group);
  }

  draw(
    style: Style,
    rows: RowBuffer | null,
    vertices: number,
    first = 0,
    instances = 1,
    firstInstance = 0,
  ): void {
    if (vertices === 0 || instances === 0) return;
    this.prepareDraw(style, rows);
    this.pass.draw(vertices, instances, first, firstInstance);
  }

  drawIndexed(style: Style, rows: RowBuffer, indices: GPUBuffer, count: number, first: number): void {
    this.prepareDraw(style, rows);
    this.pass.setIndexBuffer(indices, 'uint32');
    this.pass.drawIndexed(count, 1, first);
  }

  end(): void {
    this.pass.end();
    this.device.queue.submit([this.encoder.finish()]);
  }

  destroy(): void {
    for (const texture of this.targets) texture.destroy();
  }

  private prepareDraw(style: Style, rows: RowBuffer | null): void {
    this.pass.setPipeline(this.pipelines.get(style) ?? this.createPipeline(style));
    if (rows) this.pass.setBindGroup(1, rows.bindGroup(this.layouts.rows));
    this.drawCalls++;
  }

  private fitTargets({ width, height }: GPUTexture): void {
    if (this.targets[0]?.width === width && this.targets[0].height === height) return;
    this.destroy();
    const usage = GPUTextureUsage.RENDER_ATTACHMENT;
    this.targets = ([this.format, DEPTH_FORMAT] as const).map((format) =>
      this.device.createTexture({ size: [width, height], format, usage, sampleCount: SAMPLES }),
    );
    this.views = this.targets.map((texture) => texture.createView());
  }

  private createPipeline(style: Style): GPURenderPipeline {
    const { device, format } = this;
    const module =
      this.modules.get(style.source) ?? createShader(device, style.vertex, frameSource, style.source);
    this.modules.set(style.source, module);
    const { blend, ...depth } = MODES[style.mode];
    const pipeline = device.createRenderPipeline({
      label: style.fragment,
      layout: device.createPipelineLayout({
        bindGroupLayouts: [this.frameLayout, ...style.groups.map((group) => this.layouts[group])],
      }),
      vertex: { module, entryPoint: style.vertex },
      fragment: {
        module,
        entryPoint: style.fragment,
        constants: style.constants,
        targets: [{ format, blend }],
      },
      primitive: { frontFace: 'cw' },
      depthStencil: { format: DEPTH_FORMAT, ...depth },
      multisample: { count: SAMPLES },
    });
    this.pipelines.set(style, pipeline);
    return pipeline;
  }
}
