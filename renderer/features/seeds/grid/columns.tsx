import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { type AnalystColumn, analystColumn, type ListedSeed } from '../../../../shared/api/seeds.ts';
import type { SeedSettings } from '../../../../shared/api/settings.ts';
import { type SettingColumn, settingColumn } from '../../../../shared/api/sheet.ts';
import { describeVerdict } from '../../../../shared/api/sign-off.ts';
import { OPEN, RESTRICTED, SAMPLE_EMBARGO } from '../../../../shared/metadata/access.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import { ADDRESS_HEADING, extraField, FIELDS, type Field } from '../../../../shared/sheet/fields.ts';
import { SETTING_CELLS } from '../../../../shared/sheet/setting-cells.ts';
import { siteStatus } from '../../../../shared/api/sites.ts';
import { SITE_STATUS_WORDS, statusOf } from '../../../../shared/sheet/status.ts';
import { STATUS_WORDS } from '../../../../shared/sheet/words.ts';
import { goTo } from '../../../app/navigation.ts';
import { formatMoment } from '../../../ui/format.ts';
import type { SheetColumn } from '../../../ui/sheet/model.ts';
import { describeSigner, SignOffLine } from '../../quality/review/sign-off-line.tsx';
import { SiteStatusBadge, StatusBadge } from '../status-badge.tsx';
import { describeOtherSettings } from '../words.ts';

export interface SeedColumn extends SheetColumn {
  /** The field is absent for the address and for the columns that Stillweb fills in. */
  field?: Field;
  text: (seed: ListedSeed) => string;
  show?: (seed: ListedSeed) => ReactNode;
  /** Returns what the filter searches, if that differs from the cell's text. */
  searchText?: (seed: ListedSeed) => string;
  sortKey?: (seed: ListedSeed) => string | number;
  open?: (seed: ListedSeed) => void;
}

const WIDTHS: Partial<Record<AnalystColumn | SettingColumn, number>> = {
  title: 220,
  linkType: 100,
  audience: 110,
  level: 180,
  hasMetaTags: 120,
  problems: 190,
  notes: 240,
  scope: 200,
  depth: 80,
  maxPages: 105,
  repeat: 100,
  kind: 115,
};
const USUAL_WIDTH = 145;

function showPages({ url, lastCapture }: ListedSeed): void {
  goTo({ capture: lastCapture?.id ?? null, site: url });
}

const STATUS: SeedColumn = {
  heading: 'Status',
  width: 150,
  isReadOnly: true,
  text: (seed) => SITE_STATUS_WORDS[statusOf(seed)],
  show: (seed) => <SiteStatusBadge status={statusOf(seed)} />,
  sortKey: (seed) => siteStatus.options.indexOf(statusOf(seed)),
};

const LAST_CAPTURE: SeedColumn = {
  heading: 'Last capture',
  width: 210,
  isReadOnly: true,
  text({ lastCapture: last }) {
    if (!last) return '';
    const parts = [STATUS_WORDS[last.status], formatCount(last.pages, 'page'), formatMoment(last.startedAt)];
    return [...parts, last.reason ?? []].flat().join(', ');
  },
  show: (seed) =>
    seed.lastCapture && (
      <>
        <StatusBadge status={seed.lastCapture.status} />{' '}
        {seed.lastCapture.pages === 0 ? (
          <span className="muted">{seed.lastCapture.reason}</span>
        ) : (
          <button type="button" className="link" tabIndex={-1} onClick={() => showPages(seed)}>
            {formatCount(seed.lastCapture.pages, 'page')}
          </button>
        )}
      </>
    ),
  searchText: ({ lastCapture: last }) => (last ? `${STATUS_WORDS[last.status]} ${last.reason ?? ''}` : ''),
  sortKey: ({ lastCapture: last }) => (last ? `${STATUS_WORDS[last.status]} ${last.pages}` : ''),
  open: (seed) => seed.lastCapture && showPages(seed),
};

const SIGN_OFF: SeedColumn = {
  heading: 'Sign-off',
  width: 330,
  isReadOnly: true,
  text: ({ signOff }) => (signOff ? `${describeVerdict(signOff)}, ${describeSigner(signOff)}` : ''),
  show: ({ signOff }) => signOff && <SignOffLine signOff={signOff} />,
  open: ({ signOff }) => signOff && goTo({ capture: signOff.capture, view: 'review' }),
};

export const ADDRESS: SeedColumn = {
  heading: ADDRESS_HEADING,
  width: 280,
  isPinned: true,
  text: ({ url }) => url,
  show: ({ url, survey, lastCapture }) =>
    survey?.isReachable === false && !(lastCapture?.pages && lastCapture.startedAt > survey.at) ? (
      <span className="danger" title={survey.finding}>
        <TriangleAlert aria-label="The survey could not reach it" /> {url}
      </span>
    ) : (
      url
    ),
  sortKey: ({ url }) => url.replace(/^https?:\/\/(?:www\.)?/, ''),
};

const SURVEY: SeedColumn = {
  heading: 'Survey finding',
  width: 220,
  isReadOnly: true,
  text: ({ survey }) => survey?.finding ?? '',
  show: ({ survey }) => survey && <span className={survey.isReachable ? undefined : 'danger'}>{survey.finding}</span>,
};

const OTHER_SETTINGS: SeedColumn = {
  heading: 'Other settings',
  width: 200,
  isReadOnly: true,
  text: describeOtherSettings,
};

function textColumn(field: Field, width = USUAL_WIDTH): SeedColumn {
  return { heading: field.heading, width, field, text: (seed) => field.read(seed) };
}

const ACCESS: SeedColumn = {
  ...textColumn(FIELDS.access, 210),
  choices: [OPEN, RESTRICTED, SAMPLE_EMBARGO],
  show: ({ columns }) => columns.access ?? <span className="default">{OPEN}</span>,
};

function settingsColumn(name: SettingColumn, defaults: SeedSettings): SeedColumn {
  const column = textColumn(FIELDS[name], WIDTHS[name]);
  const usual = SETTING_CELLS[name].show(defaults);
  return {
    ...column,
    choices: SETTING_CELLS[name].choices,
    show: (seed) => column.text(seed) || <span className="default">{usual}</span>,
    sortKey: (seed) => (name === 'delayMs' ? (seed.settings.delayMs ?? defaults.delayMs) : column.text(seed) || usual),
  };
}

/** The address is right before the title, so that both can be pasted at once. The user's own columns follow. */
export function seedColumns(defaults: SeedSettings, extras: string[], hasSignOffs: boolean): SeedColumn[] {
  const analysts = analystColumn.options.map((name) =>
    name === 'access' ? ACCESS : textColumn(FIELDS[name], WIDTHS[name]),
  );
  return [
    STATUS,
    LAST_CAPTURE,
    ...(hasSignOffs ? [SIGN_OFF] : []),
    ADDRESS,
    ...analysts.slice(0, 1),
    ...extras.map((heading) => textColumn(extraField(heading), 160)),
    ...analysts.slice(1),
    textColumn(FIELDS.collection, 180),
    SURVEY,
    ...settingColumn.options.map((name) => settingsColumn(name, defaults)),
    OTHER_SETTINGS,
  ];
}
