import type { ReactNode } from 'react';
import type { Section } from '../app/store.ts';
import { Analysers } from '../features/analysers/analysers.tsx';
import { EprintsScreen } from '../features/eprints/eprints-screen.tsx';
import { ExportSection } from '../features/export/export-section.tsx';
import { Backups } from '../features/storage/backups.tsx';
import { Deposits } from '../features/share/deposits.tsx';
import { Fixity } from '../features/storage/fixity.tsx';
import { Harvests } from '../features/add/harvest/harvests.tsx';
import { ImportSection } from '../features/add/import/import-section.tsx';
import { PublishSection } from '../features/share/publish/publish-section.tsx';
import { ServingSection } from '../features/share/serving-section.tsx';
import { CaseList } from '../features/withdrawal/case-list.tsx';
import { TrashList } from '../features/withdrawal/trash-list.tsx';

interface SectionView {
  label: string;
  /** This sentence is shown under the heading. A section without one lays out the whole screen itself. */
  about?: string;
  /** The others concern the whole archive, whichever collection or site is chosen. */
  isNarrowed?: boolean;
  hasReplay?: boolean;
  show: () => ReactNode;
}

export const SECTIONS: Record<Section, SectionView> = {
  import: {
    label: 'Import',
    about:
      'Take in what Browsertrix, Heritrix, Archive-It, wget or another Stillweb has captured. Your files are only read.',
    show: () => <ImportSection />,
  },
  export: {
    label: 'Export',
    about:
      'Write a site, a collection or the whole archive for other programs. Restricted material stays out unless you name it.',
    isNarrowed: true,
    show: () => <ExportSection />,
  },
  publish: {
    label: 'Publish',
    about:
      'Make a web site of this archive, with search and replay, that any web server can show. Restricted material stays out.',
    hasReplay: true,
    show: () => <PublishSection />,
  },
  deposits: {
    label: 'Deposits',
    about: 'See which captures have left this archive, when and where to, and which no repository has yet.',
    isNarrowed: true,
    show: () => <Deposits />,
  },
  serve: {
    label: 'Serve',
    about:
      'Let browsers, catalogs and harvesters read this archive while it is open here. Restricted material stays out.',
    show: () => <ServingSection />,
  },
  harvest: {
    label: 'Harvest',
    about:
      'Bring the records of other repositories into your catalog and search, by OAI-PMH. Their files stay where they are.',
    show: () => <Harvests />,
  },
  fixity: {
    label: 'Fixity',
    about: 'Read every WARC file again, to find any that has changed or gone.',
    show: () => <Fixity />,
  },
  backup: {
    label: 'Back up',
    about: 'Copy what is new in this archive to another disk, and read it back to be sure of it.',
    show: () => <Backups />,
  },
  analysers: {
    label: 'Analysers',
    about:
      'Choose what examines a file for its technical metadata, in the catalog and in self-describing resources (CRATE).',
    show: () => <Analysers />,
  },
  eprints: { label: 'E-prints', isNarrowed: true, hasReplay: true, show: () => <EprintsScreen /> },
  trash: {
    label: 'Trash',
    about:
      'These captures are not replayed, found, served or exported. They stay here until you restore or erase them.',
    isNarrowed: true,
    hasReplay: true,
    show: () => <TrashList />,
  },
  takedowns: {
    label: 'Takedowns',
    about: 'This register lists every takedown and erasure. To find the closed records, search for access:restricted.',
    isNarrowed: true,
    show: () => <CaseList />,
  },
};
