import { z } from 'zod';
import { method } from './method.ts';
import { analystColumn, MAX_SEEDS, seedRow } from './seeds.ts';

/** A file of this size still fits in one message of the socket as base64. */
export const MAX_FILE_BYTES = 20_000_000;

export const settingColumn = z.enum([
  'scope',
  'depth',
  'maxPages',
  'delayMs',
  'repeat',
  'paused',
  'kind',
  'findsPapers',
]);
export type SettingColumn = z.infer<typeof settingColumn>;

/** Says where a column of a file goes. `extra` keeps it under its own heading. */
export const columnTarget = z.enum([
  'url',
  ...analystColumn.options,
  'collection',
  ...settingColumn.options,
  'otherSettings',
  'extra',
  'ignore',
]);
export type ColumnTarget = z.infer<typeof columnTarget>;

/** Holds what the user has decided about a file. The rest is guessed. */
const choices = z.object({
  sheet: z.string().optional(),
  hasHeader: z.boolean().optional(),
  targets: z.array(columnTarget).optional(),
});
export type Choices = z.infer<typeof choices>;

const givenFile = z.object({ name: z.string(), base64: z.string(), choices });

const mappedColumn = z.object({
  heading: z.string(),
  examples: z.array(z.string()),
  target: columnTarget,
  /** Such a column is left out, whatever the user chooses. */
  holdsPasswords: z.boolean(),
});
export type MappedColumn = z.infer<typeof mappedColumn>;

const rowNote = z.object({ row: z.int(), text: z.string() });

const preview = z.object({
  sheets: z.array(z.string()),
  sheet: z.string(),
  hasHeader: z.boolean(),
  columns: z.array(mappedColumn),
  /** Explains why nothing can be imported until the user has chosen. */
  columnProblem: z.string().nullable(),
  notes: z.array(z.string()),
  newSeeds: z.int(),
  knownSeeds: z.int(),
  /** These rows are left out. */
  refused: z.array(rowNote),
  /** These rows are imported, but not exactly as written. */
  warnings: z.array(rowNote),
});
export type Preview = z.infer<typeof preview>;

/** A row is added, removed, or changed in the fields where the two differ. */
const rowChange = z.object({
  before: seedRow.nullable(),
  after: seedRow.nullable(),
  /** Holds the new address with the password that was typed into it. The password goes to the profile. */
  typedUrl: z.string().optional(),
  /** An undo puts back what was, and so leaves no trace of the step that it takes back. */
  isUndo: z.boolean().optional(),
});
export type RowChange = z.infer<typeof rowChange>;

const exportFormat = z.enum(['xlsx', 'csv']);
export type ExportFormat = z.infer<typeof exportFormat>;

export const preset = z.enum(['oclc', 'dublinCore', 'nasa']);
export type Preset = z.infer<typeof preset>;

export const sheetMethods = {
  'sheet.preset': method(z.void(), preset),
  /** Also gives the catalog the preset's template. */
  'sheet.setPreset': method(preset, z.void()),
  /** Unlike `seeds.change`, it keeps what others have written to a row's other fields. */
  'sheet.edit': method(z.array(rowChange).max(MAX_SEEDS), z.void()),
  'sheet.preview': method(givenFile, preview),
  /** Returns what it changed, for undo. */
  'sheet.import': method(givenFile, z.array(rowChange)),
  /** Without `seeds` it writes every row. */
  'sheet.export': method(
    z.object({ format: exportFormat, seeds: z.array(z.string()).max(MAX_SEEDS).optional() }),
    z.object({ base64: z.string() }),
  ),
};
