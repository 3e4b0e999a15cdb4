import { useMemo } from 'react';
import type { Page } from '../../../shared/api/pages.ts';
import { api } from '../../app/api.ts';
import { useApp } from '../../app/store.ts';
import { readableUrl } from '../../ui/format.ts';
import { WordIndex } from '../../ui/word-index.ts';
import type { Finder } from '../replay/address-bar.tsx';

const LATEST_PAGES = 5000;
const SUGGESTIONS = 8;

/** Finds the latest pages by any word of their title or address, as it is typed. */
export function usePageFinder(): Finder {
  const withdrawals = useApp((state) => state.withdrawals);
  return useMemo(() => {
    const index = new WordIndex<Page>();
    const urls = new Set<string>();
    return {
      async prepare() {
        for (const page of (await api.call('pages.list', { limit: LATEST_PAGES })).pages) {
          if (urls.has(page.url)) continue;
          urls.add(page.url);
          index.add(page, `${page.title} ${readableUrl(page.url)}`);
        }
      },
      find: (text) => index.find(readableUrl(text), SUGGESTIONS),
    };
    // oxlint-disable-next-line exhaustive-deps -- a page that is withdrawn must be forgotten
  }, [withdrawals]);
}
