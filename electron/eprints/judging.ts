// Judges each document that an e-prints crawl has fetched, and stores the result.
import { messageOf } from '../../shared/problem.ts';
import type { Capture } from '../archive/capture.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { withOcr } from '../catalog/drafting/read-object.ts';
import { sourceOf } from '../archive/document-source.ts';
import { type Description, UNKNOWN_MIME } from '../documents/description.ts';
import type { Task } from '../task.ts';
import { type Finding, judge } from './judge/judge.ts';
import { skeleton, sketchOf } from './merge/sketch.ts';
import type { EprintFiles, UnjudgedFile } from './tables/files.ts';

export function storeFinding(files: EprintFiles, file: number, finding: Finding, text: string): void {
  const sketch = sketchOf(text);
  files.putFinding(file, finding, {
    title: skeleton(finding.title),
    identifier: (finding.arxiv ?? finding.doi ?? '').toLowerCase(),
    sketch: sketch ? new Uint8Array(sketch.buffer) : null,
  });
}

async function describe({ archive, describer }: Catalog, capture: Capture) {
  try {
    const description = await describer.describe(await sourceOf(archive, capture), { layout: true });
    return withOcr(archive, capture, description);
  } catch (error) {
    const thin = `The stored file cannot be read: ${messageOf(error)}`;
    const description: Description = {
      mime: capture.mime ?? UNKNOWN_MIME,
      elements: {},
      text: '',
      technical: {},
      thin,
    };
    return { description, isOcr: false };
  }
}

async function examine(catalog: Catalog, capture: Capture): Promise<{ finding: Finding; text: string }> {
  const { description, isOcr } = await describe(catalog, capture);
  const finding = judge(description);
  if (isOcr) finding.reasons.push({ says: 'Its text was read by OCR, which makes mistakes', weight: 0 });
  return { finding, text: description.text };
}

/** Judges the latest version. If that is unreadable, the last readable one is used, so that the work is kept. */
async function judgeFile(catalog: Catalog, { url, capture }: UnjudgedFile) {
  const { captures } = catalog.archive;
  const latest = captures.byId(capture) as Capture;
  const result = await examine(catalog, latest);
  if (result.finding.verdict !== 'failed') return result;
  const before = captures
    .at(url)
    .filter(({ withdrawn, status }) => !withdrawn && status === 200)
    .filter(({ id, digest }) => id < capture && digest !== latest.digest);
  const versions = new Map(before.map((version) => [version.digest, version]));
  for (const version of [...versions.values()].sort((one, other) => other.id - one.id)) {
    const earlier = await examine(catalog, version);
    if (earlier.finding.verdict !== 'failed') return earlier;
  }
  return result;
}

export async function judgeFiles(catalog: Catalog, files: EprintFiles, task: Task): Promise<void> {
  const total = files.countAt('judge');
  const next = () => files.nextAt('judge');
  for (let file = next(), done = 0; file; file = next()) {
    task.signal.throwIfAborted();
    task.report(done++, total);
    const { finding, text } = await judgeFile(catalog, file);
    storeFinding(files, file.id, finding, text);
    // The catalog could not read the file without Ghostscript either, so its record is drafted again.
    const record = file.lacksGhostscript && !finding.lacksGhostscript && catalog.records.byUrl(file.url);
    if (record) catalog.redraft(record.id);
  }
}
