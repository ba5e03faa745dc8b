// Little-endian values and .NET strings, as the game's binary files hold them.
import { InputError } from '../../layout/input-error.ts';
import type { Triple, Vec3 } from '../../math/vector.ts';
import type { Bytes } from '../format.ts';
import { encodeText } from './text.ts';

/** A string's length is stored seven bits a byte, with this bit set on every byte but the last. */
const MORE = 0x80;
const LONGEST_LENGTH_BITS = 28;

/** Each method takes the name of what it reads, for the message if that is cut off or senseless. */
export class ByteReader {
  at = 0;
  private readonly view: DataView;

  constructor(private readonly source: Uint8Array) {
    this.view = new DataView(source.buffer, source.byteOffset, source.length);
  }

  get remaining(): number {
    return this.source.length - this.at;
  }

  /** Steps over `size` bytes and returns where they start. */
  skip(size: number, what: string): number {
    if (size > this.remaining) {
      throw new InputError(`the file is cut short: it ends at byte ${this.source.length}, in ${what}`);
    }
    this.at += size;
    return this.at - size;
  }

  /** Complains of the value of `size` bytes that has just been read. */
  refuse(size: number, complaint: string): never {
    throw new InputError(`byte ${this.at - size}: ${complaint}`);
  }

  bytes(size: number, what: string): Uint8Array {
    return this.source.subarray(this.skip(size, what), this.at);
  }

  uint8(what: string): number {
    return this.source[this.skip(1, what)];
  }

  boolean(what: string): boolean {
    const value = this.uint8(what);
    return value > 1 ? this.refuse(1, `${what} is ${value}; it must be 0 or 1`) : value === 1;
  }

  int32(what: string): number {
    return this.view.getInt32(this.skip(4, what), true);
  }

  count(what: string): number {
    const value = this.int32(what);
    return value < 0 ? this.refuse(4, `${what} is ${value}; it cannot be negative`) : value;
  }

  float32(what: string): number {
    const value = this.view.getFloat32(this.skip(4, what), true);
    return Number.isFinite(value) ? value : this.refuse(4, `${what} is ${value}`);
  }

  vector(what: string): Triple {
    return [this.float32(what), this.float32(what), this.float32(what)];
  }

  text(size: number, what: string): string {
    return new TextDecoder().decode(this.bytes(size, what));
  }

  string(what: string): string {
    let length = 0;
    for (let shift = 0, byte = MORE; byte >= MORE; shift += 7) {
      if (shift === LONGEST_LENGTH_BITS) this.refuse(4, `the length of ${what} is too great`);
      byte = this.uint8(what);
      length |= (byte & ~MORE) << shift;
    }
    return this.text(length, what);
  }
}

export class ByteWriter {
  length = 0;
  private buffer = new Uint8Array(1024);
  private view = new DataView(this.buffer.buffer);

  /** Makes room for `size` more bytes and returns where they start. */
  private extend(size: number): number {
    if (this.length + size > this.buffer.length) {
      const larger = new Uint8Array(Math.max(this.length + size, 2 * this.buffer.length));
      larger.set(this.buffer);
      this.buffer = larger;
      this.view = new DataView(larger.buffer);
    }
    this.length += size;
    return this.length - size;
  }

  bytes(bytes: ArrayLike<number>): void {
    const at = this.extend(bytes.length);
    this.buffer.set(bytes, at);
  }

  boolean(value: boolean): void {
    this.bytes([Number(value)]);
  }

  int32(value: number): void {
    const at = this.extend(4);
    this.view.setInt32(at, value, true);
  }

  float32(value: number): void {
    const at = this.extend(4);
    this.view.setFloat32(at, value, true);
  }

  vector(vector: Vec3): void {
    for (let axis = 0; axis < 3; axis++) this.float32(vector[axis]);
  }

  string(text: string): void {
    const bytes = encodeText(text);
    let rest = bytes.length;
    for (; rest >= MORE; rest >>= 7) this.bytes([(rest % MORE) | MORE]);
    this.bytes([rest]);
    this.bytes(bytes);
  }

  finish(): Bytes {
    return this.buffer.slice(0, this.length);
  }
}
