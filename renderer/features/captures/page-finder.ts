import { useMemo } from 'react';
import type { Page } from '../../../shared/api/pages.ts';
import { readableUrl } from '../../../shared/url/readable.ts';
import { api } from '../../app/api.ts';
import { WordIndex } from '../../ui/word-index.ts';
import type { Finder } from '../replay/address-bar.tsx';

const LATEST_PAGES = 5000;
const SUGGESTIONS = 8;

/** Finds the latest pages by any word of their title or address, as it is typed. */
export function usePageFinder(): Finder {
  return useMemo(() => {
    let index = new WordIndex<Page>();
    return {
      async prepare() {
        const { pages } = await api.call('pages.list', { limit: LATEST_PAGES });
        // A new index forgets the pages that have been withdrawn.
        index = new WordIndex<Page>();
        for (const page of pages) index.add(page, `${page.title} ${readableUrl(page.url)}`);
      },
      find: (text) => index.find(readableUrl(text), SUGGESTIONS),
    };
  }, []);
}
