import { type KeyboardEvent, useLayoutEffect, useRef, useState } from 'react';
import type { SheetColumn } from './model.ts';

/** Says where the selection goes after an edit. `all` writes the text to every selected cell instead. */
export type Exit = 'up' | 'down' | 'left' | 'right' | 'next' | 'previous' | 'stay' | 'all' | 'away';

export interface Draft {
  text: string;
  /** The flag is set if the edit began by typing over the cell. Arrow keys then leave it, as in Excel. */
  isTyped: boolean;
}

interface Props {
  column: SheetColumn;
  draft: Draft;
  /** The text is null if the edit is abandoned. */
  onDone: (text: string | null, exit: Exit) => void;
}

const ARROWS: Record<string, Exit> = { ArrowUp: 'up', ArrowDown: 'down', ArrowLeft: 'left', ArrowRight: 'right' };

function exitFor({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent, isTyped: boolean): Exit | undefined {
  if (key === 'Enter' && (ctrlKey || metaKey)) return 'all';
  if (key === 'Enter') return shiftKey ? 'up' : 'down';
  if (key === 'Tab') return shiftKey ? 'previous' : 'next';
  return isTyped ? ARROWS[key] : undefined;
}

export function CellEditor({ column: { heading, choices, takesAnyText }, draft, onDone }: Props) {
  const input = useRef<HTMLTextAreaElement>(null);
  const isDone = useRef(false);
  const [text, setText] = useState(draft.text);
  const typed = text.toLowerCase();
  const fits = (choice: string) =>
    takesAnyText ? choice.toLowerCase() === typed : choice.toLowerCase().startsWith(typed);
  const chosen = text === '' ? undefined : choices?.find(fits);

  useLayoutEffect(() => {
    input.current?.focus({ preventScroll: true });
    input.current?.setSelectionRange(draft.text.length, draft.text.length);
  }, [draft]);

  // Giving the focus back to the sheet would end the edit a second time.
  function finish(value: string | null, exit: Exit) {
    if (isDone.current) return;
    isDone.current = true;
    onDone(value, exit);
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (event.nativeEvent.isComposing) return;
    const exit = exitFor(event, draft.isTyped);
    if (event.key === 'Escape') finish(null, 'stay');
    else if (choices && (event.key === 'ArrowDown' || event.key === 'ArrowUp')) {
      const at = chosen === undefined ? -1 : choices.indexOf(chosen);
      setText(choices.at(event.key === 'ArrowDown' ? (at + 1) % choices.length : Math.max(at, 0) - 1) ?? '');
    } else if (event.key === 'Enter' && event.altKey) {
      const field = event.currentTarget;
      field.setRangeText('\n', field.selectionStart, field.selectionEnd, 'end');
      setText(field.value);
    } else if (exit) finish(chosen ?? text, exit);
    else return;
    event.preventDefault();
  }

  return (
    <div className="cell-editor">
      <textarea
        ref={input}
        aria-label={heading}
        spellCheck={false}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={onKeyDown}
        onBlur={() => document.hasFocus() && finish(chosen ?? text, 'away')}
      />
      {choices && (
        <div className="popover" role="listbox" aria-label="Choices" onMouseDown={(event) => event.preventDefault()}>
          {choices.map((choice) => (
            <div key={choice} role="option" aria-selected={choice === chosen} onClick={() => finish(choice, 'stay')}>
              {choice}
            </div>
          ))}
        </div>
      )}
    </div>
  );
}
