import { Button } from '../../../ui/button.tsx';
import { Message } from '../../../ui/feedback.tsx';
import { useCatalog } from '../state.ts';
import { KeyStop } from './key-stop.tsx';

interface Props {
  number: number;
  /** This has been typed since the record was asked for, or is undefined if no key was pressed. */
  lost: string | undefined;
  onLost: (lost: string | undefined) => void;
}

/**
 * Stands in for a record that has not arrived. If keys are pressed meanwhile, it stays until the user has seen that,
 * since the rest of a word would otherwise be saved as a value.
 */
export function AwaitedRecord({ number, lost, onLost }: Props) {
  const focusAt = useCatalog((state) => state.focusAt);
  return (
    <KeyStop
      label="Waiting for the record"
      className="awaited-record"
      focusOn={focusAt}
      onStopped={(text) => onLost((lost ?? '') + text)}
      onEscape={() => onLost(undefined)}
    >
      {lost === undefined ? (
        <p className="muted">Opening no. {number}…</p>
      ) : (
        <>
          <Message kind="problem">
            No. {number} was not open yet, so {lost.trim() ? `“${lost.trim()}”` : 'what you pressed'} went into no
            record.
          </Message>
          <Button onPress={() => onLost(undefined)}>
            Go on <kbd>Esc</kbd>
          </Button>
        </>
      )}
    </KeyStop>
  );
}
