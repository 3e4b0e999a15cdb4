import type { ReactNode } from 'react';
import { ExportSection } from '../export/export-section.tsx';
import { ImportSection } from './import/import-section.tsx';
import { Analysers } from '../analysers/analysers.tsx';
import { ServingSection } from './serving-section.tsx';
import { Fixity } from './fixity/fixity.tsx';
import { Harvests } from './harvest/harvests.tsx';
import { Backups } from './custody/backups.tsx';
import { Deposits } from './custody/deposits.tsx';

interface Section {
  label: string;
  /** This sentence is shown under the heading. */
  about: string;
  show: () => ReactNode;
}

/** Lists the tabs of the Share screen, in their order. */
export const SECTIONS: Record<string, Section> = {
  import: {
    label: 'Import',
    about:
      'Take in what Browsertrix, Heritrix, Archive-It, wget or another Stillweb has captured. Your files are only read.',
    show: () => <ImportSection />,
  },
  export: {
    label: 'Export',
    about: 'Write a seed or the whole archive for other programs. Restricted material stays out unless you name it.',
    show: () => <ExportSection />,
  },
  deposits: {
    label: 'Deposits',
    about: 'See which captures have left this archive, when and where to, and which no repository has yet.',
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
};
