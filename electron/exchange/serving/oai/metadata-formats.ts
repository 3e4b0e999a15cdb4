import { makeCrate } from '../../crate/crate.ts';
import { CRATE, crateXml } from '../../crate/crate-xml.ts';
import { dublinCore } from '../../formats/dublin-core.ts';
import type { RecordFormat } from '../../formats/format.ts';
import { goddardCore } from '../../formats/goddard-core.ts';
import { marc } from '../../formats/marc.ts';
import { mods } from '../../formats/mods.ts';
import type { Markup } from '../../formats/xml.ts';
import { type Site, storedBytesUrl } from '../site.ts';
import type { Resource } from './items.ts';

export interface MetadataFormat {
  namespace: string;
  /** The schema is an address, or the name of a file in resources/schemas, which the server serves. */
  schema: string;
  /** One response holds at most this many records, which are written one after another. */
  pageSize: number;
  write(resource: Resource, schemaUrl: string, site: Site): Markup | Promise<Markup>;
}

function descriptive(format: RecordFormat): MetadataFormat {
  return { ...format, pageSize: 200, write: ({ description }, schemaUrl) => format.write(description, schemaUrl) };
}

const crate: MetadataFormat = {
  ...CRATE,
  // Each crate may hold megabytes and wait for programs.
  pageSize: 5,
  async write(resource, schemaUrl, { catalog, profile, base }) {
    const made = await makeCrate(catalog, resource, profile.settings.analysers);
    return crateXml(made, schemaUrl, (capture) => storedBytesUrl(base, capture));
  },
};

/** The keys are metadataPrefix values. */
export const METADATA_FORMATS: Record<string, MetadataFormat> = {
  oai_dc: descriptive(dublinCore),
  mods: descriptive(mods),
  marc21: descriptive(marc),
  goddard_core: descriptive(goddardCore),
  crate,
};
