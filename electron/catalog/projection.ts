import type { EditedValue, Edits, Elements } from '../../shared/metadata/elements.ts';
import type { Catalog } from './catalog.ts';
import { PagesAbove } from './hierarchy.ts';
import type { CatalogRecord } from './tables/records.ts';

/** Maps a record's ID to the changes that are planned for it. Null gives an element back to the draft. */
export type Planned = Map<string, { element: string; value: EditedValue[] | null }[]>;

/** Works records' values out from the top of their site down, as they will be once all is indexed and `planned` is done. */
export class Projection {
  private readonly above: PagesAbove;
  private readonly handedDown = new Map<number, Elements>();

  constructor(
    private readonly catalog: Catalog,
    private readonly planned: Planned = new Map(),
  ) {
    this.above = new PagesAbove(catalog.records);
  }

  valuesOf(record: CatalogRecord) {
    const edits = this.editsOf(record.id);
    const handedDownBy = (parent: CatalogRecord) => this.handedDownBy(parent);
    return { ...this.catalog.indexer.valuesOf(record, this.above, { edits, handedDownBy }), edits };
  }

  handedDownBy(record: CatalogRecord): Elements {
    const known = this.handedDown.get(record.number);
    if (known) return known;
    // While records are being drafted again, two may for a moment be each other's higher page.
    this.handedDown.set(record.number, record.handedDown);
    const { handedDown } = this.valuesOf(record);
    this.handedDown.set(record.number, handedDown);
    return handedDown;
  }

  private editsOf(id: string): Edits {
    const edits = this.catalog.mirror.editsOf(id);
    for (const { element, value } of this.planned.get(id) ?? []) {
      if (value) edits[element] = value;
      else delete edits[element];
    }
    return edits;
  }
}
