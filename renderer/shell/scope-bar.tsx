import { Folder, Globe } from 'lucide-react';
import { goTo, widenScope } from '../app/navigation.ts';
import { useScopeName } from '../app/scope.ts';
import { useApp } from '../app/store.ts';

/** Names the collection or site to which the screen is narrowed. */
export function ScopeBar() {
  const isSite = useApp((state) => state.scope.site !== null);
  const name = useScopeName();
  if (name === undefined) return null;
  return (
    <section className="scope-bar row" aria-label="Narrowed to">
      {isSite ? <Globe /> : <Folder />}
      Only
      <button type="button" className="link clip" dir="auto" onClick={() => goTo({ screen: 'overview' })}>
        {name}
      </button>
      <span className="spacer" />
      <button type="button" className="link" onClick={widenScope}>
        Show the whole archive
      </button>
    </section>
  );
}
