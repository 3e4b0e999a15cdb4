import { X } from 'lucide-react';
import { formatCount } from '../../../../shared/quantities.ts';
import { IconButton } from '../../../ui/button.tsx';
import { Message } from '../../../ui/feedback.tsx';

const SHOWN = 100;

/** Explains why cells of the last edit were left as they were. */
export function Refusals({ refusals, onDismiss }: { refusals: string[]; onDismiss: () => void }) {
  if (refusals.length === 0) return null;
  return (
    <div className="refusals">
      <Message kind="problem">
        {refusals.slice(0, SHOWN).map((refusal, at) => (
          <p key={at}>{refusal}</p>
        ))}
        {refusals.length > SHOWN && <p>And {formatCount(refusals.length - SHOWN, 'more cell')}.</p>}
      </Message>
      <IconButton icon={X} label="Hide these messages" onPress={onDismiss} />
    </div>
  );
}
