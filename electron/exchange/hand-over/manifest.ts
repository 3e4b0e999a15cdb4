// A hand-over is a WACZ with a manifest as an extra entry. The changes that come back are a JSON file.
import { z } from 'zod';
import { fieldHistory } from '../../../shared/api/hand-over.ts';
import { seedRow } from '../../../shared/api/seeds.ts';
import { catalogSettings, templateFile, vocabularyFile } from '../../../shared/metadata/template.ts';
import { Problem } from '../../../shared/problem.ts';
import { receivedRecord } from '../../catalog/journal-mirror.ts';

export const MANIFEST_ENTRY = 'stillweb/hand-over.json';
export const MAX_MANIFEST_BYTES = 200_000_000;
export const FORMAT = 1;

const fileName = z.string().regex(/^[^.<>:"/\\|?*\p{Cc}][^<>:"/\\|?*\p{Cc}]{0,199}$/u);

const receivedRecords = z.record(z.string().regex(/^\w{1,64}$/), receivedRecord);

export const changesFile = z.object({ format: z.int(), archive: z.string(), fields: z.array(fieldHistory) });
export type ChangesFile = z.infer<typeof changesFile>;

export const handOverManifest = changesFile.extend({
  writtenAt: z.string().optional(),
  records: receivedRecords,
  /** These records were not chosen, but their objects came along, as a page's pictures do. */
  along: receivedRecords.default({}),
  /** The seeds come without their settings, so that no schedule starts a crawl on the colleague's laptop. */
  seeds: z.array(seedRow.pick({ url: true, columns: true, extra: true })),
  settings: catalogSettings,
  templates: z.record(fileName, templateFile),
  vocabularies: z.record(fileName, vocabularyFile),
});
export type HandOverManifest = z.infer<typeof handOverManifest>;

export function parseFile<Schema extends typeof changesFile | typeof handOverManifest>(
  name: string,
  bytes: Uint8Array,
  schema: Schema,
): z.output<Schema> {
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new Problem(`${name} is no whole hand-over or file of changes. Ask for it again.`);
  }
  if ((changesFile.pick({ format: true }).safeParse(json).data?.format ?? 0) > FORMAT)
    throw new Problem(`${name} was written by a newer Stillweb. Update Stillweb to open it.`);
  const { data, error } = schema.safeParse(json);
  if (error)
    throw new Problem(`${name} is damaged (at ${error.issues[0]?.path.join('.') || 'its start'}). Ask for it again.`);
  return data as z.output<Schema>;
}
