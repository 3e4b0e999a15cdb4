// This is the page on which visitors see a capture, from `stillweb serve` or in a published site.
import '../ui/styles.css';
import { useCallback, useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import type { ReplayTarget, VisitorConfig } from '../../shared/api/replay-frame.ts';
import { publishedPath, readFragment } from '../../shared/url/access-address.ts';
import { fromTimestamp } from '../../shared/url/timestamp.ts';
import { ReplayPane } from '../features/replay/replay-pane.tsx';
import { type Shown, VisitorBanner } from '../features/replay/visitor-banner.tsx';
import { Message } from '../ui/feedback.tsx';

const container = document.getElementById('root') as HTMLElement;
const config: VisitorConfig = JSON.parse(container.dataset.config ?? '');
/** A static host has one page for all versions, which are told apart by the fragment. */
const isStatic = config.root === '';

function wantedTarget(): ReplayTarget | undefined {
  if (isStatic) return readFragment(location.hash);
  const [, timestamp = '', url] = location.href.slice(config.root.length).match(/^replay\/(?:(\d*)\/)?(.+)$/) ?? [];
  return url ? { timestamp, url } : undefined;
}

function addressOf({ url, timestamp }: ReplayTarget): string {
  const known = timestamp || '9999';
  return isStatic ? publishedPath({ url, time: fromTimestamp(known) }) : `${config.root}replay/${known}/${url}`;
}

/** Says why this browser cannot replay here, if it cannot. */
function obstacle(): string | undefined {
  if (location.protocol === 'file:')
    return 'Replay needs a web server. Put this folder on one, or preview it from Stillweb.';
  if (!isSecureContext)
    return 'Replay needs a service worker, which browsers allow only over HTTPS. Try this address with https://.';
  return 'serviceWorker' in navigator
    ? undefined
    : 'Replay needs a service worker. Leave private browsing, or use another browser.';
}

function Viewer() {
  const [target, setTarget] = useState(wantedTarget);
  const [shown, setShown] = useState<Shown>();
  const onShown = useCallback((now: Shown) => {
    setShown(now);
    history.replaceState(null, '', addressOf(now));
    document.title = `${now.about?.title || now.url} – ${config.title}`;
  }, []);
  useEffect(() => {
    const follow = () => setTarget(wantedTarget());
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);

  const problem = obstacle() ?? (target ? undefined : 'This address names no page. Choose a site on the home page.');
  const origin = new URL(config.replay, location.href).href.replace(/\/$/, '');
  return (
    <div className="visitor">
      <VisitorBanner
        config={config}
        shown={shown}
        onDate={(timestamp) => shown && setTarget({ url: shown.url, timestamp })}
      />
      <main>
        {problem && <Message kind="problem">{problem}</Message>}
        {!problem && target && <ReplayPane origin={origin} target={target} onShown={onShown} />}
      </main>
    </div>
  );
}

createRoot(container).render(<Viewer />);
