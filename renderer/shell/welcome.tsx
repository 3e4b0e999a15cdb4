import './welcome.css';
import { Archive, FileInput, FolderOpen, FolderPlus, type LucideIcon, Sparkles } from 'lucide-react';
import { useState } from 'react';
import { api } from '../app/api.ts';
import { attempt } from '../app/notices.tsx';
import { useEngine } from '../app/queries.ts';
import { enterArchive } from '../app/store.ts';
import { pickFiles } from '../app/upload.ts';
import { HAND_OVER_TYPES } from '../features/catalog/hand-over/open.ts';
import logo from '../icon.svg';
import { runCommand } from './commands.ts';
import { windowDrop } from './dropped-files.ts';
import { openFiles, useWaitingFiles } from './opened-files.ts';
import { WaitingFiles } from './waiting-files.tsx';

interface ChoiceProps {
  icon: LucideIcon;
  title: string;
  detail: string;
  isDisabled: boolean;
  onChoose: () => void;
}

function Choice({ icon: Icon, title, detail, isDisabled, onChoose }: ChoiceProps) {
  return (
    <button type="button" className="choice" disabled={isDisabled} onClick={onChoose}>
      <Icon />
      <strong>{title}</strong>
      <span className="muted">{detail}</span>
    </button>
  );
}

export function Welcome() {
  const recent = useEngine('archives.recent').value ?? [];
  const [isBusy, setBusy] = useState(false);
  const waiting = useWaitingFiles((state) => state.files);

  function enter(opening: ReturnType<typeof api.call<'archives.open'>>, isSample = false) {
    setBusy(true);
    attempt(opening.then((archive) => enterArchive(archive, isSample)).finally(() => setBusy(false)));
  }

  return (
    <main className="welcome" aria-busy={isBusy} {...windowDrop(openFiles)}>
      <header>
        <img src={logo} alt="" />
        <h1>Stillweb</h1>
        <p className="muted">Capture web sites onto this computer, and browse them when they are gone.</p>
      </header>
      {waiting[0] && <WaitingFiles first={waiting[0].name} count={waiting.length} />}
      <div className="choices">
        <Choice
          icon={FolderPlus}
          title="New archive"
          detail="A folder for the sites that you capture"
          isDisabled={isBusy}
          onChoose={() => runCommand('newArchive')}
        />
        <Choice
          icon={FolderOpen}
          title="Open an archive"
          detail="Your own, or a copy of a colleague’s folder"
          isDisabled={isBusy}
          onChoose={() => runCommand('openArchive')}
        />
        <Choice
          icon={FileInput}
          title="Open a file"
          detail="A colleague’s hand-over, a WARC or WACZ, or a crawl log"
          isDisabled={isBusy}
          onChoose={() => attempt(pickFiles(`${HAND_OVER_TYPES},.warc,.gz,.arc,.wacz,.log`, true).then(openFiles))}
        />
        <Choice
          icon={Sparkles}
          title="Try the sample site"
          detail="See a capture and its replay. Needs no network."
          isDisabled={isBusy}
          onChoose={() => enter(api.call('crawls.sample'), true)}
        />
      </div>
      {recent.length > 0 && (
        <section className="recent" aria-label="Recent archives">
          <h2>Recent</h2>
          {recent.map(({ name, path, found, isDue, isUnfinished }) => (
            <button
              key={path}
              type="button"
              className="nav-item"
              disabled={isBusy}
              onClick={() => enter(api.call('archives.open', { path }))}
            >
              <Archive />
              <strong>{name}</strong>
              <span className="muted clip">{found ? path : `Not found at ${path}`}</span>
              {isUnfinished && <span className="badge stopped">Capture to resume</span>}
              {isDue && <span className="badge stopped">Repeat capture due</span>}
            </button>
          ))}
        </section>
      )}
      <button type="button" className="link" onClick={() => runCommand('manual')}>
        Help
      </button>
    </main>
  );
}
