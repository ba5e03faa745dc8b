import { Signal } from '../../editor/signal.ts';
import { clamp } from '../../math/scalar.ts';
import { followPreference, readPreference, writePreference } from '../storage/preferences.ts';

interface Setting {
  /** Per cent. */
  readonly level: number;
  readonly muted: boolean;
}

const MODEST: Setting = { level: 70, muted: false };

/** How loud the sound is in this browser, in every tab. */
export class Volume {
  readonly changed = new Signal();
  private setting = readPreference('sound', MODEST);

  constructor() {
    followPreference('sound', MODEST, (setting) => this.take(setting));
  }

  get level(): number {
    const { level } = this.setting;
    return Number.isFinite(level) ? clamp(level, 0, 100) : MODEST.level;
  }

  get silent(): boolean {
    return this.setting.muted === true || this.level === 0;
  }

  /** Whoever sets a level wants to hear it. */
  set(level: number): void {
    this.keep({ level: clamp(level, 0, 100), muted: false });
  }

  toggle(): void {
    this.keep({ level: this.level || MODEST.level, muted: !this.silent });
  }

  private keep(setting: Setting): void {
    writePreference('sound', setting);
    this.take(setting);
  }

  private take(setting: Setting): void {
    this.setting = setting;
    this.changed.emit();
  }
}
