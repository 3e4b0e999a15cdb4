import type { FullRecord } from '../../../../shared/api/catalog.ts';
import { formatBytes } from '../../../../shared/quantities.ts';
import { api } from '../../../app/api.ts';
import { attempt } from '../../../app/notices.tsx';
import { OpenExactlyButton } from '../../../app/open-exactly.tsx';
import { reloadRecords } from '../../../app/queries.ts';
import { Button } from '../../../ui/button.tsx';
import { formatMoment } from '../../../ui/format.ts';
import { TechnicalMetadata } from '../../analysers/technical-metadata.tsx';
import { Snapshots } from './snapshots.tsx';

interface Props {
  record: FullRecord;
  onShow: (capture: FullRecord['captures'][number]) => void;
}

export function Details({ record, onShow }: Props) {
  const { id, url, seed, kind, technical, captures } = record;
  const facts = {
    Address: kind === 'file' ? '' : url,
    [kind === 'harvested' ? 'Repository' : 'Seed']: seed,
    ...technical,
  };
  return (
    <div className="record-details">
      <dl className="facts">
        {Object.entries(facts)
          .filter(([, text]) => text)
          .map(([label, text]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{text}</dd>
            </div>
          ))}
      </dl>
      {captures.length > 0 && (
        <>
          <h3>Captures</h3>
          <ul aria-label="Captures of this record">
            {captures.map((capture, at) => (
              <li key={at} className="row">
                <button
                  type="button"
                  className="link"
                  disabled={!capture.url.startsWith('http')}
                  onClick={() => onShow(capture)}
                >
                  {formatMoment(capture.timestamp)}
                </button>
                <span className="muted">
                  {formatBytes(capture.size)}
                  {at < captures.length - 1 && (capture.isChanged ? ', changed' : ', unchanged')}
                </span>
                {capture.url.startsWith('http') && <OpenExactlyButton target={capture} />}
              </li>
            ))}
          </ul>
          <div>
            <Button onPress={() => attempt(api.call('catalog.redraft', { id }).then(reloadRecords))}>
              Read the object again
            </Button>
          </div>
        </>
      )}
      <Snapshots url={url} />
      {captures.length > 0 && kind !== 'harvested' && <TechnicalMetadata recordId={id} />}
    </div>
  );
}
