import { useState } from 'react';
import { formatCount } from '../../../shared/quantities.ts';
import { patternForShown } from '../../../shared/scope/escape-pattern.ts';
import { readableUrl } from '../../../shared/url/readable.ts';
import { api } from '../../app/api.ts';
import { attempt, notify } from '../../app/notices.tsx';
import { useEngine } from '../../app/queries.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Message } from '../../ui/feedback.tsx';

/** Shows the queue of the running capture, and takes a part of it out. */
export function ExcludeDialog({ onClose }: { onClose: () => void }) {
  const [text, setText] = useState('');
  const [isExpression, setExpression] = useState(false);
  const pattern = isExpression ? text.trim() : patternForShown(text.trim());
  const { value, error } = useEngine('crawls.exclude', { pattern: pattern || '^', apply: false });
  const addresses = formatCount(value?.count ?? 0, 'address', 'addresses');

  async function exclude() {
    const { count } = await api.call('crawls.exclude', { pattern, apply: true });
    notify({
      message: `Excluded ${formatCount(count, 'address', 'addresses')}, and any like them that this capture finds later.`,
      isProblem: false,
    });
    onClose();
  }

  return (
    <Dialog title="Still to fetch" isWide onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          attempt(exclude());
        }}
      >
        <label className="field">
          Exclude addresses that contain
          <input
            autoFocus
            maxLength={1000}
            spellCheck={false}
            value={text}
            placeholder="/calendar/"
            onChange={(event) => setText(event.target.value)}
          />
        </label>
        <label className="check">
          <input type="checkbox" checked={isExpression} onChange={(event) => setExpression(event.target.checked)} />
          Advanced: this is a regular expression
        </label>
        {error ? (
          <Message kind="problem">{error}</Message>
        ) : (
          <p role="status">
            {pattern ? `This would remove ${addresses} from the queue.` : `The queue holds ${addresses}.`}
          </p>
        )}
        <ul className="queue" tabIndex={0} aria-label="Addresses in the queue">
          {!error &&
            value?.examples.map((url, at) => (
              <li key={at} className="clip">
                {readableUrl(url)}
              </li>
            ))}
        </ul>
        <footer>
          <Button onPress={onClose}>Close</Button>
          <Button isPrimary type="submit" isDisabled={pattern === '' || error !== undefined}>
            Exclude
          </Button>
        </footer>
      </form>
    </Dialog>
  );
}
