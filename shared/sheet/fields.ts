// Defines the writable columns, which the grid, an import and an export share.
import { type AnalystColumn, analystColumn, type SeedRow } from '../api/seeds.ts';
import { type OwnSettings, ownSettings, withoutUnset } from '../api/settings.ts';
import { type ColumnTarget, type SettingColumn, settingColumn } from '../api/sheet.ts';
import { parseAccess } from '../metadata/access.ts';
import { Problem } from '../problem.ts';
import { masked } from '../url/address.ts';
import { COLLECTION_HEADING } from './collections.ts';
import { withoutAccounts } from './passwords.ts';
import { parseExpiry, parsePermission } from './permission.ts';
import { SETTING_CELLS } from './setting-cells.ts';

export const ADDRESS_HEADING = 'Address';
export const MAX_CELL_LENGTH = 32_767;

export interface Field {
  heading: string;
  /** These other headings also mean this field in a file. */
  aliases: string[];
  read(row: SeedRow): string;
  /** An empty text clears the cell. Throws a `Problem` for a text that does not belong there. */
  write(row: SeedRow, text: string): SeedRow;
}

const ANALYST_HEADINGS: Record<AnalystColumn, [heading: string, ...aliases: string[]]> = {
  title: ['Title', 'name', 'site name', 'site title', 'page title', 'name / title'],
  linkType: ['Link type', 'type of link'],
  orgCode: ['Organisation code', 'organization code', 'org code', 'code'],
  yearModified: ['Year last modified', 'year modified', 'last modified', 'year'],
  audience: ['Audience', 'intended audience'],
  level: ['Level from home page', 'level from the home page', 'level'],
  hasMetaTags: ['Has meta tags', 'meta tags'],
  problems: ['Anticipated problems', 'problems'],
  notes: ['Notes', 'note', 'comment', 'comments', 'remarks'],
  access: ['Access'],
  permission: ['Permission', 'permissions', 'permission status', 'status of permission'],
  permissionBasis: ['Permission basis', 'basis of permission', 'basis for permission', 'rights basis', 'legal basis'],
  permissionContact: ['Permission contact'],
  permissionExpires: ['Permission expires', 'permission expiry', 'permission expiration', 'permission expiry date'],
};

/** These columns hold their values in one spelling. */
const PARSERS: Partial<Record<AnalystColumn, (text: string) => string>> = {
  access: parseAccess,
  permission: parsePermission,
  permissionExpires: parseExpiry,
};

function withText(cells: Record<string, string>, key: string, text: string): Record<string, string> {
  if (text.length > MAX_CELL_LENGTH)
    throw new Problem(`A cell holds at most ${MAX_CELL_LENGTH.toLocaleString('en')} characters. Shorten the text.`);
  const changed = { ...cells, [key]: withoutAccounts(text) };
  if (text === '') delete changed[key];
  return changed;
}

function analystField(key: AnalystColumn): Field {
  const [heading, ...aliases] = ANALYST_HEADINGS[key];
  return {
    heading,
    aliases,
    read: (row) => row.columns[key] ?? '',
    write: (row, text) => ({
      ...row,
      columns: withText(row.columns, key, PARSERS[key]?.(text) ?? text),
    }),
  };
}

function settingField(key: SettingColumn): Field {
  const cell = SETTING_CELLS[key];
  return {
    heading: cell.heading,
    aliases: cell.aliases,
    read: (row) => cell.show(row.settings),
    write(row, text) {
      const value = text === '' ? undefined : cell.parse(text.normalize('NFKC'));
      if (text !== '' && value === undefined)
        throw new Problem(`“${masked(text).slice(0, 60)}” does not fit under ${cell.heading}. ${cell.remedy}`);
      return { ...row, settings: withoutUnset({ ...row.settings, [key]: value }) };
    },
  };
}

export function extraField(heading: string): Field {
  return {
    heading,
    aliases: [],
    read: (row) => (Object.hasOwn(row.extra, heading) ? (row.extra[heading] ?? '') : ''),
    write: (row, text) => ({ ...row, extra: withText(row.extra, heading, text) }),
  };
}

/** Returns the extra columns' headings, in the order in which they first occur. */
export function extraHeadings(rows: SeedRow[]): string[] {
  const headings = new Set<string>();
  for (const { extra } of rows) for (const heading in extra) headings.add(heading);
  headings.delete(COLLECTION_HEADING);
  return [...headings];
}

/** Returns the settings that have no column of their own. */
export function otherSettingsOf({ settings }: SeedRow): OwnSettings {
  return Object.fromEntries(Object.entries(settings).filter(([key]) => !(key in SETTING_CELLS)));
}

/** The other settings are written as JSON, so that an export loses none. */
const otherSettings: Field = {
  heading: 'Other settings',
  aliases: [],
  read: (row) => JSON.stringify(otherSettingsOf(row)).replace(/^\{\}$/, ''),
  write(row, text) {
    try {
      return { ...row, settings: { ...row.settings, ...ownSettings.parse(JSON.parse(text || '{}')) } };
    } catch {
      throw new Problem('“Other settings” is not as Stillweb wrote it. Empty the cell, or export again.');
    }
  },
};

export type FieldName = Exclude<ColumnTarget, 'url' | 'extra' | 'ignore'>;

export const FIELDS = Object.fromEntries([
  ...analystColumn.options.map((key) => [key, analystField(key)]),
  ['collection', { ...extraField(COLLECTION_HEADING), aliases: ['collections', 'collection name'] }],
  ...settingColumn.options.map((key) => [key, settingField(key)]),
  ['otherSettings', otherSettings],
]) as Record<FieldName, Field>;

export const FIELD_NAMES = Object.keys(FIELDS) as FieldName[];

export function blankRow(url: string): SeedRow {
  return { url, columns: {}, extra: {}, settings: {}, survey: null, reviewedAt: null };
}
