import './replay.css';
import { ArrowLeft, ArrowRight, Download } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useRef, useState } from 'react';
import type { ReplayTarget } from '../../../shared/api/replay-frame.ts';
import {
  REPLAY_SANDBOX,
  type ReplayCommand,
  type ReplayState,
  replayState,
  unfollowedLink,
} from '../../../shared/api/replay-frame.ts';
import { useReadingKeys } from '../../app/use-keys.ts';
import { IconButton } from '../../ui/button.tsx';
import { formatMoment } from '../../ui/format.ts';
import { AddressBar, type Finder } from './address-bar.tsx';
import { UnfollowedLinkNote } from './unfollowed-link-note.tsx';

/** An empty timestamp in `target` means the latest capture. */
interface Props {
  /** Captured pages run below this address, which has a path only in a published site. */
  origin: string;
  target: ReplayTarget;
  /** The page on show is loaded again when this rises. */
  revision?: number;
  finder?: Finder;
  onShown?: (shown: ReplayTarget & Pick<ReplayState, 'isWithdrawn' | 'about'>) => void;
  /** `date` wraps the capture date, and `above` and `below` surround the page. */
  date?: (badge: ReactNode) => ReactNode;
  above?: ReactNode;
  below?: ReactNode;
  /** This content replaces the page, for a file that a frame cannot show. */
  instead?: ReactNode;
  children?: ReactNode;
}

function CaptureDate({ state }: { state: ReplayState }) {
  if (!state.capturedAt) return <span className="badge failed">Not captured</span>;
  return (
    <span className={state.cutShort ? 'badge incomplete' : 'badge'} title="When this page was captured">
      {state.cutShort ? 'Cut short' : 'Captured'} {formatMoment(state.capturedAt)}
    </span>
  );
}

export function ReplayPane({
  origin,
  target,
  revision = 0,
  finder,
  onShown,
  date = (badge) => badge,
  above,
  below,
  instead,
  children,
}: Props) {
  const frame = useRef<HTMLIFrameElement>(null);
  /** An address that is entered before the frame listens is opened in place of the target. */
  const enteredEarly = useRef<string>(undefined);
  const [isReady, setReady] = useState(false);
  const [state, setState] = useState<ReplayState>();
  const [unfollowed, setUnfollowed] = useState<string>();
  const send = useCallback(
    (command: ReplayCommand) => frame.current?.contentWindow?.postMessage(command, origin),
    [origin],
  );
  useReadingKeys((screens) => send({ type: 'scroll', screens }));
  const timestamp = state?.capturedAt ?? (target.timestamp || '9999');

  useEffect(() => {
    const onMessage = (event: MessageEvent) => {
      if (event.origin !== new URL(origin).origin || event.source !== frame.current?.contentWindow) return;
      const link = unfollowedLink.safeParse(event.data).data;
      if (link) return setUnfollowed(link.unfollowed);
      const reported = replayState.safeParse(event.data).data;
      if (!reported) return;
      setReady(true);
      if (reported.url === '') return;
      setState(reported);
      setUnfollowed(undefined);
      onShown?.({
        url: reported.url,
        timestamp: reported.capturedAt ?? '',
        isWithdrawn: reported.isWithdrawn,
        about: reported.about,
      });
    };
    addEventListener('message', onMessage);
    return () => removeEventListener('message', onMessage);
  }, [origin, onShown]);

  useEffect(() => {
    if (isReady) send({ type: 'open', url: enteredEarly.current ?? target.url, timestamp: target.timestamp || '9999' });
    enteredEarly.current = undefined;
  }, [isReady, send, target]);

  useEffect(() => {
    if (revision > 0) send({ type: 'reload' });
  }, [revision, send]);

  function go(url: string) {
    if (isReady) send({ type: 'open', url, timestamp });
    else enteredEarly.current = url;
  }

  return (
    <section className="replay" aria-label="Replay">
      <div className="toolbar">
        <IconButton
          icon={ArrowLeft}
          label="Back"
          isDisabled={!state?.canGoBack}
          onPress={() => send({ type: 'back' })}
        />
        <IconButton
          icon={ArrowRight}
          label="Forward"
          isDisabled={!state?.canGoForward}
          onPress={() => send({ type: 'forward' })}
        />
        <AddressBar url={state?.url ?? target.url} finder={finder} onGo={go} />
        <div className="row capture-date">{state && date(<CaptureDate state={state} />)}</div>
        <IconButton
          icon={Download}
          label="Save a copy"
          isDisabled={!state?.capturedAt}
          onPress={() => location.assign(`${origin}/copy/${timestamp}/${state?.url}`)}
        />
        {children}
      </div>
      {above}
      {unfollowed && <UnfollowedLinkNote url={unfollowed} onClose={() => setUnfollowed(undefined)} />}
      <iframe
        ref={frame}
        title="Replay"
        src={`${origin}/frame.html`}
        sandbox={REPLAY_SANDBOX}
        allow="fullscreen"
        hidden={Boolean(instead)}
      />
      {instead}
      {below}
    </section>
  );
}
