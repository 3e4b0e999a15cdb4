import { useState } from 'react';
import { type Operator, operator } from '../../../shared/api/operator.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { useOperatorPrompt } from '../../app/operator-prompt.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Message } from '../../ui/feedback.tsx';

function OperatorForm({ known, resolve }: { known: Operator | null; resolve: (isSaved: boolean) => void }) {
  const [error, setError] = useState<string>();
  return (
    <Dialog title="Who is capturing?" onClose={() => resolve(false)}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          const { data, error: fault } = operator.safeParse(Object.fromEntries(new FormData(event.currentTarget)));
          if (data) attempt(api.call('operator.set', data).then(() => resolve(true)));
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
