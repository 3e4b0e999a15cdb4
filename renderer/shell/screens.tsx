import { BookOpen, HardDrive, Import, LayoutDashboard, type LucideIcon, Search, Share2, Sprout } from 'lucide-react';
import type { ReactNode } from 'react';
import { COMMANDS } from '../../shared/api/window.ts';
import type { Screen } from '../app/store.ts';
import { CatalogScreen } from '../features/catalog/catalog-screen.tsx';
import { OverviewScreen } from '../features/overview/overview-screen.tsx';
import { SeedActions } from '../features/programme/seed-actions.tsx';
import { SearchScreen } from '../features/search/search-screen.tsx';
import { SeedsScreen } from '../features/seeds/seeds-screen.tsx';
import { OverviewPage } from './overview-page.tsx';
import { SectionedScreen } from './sectioned-screen.tsx';

/** The screens are in the sidebar's order. */
export const SCREENS: Record<Screen, { label: string; keys: string; icon: LucideIcon; show: () => ReactNode }> = {
  overview: {
    ...COMMANDS.overview,
    icon: LayoutDashboard,
    show: () => (
      <OverviewPage>
        <OverviewScreen />
      </OverviewPage>
    ),
  },
  seeds: {
    ...COMMANDS.seeds,
    icon: Sprout,
    show: () => <SeedsScreen actions={(selection, all) => <SeedActions selection={selection} all={all} />} />,
  },
  catalog: { ...COMMANDS.catalog, icon: BookOpen, show: () => <CatalogScreen /> },
  search: { ...COMMANDS.search, icon: Search, show: () => <SearchScreen /> },
  add: { ...COMMANDS.add, icon: Import, show: () => <SectionedScreen name="add" /> },
  share: { ...COMMANDS.share, icon: Share2, show: () => <SectionedScreen name="share" /> },
  storage: { ...COMMANDS.storage, icon: HardDrive, show: () => <SectionedScreen name="storage" /> },
};
