// Keys are bound before their screen is painted, so that the first one that a quick typist presses is heard.
import { useEffectEvent, useLayoutEffect } from 'react';

/** Names a key combination, such as `Ctrl+Shift+Z`. Ctrl stands for ⌘ too. */
function chordOf({ ctrlKey, metaKey, altKey, shiftKey, key, code }: KeyboardEvent): string {
  const held = [(ctrlKey || metaKey) && 'Ctrl', altKey && 'Alt', shiftKey && 'Shift'].filter(Boolean);
  // On a French keyboard the row of digits types other signs.
  const digit = shiftKey ? undefined : code.match(/^Digit(\d)$/)?.[1];
  return [...held, digit ?? (key.length === 1 ? key.toUpperCase() : key)].join('+');
}

export function keysAsShown(chord: string): string {
  return navigator.platform.startsWith('Mac') ? chord.replace('Ctrl+', '⌘').replace('Alt+', '⌥') : chord;
}

/** Binds shortcuts for a whole screen, wherever the focus is. They are off while a dialog is open. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const chord = chordOf(event);
    const within = (selector: string) => event.target instanceof Element && event.target.closest(selector);
    // A text field has an undo of its own.
    const isTyping = /\+[ZY]$/.test(chord) && within('input:not([type="checkbox"]), textarea');
    if (!actions[chord] || event.isComposing || isTyping || within('[role="dialog"]')) return;
    event.preventDefault();
    actions[chord]();
  });
  useLayoutEffect(() => {
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  }, []);
}

/** Binds the shortcuts of an open dialog. While a person types, only those with Alt or Ctrl work. */
export function useDialogKeys(actions: Record<string, () => void>): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const action = actions[chordOf(event)];
    const isTyping = event.target instanceof HTMLTextAreaElement && !event.altKey && !event.ctrlKey && !event.metaKey;
    if (!action || event.isComposing || isTyping) return;
    event.preventDefault();
    action();
  });
  useLayoutEffect(() => {
    document.addEventListener('keydown', onKeyDown, { capture: true });
    return () => document.removeEventListener('keydown', onKeyDown, { capture: true });
  }, []);
}

export function undoKeys(undo: () => void, redo: () => void) {
  return { 'Ctrl+Z': undo, 'Ctrl+Y': redo, 'Ctrl+Shift+Z': redo };
}

/** Scrolls a page or document without moving the focus. A line or two remain in sight. */
export function useReadingKeys(scroll: (screens: number) => void): void {
  useKeys({ 'Shift+PageDown': () => scroll(0.9), 'Shift+PageUp': () => scroll(-0.9) });
}
