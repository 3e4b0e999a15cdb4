// Reads the ZIP file of XML parts that Office files since 2007 and all OpenDocument files are.
import { decodeText } from '../markup/decode.ts';
import { type Attributes, readMarkup } from '../markup/markup.ts';
import { listEntries, unpackEntry } from './zip.ts';

/** Receives elements by their names without a prefix. Element and attribute names are in lower case. */
export interface PartListener {
  open?(name: string, attributes: Attributes): void;
  close?(name: string): void;
  text?(text: string): void;
}

export class Package {
  /** Whether a wanted part was left packed because of the limit. */
  readonly isTooLarge: boolean = false;
  /** The parts by their names in lower case, since Office ignores the case. */
  private readonly parts = new Map<string, { name: string; bytes: Buffer }>();

  /** Unpacks the parts whose names match, up to `maxBytes` in all. Throws if the file is damaged. */
  constructor(file: Uint8Array, wanted: RegExp, maxBytes: number) {
    let room = maxBytes;
    for (const entry of listEntries(file)) {
      if (!wanted.test(entry.name)) continue;
      if (Math.max(entry.packed.length, entry.statedSize) > room) {
        this.isTooLarge = true;
        continue;
      }
      const bytes = unpackEntry(entry, room);
      if (!bytes) {
        // The part lied about its size, and has used up the work that the file may cost.
        this.isTooLarge = true;
        return;
      }
      room -= Math.max(entry.packed.length, bytes.length);
      this.parts.set(entry.name.toLowerCase(), { name: entry.name, bytes });
    }
  }

  has(name: string): boolean {
    return this.parts.has(name.toLowerCase());
  }

  /** Lists the matching parts in natural order, with slide 2 before slide 10. */
  names(pattern: RegExp): string[] {
    const { compare } = new Intl.Collator('en', { numeric: true });
    const all = Array.from(this.parts.values(), ({ name }) => name);
    return all.filter((name) => pattern.test(name)).sort(compare);
  }

  /** Returns a part's bytes. A missing part is empty. */
  bytes(name: string): Buffer {
    return this.parts.get(name.toLowerCase())?.bytes ?? Buffer.alloc(0);
  }

  text(name: string): string {
    return decodeText(this.bytes(name), { isHtml: false }).text;
  }

  /** Reports a part's elements and text in order. */
  walk(name: string, listener: PartListener): void {
    const local = (tag: string) => tag.slice(tag.indexOf(':') + 1);
    readMarkup(this.text(name), true, {
      open: (tag, attributes) => listener.open?.(local(tag), attributes),
      close: (tag) => listener.close?.(local(tag)),
      text: (text) => listener.text?.(text),
    });
  }
}
