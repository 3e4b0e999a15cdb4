import { Index } from 'flexsearch';
import { useMemo } from 'react';
import type { Page } from '../../../shared/api/pages.ts';
import { api } from '../../app/api.ts';
import { readableUrl } from '../../ui/format.ts';
import type { Finder } from '../replay/address-bar.tsx';

const LATEST_PAGES = 5000;
const SUGGESTIONS = 8;

/** Finds the latest pages by any word of their title or address, as it is typed. */
export function usePageFinder(): Finder {
  return useMemo(() => {
    // The default encoder would take "661" for "61".
    const index = new Index({ tokenize: 'forward', encoder: { dedupe: false, numeric: false } });
    const indexed = new Map<number, Page>();
    const urls = new Set<string>();
    return {
      async prepare() {
        for (const page of (await api.call('pages.list', { limit: LATEST_PAGES })).pages) {
          if (urls.has(page.url)) continue;
          urls.add(page.url);
          indexed.set(page.id, page);
          index.add(page.id, `${page.title} ${readableUrl(page.url)}`);
        }
      },
      find: (text) =>
        index.search(readableUrl(text), { limit: SUGGESTIONS }).flatMap((id) => indexed.get(Number(id)) ?? []),
    };
  }, []);
}
