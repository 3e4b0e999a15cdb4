import { writeFile } from 'node:fs/promises';
import type { ExportPurpose } from '../../../shared/api/exports.ts';
import { HAND_OVER_EXTENSION } from '../../../shared/api/hand-over.ts';
import { MAX_FILE_BYTES } from '../../../shared/api/sheet.ts';
import { bibtexEntry } from '../../../shared/cite/bibtex.ts';
import { risEntry } from '../../../shared/cite/ris.ts';
import type { Archive } from '../../archive/archive.ts';
import { writeRecordSheet } from '../../catalog/sheet/write-records.ts';
import type { CatalogRecord } from '../../catalog/tables/records.ts';
import { withProgress, type Task } from '../../task.ts';
import { citationsAs } from '../citations/cited-records.ts';
import { describeRecord } from '../formats/describe-record.ts';
import { dublinCore } from '../formats/dublin-core.ts';
import type { RecordFormat } from '../formats/format.ts';
import { goddardCore } from '../formats/goddard-core.ts';
import { marc } from '../formats/marc.ts';
import { mods } from '../formats/mods.ts';
import { writeHandOver } from '../hand-over/write.ts';
import { writeDigitalObjects } from '../finding-aid/digital-objects.ts';
import { writeEad } from '../finding-aid/ead.ts';
import { isOwnSite } from '../publish/folder/site-folder.ts';
import { writeSite } from '../publish/folder/write-site.ts';
import { MANIFEST } from '../publish/site-format.ts';
import { writeBag } from './bag/bag.ts';
import { writeCrates } from './crates.ts';
import { writeBrowsertrixConfig, writeHeritrixJob } from './other-crawlers.ts';
import { writePywbFolder } from './pywb.ts';
import { writeResearchFiles } from './research/files.ts';
import type { Selection } from './selection.ts';
import { recordsAs, writeSingleFile } from './single-file.ts';
import { writeWacz } from './wacz.ts';

export interface ExportFormat {
  label: string;
  purpose: ExportPurpose;
  /** One sentence says what the format holds, and what it is for. */
  about: string;
  /** The extension has its dot, and is empty for a folder. */
  extension: string;
  /** In a folder of captures, this file has a checksum of every file or record. */
  covering?: string;
  /** The choice of versions counts for it. */
  hasVersions?: boolean;
  /** Tells whether a folder holds an earlier export, which `write` then brings up to date. */
  canUpdate?: (archive: Archive, path: string) => boolean;
  /** Makes the file or folder at `path`, from `selection.records()`, `.seeds()` or `.captures()`. */
  write(selection: Selection, path: string, task: Task): Promise<void>;
}

function xmlRecords(label: string, about: string, format: RecordFormat): ExportFormat {
  return {
    label,
    purpose: 'catalog',
    about,
    extension: '.xml',
    write: (selection, path, task) => writeSingleFile(path, recordsAs(format, selection), task),
  };
}

function recordSheet(label: string, format: 'csv' | 'xlsx'): ExportFormat {
  return {
    label,
    purpose: 'colleague',
    about: 'A row for each record. Change it in a spreadsheet, and import it again under Catalog.',
    extension: `.${format}`,
    async write(selection, path, task) {
      const { catalog, publicUrl } = selection;
      const linkOf = (record: CatalogRecord) => describeRecord(catalog, record, publicUrl).replayUrl;
      const bytes = await writeRecordSheet(catalog, withProgress([...selection.records()], task), format, linkOf);
      if (bytes.length > MAX_FILE_BYTES)
        selection.notes.push('It is too large to be imported again: for that, export fewer records at a time.');
      await writeFile(path, bytes, { flush: true });
    },
  };
}

