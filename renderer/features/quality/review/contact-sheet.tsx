import { Flag, ImageOff, Maximize2 } from 'lucide-react';
import type { Proof } from '../../../../shared/api/quality.ts';
import { formatBytes, formatCount } from '../../../../shared/quantities.ts';
import { readableUrl } from '../../../../shared/url/readable.ts';
import { useEngine } from '../../../app/queries.ts';
import { useApp } from '../../../app/store.ts';
import { EmptyState } from '../../../ui/feedback.tsx';
import { useVisibleRange } from '../../../ui/use-visible-range.ts';
import { VirtualGrid } from '../../../ui/virtual-grid.tsx';
import { Thumbnail } from '../../../app/thumbnail.tsx';

function PagePictures({ proof }: { proof: Proof }) {
  return (
    <div className="pair">
      <figure>
        {proof.hasPicture ? (
          <Thumbnail page={proof} />
        ) : (
          <div className="thumbnail placeholder" title="A capture takes pictures only of pages that have scripts">
            No picture was taken
          </div>
        )}
        <figcaption>At capture</figcaption>
      </figure>
      <figure>
        <Thumbnail page={proof} replayedAt={proof.checkedAt ?? 0} />
        <figcaption>In replay</figcaption>
      </figure>
    </div>
  );
}

function DocumentPicture({ proof, size, pages, remark }: { proof: Proof } & NonNullable<Proof['document']>) {
  return (
    <div className="pair">
      <figure>
        <Thumbnail page={proof} />
        <figcaption>Document</figcaption>
      </figure>
      <div className="proof-facts">
        <span className="clip">{proof.mime}</span>
        <span>{[pages && formatCount(pages, 'page'), formatBytes(size)].filter(Boolean).join(', ')}</span>
        <span className="muted">{remark}</span>
      </div>
    </div>
  );
}

function ProofCard({ proof, onEnlarge }: { proof: Proof; onEnlarge: () => void }) {
  const { title, url, faults, checkedAt, document, isFlagged, note } = proof;
  return (
    <div className="page-card proof" title={[title, url, ...faults, note].join('\n').trim()}>
      {/* An option can hold no button. The keyboard has Space for this. */}
      <span
        className="enlarge"
        aria-hidden
        title="Large view"
        onClick={(event) => {
          event.stopPropagation();
          onEnlarge();
        }}
      >
        <Maximize2 />
      </span>
      {document ? <DocumentPicture proof={proof} {...document} /> : <PagePictures proof={proof} />}
      <div className="row">
        {isFlagged && <Flag className="flag" role="img" aria-label="Flagged" />}
        <strong className="clip spacer">{title || readableUrl(url)}</strong>
        {faults.length > 0 && <span className="badge failed clip">{faults.join(' · ')}</span>}
        {faults.length === 0 && checkedAt === null && !document && <span className="badge">Not checked</span>}
      </div>
      {note ? <q className="clip">{note}</q> : <span className="clip muted">{readableUrl(url)}</span>}
    </div>
  );
}

export function ContactSheet({
  capture,
  seeds,
  reveal,
  isCovered,
  onEnlarge,
}: {
  capture: string;
  seeds: string[] | null;

  /** The large view was last on the page at this index. */
  reveal: number | undefined;
  isCovered: boolean;
  onEnlarge: (index: number) => void;
}) {
  const replaying = useApp((state) => state.replaying);
  const { offset, limit, onVisible } = useVisibleRange();
  const query = { capture, seeds, offset, limit };
  const { value, input } = useEngine('quality.proofs', query, { isWanted: !isCovered });
  const proofAt = (index: number) => value?.proofs[index - input.offset];

  if (value?.total === 0) {
    return (
      <EmptyState icon={ImageOff} title="No page to show">
        <p>Nothing was captured here. The findings tell what went wrong.</p>
      </EmptyState>
    );
  }
  return (
    <VirtualGrid
      label="Pages, the worst first"
      count={value?.total ?? 0}
      minItemWidth={400}
      rowHeight={(width) => ((width - 20) / 2) * (5 / 8) + 82}
      onVisible={onVisible}
      reveal={reveal}
      onSpace={onEnlarge}
      onChoose={(index) => useApp.setState({ replaying: proofAt(index) ?? replaying })}
      isChosen={(index) => replaying !== null && proofAt(index)?.url === replaying.url}
    >
      {(index) => {
        const proof = proofAt(index);
        return proof && <ProofCard proof={proof} onEnlarge={() => onEnlarge(index)} />;
      }}
    </VirtualGrid>
  );
}
