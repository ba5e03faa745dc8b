import { bindBuffers, type RowBuffer } from '../rows.ts';
import { DEPTH_FORMAT, Pipelines, SAMPLES } from './pipelines.ts';
import type { Style } from './style.ts';

/** Vertices in the two triangles of a quad. */
export const QUAD = 6;

/** One frame's render pass, with the pipelines and the multisampled targets that it needs. */
export class Painter {
  readonly pipelines: Pipelines;
  readonly layouts: Pipelines['layouts'];
  drawCalls = 0;
  private readonly frameGroup: GPUBindGroup;
  private target: { texture: GPUTexture; view: GPUTextureView } | null = null;
  private targets: GPUTexture[] = [];
  private views: GPUTextureView[] = [];
  private encoder!: GPUCommandEncoder;
  private pass!: GPURenderPassEncoder;
  private group: GPUBindGroup | null = null;
  /** What the pass has been told, and need not be again. */
  private style: Style | null = null;
  private rows: RowBuffer | null = null;
  private boundGroup: GPUBindGroup | null = null;

  constructor(
    readonly device: GPUDevice,
    private readonly format: GPUTextureFormat,
    uniforms: GPUBuffer,
  ) {
    this.pipelines = Pipelines.of(device, format);
    this.layouts = this.pipelines.layouts;
    this.frameGroup = bindBuffers(device, this.layouts.frame, [{ buffer: uniforms }]);
  }

  begin(target: GPUTexture): void {
    if (target !== this.target?.texture) {
      this.fitTargets(target);
      this.target = { texture: target, view: target.createView() };
    }
    const [colour, depth] = this.views;
    this.drawCalls = 0;
    this.encoder = this.device.createCommandEncoder();
    this.pass = this.encoder.beginRenderPass({
      colorAttachments: [
        { view: colour, resolveTarget: this.target.view, loadOp: 'clear', storeOp: 'discard' },
      ],
      depthStencilAttachment: {
        view: depth,
        depthClearValue: 0,
        depthLoadOp: 'clear',
        depthStoreOp: 'discard',
      },
    });
    this.pass.setBindGroup(0, this.frameGroup);
    this.style = this.rows = this.boundGroup = null;
  }

  /** Chooses group 2, for the styles that have one. */
  bind(group: GPUBindGroup): void {
    this.group = group;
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
    const { pass, group } = this;
    if (style !== this.style) pass.setPipeline(this.pipelines.get(style));
    this.style = style;
    if (rows && rows !== this.rows) {
      pass.setBindGroup(1, rows.bindGroup(this.layouts.rows));
      this.rows = rows;
    }
    if (group !== this.boundGroup && style.settings.groups.length > 1) {
      pass.setBindGroup(2, group);
      this.boundGroup = group;
    }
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
}
