import { ChevronRight, Paperclip, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Collection } from '../../../../shared/api/collections.ts';
import type { AnalystColumn, ListedSeed } from '../../../../shared/api/seeds.ts';
import type { SeedSettings } from '../../../../shared/api/settings.ts';
import { type SettingColumn, settingColumn } from '../../../../shared/api/sheet.ts';
import { siteStatus } from '../../../../shared/api/sites.ts';
import { OPEN, RESTRICTED, SAMPLE_EMBARGO } from '../../../../shared/metadata/access.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import { addressesOf } from '../../../../shared/sheet/addresses.ts';
import { accessOf } from '../../../../shared/sheet/collections.ts';
import { ADDRESS_HEADING, extraField, FIELDS, type Field } from '../../../../shared/sheet/fields.ts';
import { BASES, PERMISSIONS } from '../../../../shared/sheet/permission.ts';
import { PRESETS } from '../../../../shared/sheet/presets.ts';
import { SETTING_CELLS } from '../../../../shared/sheet/setting-cells.ts';
import { SITE_STATUS_WORDS, statusOf } from '../../../../shared/sheet/status.ts';
import { goTo } from '../../../app/navigation.ts';
import { formatDay } from '../../../ui/format.ts';
import type { SheetColumn } from '../../../ui/sheet/model.ts';
import { describeSigner } from '../../quality/review/sign-off-line.tsx';
import { SiteStatusBadge } from '../status-badge.tsx';
import { describeOtherSettings } from '../words.ts';

export interface SeedColumn extends SheetColumn {
  /** The user's choices are kept under this, since a column of their own may have any heading. */
  key: string;
  /** The column is left out until the user asks for it. */
  isSpare?: boolean;
  /** The field is absent for the address and for the columns that Stillweb fills in. */
  field?: Field;
  text: (seed: ListedSeed) => string;
  show?: (seed: ListedSeed) => ReactNode;
  /** Returns what the filter searches, if that differs from the cell's text. */
  searchText?: (seed: ListedSeed) => string;
  sortKey?: (seed: ListedSeed) => string | number;
  open?: (seed: ListedSeed) => void;
}

/** Tells the columns what a row does not say itself. */
export interface SheetContext {
  nameOf: (seed: ListedSeed) => string;
  collectionsOf: (seed: ListedSeed) => Collection[];
  inheritedBy: (seed: ListedSeed) => SeedSettings;
  collectionNames: string[];
}

const WIDTHS: Partial<Record<AnalystColumn | SettingColumn, number>> = {
  title: 220,
  linkType: 100,
  audience: 110,
  level: 180,
  hasMetaTags: 120,
  problems: 190,
  notes: 240,
  permission: 110,
  permissionBasis: 160,
  permissionContact: 180,
  permissionExpires: 160,
  scope: 200,
  depth: 80,
  maxPages: 105,
  repeat: 100,
  paused: 80,
  kind: 115,
  findsPapers: 105,
};
const USUAL_WIDTH = 145;

function CellLink({ onPress, children }: { onPress: () => void; children: ReactNode }) {
  return (
    <button type="button" className="link" dir="auto" tabIndex={-1} onClick={onPress}>
      {children}
    </button>
  );
}

function showPages({ url, lastCapture }: ListedSeed): void {
  if (lastCapture) goTo({ capture: lastCapture.id, site: url });
}

/** A click on the name only selects its cell, as a click anywhere else in the row does. */
function siteColumn({ nameOf }: SheetContext): SeedColumn {
  const open = ({ url }: ListedSeed) => goTo({ site: url });
  return {
    key: 'site',
    heading: 'Site',
    width: 230,
    isPinned: true,
    isReadOnly: true,
    text: nameOf,
    show: (seed) => (
      <span className="site-cell">
        <span className="clip" dir="auto">
          {nameOf(seed)}
        </span>
        <button
          type="button"
          tabIndex={-1}
          aria-label="Open the site’s page"
          title="Open the site’s page"
          onClick={() => open(seed)}
        >
          <ChevronRight />
        </button>
      </span>
    ),
    open,
  };
}

const STATUS: SeedColumn = {
  key: 'status',
  heading: 'Status',
  width: 156,
  isReadOnly: true,
  text: (seed) => SITE_STATUS_WORDS[statusOf(seed)],
  show: (seed) => <SiteStatusBadge status={statusOf(seed)} />,
  sortKey: (seed) => siteStatus.options.indexOf(statusOf(seed)),
};

const LAST_CAPTURE: SeedColumn = {
  key: 'lastCapture',
  heading: 'Last capture',
  width: 176,
  isReadOnly: true,
  text: ({ lastCapture: last }) =>
    last ? [formatCount(last.pages, 'page'), formatDay(last.startedAt), last.reason ?? []].flat().join(', ') : '',
  show(seed) {
    const last = seed.lastCapture;
    if (!last || last.pages === 0) return <span className="muted">{last?.reason}</span>;
    return (
      <>
        <CellLink onPress={() => showPages(seed)}>{formatCount(last.pages, 'page')}</CellLink>{' '}
        {!last.isImport && <span className="muted">{formatDay(last.startedAt)}</span>}
      </>
    );
  },
  searchText: ({ lastCapture: last }) => last?.reason ?? '',
  sortKey: ({ lastCapture: last }) => last?.startedAt ?? '',
  open: showPages,
};

