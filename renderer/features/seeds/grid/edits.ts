// Turns the user's edits of the sheet into steps for the history.
import { type ListedSeed, MAX_SEEDS, type SeedRow } from '../../../../shared/api/seeds.ts';
import type { RowChange } from '../../../../shared/api/sheet.ts';
import { grouped } from '../../../../shared/grouped.ts';
import { Problem } from '../../../../shared/problem.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import { describeFormer } from '../../../../shared/sheet/addresses.ts';
import { collectionNames, withCollections } from '../../../../shared/sheet/collections.ts';
import { blankRow } from '../../../../shared/sheet/fields.ts';
import { parseSeedAddress } from '../../../../shared/sheet/passwords.ts';
import { withoutPassword } from '../../../../shared/url/address.ts';
import { notify } from '../../../app/notices.tsx';
import { useApp } from '../../../app/store.ts';
import type { CellWrite } from '../../../ui/sheet/selection.ts';
import { ADDRESS_KEY, type SeedColumn } from './columns.tsx';
import { perform } from './history.ts';
import { findRow, useRows } from './rows.ts';

interface Draft {
  before: SeedRow | null;
  after: SeedRow;
  typedUrl?: string;
}

/** Maps each former address to the present one. */
function findMoves(): Map<string, string> {
  const rows = useRows.getState().slots.filter((row) => row !== undefined);
  return new Map(rows.flatMap(({ url, formerUrls = [] }) => formerUrls.map((former) => [former, url] as const)));
}

/** `claimed` holds the addresses that the same step has given to other rows. */
function withAddress(draft: Draft, text: string, claimed: Set<string>, movedTo: Map<string, string>): Draft {
  if (text === '') throw new Problem('A seed needs its address. To take the row out, use Remove rows.');
  const typed = parseSeedAddress(text).href;
  const url = withoutPassword(typed);
  const isNew = url !== draft.before?.url;
  if (isNew && (findRow(url) || claimed.has(url))) throw new Problem(`${url} is in the sheet already.`);
  const present = movedTo.get(url);
  if (present && present !== draft.before?.url) throw new Problem(describeFormer(url, present));
  claimed.add(url);
  const after = isNew ? { ...draft.after, url, survey: null } : draft.after;
  if (typed === url) return { ...draft, after };
  return { ...draft, after: { ...after, settings: { ...after.settings, signIn: true } }, typedUrl: typed };
}

/** Rows past the end of `shown` are added. Returns why cells were refused; the others are written. */
export function writeCells(cells: CellWrite[], shown: ListedSeed[], columns: SeedColumn[]): string[] {
  const step: RowChange[] = [];
  const refusals: string[] = [];
  const claimed = new Set<string>();
  const movedTo = findMoves();
  const { collection } = useApp.getState().scope;

  const trimmed = cells.map((cell) => ({ ...cell, text: cell.text.trim() }));
  for (const [row, writes] of grouped(trimmed, (cell) => cell.row)) {
    if (row >= MAX_SEEDS) {
      refusals.push(`An archive holds at most ${formatCount(MAX_SEEDS, 'seed')}. The rest were left out.`);
      break;
    }
    const seed = shown[row] && findRow(shown[row].url);
    if (!seed && writes.every(({ text }) => text === '')) continue;
    if (!seed && !writes.some(({ column }) => columns[column]?.key === ADDRESS_KEY)) {
      // A selection may well run on into the empty last row.
      if (row > shown.length || step.length === 0)
        refusals.push(`Row ${row + 1}: A new row needs an address. Type or paste it under Address.`);
      continue;
    }
    let draft: Draft = {
      before: seed ?? null,
      after: seed ?? withCollections(blankRow(''), collectionNames(collection ?? '')),
    };
    for (const { column: at, text } of writes) {
      const column = columns[at];
      if (!column || (seed && column.text(seed) === text)) continue;
      try {
        if (column.key === ADDRESS_KEY) draft = withAddress(draft, text, claimed, movedTo);
        else if (column.field) draft = { ...draft, after: column.field.write(draft.after, text) };
        else if (writes.length === 1) throw new Problem(`Stillweb fills in ${column.heading} itself.`);
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        refusals.push(`Row ${row + 1}: ${error.message}`);
      }
    }
    if (draft.after.url !== '' && (draft.after !== seed || draft.typedUrl)) step.push(draft);
  }
  perform(step);
  return refusals;
}

export function removeSeeds(seeds: ListedSeed[]): void {
  if (seeds.length === 0) return;
  perform(seeds.map((before) => ({ before, after: null })));
  const removed = formatCount(seeds.length, 'seed was', 'seeds were');
  notify({ message: `${removed} removed from the sheet. What was captured is kept.`, isProblem: false });
}

/** A sign-off is given and taken back on the capture's page. */
export function canReview({ lastCapture, signOff }: ListedSeed): boolean {
  return !signOff && lastCapture !== null && lastCapture.status !== 'capturing';
}

export function markReviewed(seeds: ListedSeed[], isReviewed: boolean): void {
  const reviewedAt = isReviewed ? Date.now() : null;
  perform(seeds.map((before) => ({ before, after: { ...before, reviewedAt } })));
}
