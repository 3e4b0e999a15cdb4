import './shell.css';
import { Maximize2, Minimize2, X } from 'lucide-react';
import { useState } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import type { ArchiveInfo } from '../../shared/api/archives.ts';
import { CapturesScreen } from '../features/captures/captures-screen.tsx';
import { usePageFinder } from '../features/captures/page-finder.ts';
import { MissedCaptures } from '../features/programme/missed-captures.tsx';
import { SeedActions } from '../features/programme/seed-actions.tsx';
import { ReplayPane } from '../features/replay/replay-pane.tsx';
import { SeedsScreen } from '../features/seeds/seeds-screen.tsx';
import { IconButton } from '../ui/button.tsx';
import { prefer, usePreferences } from './preferences.ts';
import { Sidebar } from './sidebar.tsx';
import { useApp } from './store.ts';

export function Shell({ archive, replayOrigin }: { archive: ArchiveInfo; replayOrigin: string }) {
  const screen = useApp((state) => state.screen);
  const replaying = useApp((state) => (state.screen === 'captures' ? state.replaying : null));
  const [isWide, setWide] = useState(false);
  const finder = usePageFinder();
  const close = () => {
    setWide(false);
    useApp.setState({ replaying: null });
  };

  return (
    <div className="shell">
      <Sidebar archive={archive} />
      <div className="work">
        <MissedCaptures />
        <Group className="panes" onLayoutChanged={({ replay }) => replay && prefer('replayWidth', replay)}>
          <Panel id="screen" minSize={340}>
            <main className="screen" inert={isWide && replaying !== null}>
              {screen === 'seeds' ? (
                <SeedsScreen
                  actions={(selection, all, refresh) => (
                    <SeedActions selection={selection} all={all} refresh={refresh} />
                  )}
                />
              ) : (
                <CapturesScreen />
              )}
            </main>
          </Panel>
          {replaying && (
            <>
              <Separator className="separator" aria-label="Width of the replay pane" />
              <Panel id="replay" minSize={380} defaultSize={`${usePreferences.getState().replayWidth}%`}>
                <div className={isWide ? 'inspector wide' : 'inspector'}>
                  <ReplayPane origin={replayOrigin} target={replaying} finder={finder}>
                    <IconButton
                      icon={isWide ? Minimize2 : Maximize2}
                      label={isWide ? 'Show the pages too' : 'Fill the window'}
                      onPress={() => setWide(!isWide)}
                    />
                    <IconButton icon={X} label="Close replay" onPress={close} />
                  </ReplayPane>
                </div>
              </Panel>
            </>
          )}
        </Group>
      </div>
    </div>
  );
}
