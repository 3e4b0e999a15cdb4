import { useCallback } from 'react';
import { api } from '../../../app/api.ts';
import { formatMoment } from '../../../ui/format.ts';
import { useQuery } from '../../../ui/use-query.ts';

function Snapshot({ id, timestamp }: { id: number; timestamp: string }) {
  const { value: picture } = useQuery(useCallback(() => api.call('exact.picture', { id }), [id]));
  return (
    <figure>
      {picture && <img src={picture} alt="The page as it was on show" />}
      <figcaption className="muted">Taken {formatMoment(timestamp)}</figcaption>
    </figure>
  );
}

/** Shows the snapshots that people took of a page in exact replay. */
export function Snapshots({ url }: { url: string }) {
  const { value: snapshots = [] } = useQuery(useCallback(() => api.call('exact.snapshots', { url }), [url]));
  if (snapshots.length === 0) return null;
  return (
    <>
      <h3>Snapshots</h3>
      {snapshots.map((snapshot) => (
        <Snapshot key={snapshot.id} {...snapshot} />
      ))}
    </>
  );
}
