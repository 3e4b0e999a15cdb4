import './thumbnail.css';
import { FileText, Globe } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';
import type { Page } from '../../shared/api/pages.ts';
import type { Viewable } from '../../shared/api/search.ts';
import { objectPath } from '../../shared/metadata/viewing.ts';
import { api } from './api.ts';
import { useApp } from './store.ts';

/** Some thumbnails have to be made from replay, so few are requested at once and none that has scrolled away. */
const AT_ONCE = 4;
const KEPT = 600;
/** Making them takes a browser, which would slow a list that is scrolling or a replay that is starting. */
const REST_MS = { scrolling: 120, replay: 1200 };

const kept = new Map<string, string | null>();
const waiting = new Set<() => Promise<void>>();
let underWay = 0;
let rest: { until: number; timer: number } | undefined;

function askAfter(ms: number): void {
  const until = performance.now() + ms;
  if (rest && rest.until > until) return;
  clearTimeout(rest?.timer);
  const timer = window.setTimeout(() => {
    rest = undefined;
    askNext();
  }, ms);
  rest = { until, timer };
}

useApp.subscribe(({ replaying }, before) => {
  if (replaying && !before.replaying) askAfter(REST_MS.replay);
});

function askNext(): void {
  for (const load of waiting) {
    if (rest || underWay >= AT_ONCE) return;
    waiting.delete(load);
    underWay++;
    void load().finally(() => {
      underWay--;
      askNext();
    });
  }
}

function keep(key: string, picture: string | null): void {
  kept.set(key, picture);
  const [oldest] = kept.keys();
  if (kept.size > KEPT && oldest) kept.delete(oldest);
}

/** `name` identifies the picture within the archive. */
function Picture({ name, mime, load }: { name: string; mime: string; load: () => Promise<string | null> }) {
  // An erasure can take a picture away, and give a page's ID to another.
  const key = `${useApp(({ archive, erasures }) => `${archive?.path} ${erasures}`)} ${name}`;
  const [loaded, setLoaded] = useState<{ key: string; picture: string | null }>();
  const loadLatest = useEffectEvent(load);
  useEffect(() => {
    if (kept.has(key)) return undefined;
    const load = async () => {
      // A page without its picture is still a page, and shows an icon.
      const picture = await loadLatest().catch(() => null);
      if (picture) keep(key, picture);
      setLoaded({ key, picture });
    };
    waiting.add(load);
    askAfter(REST_MS.scrolling);
    return () => void waiting.delete(load);
  }, [key]);

  const picture = loaded?.key === key ? loaded.picture : kept.get(key);
  if (picture)
    return (
      <img
        className={mime.startsWith('image/') ? 'thumbnail whole' : 'thumbnail'}
        src={picture}
        alt=""
        loading="lazy"
      />
    );
  const isPage = mime.includes('html');
  return (
    <div className="thumbnail placeholder">
      {isPage ? <Globe /> : <FileText />}
      {!isPage && <span className="clip">{mime.split(/[/.]/).at(-1)}</span>}
    </div>
  );
}

/** With `replayedAt`, the time of the page's last check, it is the picture from replay. */
export function Thumbnail({
  page: { id, timestamp, mime },
  replayedAt,
}: {
  page: Pick<Page, 'id' | 'timestamp' | 'mime'>;
  replayedAt?: number;
}) {
  const load = () => api.call('pages.thumbnail', { id, fromReplay: replayedAt !== undefined });
  return <Picture name={`${id} ${timestamp} ${replayedAt}`} mime={mime} load={load} />;
}

export function RecordThumbnail({ record: { id, timestamp, mime } }: { record: Viewable }) {
  // The first frame of a film takes the window's own decoders.
  if (mime.startsWith('video/'))
    return <video className="thumbnail" src={`${objectPath(id, 'file')}#t=1`} preload="metadata" muted />;
  return <Picture name={`${id} ${timestamp}`} mime={mime} load={() => api.call('catalog.thumbnail', { id })} />;
}
