import { useContext } from 'react';
import { explainChange, type PageChange, type PageVersion, type Passage } from '../../../../shared/api/comparisons.ts';
import { useEngine } from '../../../app/queries.ts';
import { useApp } from '../../../app/store.ts';
import { Message } from '../../../ui/feedback.tsx';
import { formatMoment } from '../../../ui/format.ts';
import { Thumbnail } from '../../../app/thumbnail.tsx';
import { Timeline } from '../../replay/timeline.tsx';
import { ShownCapture } from '../shown-capture.ts';

/** Pictures are found by the IDs of pages, and texts by those of responses. */
interface Pair {
  before: number;
  after: number;
}

const TAGS = { same: 'span', added: 'ins', removed: 'del', folded: 'small' } as const;

const replay = (url: string, timestamp: string) => useApp.setState({ replaying: { url, timestamp } });

function Version({ label, page }: { label: string; page: PageVersion }) {
  return (
    <button type="button" title="Replay it" onClick={() => replay(page.url, page.timestamp)}>
      <Thumbnail page={page} />
      {label} <span className="muted">{formatMoment(page.timestamp)}</span>
    </button>
  );
}

export function PictureDifference({ before, after }: Pair) {
  const { value } = useEngine('compare.picture', { before, after });
  if (!value) return null;
  return (
    <div>
      <img className="thumbnail" src={value.marked} alt="The later picture, with what differs in red" />
      {value.share === 0 ? 'The pictures are the same' : `${Math.ceil(value.share * 100)}% of the picture differs`}
    </div>
  );
}

function Passages({ passages }: { passages: Passage[] }) {
  if (passages.length === 0) return <p className="muted">It has no text to compare.</p>;
  if (!passages.some(({ kind }) => kind === 'added' || kind === 'removed'))
    return <p className="muted">It is the same.</p>;
  return (
    <p className="passages">
      {passages.map(({ kind, text }, at) => {
        const Tag = TAGS[kind];
        return <Tag key={at}>{text}</Tag>;
      })}
    </p>
  );
}

export function TextDifference({ before, after }: Pair) {
  const { value, error } = useEngine('compare.text', { before, after });
  return (
    <>
      <h3>Text</h3>
      {error && <Message kind="problem">{error}</Message>}
      {value && <Passages passages={value} />}
    </>
  );
}

export function PageDifference({ change }: { change: PageChange }) {
  const { url, title, before, after } = change;
  const crawl = useContext(ShownCapture);
  return (
    <section className="page-difference" aria-label="Differences">
      <header>
        <h3>{title || url}</h3>
        {title && <p className="muted">{url}</p>}
        <p>{explainChange(change)}</p>
      </header>
      <div className="versions">
        {before && <Version label="Earlier" page={before} />}
        {after && <Version label="Later" page={after} />}
        {before && after && <PictureDifference before={before.id} after={after.id} />}
      </div>
      <h3>Captures of this page</h3>
      <Timeline
        url={url}
        crawl={crawl}
        current={[before?.timestamp, after?.timestamp]}
        onChoose={(timestamp) => replay(url, timestamp)}
      />
      {before && after && <TextDifference before={before.capture} after={after.capture} />}
    </section>
  );
}
