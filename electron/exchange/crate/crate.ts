import pLimit from 'p-limit';
import { type Analyser, PROGRAM_LIMITS, type TechnicalMetadata } from '../../../shared/api/analysers.ts';
import { messageOf, Problem } from '../../../shared/problem.ts';
import { formatBytes } from '../../../shared/quantities.ts';
import type { Capture } from '../../archive/capture.ts';
import { redactResponse } from '../../capture/redaction.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { fileNameOf, HARVESTED_URN } from '../../catalog/identity.ts';
import type { CatalogRecord } from '../../catalog/tables/records.ts';
import { MAX_DOCUMENT_BYTES, UNKNOWN_MIME } from '../../documents/description.ts';
import { decoded } from '../../warc/content-coding.ts';
import type { HttpHead } from '../../warc/http-head.ts';
import { derivedUuid } from '../derived-uuid.ts';
import { builtIn, builtInAnalyses, hasDetails } from './built-in.ts';
import { readContent } from './content.ts';
import { type Copy, notRun, runAnalysers, matchesMime } from './programs.ts';

/** A larger resource is given by reference. In Base64 this stays under the 10 MB that libxml2 takes in one text. */
const MAX_INLINE_BYTES = 5_000_000;

/** Limits how many resources are examined at once, however many harvesters send requests. */
const limitConcurrency = pLimit(2);

export interface Crate extends TechnicalMetadata {
  mime: string;
  /** The capture is absent if the archive holds only a record of the resource. */
  capture?: Capture;
  size?: number;
  /** The encoding is set only if `data` could not be decoded. */
  contentEncoding?: string;
  data?: Buffer;
}

/** A resource that has no capture is described by its record. */
export type CrateResource = { record?: CatalogRecord; capture?: Capture };

export function crateResourceOf({ archive }: Catalog, record: CatalogRecord): CrateResource {
  return { record, capture: archive.captures.byId(record.capture ?? 0) };
}

/** Returns the UUID in a WARC record's ID, or else derives a stable one. */
function uuidOf(id: string): string {
  const own = id.match(/urn:uuid:([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})/i)?.[1];
  return own?.toLowerCase() ?? derivedUuid(id);
}

/** Removes cookies and credentials, which stored and imported records may hold. */
function withoutSecrets(head: HttpHead): TechnicalMetadata['http'] {
  const { kept, removed } = redactResponse(head);
  return {
    line: head.line,
    fields: kept.fields.without(/cookie|authorization/).list.filter(([name]) => !removed.includes(name)),
  };
}

async function examine(catalog: Catalog, capture: Capture, mime: string, analysers: Analyser[], signal?: AbortSignal) {
  const { archive } = catalog;
  const content = await readContent(archive, capture, hasDetails(mime) ? MAX_DOCUMENT_BYTES : MAX_INLINE_BYTES, signal);
  const { http, contentType, size, beginning, undone, left } = content;
  const name = fileNameOf(capture.url);
  const description = await catalog.describer.describe({ name, contentType, size, bytes: beginning });
  const wanted = analysers.filter((one) =>
    [description.mime, capture.mime ?? ''].some((type) => matchesMime(one, type)),
  );
  const copy: Copy = (write) => archive.open(capture, ({ payload }) => write(decoded(payload, undone)));
  const tooLarge = `Programs are not run on a file of over ${formatBytes(PROGRAM_LIMITS.fileBytes)}.`;
  const own =
    size > PROGRAM_LIMITS.fileBytes
      ? wanted.map((one) => notRun(one, tooLarge))
      : await runAnalysers(wanted, name, copy, { signal });
  return {
    http: http && withoutSecrets(http),
    analyses: [...builtInAnalyses(content, description), ...own],
    mime: capture.mime ?? description.mime,
    size,
    contentEncoding: left.join(', ') || undefined,
    data: size <= MAX_INLINE_BYTES ? beginning : undefined,
  };
}

/** Builds a crate, and notes any step that fails. The caller must check `catalog.access` if the crate is to leave. */
export async function makeCrate(
  catalog: Catalog,
  { record, capture }: CrateResource,
  analysers: Analyser[],
  signal?: AbortSignal,
): Promise<Crate> {
  const mime = record?.mime || capture?.mime || UNKNOWN_MIME;
  if (!capture || capture.url.startsWith(HARVESTED_URN)) {
    return { uri: record?.url ?? '', uuid: uuidOf(record?.id ?? ''), mime, analyses: [] };
  }
  const known = { uri: capture.url, uuid: uuidOf(capture.recordId || `${capture.time} ${capture.url}`), mime, capture };
  try {
    return { ...known, ...(await limitConcurrency(() => examine(catalog, capture, mime, analysers, signal))) };
  } catch (error) {
    signal?.throwIfAborted();
    // A system error's message would reveal folders on this computer.
    const cause = error instanceof Problem ? messageOf(error) : 'Run a fixity check.';
    return { ...known, analyses: [builtIn('Checksums', {}, `The stored resource cannot be read. ${cause}`)] };
  }
}
