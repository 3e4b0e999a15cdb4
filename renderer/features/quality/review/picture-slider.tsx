import { ChevronsLeftRight } from 'lucide-react';
import type { Proof } from '../../../../shared/api/quality.ts';
import { Thumbnail } from '../../../app/thumbnail.tsx';

interface Props {
  proof: Proof;
  /** The capture's picture covers this percentage of the width, from the left. */
  split: number;
  onSplit: (split: number) => void;
}

/** Lays the capture's picture over the replay's, with a slider between them. */
export function PictureSlider({ proof, split, onSplit }: Props) {
  const replayed = <Thumbnail page={proof} replayedAt={proof.checkedAt ?? 0} />;
  if (proof.document || !proof.hasPicture) {
    return (
      <figure className="picture-slider">
        <figcaption>
          {proof.document ? 'Document' : 'In replay. A capture takes pictures only of pages that have scripts.'}
        </figcaption>
        <div className="pictures">{proof.document ? <Thumbnail page={proof} /> : replayed}</div>
      </figure>
    );
  }
  return (
    <figure className="picture-slider">
      <figcaption>
        <span>At capture</span>
        <span>In replay</span>
      </figcaption>
      <div className="pictures">
        {replayed}
        <div className="captured" style={{ clipPath: `inset(0 ${100 - split}% 0 0)` }}>
          <Thumbnail page={proof} />
        </div>
        <input
          type="range"
          aria-label="Share of the picture from the capture"
          value={split}
          onChange={({ target }) => onSplit(target.valueAsNumber)}
        />
        <div className="divider" style={{ left: `${split}%` }}>
          <ChevronsLeftRight />
        </div>
      </div>
    </figure>
  );
}
