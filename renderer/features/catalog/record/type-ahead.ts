// Holds what is typed while the next record is on its way, and types it into that record once it is shown.
import { useEffect } from 'react';
import { flushSync } from 'react-dom';
import { notify } from '../../../app/notices.tsx';
import { useCatalog } from '../state.ts';
import { isFormKey, replayKey, replayText } from './replay-keys.ts';

/** The held keys are meant for the record with this number. */
let awaited: number | undefined;
const held: (string | KeyboardEvent)[] = [];

export function holdKeysFor(number: number): void {
  awaited = number;
}

/** Replays the held keys. If one of them opens a further record, the rest wait for that record. */
export function releaseKeysInto(number: number): void {
  if (awaited !== number) return;
  awaited = undefined;
  const nextKey = () => (awaited === undefined ? held.shift() : undefined);
  for (let key = nextKey(); key !== undefined; key = nextKey()) {
    const one = key;
    flushSync(() => (typeof one === 'string' ? replayText(one) : replayKey(one)));
  }
}

/** Discards the held keys when their record will not open, and shows their text in a message. */
export function discardHeldKeys(): void {
  awaited = undefined;
  const text = held
    .splice(0)
    .filter((key) => typeof key === 'string')
    .join('');
  if (text) notify({ message: `The next record was not opened, so “${text}” went into none.`, isProblem: true });
}

function hold(event: Event, key: string | KeyboardEvent | null): void {
  const isInForm = event.target === document.body || (event.target as Element).closest('.record');
  if (awaited === undefined || !key || !isInForm) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  // Auto-repeated keys are dropped, or they would run on after the key is released.
  if (typeof key === 'string' || !key.repeat) held.push(key);
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.isComposing) return;
  if (event.key.length === 1 && !event.ctrlKey && !event.metaKey) hold(event, event.key);
  else if (isFormKey(event)) hold(event, event);
}

export function useTypeAhead(): void {
  useEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    addEventListener('keydown', onKeyDown, options);
    // These events bring pasted text, and letters that take several keys.
    addEventListener('beforeinput', (event) => hold(event, event.isComposing ? null : event.data), options);
    addEventListener('compositionend', (event) => hold(event, event.data), options);
    const unsubscribe = useCatalog.subscribe(({ current }, before) => {
      if (current !== before.current && current !== awaited) discardHeldKeys();
    });
    return () => {
      listening.abort();
      unsubscribe();
      discardHeldKeys();
    };
  }, []);
}
