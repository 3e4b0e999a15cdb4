import '../programme.css';
import { Lock, PencilLine, Play } from 'lucide-react';
import { useState } from 'react';
import { closedUntil } from '../../../../shared/metadata/access.ts';
import { REPEAT_WORDS } from '../../../../shared/sheet/words.ts';
import { attempt } from '../../../app/notices.tsx';
import { useEngine } from '../../../app/queries.ts';
import { useSites } from '../../../app/scope.ts';
import { startCapture } from '../../../app/start-capture.ts';
import { Button } from '../../../ui/button.tsx';
import { CollectionDialog } from './collection-dialog.tsx';

export function CollectionButtons({ name }: { name: string }) {
  const [isEditing, setEditing] = useState(false);
  const active =
    useSites()?.filter(({ collections, status }) => collections.includes(name) && status !== 'retired') ?? [];
  return (
    <>
      <Button icon={PencilLine} onPress={() => setEditing(true)}>
        Edit collection…
      </Button>
      <Button
        isPrimary
        icon={Play}
        isDisabled={active.length === 0}
        onPress={() => attempt(startCapture(active.map(({ url }) => url)))}
      >
        Capture all
      </Button>
      {isEditing && <CollectionDialog name={name} onClose={() => setEditing(false)} />}
    </>
  );
}

/** Shows a collection's description, schedule and closure in one line, if it has any. */
export function CollectionSummary({ name }: { name: string }) {
  const found = useEngine('collections.list').value?.find((one) => one.name === name);
  const [now] = useState(Date.now);
  if (!found) return null;
  const { record, access, settings } = found;
  const schedule = settings.paused
    ? 'Paused'
    : settings.repeat && settings.repeat !== 'never' && REPEAT_WORDS[settings.repeat];
  const isClosed = closedUntil(access) > now;
  if (!record.description && !schedule && !isClosed) return null;
  return (
    <section className="collection-summary row" aria-label="About the collection">
      {isClosed && (
        <span className="badge stopped">
          <Lock /> {access}
        </span>
      )}
      {schedule && <span className="badge">{schedule}</span>}
      <p className="clip muted" dir="auto" title={record.description}>
        {record.description}
      </p>
    </section>
  );
}