/** The keys are the names that `--format` takes. The window keeps this order within each purpose. */
export const EXPORT_FORMATS: Record<string, ExportFormat> = {
  site: {
    label: 'Web site',
    purpose: 'publish',
    about: 'A folder with browsing, search and replay, for any web server. Under Publish you can keep it up to date.',
    extension: '',
    covering: MANIFEST,
    canUpdate: isOwnSite,
    write: writeSite,
  },
  wacz: {
    label: 'WACZ',
    purpose: 'publish',
    about: 'One file with the captures and a list of pages. It opens in ReplayWeb.page and in another Stillweb.',
    extension: '.wacz',
    write: writeWacz,
  },
  warc: {
    label: 'WARCs with indexes',
    purpose: 'publish',
    about: 'A folder of WARC files with a CDXJ, a classic CDX and a path index, ready for pywb to serve.',
    extension: '',
    covering: 'index.cdx',
    write: writePywbFolder,
  },
  bagit: {
    label: 'BagIt bag',
    purpose: 'preserve',
    about:
      'A folder for deposit, with checksums: WARCs, indexes, records, settings, logs, quality report and sign-off.',
    extension: '',
    covering: 'tagmanifest-sha256.txt',
    write: writeBag,
  },
  dc: xmlRecords('Dublin Core', 'The records as simple Dublin Core, which nearly every repository reads.', dublinCore),
  mods: xmlRecords('MODS', 'The records as MODS, for digital library systems.', mods),
  marcxml: xmlRecords('MARCXML', 'The records as MARC 21 in XML, for a library catalog.', marc),
  goddard: xmlRecords('Goddard Core', 'The records in XML with every element as it is in the catalog.', goddardCore),
  ead: {
    label: 'EAD finding aid',
    purpose: 'catalog',
    about: 'EAD 2002, with a component for each site: its dates, extent, link and provenance.',
    extension: '.xml',
    write: writeEad,
  },
  archivesspace: {
    label: 'ArchivesSpace digital objects',
    purpose: 'catalog',
    about: 'A sheet that gives each component of that finding aid its digital object in ArchivesSpace.',
    extension: '.csv',
    write: writeDigitalObjects,
  },
  crate: {
    label: 'CRATE',
    purpose: 'preserve',
    about: 'Self-describing resources: each file in XML, with its HTTP headers and what every analyser says of it.',
    extension: '.xml',
    hasVersions: true,
    write: writeCrates,
  },

  xlsx: recordSheet('Excel workbook of records', 'xlsx'),
  csv: recordSheet('CSV file of records', 'csv'),
  handover: {
    label: 'Hand-over',
    purpose: 'colleague',
    about:
      'The records with their captures, for a colleague to work on offline in Stillweb and send their changes back.',
    extension: HAND_OVER_EXTENSION,
    write: writeHandOver,
  },

  files: {
    label: 'Files and texts',
    purpose: 'research',
    about: 'A folder with the original files, their texts, a manifest and the links between them.',
    extension: '',
    covering: 'manifest.csv',
    hasVersions: true,
    write: writeResearchFiles,
  },
  bibtex: {
    label: 'BibTeX',
    purpose: 'research',
    about: 'A citation of each e-print or chosen record, for LaTeX.',
    extension: '.bib',
    write: (selection, path, task) => writeSingleFile(path, citationsAs(bibtexEntry, selection), task),
  },
  ris: {
    label: 'RIS',
    purpose: 'research',
    about: 'A citation of each e-print or chosen record, for Zotero, EndNote and Mendeley.',
    extension: '.ris',
    write: (selection, path, task) => writeSingleFile(path, citationsAs(risEntry, selection), task),
  },

  browsertrix: {
    label: 'Browsertrix config',
    purpose: 'crawl',
    about: 'The seeds and their scope for Browsertrix Crawler, to run a large capture on a server.',
    extension: '.yaml',
    write: writeBrowsertrixConfig,
  },
  heritrix: {
    label: 'Heritrix job',
    purpose: 'crawl',
    about: 'The seeds and their scope as a job folder for Heritrix. Import its WARCs and crawl.log afterwards.',
    extension: '',
    write: writeHeritrixJob,
  },
};
