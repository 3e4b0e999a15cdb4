import { useEffect } from 'react';
import { redo, undo } from './history.ts';

function onKeyDown(event: KeyboardEvent): void {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== 'z' && key !== 'y')) return;
  // A text field has an undo of its own.
  if (event.target instanceof Element && event.target.closest('input, textarea, [role="dialog"]')) return;
  event.preventDefault();
  if (key === 'y' || event.shiftKey) redo();
  else undo();
}

/** For the whole screen, since a toolbar button takes the focus from the sheet. */
export function useUndoKeys(): void {
  useEffect(() => {
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  }, []);
}
