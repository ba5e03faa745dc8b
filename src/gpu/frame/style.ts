const PREMULTIPLIED: GPUBlendComponent = { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' };
const KEPT: GPUBlendComponent = { srcFactor: 'zero', dstFactor: 'one' };
const BY_VEIL: GPUBlendComponent = { srcFactor: 'one-minus-dst-alpha', dstFactor: 'dst-alpha' };
const OVER: GPUBlendState = { color: PREMULTIPLIED, alpha: PREMULTIPLIED };
const ADDED: GPUBlendState = {
  color: { srcFactor: 'one', dstFactor: 'one' },
  alpha: KEPT,
};

/** How a draw meets what is already there. Depth is reversed: nearer is greater, and 0 is infinitely far. */
export const MODES = {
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

interface Settings {
  /** WGSL that follows the records and frame.wgsl. */
  readonly source: string;
  readonly vertex: string;
  readonly fragment: string;
  readonly mode: Mode;
  /** What is bound after the frame's uniforms. */
  readonly groups: readonly ('rows' | 'pool' | 'image')[];
}

/** A pipeline's description. Make each once, as its module loads, so that it can be compiled before it is needed. */
export class Style {
  static readonly all: Style[] = [];

  constructor(readonly settings: Settings) {
    Style.all.push(this);
  }

  with(changes: Partial<Settings>): Style {
    return new Style({ ...this.settings, ...changes });
  }
}
