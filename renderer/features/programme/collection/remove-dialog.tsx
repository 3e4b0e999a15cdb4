import { useState } from 'react';
import type { ListedCollection } from '../../../../shared/api/collections.ts';
import { messageOf } from '../../../../shared/problem.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import { api } from '../../../app/api.ts';
import { widenScope } from '../../../app/navigation.ts';
import { notify } from '../../../app/notices.tsx';
import { useApp } from '../../../app/store.ts';
import { Button } from '../../../ui/button.tsx';
import { Dialog } from '../../../ui/dialog.tsx';
import { Message } from '../../../ui/feedback.tsx';

interface Props {
  collection: ListedCollection;
  onRemoved: () => void;
  onClose: () => void;
}

export function RemoveCollectionDialog({ collection, onRemoved, onClose }: Props) {
  const { name, seeds, access } = collection;
  const [error, setError] = useState<string>();

  async function remove() {
    await api.call('collections.remove', { name });
    if (useApp.getState().scope.collection === name) widenScope();
    const undo = () => api.call('collections.save', { ...collection, join: seeds });
    notify({ message: `The collection “${name}” was removed.`, isProblem: false, undo });
    onRemoved();
  }

  return (
    <Dialog title={`Remove “${name}”?`} onClose={onClose}>
      <p>
        Its record, settings and schedule go. Its {formatCount(seeds.length, 'site')} and all captures stay in the
        archive.
      </p>
      {access && seeds.length > 0 && <p>The sites stay closed: “{access}” is written under Access for each of them.</p>}
      {error && <Message kind="problem">{error}</Message>}
      <footer>
        <Button onPress={onClose}>Cancel</Button>
        <Button isDestructive onPress={() => void remove().catch((failure: unknown) => setError(messageOf(failure)))}>
          Remove the collection
        </Button>
      </footer>
    </Dialog>
  );
}
