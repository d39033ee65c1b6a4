/**
 * GIF's variant of LZW, fed a slice of a frame at a time so that the page stays responsive and Cancel is heard within
 * a frame. omggif, gifenc and modern-gif take only whole frames, and a frame may have 16 million pixels.
 */

const WIDEST_CODE = 12;
const MOST_CODES = 2 ** WIDEST_CODE;
const NO_CODE = -1;

export class LzwEncoder {
  readonly #rootBits: number;
  readonly #clearCode: number;
  /** For a code and a pixel, the code of that string with that pixel added; 0 if it has none yet. */
  readonly #longer: Uint16Array;
  /** Which entries of `#longer` are set. Wiping them all at each clear would cost more than the compression. */
  #entries: number[] = [];
  #codeBits: number;
  /** The code of the pixels that have been taken but not yet written. */
  #string = NO_CODE;

  #bytes: number[] = [];
  #spareBits = 0;
  #spareCount = 0;

  /** `rootBits`, from 2 to 8, must be enough for every pixel. */
  constructor(rootBits: number) {
    this.#rootBits = rootBits;
    this.#clearCode = 1 << rootBits;
    this.#longer = new Uint16Array(MOST_CODES << rootBits);
    this.#codeBits = rootBits + 1;
    this.#clear();
  }

  /** Gives the bytes that these pixels complete. */
  add(pixels: Uint8Array): Uint8Array {
    let string = this.#string;
    for (let index = 0; index < pixels.length; index++) {
      const pixel = pixels[index] ?? 0;
      const entry = (string << this.#rootBits) | pixel;
      const longer = string === NO_CODE ? 0 : this.#longer[entry];
      if (!longer && string !== NO_CODE) this.#writeAndLearn(string, entry);
      string = longer || pixel;
    }
    this.#string = string;
    return this.#take();
  }

  /** Gives the last bytes. At least one pixel must have been added. */
  finish(): Uint8Array {
    // A reader learns a string from every code, the last too, and may widen its codes for it.
    this.#writeAndLearn(this.#string, 0);
    this.#write(this.#clearCode + 1);
    if (this.#spareCount > 0) this.#bytes.push(this.#spareBits);
    return this.#take();
  }

  #writeAndLearn(code: number, entry: number): void {
    this.#write(code);
    const newCode = this.#clearCode + 2 + this.#entries.length;
    if (newCode === MOST_CODES) {
      this.#clear();
    } else {
      if (newCode === 1 << this.#codeBits) this.#codeBits++;
      this.#longer[entry] = newCode;
      this.#entries.push(entry);
    }
  }

  #clear(): void {
    this.#write(this.#clearCode);
    for (const entry of this.#entries) this.#longer[entry] = 0;
    this.#entries = [];
    this.#codeBits = this.#rootBits + 1;
  }

  #write(code: number): void {
    this.#spareBits |= code << this.#spareCount;
    for (this.#spareCount += this.#codeBits; this.#spareCount >= 8; this.#spareCount -= 8) {
      this.#bytes.push(this.#spareBits & 255);
      this.#spareBits >>= 8;
    }
  }

  #take(): Uint8Array {
    const taken = Uint8Array.from(this.#bytes);
    this.#bytes = [];
    return taken;
  }
}
