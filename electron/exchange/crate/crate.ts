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
import { type Copy, notRun, runAnalysers, takesType } from './programs.ts';

/** A larger resource is given by reference. In Base64 this stays under the 10 MB that libxml2 takes in one text. */
const MAX_INLINE_BYTES = 5_000_000;

/** However many harvesters ask, few programs run at once. */
const inTurn = pLimit(2);

export interface Crate extends TechnicalMetadata {
  mime: string;
  /** Nothing where the archive holds only a record of the resource. */
  capture?: Capture;
  size?: number;
  /** Set only where `data` is still so encoded. */
  contentEncoding?: string;
  data?: Buffer;
}

/** One that has no capture is described by its record. */
export type CrateResource = { record?: CatalogRecord; capture?: Capture };

export function crateResourceOf({ archive }: Catalog, record: CatalogRecord): CrateResource {
  return { record, capture: archive.captures.byId(record.capture ?? 0) };
}

/** That of the WARC record. Where there is none, one that is the same at every asking. */
function uuidOf(id: string): string {
  const own = id.match(/urn:uuid:([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})/i)?.[1];
  return own?.toLowerCase() ?? derivedUuid(id);
}

/** The WARC holds a visitor's cookies as they were sent, and an imported one may hold anything. */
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
  const wanted = analysers.filter((one) => [description.mime, capture.mime ?? ''].some((type) => takesType(one, type)));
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

/** Best effort: what fails is noted, and the rest goes on. The caller has asked `catalog.access`, if this is to leave. */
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
    return { ...known, ...(await inTurn(() => examine(catalog, capture, mime, analysers, signal))) };
  } catch (error) {
    signal?.throwIfAborted();
    // The system's own words name folders on this computer.
    const cause = error instanceof Problem ? messageOf(error) : 'Run a fixity check.';
    return { ...known, analyses: [builtIn('Checksums', {}, `The stored resource cannot be read. ${cause}`)] };
  }
}
