import { BookOpen, Check, KeyRound, Pause, Play, ShieldCheck, Square, Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { CrawlSummary } from '../../../shared/api/crawls.ts';
import { api } from '../../app/api.ts';
import { goTo } from '../../app/navigation.ts';
import { attempt } from '../../app/notices.tsx';
import { reloadCrawls } from '../../app/place.ts';
import { startCapture } from '../../app/start-capture.ts';
import { isRunning, takeProgress, useRunningCrawl } from '../../app/store.ts';
import { Button } from '../../ui/button.tsx';
import { openQueue } from '../catalog/state.ts';
import { SignInDialog } from '../programme/sign-in-dialog.tsx';
import { DiscardTestDialog } from '../withdrawal/erase-dialogs.tsx';
import { stopCapture } from './running-job.tsx';

async function keepTest(id: string): Promise<void> {
  await api.call('crawls.judgeTest', { id, keep: true });
  await reloadCrawls();
}

function showRecords({ seeds }: CrawlSummary): void {
  const only = seeds.length === 1 ? seeds : [];
  openQueue({ text: '', facets: only.map(({ url }) => ({ name: 'seed', value: url })) });
}

function WhileRunning({ crawl }: { crawl: CrawlSummary }) {
  const isPaused = crawl.paused === 'user';
  const isStopping = crawl.state === 'stopping';
  if (crawl.isByHand) {
    return (
      <Button isPrimary icon={Check} isDisabled={isStopping} onPress={stopCapture}>
        Finish recording
      </Button>
    );
  }
  return (
    <>
      {isRunning(crawl) && (
        <Button
          icon={isPaused ? Play : Pause}
          isDisabled={isStopping}
          onPress={() => attempt(api.call('crawls.pause', { isPaused: !isPaused }))}
        >
          {isPaused ? 'Resume' : 'Pause'}
        </Button>
      )}
      <Button icon={Square} isDisabled={isStopping} onPress={stopCapture}>
        {isStopping ? 'Stopping…' : 'Stop'}
      </Button>
    </>
  );
}

export function CrawlControls({ crawl }: { crawl: CrawlSummary }) {
  const isBusy = useRunningCrawl() !== undefined;
  const [isSigningIn, setSigningIn] = useState(false);
  const [isDiscarding, setDiscarding] = useState(false);
  if (isRunning(crawl) || crawl.paused) return <WhileRunning crawl={crawl} />;

  const lapsed = crawl.seeds.filter(({ needsSignIn }) => needsSignIn).map(({ url }) => url);
  const resume = () => attempt(api.call('crawls.resume', { id: crawl.id }).then(takeProgress));
  return (
    <>
      {lapsed.length > 0 && (
        <Button isPrimary icon={KeyRound} isDisabled={isBusy} onPress={() => setSigningIn(true)}>
          Sign in and resume
        </Button>
      )}
      {isSigningIn && <SignInDialog seeds={lapsed} onClose={() => setSigningIn(false)} onSaved={resume} />}
      {crawl.resumable && lapsed.length === 0 && (
        <Button isPrimary={crawl.state === 'interrupted'} icon={Play} isDisabled={isBusy} onPress={resume}>
          {crawl.state === 'finished' ? 'Try again' : 'Resume'}
        </Button>
      )}
      {crawl.kind !== 'patch' && crawl.seeds.length > 0 && (
        <Button icon={ShieldCheck} onPress={() => goTo({ capture: crawl.id, view: 'findings' })}>
          Findings
        </Button>
      )}
      {crawl.kind !== 'test' && crawl.counts.pages > 0 && (
        <Button icon={BookOpen} onPress={() => showRecords(crawl)}>
          Records
        </Button>
      )}
      {crawl.awaitsVerdict && (
        <>
          <Button icon={Check} onPress={() => attempt(keepTest(crawl.id))}>
            Keep
          </Button>
          <Button icon={Trash2} onPress={() => setDiscarding(true)}>
            Discard
          </Button>
        </>
      )}
      {crawl.kind === 'test' && (
        <Button isPrimary onPress={() => attempt(startCapture(crawl.seeds.map(({ url }) => url)))}>
          Capture in full
        </Button>
      )}
      {isDiscarding && <DiscardTestDialog crawl={crawl.id} onClose={() => setDiscarding(false)} />}
    </>
  );
}
