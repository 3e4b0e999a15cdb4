// Runs the commands of a DVI file, and notes where each glyph lands.
import type { Glyph } from '../print/lines.ts';
import { type Font, fontNamed } from './fonts.ts';

/** The first opcode of each family. The others of a family take longer numbers. */
const OP = {
  set: 128,
  setRule: 132,
  put: 133,
  putRule: 137,
  nop: 138,
  beginPage: 139,
  endPage: 140,
  push: 141,
  pop: 142,
  right: 143,
  w: 147,
  x: 152,
  down: 157,
  y: 161,
  z: 166,
  fontNumber: 171,
  font: 235,
  special: 239,
  defineFont: 243,
  preamble: 247,
  postamble: 248,
};
/** TeX's origin lies an inch from the top and the left. */
const MARGIN = 72;
const MAX_FONTS = 2000;
const MAX_GLYPHS = 200_000;

type Place = Record<'h' | 'v' | 'w' | 'x' | 'y' | 'z', number>;

export class Machine {
  readonly comment: string;
  /** The value of a `papersize` special. */
  paper?: string;
  private readonly bytes: Buffer;
  private readonly fonts = new Map<number, Font>();
  private at = 2;
  private readonly pointsPerUnit: number;
  private font?: Font;
  private place = { h: 0, v: 0, w: 0, x: 0, y: 0, z: 0 };
  private stack: Place[] = [];
  private glyphs: Glyph[] = [];

  constructor(bytes: Buffer) {
    this.bytes = bytes;
    const [numerator, denominator, magnification] = [this.unsigned(4), this.unsigned(4), this.unsigned(4)];
    // The fraction gives a unit in ten-millionths of a metre.
    this.pointsPerUnit = (numerator / denominator) * (magnification / 1000) * (72 / 254_000);
    this.comment = this.text(this.unsigned(1));
  }

  /** Finds where each page begins and whether the file is whole. It also gathers the fonts. */
  scanPages(): { starts: number[]; isWhole: boolean } {
    const starts: number[] = [];
    try {
      for (let start = this.at; this.run(false); start = this.at) starts.push(start);
      return { starts, isWhole: true };
    } catch (error) {
      if (error instanceof RangeError) return { starts, isWhole: false };
      throw error;
    }
  }

  glyphsOfPage(start: number): Glyph[] {
    this.at = start;
    this.glyphs = [];
    this.run(true);
    return this.glyphs;
  }

  /** Runs to the end of a page. Returns false if the postamble comes first. */
  private run(isSetting: boolean): boolean {
    for (;;) {
      const op = this.unsigned(1);
      if (op === OP.endPage) return true;
      if (op === OP.postamble) return false;
      if (op < OP.set) this.set(op, isSetting, true);
      else if (op < OP.setRule) this.set(this.unsigned(op - OP.set + 1), isSetting, true);
      else if (op === OP.setRule || op === OP.putRule) this.rule(op === OP.setRule);
      else if (op < OP.putRule) this.set(this.unsigned(op - OP.put + 1), isSetting, false);
      else if (op === OP.beginPage) this.beginPage();
      else if (op === OP.push) this.stack.push({ ...this.place });
      else if (op === OP.pop) this.place = this.stack.pop() ?? this.place;
      else if (op === OP.nop) continue;
      else if (op < OP.fontNumber) this.move(op);
      else if (op < OP.font) this.font = this.fonts.get(op - OP.fontNumber);
      else if (op < OP.special) this.font = this.fonts.get(this.unsigned(op - OP.font + 1));
      else if (op < OP.defineFont) this.special(this.text(this.unsigned(op - OP.special + 1)));
      else if (op < OP.preamble) this.defineFont(this.unsigned(op - OP.defineFont + 1));
      else throw new RangeError(`no such command: ${op}`);
    }
  }

  private beginPage(): void {
    // Skips ten counters and the previous page's offset.
    this.at += 44;
    this.place = { h: 0, v: 0, w: 0, x: 0, y: 0, z: 0 };
    this.stack = [];
  }

  private set(code: number, isSetting: boolean, advances: boolean): void {
    if (!isSetting || !this.font) return;
    const { size, glyphs, widths } = this.font;
    const text = glyphs[code];
    const width = widths[code] ?? size / 2;
    if (text && this.glyphs.length < MAX_GLYPHS) {
      this.glyphs.push({ text, size, width, x: MARGIN + this.place.h, y: MARGIN + this.place.v });
    }
    if (advances) this.place.h += width;
  }

  private rule(advances: boolean): void {
    this.at += 4;
    const width = this.points(4);
    if (advances) this.place.h += width;
  }

  private move(op: number): void {
    // A register's first opcode moves by what it holds; the next four set it anew.
    const by = (register: 'w' | 'x' | 'y' | 'z') => {
      if (op > OP[register]) this.place[register] = this.points(op - OP[register]);
      return this.place[register];
    };
    if (op < OP.w) this.place.h += this.points(op - OP.right + 1);
    else if (op < OP.down) this.place.h += by(op < OP.x ? 'w' : 'x');
    else if (op < OP.y) this.place.v += this.points(op - OP.down + 1);
    else this.place.v += by(op < OP.z ? 'y' : 'z');
  }

  private special(text: string): void {
    if (text.startsWith('papersize=')) this.paper ??= text.slice(0, 100);
  }

  private defineFont(number: number): void {
    this.at += 4;
    const size = this.points(4);
    this.at += 4;
    const [folderLength, nameLength] = [this.unsigned(1), this.unsigned(1)];
    const name = this.text(folderLength + nameLength).slice(folderLength);
    if (this.fonts.has(number) || this.fonts.size >= MAX_FONTS || !(size > 0 && size < 10_000)) return;
    this.fonts.set(number, fontNamed(name.toLowerCase(), size));
  }

  /** Reads an unsigned number. Like the other reads, it throws a RangeError at the file's end. */
  private unsigned(length: number): number {
    this.at += length;
    return this.bytes.readUIntBE(this.at - length, length);
  }

  private points(length: number): number {
    this.at += length;
    return this.bytes.readIntBE(this.at - length, length) * this.pointsPerUnit;
  }

  private text(length: number): string {
    this.at += length;
    return this.bytes.toString('latin1', this.at - length, this.at);
  }
}
