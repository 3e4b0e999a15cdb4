// Replays buffered keys. A browser ignores a key that a script presses, so its default action is imitated.

export function replayText(text: string): void {
  document.execCommand('insertText', false, text);
}

function tab({ shiftKey }: KeyboardEvent): void {
  const controls = document.querySelectorAll<HTMLElement>('.record :is(input, textarea, select, summary, button)');
  const stops = [...controls].filter((control) => control.tabIndex >= 0 && !control.matches(':disabled'));
  const next = stops[stops.indexOf(document.activeElement as HTMLElement) + (shiftKey ? -1 : 1)];
  next?.focus();
  if (next instanceof HTMLInputElement) next.select();
}

function move(direction: 'backward' | 'forward', unit: string) {
  return ({ shiftKey, ctrlKey }: KeyboardEvent) => {
    const larger = unit === 'character' ? 'word' : 'documentboundary';
    getSelection()?.modify(shiftKey ? 'extend' : 'move', direction, ctrlKey ? larger : unit);
  };
}

function erase(direction: 'backward' | 'forward') {
  return ({ ctrlKey }: KeyboardEvent) => {
    if (ctrlKey) getSelection()?.modify('extend', direction, 'word');
    document.execCommand(direction === 'backward' ? 'delete' : 'forwardDelete');
  };
}

const EFFECTS: Record<string, (key: KeyboardEvent) => void> = {
  Tab: tab,
  Enter: () => document.execCommand('insertLineBreak'),
  Backspace: erase('backward'),
  Delete: erase('forward'),
  ArrowLeft: move('backward', 'character'),
  ArrowRight: move('forward', 'character'),
  ArrowUp: move('backward', 'line'),
  ArrowDown: move('forward', 'line'),
  Home: move('backward', 'lineboundary'),
  End: move('forward', 'lineboundary'),
  // A plain “a” is replayed as text, so this entry only sees Ctrl+A.
  a: () => document.execCommand('selectAll'),
};

/** Returns true if the key edits, moves within the form, saves, or goes to another record. */
export function isFormKey({ key }: KeyboardEvent): boolean {
  return key in EFFECTS || ['s', 'PageDown', 'PageUp'].includes(key);
}

export function replayKey(key: KeyboardEvent): void {
  const isLeftToBrowser = document.activeElement?.dispatchEvent(new KeyboardEvent('keydown', key));
  if (isLeftToBrowser) EFFECTS[key.key]?.(key);
}
