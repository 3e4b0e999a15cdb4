// Opens a workbook's parts, and reads their elements and relations.
import { Problem } from '../../../shared/problem.ts';
import { Package } from '../../office-zip/package.ts';

const MAX_UNPACKED_BYTES = 150_000_000;
const MAX_DEPTH = 100;

export const DAMAGED = 'The workbook is damaged or incomplete. Open it in your spreadsheet program and save it again.';

export function unpack(bytes: Uint8Array): Package {
  let parts: Package;
  try {
    parts = new Package(bytes, /\.(?:xml|rels)$/i, MAX_UNPACKED_BYTES);
  } catch (cause) {
    throw new Problem(DAMAGED, { cause });
  }
  if (!parts.isTooLarge) return parts;
  throw new Problem(`The workbook unpacks to more than ${MAX_UNPACKED_BYTES / 1e6} MB. Save the sheet as CSV.`);
}

export type Attributes = Record<string, string | undefined>;

interface Visitor {
  open?(name: string, attributes: Attributes): void;
  /** `text` is what the element holds, if it has no children. */
  close?(name: string, text: string): void;
}

/** Visits a part's elements, each with its text. All names are in lower case. */
export function walk(parts: Package, path: string, visitor: Visitor): void {
  let text = '';
  let depth = 0;
  parts.walk(path, {
    open(name, attributes) {
      if (++depth > MAX_DEPTH) throw new Problem(DAMAGED);
      text = '';
      visitor.open?.(name, attributes);
    },
    text: (more) => (text += more),
    close(name) {
      depth--;
      visitor.close?.(name, text);
    },
  });
}

/** Returns the `r:id` of an element, whatever prefix the writer chose. */
export function relationId(attributes: Attributes): string {
  return Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1] ?? '';
}

/** Returns a part's relations by their IDs. */
export function relationsOf(parts: Package, path: string): Map<string, { type: string; target: string }> {
  const relations = new Map<string, { type: string; target: string }>();
  walk(parts, path.replace(/[^/]*$/, '_rels/$&.rels'), {
    open: (_name, { id, type = '', target = '' }) => id && relations.set(id, { type, target }),
  });
  return relations;
}
