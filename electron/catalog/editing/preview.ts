// Works out what a set of changes would do, to the records themselves and to those that inherit from them.
import type { Preview } from '../../../shared/api/catalog.ts';
import { grouped } from '../../../shared/grouped.ts';
import { closedUntil } from '../../../shared/metadata/access.ts';
import { ACCESS, areSame, REVIEWED, textsOf } from '../../../shared/metadata/elements.ts';
import type { Catalog } from '../catalog.ts';
import { viewableOf } from '../finder.ts';
import { Projection } from '../projection.ts';
import type { CatalogRecord } from '../tables/records.ts';
import type { FieldChange } from './editor.ts';

const EXAMPLES = 50;

class Comparison {
  readonly planned: Map<string, FieldChange[]>;
  private readonly before: Projection;
  private readonly after: Projection;

  constructor(
    private readonly catalog: Catalog,
    changes: FieldChange[],
  ) {
    this.planned = grouped(changes, ({ record }) => record);
    this.before = new Projection(catalog);
    this.after = new Projection(catalog, this.planned);
  }

  exampleOf({ record: id, element, value }: FieldChange): Preview['examples'] {
    const record = this.catalog.records.byId(id);
    if (!record) return [];
    const [before = [], after = []] = [this.before, this.after].map((projection) => {
      const { elements, edits } = projection.valuesOf(record);
      return textsOf(edits[element] ?? elements[element]);
    });
    return [
      { number: record.number, title: viewableOf(record).title, element, before, after, isEntered: value !== null },
    ];
  }

  countHeirs(): number {
    const { records } = this.catalog;
    const heirs = new Set<number>();
    const givers = [...this.planned].flatMap(([id, changes]) => this.changesBelow(id, changes));
    for (const [element, some] of grouped(givers, (giver) => giver.element)) {
      const passed = new Set<number>();
      // A record that is changed itself is among the givers, if it hands anything new down.
      const passesOn = (id: string) =>
        element === ACCESS ? !this.planned.get(id)?.some((one) => one.element === ACCESS) : !this.planned.has(id);
      for (let level = some.map(({ number }) => number); level.length > 0; ) {
        const below = records.heirsOf(level, element).filter(({ id, number }) => passesOn(id) && !passed.has(number));
        for (const { id, number } of below) {
          passed.add(number);
          if (!this.planned.has(id)) heirs.add(number);
        }
        level = below.map(({ number }) => number);
      }
    }
    return heirs.size;
  }

  /** Returns the elements in which a changed record would hand down something else than it does now. */
  private changesBelow(id: string, changes: FieldChange[]): { number: number; element: string }[] {
    const { records, templates } = this.catalog;
    const number = records.placeById(id)?.number;
    const record = number !== undefined && records.hasChildren(number) ? records.byId(id) : undefined;
    if (!record) return [];
    const [before, after] = [this.before.handedDownBy(record), this.after.handedDownBy(record)];
    const differs = (name: string) => !areSame(textsOf(before[name]), textsOf(after[name]));
    const access = changes.find(({ element }) => element === ACCESS);
    const elements = [
      ...templates.inheritance.inherited.filter(differs),
      ...(access && this.changesAccess(record, access) ? [ACCESS] : []),
    ];
    return elements.map((element) => ({ number: record.number, element }));
  }

  private changesAccess(record: CatalogRecord, { value }: FieldChange): boolean {
    const { records, access, mirror } = this.catalog;
    const parent = records.byNumber(record.parent ?? 0);
    const inherited = () =>
      parent ? access.closedUntil(parent) : closedUntil(mirror.seedRow(record.seed)?.columns.access ?? '');
    return (value?.[0] ? closedUntil(value[0].text) : inherited()) !== access.closedUntil(record);
  }
}

export function previewOf(catalog: Catalog, changes: FieldChange[]): Pick<Preview, 'records' | 'heirs' | 'examples'> {
  const comparison = new Comparison(catalog, changes);
  const { inherited } = catalog.templates.inheritance;
  // A review changes no value. Taking it back may, as the record then follows its draft again.
  const mayReachDown = ({ element, value }: FieldChange) =>
    element === REVIEWED ? value === null : element === ACCESS || inherited.includes(element);
  return {
    records: comparison.planned.size,
    heirs: changes.some(mayReachDown) ? comparison.countHeirs() : 0,
    examples: changes.slice(0, EXAMPLES).flatMap((change) => comparison.exampleOf(change)),
  };
}
