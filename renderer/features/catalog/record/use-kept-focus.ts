import { useEffect } from 'react';

/** Takes the focus back from a replayed page that grabs it while loading. */
export function useKeptFocus(): void {
  useEffect(() => {
    const onFocusOut = ({ target }: FocusEvent) => {
      if (!(target instanceof HTMLElement) || !target.dataset.element) return;
      setTimeout(() => {
        const taker = document.activeElement;
        if (taker instanceof HTMLIFrameElement && !taker.matches(':hover')) target.focus();
      });
    };
    document.addEventListener('focusout', onFocusOut);
    return () => document.removeEventListener('focusout', onFocusOut);
  }, []);
}
