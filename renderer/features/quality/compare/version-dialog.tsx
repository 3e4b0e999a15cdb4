import './compare.css';
import { useState } from 'react';
import type { Memento } from '../../../../shared/api/comparisons.ts';
import { readableUrl } from '../../../../shared/url/readable.ts';
import { Thumbnail } from '../../../app/thumbnail.tsx';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { formatMoment } from '../../../ui/format.ts';
import { PictureDifference, TextDifference } from './page-difference.tsx';

interface Props {
  url: string;
  /** There are at least two, the earliest first. */
  versions: Memento[];
  /** The version with this timestamp is on show. */
  shown: string;
  onClose: () => void;
}

/** The version on show is compared with the last one that differs from it, or else with a neighbour. */
function firstPair(versions: Memento[], shown: string): [number, number] {
  const at = versions.findIndex(({ timestamp }) => timestamp === shown);
  const later = at < 0 ? versions.length - 1 : Math.max(1, at);
  const lastChange = versions.slice(0, later + 1).findLastIndex(({ differs }) => differs);
  return [(lastChange < 0 ? later : lastChange) - 1, later];
}

/** Compares two versions of one page. */
export function VersionDialog({ url, versions, shown, onClose }: Props) {
  const [pair, setPair] = useState<number[]>(() => firstPair(versions, shown));
  const [before, after] = pair.map((at) => versions[at]);
  return (
    <Dialog title="Compare versions" isWide isDismissable onClose={onClose}>
      <div className="version-pair" tabIndex={0} role="group" aria-label="Differences">
        <p className="muted">{readableUrl(url)}</p>
        <div className="versions">
          {['From', 'To'].map((label, side) => {
            const page = (side === 0 ? before : after)?.page;
            return (
              <div key={label}>
                {page && <Thumbnail page={page} />}
                <label className="check">
                  {label}
                  <select value={pair[side]} onChange={({ target }) => setPair(pair.with(side, Number(target.value)))}>
                    {versions.map(({ capture, timestamp }, at) => (
                      <option key={capture} value={at}>
                        {formatMoment(timestamp)}
                      </option>
                    ))}
                  </select>
                </label>
              </div>
            );
          })}
          {before?.page && after?.page && <PictureDifference before={before.page.id} after={after.page.id} />}
        </div>
        {before && after && <TextDifference before={before.capture} after={after.capture} />}
      </div>
      <footer>
        <Button onPress={onClose}>Close</Button>
      </footer>
    </Dialog>
  );
}
