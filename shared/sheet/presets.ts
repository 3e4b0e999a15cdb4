import type { AnalystColumn } from '../api/seeds.ts';
import type { Preset } from '../api/sheet.ts';

interface PresetParts {
  label: string;
  about: string;
  /** This is the ID of the catalog's template, which brings its pick lists. */
  template: string;
  /** The sheet shows these columns even while they are empty. */
  columns: AnalystColumn[];
  /** These are kept as the user's own columns, from which records inherit by heading. */
  headings: string[];
}

/** An archive that has never been given a preset has the columns that all archives once had. */
export const EARLIEST_PRESET: Preset = 'nasa';

export const PRESETS: Record<Preset, PresetParts> = {
  oclc: {
    label: 'OCLC web archiving',
    about: 'Creator, description, subject, collector and more, as OCLC Research recommends for web archives.',
    template: 'oclc-web-archiving',
    columns: [],
    headings: ['Creator', 'Description', 'Subject', 'Contributor', 'Collector', 'Language', 'Rights'],
  },
  dublinCore: {
    label: 'Dublin Core',
    about: 'Creator, subject, publisher, coverage and the other elements that most repositories take.',
    template: 'dublin-core',
    columns: [],
    headings: ['Creator', 'Subject', 'Description', 'Publisher', 'Contributor', 'Coverage', 'Language', 'Rights'],
  },
  nasa: {
    label: 'NASA Goddard',
    about: 'Organisation code, audience, link type and more, with Goddard Core and NASA’s subject lists.',
    template: 'goddard-core',
    columns: ['linkType', 'orgCode', 'yearModified', 'audience', 'level', 'hasMetaTags', 'problems'],
    headings: [],
  },
};
