import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { PageNote, Proof } from '../../../../shared/api/quality.ts';

/** A note is saved once its typing has paused this long, so the journal gets no line for each letter. */
const PAUSE_MS = 2000;

/** Holds a page's flag and note while they are changed. What is unsaved is saved when the page is left. */
export function usePageNote(proof: Proof, save: (note: PageNote) => void) {
  const [draft, setDraft] = useState<PageNote>({ isFlagged: proof.isFlagged, note: proof.note });
  const saved = useRef(draft);
  const flush = useEffectEvent(() => {
    if (saved.current === draft) return;
    saved.current = draft;
    save(draft);
  });
  useEffect(() => {
    const timer = setTimeout(flush, draft.isFlagged === saved.current.isFlagged ? PAUSE_MS : 0);
    return () => clearTimeout(timer);
  }, [draft]);
  useEffect(() => () => flush(), []);
  return {
    ...draft,
    toggleFlag: () => setDraft((before) => ({ ...before, isFlagged: !before.isFlagged })),
    setNote: (note: string) => setDraft((before) => ({ ...before, note })),
  };
}
