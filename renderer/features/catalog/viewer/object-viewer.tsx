// The viewer makes no engine calls, so that it works in a window of its own too.
import './viewer.css';
import { Download, ExternalLink, FileX, Library } from 'lucide-react';
import { type ComponentType, type ReactNode, useContext, useMemo, useRef } from 'react';
import type { ReplayTarget } from '../../../../shared/api/replay-frame.ts';
import type { Viewable } from '../../../../shared/api/search.ts';
import { OWN_WINDOW, objectPath, viewerFor } from '../../../../shared/metadata/viewing.ts';
import { ReplayOrigin } from '../../../app/config.ts';
import { useReadingKeys } from '../../../app/use-keys.ts';
import { IconButton } from '../../../ui/button.tsx';
import { EmptyState } from '../../../ui/feedback.tsx';
import { useLoaded } from '../../../ui/queries.ts';
import { ReplayPane } from '../../replay/replay-pane.tsx';
import { PagedDocument } from './paged-document.tsx';

export function OwnWindowButton({ id, isDisabled }: { id: string; isDisabled?: boolean }) {
  return (
    <IconButton
      icon={ExternalLink}
      label="View in a window of its own"
      isDisabled={isDisabled}
      onPress={() => open(OWN_WINDOW + id, '_blank', 'popup,noopener,width=1100,height=800')}
    />
  );
}

function ExtractedText({ id }: { id: string }) {
  const { value } = useLoaded('extractedText', id, async () => (await fetch(objectPath(id, 'text'))).text());
  if (value === '')
    return <p className="muted">This file cannot be shown here. Save a copy to open it in another program.</p>;
  return <pre dir="auto">{value}</pre>;
}

function contentOf({ id, title, pages, ...object }: Viewable): ReactNode {
  const file = objectPath(id, 'file');
  switch (viewerFor(object)) {
    case 'image':
      return <img src={file} alt={title} />;
    case 'video':
      return <video src={file} controls preload="metadata" />;
    case 'audio':
      return <audio src={file} controls preload="metadata" />;
    case 'pages':
      return pages ? (
        <PagedDocument pathOf={(page) => objectPath(id, `page/${page}`)} pages={pages} />
      ) : (
        <ExtractedText id={id} />
      );
    default:
      return <ExtractedText id={id} />;
  }
}

interface Props {
  object: Viewable;
  /** This capture is shown in place of the latest. */
  capture?: ReplayTarget;
  /** The app's own window passes a pane that can show what a page lacks. */
  Pane?: ComponentType<{ origin: string; target: ReplayTarget }>;
}

export function ObjectViewer({ object, capture, Pane = ReplayPane }: Props) {
  const origin = useContext(ReplayOrigin);
  const { url, timestamp } = capture ?? object;
  const target = useMemo(() => ({ url, timestamp }), [url, timestamp]);
  const viewer = viewerFor(object);
  const content = useRef<HTMLDivElement>(null);
  useReadingKeys((screens) => content.current?.scrollBy(0, screens * content.current.clientHeight));
  if (viewer === 'replay' || timestamp !== object.timestamp) return <Pane origin={origin} target={target} />;
  if (viewer === 'none') {
    const isLeftOut = object.kind === 'leftOut';
    return (
      <EmptyState
        icon={isLeftOut ? FileX : Library}
        title={isLeftOut ? 'Left out for its size' : 'Kept by another repository'}
      >
        <p>The archive has only the record. It points to:</p>
        <code className="pointed-to">{url}</code>
      </EmptyState>
    );
  }
  return (
    <section key={object.id} className="object" aria-label="Object">
      <div className="toolbar">
        <span className="muted spacer clip">{viewer === 'text' ? `Text of ${object.title}` : object.title}</span>
        <IconButton
          icon={Download}
          label="Save a copy"
          onPress={() => location.assign(objectPath(object.id, 'file'))}
        />
      </div>
      <div ref={content} className={`object-content ${viewer}-content`} tabIndex={0}>
        {contentOf(object)}
      </div>
    </section>
  );
}
