// What every voice is built from.
import { Chance } from '../../math/chance.ts';

/** Long enough that nobody hears it come round. */
const NOISE_SECONDS = 4;
/** Hertz above which the noise falls away, so that nothing made from it hisses. */
const NOISE_CORNER = 700;
/** The seconds in which a knob goes most of the way: no step is heard between frames, and no lag. */
const GLIDE = 0.03;
/** A smaller change than this share is not worth an event: 3 cents of a note, or a sixth of a decibel of anything else. */
const UNHEARD = { note: 0.002, other: 0.02 };

/** A parameter that glides to each value that it is given, so that it never clicks. */
export class Knob {
  private value: number;

  constructor(
    private readonly parameter: AudioParam,
    private readonly unheard = UNHEARD.other,
  ) {
    this.value = parameter.value;
  }

  turn(value: number, time: number): void {
    if (Math.abs(value - this.value) <= this.unheard * Math.abs(value)) return;
    this.value = value;
    this.parameter.setTargetAtTime(value, time, GLIDE);
  }
}

/** Two unrelated channels, each with a root mean square of about 1. */
function createNoise(context: BaseAudioContext): AudioBuffer {
  const { sampleRate } = context;
  const buffer = context.createBuffer(2, NOISE_SECONDS * sampleRate, sampleRate);
  const kept = Math.exp((-2 * Math.PI * NOISE_CORNER) / sampleRate);
  const added = Math.sqrt(12 * (1 - kept * kept));
  for (const channel of [0, 1]) {
    const samples = buffer.getChannelData(channel);
    const chance = new Chance(channel);
    let level = 0;
    for (let i = 0; i < samples.length; i++) {
      level = kept * level + added * (chance.share() - 0.5);
      samples[i] = level;
    }
  }
  return buffer;
}

/** Makes the nodes of one context, each already connected to the next. */
export class Rack {
  private readonly noiseBuffer: AudioBuffer;
  private readonly chance = new Chance(1);

  constructor(readonly context: BaseAudioContext) {
    this.noiseBuffer = createNoise(context);
  }

  gain(to: AudioNode, gain = 0): GainNode {
    return this.plug(new GainNode(this.context, { gain }), to);
  }

  pan(to: AudioNode, pan = 0): StereoPannerNode {
    return this.plug(new StereoPannerNode(this.context, { pan }), to);
  }

  filter(to: AudioNode, type: BiquadFilterType, frequency: number, Q = 1): BiquadFilterNode {
    const filter = new BiquadFilterNode(this.context, { type, frequency, Q });
    // Or a sweep designs the filter afresh for every sample.
    filter.frequency.automationRate = 'k-rate';
    return this.plug(filter, to);
  }

  /** `harmonics` are the amplitudes of the fundamental and those above it. */
  wave(harmonics: readonly number[]): PeriodicWave {
    return new PeriodicWave(this.context, { imag: [0, ...harmonics] });
  }

  /** A sine, unless it is given a wave. */
  tone(to: AudioNode, frequency: number, periodicWave?: PeriodicWave, time = 0): OscillatorNode {
    const tone = this.plug(new OscillatorNode(this.context, { frequency, periodicWave }), to);
    tone.start(time);
    return tone;
  }

  /** Each starts at another place, so that no two are in step. */
  noise(to: AudioNode, time = 0): AudioBufferSourceNode {
    const noise = this.plug(
      new AudioBufferSourceNode(this.context, { buffer: this.noiseBuffer, loop: true }),
      to,
    );
    noise.start(time, NOISE_SECONDS * this.chance.share());
    return noise;
  }

  /** A stage that rises and falls by `depth` of its level, so many times a second. */
  tremolo(to: AudioNode, rate: number, depth: number): GainNode {
    const stage = this.gain(to, 1);
    const swing = new GainNode(this.context, { gain: depth });
    swing.connect(stage.gain);
    this.tone(swing, rate);
    return stage;
  }

  private plug<Node extends AudioNode>(node: Node, to: AudioNode): Node {
    node.connect(to);
    return node;
  }
}

/** A sound that is held, with a level and a frequency that move. */
export class Voice {
  private readonly level: Knob;

  private constructor(
    level: GainNode,
    private readonly frequency: Knob,
  ) {
    this.level = new Knob(level.gain);
  }

  static note(rack: Rack, to: AudioNode, wave?: PeriodicWave): Voice {
    const level = rack.gain(to);
    return new Voice(level, new Knob(rack.tone(level, 100, wave).frequency, UNHEARD.note));
  }

  /** Noise in a band. */
  static hiss(rack: Rack, to: AudioNode, sharpness: number): Voice {
    const level = rack.gain(to);
    const band = rack.filter(level, 'bandpass', 500, sharpness);
    rack.noise(band);
    return new Voice(level, new Knob(band.frequency));
  }

  play(level: number, frequency: number, time: number): void {
    this.level.turn(level, time);
    if (level > 0) this.frequency.turn(frequency, time);
  }
}
