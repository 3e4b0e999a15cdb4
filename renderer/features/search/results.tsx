import { BookOpen, Eye, Lock } from 'lucide-react';
import { type KeyboardEvent, type MouseEvent, useEffect, useState } from 'react';
import type { Hit } from '../../../shared/api/search.ts';
import { describeHistory } from '../../../shared/history-words.ts';
import { viewerFor } from '../../../shared/metadata/viewing.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { readableUrl } from '../../../shared/url/readable.ts';
import { fromTimestamp } from '../../../shared/url/timestamp.ts';
import { OpenExactlyButton } from '../../app/open-exactly.tsx';
import { RecordThumbnail } from '../../app/thumbnail.tsx';
import { IconButton } from '../../ui/button.tsx';
import { formatDay } from '../../ui/format.ts';
import { openRecord } from '../catalog/state.ts';
import { OwnWindowButton } from '../catalog/viewer/object-viewer.tsx';
import { KINDS } from '../catalog/words.ts';
import type { Column } from './columns.ts';
import { useSearch } from './state.ts';

const HOVER_MS = 350;
const PREVIEW = { width: 340, height: 260, gap: 8 };

interface Preview {
  hit: Hit;
  left: number;
  anchor: DOMRect;
  isFromKeyboard: boolean;
}

function view(hit: Hit): void {
  useSearch.setState({ viewing: hit });
}

function PreviewCard({ hit, left, anchor, isFromKeyboard }: Preview) {
  const [isDue, setDue] = useState(isFromKeyboard);
  useEffect(() => {
    const timer = setTimeout(() => setDue(true), HOVER_MS);
    return () => clearTimeout(timer);
  }, []);
  const below = anchor.bottom + PREVIEW.gap;
  const top = below + PREVIEW.height > innerHeight ? Math.max(0, anchor.top - PREVIEW.height - PREVIEW.gap) : below;
  if (!isDue) return null;
  return (
    <div
      className="hit-preview"
      role="tooltip"
      style={{ top, left: Math.min(left, innerWidth - PREVIEW.width - PREVIEW.gap), width: PREVIEW.width }}
    >
      <RecordThumbnail record={hit} />
      <p className="muted clip">{hit.kind === 'file' ? hit.title : readableUrl(hit.url)}</p>
    </div>
  );
}

/** On a title, the arrow keys go from hit to hit, Enter views it, and Space shows its picture. */
function useTitles() {
  const [preview, setPreview] = useState<Preview>();
  const hide = () => setPreview(undefined);
  const show = (hit: Hit, title: Element, isFromKeyboard: boolean) => {
    const anchor = title.getBoundingClientRect();
    setPreview({ hit, anchor, left: anchor.left + 40, isFromKeyboard });
  };
  const propsOf = (hit: Hit) => ({
    className: 'hit-title clip',
    onClick() {
      hide();
      view(hit);
    },
    onMouseEnter: (event: MouseEvent) => show(hit, event.currentTarget, false),
    onMouseLeave: hide,
    onBlur: hide,
    onKeyUp: (event: KeyboardEvent) => event.key === ' ' && event.preventDefault(),
    onKeyDown(event: KeyboardEvent) {
      const titles = [...document.querySelectorAll<HTMLElement>('.hit-title')];
      const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
      if (step) titles[titles.indexOf(event.currentTarget as HTMLElement) + step]?.focus();
      else if (event.key === ' ' && !preview?.isFromKeyboard) show(hit, event.currentTarget, true);
      else if (event.key === ' ' || event.key === 'Escape') hide();
      else return;
      event.preventDefault();
    },
  });
  return { propsOf, card: preview && <PreviewCard key={`${preview.hit.id} ${preview.isFromKeyboard}`} {...preview} /> };
}

/** A window of its own shows only the version that the record describes. */
export function isCurrent({ timestamp, history }: Hit): boolean {
  return !history || history.current === timestamp;
}

