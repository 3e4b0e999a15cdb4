import type { Description } from './description.ts';
import type { Markup } from './xml.ts';

export interface RecordFormat {
  namespace: string;
  /** The schema is an address, or the name of a file in resources/schemas. */
  schema: string;
  /** Names the root element of a file of many records, if the schema has one. */
  collection?: string;
  /** Returns a whole element, which declares its own namespaces and names `schema` as its schema. */
  write(record: Description, schema: string): Markup;
}
