import './shell.css';
import { Maximize2, Minimize2, X } from 'lucide-react';
import { useContext, useState } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import type { ArchiveInfo } from '../../shared/api/archives.ts';
import { ReplayOrigin } from '../app/config.ts';
import { prefer, usePreferences } from '../app/preferences.ts';
import { type SectionedScreen, useApp } from '../app/store.ts';
import { WindowTakes } from '../app/use-file-drop.ts';
import { CapturePage } from '../features/captures/capture-page.tsx';
import { usePageFinder } from '../features/captures/page-finder.ts';
import { InspectedReplay } from '../features/catalog/viewer/inspected-replay.tsx';
import { MissedCaptures } from '../features/programme/missed-captures.tsx';
import { SitePage } from '../features/sites/site-page.tsx';
import { IconButton } from '../ui/button.tsx';
import { takeFiles, takerOf, windowDrop } from './dropped-files.ts';
import { FaultBoundary } from './faults.tsx';
import { ScopeBar } from './scope-bar.tsx';
import { SCREENS } from './screens.tsx';
import { SECTIONS } from './sections.tsx';
import { Sidebar } from './sidebar.tsx';

function CurrentScreen() {
  const screen = useApp((state) => state.screen);
  const site = useApp((state) => state.scope.site) ?? '';
  if (screen === 'capture') return <CapturePage />;
  return screen === 'site' ? <SitePage key={site} url={site} /> : SCREENS[screen].show();
}

export function Shell({ archive }: { archive: ArchiveInfo }) {
  const replayOrigin = useContext(ReplayOrigin);
  const screen = useApp((state) => state.screen);
  const section = useApp(({ sections }) =>
    screen in sections ? SECTIONS[sections[screen as SectionedScreen]] : undefined,
  );
  const hasOwnHeading = screen === 'site' || screen === 'overview';
  // Catalog and Search have panes of their own.
  const hasReplay = hasOwnHeading || screen === 'capture' || section?.hasReplay;
  const replaying = useApp((state) => (hasReplay ? state.replaying : null));
  const [isWide, setWide] = useState(false);
  const finder = usePageFinder();
  const close = () => {
    setWide(false);
    useApp.setState({ replaying: null });
  };

  return (
    <div className="shell" {...windowDrop(takeFiles)}>
      <Sidebar archive={archive} />
      <div className="work">
        <MissedCaptures />
        {!hasOwnHeading && (section?.isNarrowed ?? !section) && <ScopeBar />}
        <Group className="panes" onLayoutChanged={({ replay }) => replay && prefer('replayWidth', replay)}>
          <Panel id="screen" minSize={340}>
            <main className="screen" inert={isWide && replaying !== null}>
              <FaultBoundary key={screen}>
                <WindowTakes value={takerOf}>
                  <CurrentScreen />
                </WindowTakes>
              </FaultBoundary>
            </main>
          </Panel>
          {replaying && (
            <>
              <Separator className="separator" aria-label="Width of the replay pane" />
              <Panel id="replay" minSize={380} defaultSize={`${usePreferences.getState().replayWidth}%`}>
                <div className={isWide ? 'inspector wide' : 'inspector'}>
                  <FaultBoundary>
                    <InspectedReplay origin={replayOrigin} target={replaying} finder={finder}>
                      <IconButton
                        icon={isWide ? Minimize2 : Maximize2}
                        label={isWide ? 'Show the pages too' : 'Fill the window'}
                        onPress={() => setWide(!isWide)}
                      />
                      <IconButton icon={X} label="Close replay" onPress={close} />
                    </InspectedReplay>
                  </FaultBoundary>
                </div>
              </Panel>
            </>
          )}
        </Group>
      </div>
    </div>
  );
}
