import { useState } from 'react';
import { type Operator, operator } from '../../../shared/api/operator.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { useOperatorQuestion } from '../../app/operator-prompt.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Message } from '../../ui/feedback.tsx';

function OperatorForm({ known, answer }: { known: Operator | null; answer: (isSaved: boolean) => void }) {
  const [error, setError] = useState<string>();
  return (
    <Dialog title="Who is capturing?" onClose={() => answer(false)}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          const { data, error: fault } = operator.safeParse(Object.fromEntries(new FormData(event.currentTarget)));
          if (data) attempt(api.call('operator.set', data).then(() => answer(true)));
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
          <Button onPress={() => answer(false)}>Cancel</Button>
          <Button isPrimary type="submit">
            Continue
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}

export function OperatorDialog() {
  const question = useOperatorQuestion((state) => state.question);
  return question && <OperatorForm {...question} />;
}
