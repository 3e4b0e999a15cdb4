import { formatCount } from '../../../../shared/quantities.ts';
import { isoDay, isoSeconds } from '../../../../shared/url/timestamp.ts';
import { institutionOf } from '../../../seeds/archive-settings.ts';
import type { Selection } from '../selection.ts';

export function readMe({ title, versions, archive, collection, includesAny }: Selection, files: number): string {
  const { name, email } = institutionOf(archive.journal);
  const which =
    typeof versions === 'number'
      ? `the latest version up to ${isoSeconds(versions)}`
      : versions === 'all'
        ? 'every version'
        : 'the latest version';
  const closed = includesAny
    ? 'It may hold restricted material that was included by name.'
    : 'What is restricted is left out.';
  const paragraphs = [
    `${title}\n${[name, email].filter(Boolean).join(', ')}`.trim(),
    collection?.record.description,
    `This folder was exported on ${isoDay(Date.now())}. It holds ${formatCount(files, 'file')}: ${which} of each chosen page or file. ${closed}`,
    'files/ has the bytes as each site sent them, with any compression for the transfer undone. Style sheets and scripts are not included. A page that you open from here may load things from the live web.',
    'texts/ has the text that was read from each file, in UTF-8. It includes what scripts showed, and what OCR read in scans.',
    'manifest.csv has a row for each version: its file and text, address, time of capture (UTC), type, size, SHA-256 checksum, title, rights, archived copy and record. Versions of one address with the same bytes share a file. A file marked as truncated was not captured to its end.',
    'links.csv has a row for each link or embedding in the markup of a page: its address and time, the target, and the kind. Links that only scripts make are not in it.',
    'In both tables, a cell that begins with =, +, - or @ has an apostrophe before it, so that a spreadsheet does not run it.',
    collection?.record.rights ?? 'The rights stay with the makers of the sites, unless the manifest says otherwise.',
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}
