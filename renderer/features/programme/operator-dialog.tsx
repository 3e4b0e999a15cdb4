import { useState } from 'react';
import { type Operator, operator } from '../../../shared/api/operator.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { useOperatorPrompt } from '../../app/operator-prompt.ts';
import { useEngine } from '../../app/queries.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Message } from '../../ui/feedback.tsx';

function OperatorForm({ known, resolve }: { known: Operator | null; resolve: (isSaved: boolean) => void }) {
  const [error, setError] = useState<string>();
  const person = useEngine('operator.name').value;

  async function save(given: Operator, name: string) {
    await api.call('operator.set', given);
    await api.call('operator.setName', { name });
    resolve(true);
  }

  if (!person) return null;
  return (
    <Dialog title="Who is capturing?" onClose={() => resolve(false)}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          const typed = Object.fromEntries(new FormData(event.currentTarget));
          const { data, error: fault } = operator.safeParse(typed);
          if (data) attempt(save(data, typed.name as string));
          else setError(fault.issues[0]?.message);
        }}
      >
        <p className="muted">
          Every site that you capture is told this, so that its owner can reach you rather than block you. You may leave
          either empty.
        </p>
        <label className="field">
          A web page about your archiving
          <input autoFocus name="url" defaultValue={known?.url} placeholder="https://library.example.org/archiving" />
        </label>
        <label className="field">
          Your e-mail address
          <input name="email" defaultValue={known?.email} placeholder="archive@example.org" />
        </label>
        <label className="field">
          Your name, for the archive’s history. Sites are not told it.
          <input
            name="name"
            maxLength={200}
            defaultValue={person.isChosen ? person.name : ''}
            placeholder={person.name}
          />
        </label>
        {error && <Message kind="problem">{error}</Message>}
        <footer>
          <Button onPress={() => resolve(false)}>Cancel</Button>
          <Button isPrimary type="submit">
            Continue
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}

export function OperatorDialog() {
  const prompt = useOperatorPrompt((state) => state.prompt);
  return prompt && <OperatorForm {...prompt} />;
}
