import { useState } from 'react';
import type { Refusal } from '../../../shared/api/seeds.ts';
import type { Repetition } from '../../../shared/api/settings.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { reloadRecords } from '../../app/queries.ts';
import { useApp } from '../../app/store.ts';
import { Button } from '../../ui/button.tsx';
import { Message } from '../../ui/feedback.tsx';

/** New sites get `repeat`, the schedule that all the others have. */
export function AddSites({ repeat }: { repeat: Repetition | undefined }) {
  const [text, setText] = useState('');
  const [refused, setRefused] = useState<Refusal[]>([]);

  async function add() {
    const collection = useApp.getState().scope.collection ?? undefined;
    const result = await api.call('seeds.add', {
      lines: text.split('\n'),
      settings: { kind: 'eprints', repeat },
      collection,
    });
    setText(result.refused.map((refusal) => refusal.text).join('\n'));
    setRefused(result.refused);
    reloadRecords();
  }

  return (
    <form
      className="add-sites"
      onSubmit={(event) => {
        event.preventDefault();
        attempt(add());
      }}
    >
      <label className="field">
        Researchers’ sites, one on each line. A spreadsheet of them can be imported under Seeds.
        <textarea
          required
          rows={2}
          spellCheck={false}
          value={text}
          placeholder="https://example.edu/~name/papers/"
          onChange={(event) => setText(event.target.value)}
        />
      </label>
      <Button type="submit">Add sites</Button>
      {refused[0] && <Message kind="problem">{refused[0].reason} What was not added is still in the box.</Message>}
    </form>
  );
}
