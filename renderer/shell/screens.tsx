import {
  BookOpen,
  GraduationCap,
  Images,
  type LucideIcon,
  Search,
  Share2,
  ShieldCheck,
  Sprout,
  Trash2,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { COMMANDS } from '../../shared/api/window.ts';
import type { Screen } from '../app/store.ts';
import { CapturesScreen } from '../features/captures/captures-screen.tsx';
import { CatalogScreen } from '../features/catalog/catalog-screen.tsx';
import { EprintsScreen } from '../features/eprints/eprints-screen.tsx';
import { SeedActions } from '../features/programme/seed-actions.tsx';
import { QualityScreen } from '../features/quality/quality-screen.tsx';
import { SearchScreen } from '../features/search/search-screen.tsx';
import { SeedsScreen } from '../features/seeds/seeds-screen.tsx';
import { ShareScreen } from '../features/share/share-screen.tsx';
import { WithdrawnScreen } from '../features/withdrawal/withdrawn-screen.tsx';

/** The screens are in the sidebar's order. */
export const SCREENS: Record<Screen, { label: string; keys: string; icon: LucideIcon; show: () => ReactNode }> = {
  seeds: {
    ...COMMANDS.seeds,
    icon: Sprout,
    show: () => (
      <SeedsScreen
        actions={(selection, all, refresh) => <SeedActions selection={selection} all={all} refresh={refresh} />}
      />
    ),
  },
  captures: { ...COMMANDS.captures, icon: Images, show: () => <CapturesScreen /> },
  catalog: { ...COMMANDS.catalog, icon: BookOpen, show: () => <CatalogScreen /> },
  search: { ...COMMANDS.search, icon: Search, show: () => <SearchScreen /> },
  quality: { ...COMMANDS.quality, icon: ShieldCheck, show: () => <QualityScreen /> },
  eprints: { ...COMMANDS.eprints, icon: GraduationCap, show: () => <EprintsScreen /> },
  share: { ...COMMANDS.share, icon: Share2, show: () => <ShareScreen /> },
  withdrawn: { ...COMMANDS.withdrawn, icon: Trash2, show: () => <WithdrawnScreen /> },
};
