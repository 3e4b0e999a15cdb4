import { useEffect, useState } from 'react';
import { api } from '../../app/api.ts';
import { useOpeningJob } from '../../app/jobs.tsx';
import { attempt } from '../../app/notices.tsx';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { ProgressBar } from '../../ui/feedback.tsx';

/** An archive whose cache is in order opens sooner than this. */
const SHOWN_AFTER_MS = 800;

/** Shows the progress of an archive that has its cache built again on opening. */
export function IndexingDialog() {
  const job = useOpeningJob();
  const id = job?.id;
  const [slowId, setSlowId] = useState<number>();
  useEffect(() => {
    const timer = setTimeout(() => setSlowId(id), SHOWN_AFTER_MS);
    return () => clearTimeout(timer);
  }, [id]);
  if (!job || job.id !== slowId || job.total === 0) return null;
  return (
    <Dialog title="Indexing the archive" onClose={() => {}}>
      <p>
        Its index is missing, unfinished or from another version of Stillweb, and is being made from the captures.
        Nothing is lost. A large archive takes some minutes.
      </p>
      <ProgressBar share={job.done / job.total} />
      <footer>
        <Button onPress={() => attempt(api.call('jobs.stop', { id: job.id }))}>Stop</Button>
      </footer>
    </Dialog>
  );
}
