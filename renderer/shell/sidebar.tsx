import { CircleHelp, Command, FolderOpen, Images, Moon, Sun, SunMoon } from 'lucide-react';
import type { ArchiveInfo } from '../../shared/api/archives.ts';
import { RunningJobs } from '../app/jobs.tsx';
import { goTo } from '../app/navigation.ts';
import { prefer, usePreferences } from '../app/preferences.ts';
import { type Screen, useApp, useRunningCrawl } from '../app/store.ts';
import { keysAsShown } from '../app/use-keys.ts';
import { RunningJob } from '../features/captures/running-job.tsx';
import { IconButton } from '../ui/button.tsx';
import { runCommand } from './commands.ts';
import { SCREENS } from './screens.tsx';
import { SiteTree } from './site-tree.tsx';

const TOOLS = (Object.keys(SCREENS) as Screen[]).filter((screen) => screen !== 'overview');

const THEMES = {
  system: { icon: SunMoon, label: 'Theme: as the system', next: 'light' },
  light: { icon: Sun, label: 'Theme: light', next: 'dark' },
  dark: { icon: Moon, label: 'Theme: dark', next: 'system' },
} as const;

function ScreenButton({ screen }: { screen: Screen }) {
  const { label, keys, icon: Icon } = SCREENS[screen];
  // A collection's overview is marked in the list of sites.
  const isCurrent = useApp((state) => state.screen === screen && (screen !== 'overview' || !state.scope.collection));
  return (
    <button
      type="button"
      className="nav-item"
      title={keysAsShown(keys)}
      aria-current={isCurrent ? 'page' : undefined}
      onClick={() => runCommand(screen)}
    >
      <Icon /> {label}
    </button>
  );
}

function LatestCaptureButton() {
  const isCurrent = useApp(
    ({ screen, capture, crawls }) => screen === 'capture' && (capture ?? crawls[0]?.id) === crawls[0]?.id,
  );
  return (
    <button
      type="button"
      className="nav-item muted"
      aria-current={isCurrent ? 'page' : undefined}
      onClick={() => goTo({ capture: null })}
    >
      <Images /> Latest capture
    </button>
  );
}

export function Sidebar({ archive }: { archive: ArchiveInfo }) {
  const running = useRunningCrawl();
  const theme = THEMES[usePreferences((state) => state.theme)];

  return (
    <nav className="sidebar" aria-label="Main">
      <h1 title={archive.path}>{archive.name}</h1>
      <ScreenButton screen="overview" />
      <SiteTree />
      <div className="sidebar-tools">
        {TOOLS.map((screen) => (
          <ScreenButton key={screen} screen={screen} />
        ))}
      </div>
      <div className="sidebar-foot">
        <RunningJobs />
        {running && <RunningJob crawl={running} />}
        <LatestCaptureButton />
        <div className="row">
          <button type="button" className="nav-item muted spacer" onClick={() => runCommand('goTo')}>
            <Command /> Go to… <kbd>{keysAsShown('Ctrl+K')}</kbd>
          </button>
          <IconButton icon={CircleHelp} label="Help" onPress={() => runCommand('manual')} />
        </div>
        <div className="row">
          <button type="button" className="nav-item muted spacer" onClick={() => runCommand('closeArchive')}>
            <FolderOpen /> Close archive
          </button>
          <IconButton icon={theme.icon} label={theme.label} onPress={() => prefer('theme', theme.next)} />
        </div>
      </div>
    </nav>
  );
}
