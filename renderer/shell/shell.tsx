import './shell.css';
import { Maximize2, Minimize2, X } from 'lucide-react';
import { useContext, useState } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import type { ArchiveInfo } from '../../shared/api/archives.ts';
import { ReplayOrigin } from '../app/config.ts';
import { prefer, usePreferences } from '../app/preferences.ts';
import { type Screen, useApp } from '../app/store.ts';
import { WindowTakes } from '../app/use-file-drop.ts';
import { usePageFinder } from '../features/captures/page-finder.ts';
import { InspectedReplay } from '../features/catalog/viewer/inspected-replay.tsx';
import { MissedCaptures } from '../features/programme/missed-captures.tsx';
import { IconButton } from '../ui/button.tsx';
import { takeFiles, takerOf, windowDrop } from './dropped-files.ts';
import { FaultBoundary } from './faults.tsx';
import { SCREENS } from './screens.tsx';
import { Sidebar } from './sidebar.tsx';

/** The replay pane is shown beside these screens. */
const WITH_REPLAY: Screen[] = ['captures', 'quality', 'eprints', 'withdrawn'];

export function Shell({ archive }: { archive: ArchiveInfo }) {
  const replayOrigin = useContext(ReplayOrigin);
  const screen = useApp((state) => state.screen);
  const replaying = useApp((state) => (WITH_REPLAY.includes(state.screen) ? state.replaying : null));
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
        <Group className="panes" onLayoutChanged={({ replay }) => replay && prefer('replayWidth', replay)}>
          <Panel id="screen" minSize={340}>
            <main className="screen" inert={isWide && replaying !== null}>
              <FaultBoundary key={screen}>
                <WindowTakes value={takerOf}>{SCREENS[screen].show()}</WindowTakes>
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
