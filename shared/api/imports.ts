import { z } from 'zod';
import { formatCount } from '../quantities.ts';
import { upload } from './files.ts';
import { method } from './method.ts';

export const WEB_ARCHIVE = /\.(?:wacz|w?arc(?:\.gz)?(?:\.open)?)$/i;

/** A record with a `warning` was imported, and one with an `error` was not. */
const finding = z.object({
  kind: z.enum(['warning', 'error']),
  file: z.string(),
  offset: z.number().nullable(),
  message: z.string(),
});
export type Finding = z.infer<typeof finding>;

const importSummary = z.object({
  /** Counts the files of which something could be read. */
  files: z.int(),
  captures: z.int(),
  /** Counts captures and other files that the archive had already. */
  known: z.int(),
  pages: z.int(),
  /** Counts revisits whose original is in a file that has not been imported. */
  waiting: z.int(),
  /** Counts other files, which were catalogued as they are. */
  objects: z.int(),
  warnings: z.int(),
  errors: z.int(),
  /** Only the first thousand of each kind are listed. */
  findings: z.array(finding),
});
export type ImportSummary = z.infer<typeof importSummary>;

export const importMethods = {
  'imports.run': method(z.object({ uploads: z.array(upload).min(1).max(10_000) }), importSummary),
};

export function describeFinding({ kind, file, offset, message }: Finding): string {
  const place = offset === null ? file : `${file} at byte ${offset}`;
  return `${kind === 'error' ? 'Left out' : 'Warning'}: ${place}: ${message}`;
}

export function describeImport({ files, captures, known, pages, waiting, objects, errors }: ImportSummary): string {
  const sentences = [
    captures + pages > 0 && `Imported ${formatCount(captures, 'capture')} and ${formatCount(pages, 'page')}.`,
    files > 0 && captures + pages + known + objects === 0 && 'There is no capture of the web in it.',
    known > 0 && `${formatCount(known, 'was', 'were')} in the archive already.`,
    objects > 0 && `${formatCount(objects, 'file is', 'files are')} in the catalog.`,
    waiting > 0 &&
      `${formatCount(waiting, 'revisit waits', 'revisits wait')} for content that is in an earlier WARC file. Import that too.`,
    errors > 0 && `${formatCount(errors, 'record or file was', 'records or files were')} left out.`,
  ];
  return sentences.filter(Boolean).join(' ');
}
