// Works out which columns the seed spreadsheet shows, and how wide each is.
import { useMemo, useState } from 'react';
import type { ListedSeed } from '../../../../shared/api/seeds.ts';
import type { SeedSettings } from '../../../../shared/api/settings.ts';
import { COLLECTION_HEADING, collectionFinder, inheritedSettings } from '../../../../shared/sheet/collections.ts';
import { extraHeadings } from '../../../../shared/sheet/fields.ts';
import { PRESETS } from '../../../../shared/sheet/presets.ts';
import { nameOfSite } from '../../../../shared/url/readable.ts';
import { type Preferences, prefer, usePreferences } from '../../../app/preferences.ts';
import { useSites } from '../../../app/scope.ts';
import { useApp } from '../../../app/store.ts';
import { COLUMN_WIDTHS } from '../../../ui/sheet/model.ts';
import { ADDRESS_KEY, type SeedColumn, type SheetContext, seedColumns } from './columns.tsx';
import { useRows } from './rows.ts';

type Choices = Preferences['seedColumns'][string];

const NO_CHOICES: Choices = {};

function saveChoices(change: (choices: Choices) => Choices): void {
  const path = useApp.getState().archive?.path ?? '';
  const all = usePreferences.getState().seedColumns;
  prefer('seedColumns', { ...all, [path]: change(all[path] ?? {}) });
}

export function showColumn(key: string, isShown: boolean): void {
  saveChoices((choices) => ({ ...choices, [key]: { ...choices[key], isShown } }));
}

export function resizeColumn(key: string, wanted: number | undefined): void {
  const width =
    wanted === undefined ? undefined : Math.round(Math.min(COLUMN_WIDTHS.max, Math.max(COLUMN_WIDTHS.min, wanted)));
  saveChoices((choices) => ({ ...choices, [key]: { ...choices[key], width } }));
}

export function resetColumns(): void {
  saveChoices(() => ({}));
}

/** A column stays while the screen is open, even if its last cell is emptied. */
function useEverPresent<Name extends string>(present: Name[]): Name[] {
  const [names, setNames] = useState(present);
  if (present.some((name) => !names.includes(name))) setNames([...new Set([...names, ...present])]);
  return names;
}

function useSheetContext(): SheetContext {
  const defaults = useRows((state) => state.defaults);
  const collections = useRows((state) => state.collections);
  const sites = useSites();
  return useMemo(() => {
    const names = new Map(sites?.map(({ url, name }) => [url, name]));
    const collectionsOf = collectionFinder(collections);
    const inherited = new Map<string | undefined, SeedSettings>();
    return {
      nameOf: ({ url, columns }) => nameOfSite({ url, name: columns.title || (names.get(url) ?? '') }),
      collectionsOf,
      inheritedBy(seed) {
        const cell = seed.extra[COLLECTION_HEADING];
        const settings = inherited.get(cell) ?? inheritedSettings(defaults, collectionsOf(seed));
        inherited.set(cell, settings);
        return settings;
      },
      collectionNames: collections.map(({ name }) => name),
    };
  }, [defaults, collections, sites]);
}

/** Returns every column that the archive's rows could show, and those that are shown. */
export function useColumns(rows: ListedSeed[]): { offered: SeedColumn[]; columns: SeedColumn[] } {
  const context = useSheetContext();
  const preset = PRESETS[useRows((state) => state.preset)];
  const path = useApp((state) => state.archive?.path ?? '');
  const choices = usePreferences((state) => state.seedColumns[path] ?? NO_CHOICES);
  const own = useEverPresent(useMemo(() => extraHeadings(rows), [rows]));
  const filled = useEverPresent(
    useMemo(() => PRESETS.nasa.columns.filter((name) => rows.some(({ columns }) => columns[name])), [rows]),
  );
  const hasSignOffs = useMemo(() => rows.some(({ signOff }) => signOff), [rows]);
  return useMemo(() => {
    const inUse = {
      analysts: [...preset.columns, ...filled],
      headings: [...own.filter((heading) => !preset.headings.includes(heading)), ...preset.headings],
      hasSignOffs,
    };
    const offered = seedColumns(context, inUse).map((column) => ({
      ...column,
      width: choices[column.key]?.width ?? column.width,
    }));
    const isShown = ({ key, isSpare }: SeedColumn) => key === ADDRESS_KEY || (choices[key]?.isShown ?? !isSpare);
    return { offered, columns: offered.filter(isShown) };
  }, [context, preset, choices, own, filled, hasSignOffs]);
}
