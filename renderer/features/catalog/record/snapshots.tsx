import { useEngine } from '../../../app/queries.ts';
import { formatMoment } from '../../../ui/format.ts';

function Snapshot({ id, timestamp }: { id: number; timestamp: string }) {
  const { value: picture } = useEngine('exact.picture', { id });
  return (
    <figure>
      {picture && <img src={picture} alt="The page as it was on show" />}
      <figcaption className="muted">Taken {formatMoment(timestamp)}</figcaption>
    </figure>
  );
}

/** Shows the snapshots that people took of a page in exact replay. */
export function Snapshots({ url }: { url: string }) {
  const { value: snapshots = [] } = useEngine('exact.snapshots', { url });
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