const SIGNER: SeedColumn = {
  key: 'signer',
  heading: 'Signed off by',
  width: 240,
  isReadOnly: true,
  text: ({ signOff }) => (signOff ? `${signOff.changedAt ? 'Changed since: ' : ''}${describeSigner(signOff)}` : ''),
  open: ({ signOff }) => signOff && goTo({ capture: signOff.capture, view: 'review' }),
};

export const ADDRESS_KEY = 'address';

const ADDRESS: SeedColumn = {
  key: ADDRESS_KEY,
  heading: ADDRESS_HEADING,
  width: 260,
  isKey: true,
  text: ({ url }) => url,
  show: ({ url, survey, lastCapture }) =>
    survey?.isReachable === false && !(lastCapture?.pages && lastCapture.startedAt > survey.at) ? (
      <span className="danger" title={survey.finding}>
        <TriangleAlert aria-label="The survey could not reach it" /> {url}
      </span>
    ) : (
      url
    ),
  searchText: (seed) => addressesOf(seed).join(' '),
  sortKey: ({ url }) => url.replace(/^https?:\/\/(?:www\.)?/, ''),
};

const SURVEY: SeedColumn = {
  key: 'survey',
  heading: 'Survey finding',
  width: 220,
  isReadOnly: true,
  text: ({ survey }) => survey?.finding ?? '',
  show: ({ survey }) => survey && <span className={survey.isReachable ? undefined : 'danger'}>{survey.finding}</span>,
};

const OTHER_SETTINGS: SeedColumn = {
  key: 'otherSettings',
  heading: 'Other settings',
  width: 200,
  isReadOnly: true,
  text: describeOtherSettings,
};

function textColumn(key: string, field: Field, width = USUAL_WIDTH): SeedColumn {
  return { key, heading: field.heading, width, field, text: (seed) => field.read(seed) };
}

function fieldColumn(name: AnalystColumn | SettingColumn): SeedColumn {
  return textColumn(name, FIELDS[name], WIDTHS[name]);
}

const PERMISSION: SeedColumn = {
  ...fieldColumn('permission'),
  choices: [...PERMISSIONS],
  show: ({ columns, letter }) => (
    <>
      {columns.permission} {letter && <Paperclip aria-label={`With the letter ${letter.name}`} />}
    </>
  ),
};

/** A closed collection goes before the row's own cell, so the cell shows what holds. */
function accessColumn({ collectionsOf }: SheetContext): SeedColumn {
  const holding = (seed: ListedSeed) => accessOf(seed, collectionsOf(seed)) || OPEN;
  return {
    ...textColumn('access', FIELDS.access, 210),
    choices: [OPEN, RESTRICTED, SAMPLE_EMBARGO],
    show(seed) {
      const access = holding(seed);
      if (access === seed.columns.access) return access;
      return <span className="default">{access === OPEN ? OPEN : `${access}, as its collection`}</span>;
    },
    searchText: (seed) => accessOf(seed, collectionsOf(seed)),
    sortKey: holding,
  };
}

function settingsColumn(name: SettingColumn, { inheritedBy }: SheetContext): SeedColumn {
  const column = fieldColumn(name);
  const usual = (seed: ListedSeed) => SETTING_CELLS[name].show(inheritedBy(seed));
  return {
    ...column,
    choices: SETTING_CELLS[name].choices,
    show: (seed) => column.text(seed) || <span className="default">{usual(seed)}</span>,
    sortKey: (seed) =>
      name === 'delayMs' ? (seed.settings.delayMs ?? inheritedBy(seed).delayMs) : column.text(seed) || usual(seed),
  };
}

/** Says which of the columns that not every archive has are in use. */
export interface ColumnsInUse {
  analysts: AnalystColumn[];
  headings: string[];
  hasSignOffs: boolean;
}

/** The address is right before the title, so that both can be pasted at once. The user's own columns follow. */
export function seedColumns(context: SheetContext, { analysts, headings, hasSignOffs }: ColumnsInUse): SeedColumn[] {
  return [
    siteColumn(context),
    STATUS,
    LAST_CAPTURE,
    { ...textColumn('collection', FIELDS.collection, 150), choices: context.collectionNames, takesAnyText: true },
    ADDRESS,
    fieldColumn('title'),
    ...headings.map((heading) => textColumn(`own ${heading}`, extraField(heading), 160)),
    ...PRESETS.nasa.columns.map((name) => ({ ...fieldColumn(name), isSpare: !analysts.includes(name) })),
    fieldColumn('notes'),
    accessColumn(context),
    PERMISSION,
    { ...fieldColumn('permissionBasis'), choices: Object.keys(BASES), takesAnyText: true },
    fieldColumn('permissionContact'),
    fieldColumn('permissionExpires'),
    SURVEY,
    { ...SIGNER, isSpare: !hasSignOffs },
    ...settingColumn.options.map((name) => settingsColumn(name, context)),
    OTHER_SETTINGS,
  ];
}
