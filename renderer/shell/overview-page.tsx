import { Images } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatCount } from '../../shared/quantities.ts';
import { goTo } from '../app/navigation.ts';
import { useScopeSeeds, useSites } from '../app/scope.ts';
import { useApp } from '../app/store.ts';
import { CollectionButtons, CollectionSummary } from '../features/programme/collection/collection-heading.tsx';
import { Button } from '../ui/button.tsx';

/** Puts the heading of the archive or of the chosen collection above its overview. */
export function OverviewPage({ children }: { children?: ReactNode }) {
  const collection = useApp((state) => state.scope.collection);
  const sites = useSites();
  const scope = useScopeSeeds();
  const count = sites?.filter(({ url }) => scope?.has(url) ?? true).length;
  return (
    <div className="sectioned">
      <header className="toolbar">
        <h2 className="clip">{collection ?? 'Overview'}</h2>
        <span className="muted spacer">{count !== undefined && formatCount(count, 'site')}</span>
        <div className="row">
          <Button icon={Images} onPress={() => goTo({ capture: null })}>
            Captures
          </Button>
          {collection !== null && <CollectionButtons name={collection} />}
        </div>
      </header>
      {collection !== null && <CollectionSummary name={collection} />}
      <div className="whole-section">{children}</div>
    </div>
  );
}