function Actions({ hit }: { hit: Hit }) {
  return (
    <div className="hit-actions">
      <IconButton icon={Eye} label="View" onPress={() => view(hit)} />
      <OwnWindowButton id={hit.id} isDisabled={!isCurrent(hit)} />
      <OpenExactlyButton target={viewerFor(hit) === 'replay' ? hit : undefined} />
      <IconButton icon={BookOpen} label="Full record" onPress={() => openRecord(hit.number)} />
    </div>
  );
}

function Title({ hit, ...button }: { hit: Hit } & ReturnType<ReturnType<typeof useTitles>['propsOf']>) {
  const { icon: Icon, one } = KINDS[hit.kind];
  return (
    <div className="row hit-heading">
      <Icon aria-label={one} />
      <button type="button" dir="auto" {...button}>
        {hit.title}
      </button>
      {hit.isRestricted && <Lock aria-label="Restricted" />}
    </div>
  );
}

function Place({ hit: { url, kind, timestamp, history, copies, isInMenus, isOcr } }: { hit: Hit }) {
  const versions = history && describeHistory(history);
  return (
    <p className="hit-place">
      <span className="clip">{kind === 'file' ? 'A file that was added' : readableUrl(url)}</span>
      <span>{formatDay(fromTimestamp(timestamp))}</span>
      {versions && <span className={history.removed ? 'hit-note' : 'muted'}>{versions}</span>}
      {isInMenus && (
        <span className="muted">in the menus of {copies > 0 ? formatCount(copies + 1, 'page') : 'this page'}</span>
      )}
      {!isInMenus && copies > 0 && <span className="muted">and {copies === 1 ? '1 copy' : `${copies} copies`}</span>}
      {isOcr && (
        <span className="hit-note" title="The text was read from a picture, and may have mistakes">
          OCR
        </span>
      )}
    </p>
  );
}

function Snippet({ hit }: { hit: Hit }) {
  return (
    <p className="snippet" dir="auto">
      {hit.snippet.map(({ text, isMatch }, at) => (isMatch ? <mark key={at}>{text}</mark> : text))}
    </p>
  );
}

export function ResultTable({ hits, columns }: { hits: Hit[]; columns: Column[] }) {
  const viewing = useSearch((state) => state.viewing?.id);
  const { propsOf, card } = useTitles();
  return (
    <>
      <table className="hits" aria-label="Results">
        <thead>
          <tr>
            <th>Title</th>
            {columns.map(({ id, heading }) => (
              <th key={id} className={id === 'creator.code' || id === '#number' ? 'short clip' : 'extra clip'}>
                {heading}
              </th>
            ))}
            <th className="actions" aria-label="Actions" />
          </tr>
        </thead>
        <tbody>
          {hits.map((hit) => (
            <tr key={hit.id} className={hit.id === viewing ? 'viewed' : undefined}>
              <td>
                <Title hit={hit} {...propsOf(hit)} />
                <Place hit={hit} />
                <Snippet hit={hit} />
              </td>
              {columns.map((column) => {
                const text = column.texts(hit).join('; ');
                return (
                  <td key={column.id} className="cell" title={text}>
                    <span>{text}</span>
                  </td>
                );
              })}
              <td>
                <Actions hit={hit} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {card}
    </>
  );
}

export function ResultGallery({ hits }: { hits: Hit[] }) {
  const viewing = useSearch((state) => state.viewing?.id);
  const { propsOf, card } = useTitles();
  return (
    <>
      <ul className="hit-gallery" aria-label="Results">
        {hits.map((hit) => (
          <li key={hit.id} className={hit.id === viewing ? 'viewed' : undefined}>
            <div className="hit-picture" onClick={() => view(hit)}>
              <RecordThumbnail record={hit} />
            </div>
            <Title hit={hit} {...propsOf(hit)} />
            <Place hit={hit} />
            <Snippet hit={hit} />
            <Actions hit={hit} />
          </li>
        ))}
      </ul>
      {card}
    </>
  );
}
