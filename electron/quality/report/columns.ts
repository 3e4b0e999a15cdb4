// A log is held by column and outside the JavaScript heap, where half a million objects would take four times the room.

const PAGE_BITS = 14;
const PAGE = 1 << PAGE_BITS;
const SLAB_BYTES = 1 << 20;

export class Numbers {
  length = 0;
  private readonly pages: Float64Array[] = [];

  push(value: number): void {
    const page = (this.pages[this.length >> PAGE_BITS] ??= new Float64Array(PAGE));
    page[this.length++ & (PAGE - 1)] = value;
  }

  at(line: number): number {
    return this.pages[line >> PAGE_BITS]?.[line & (PAGE - 1)] ?? 0;
  }
}

/** Copies a text, since a slice of a string would keep the whole log in memory. */
export function detached(piece: string): string {
  return Buffer.from(piece).toString();
}

/** Holds texts that many lines share. Each is kept once, under a code. */
export class SharedTexts {
  readonly texts: string[] = [];
  readonly codes = new Numbers();
  private readonly known = new Map<string, number>();

  /** Returns the code. */
  push(text: string): number {
    let code = this.known.get(text);
    if (code === undefined) {
      const copy = detached(text);
      code = this.texts.push(copy) - 1;
      this.known.set(copy, code);
    }
    this.codes.push(code);
    return code;
  }

  at(line: number): string {
    return this.texts[this.codes.at(line)] ?? '';
  }

  codeOf(text: string): number | undefined {
    return this.known.get(text);
  }
}

/** Holds texts that seldom repeat, as bytes. None is longer than a line may be. */
export class OwnTexts {
  private readonly slabs: Buffer[] = [];
  private readonly starts = new Numbers();
  private readonly lengths = new Numbers();
  private end = 0;

  push(text: string): void {
    const room = SLAB_BYTES - (this.end % SLAB_BYTES);
    if (text.length * 3 > room) this.end += room;
    const slab = (this.slabs[Math.floor(this.end / SLAB_BYTES)] ??= Buffer.alloc(SLAB_BYTES));
    const length = slab.write(text, this.end % SLAB_BYTES);
    this.starts.push(this.end);
    this.lengths.push(length);
    this.end += length;
  }

  at(line: number): string {
    const start = this.starts.at(line);
    const offset = start % SLAB_BYTES;
    return this.slabs[Math.floor(start / SLAB_BYTES)]?.toString('utf8', offset, offset + this.lengths.at(line)) ?? '';
  }
}
