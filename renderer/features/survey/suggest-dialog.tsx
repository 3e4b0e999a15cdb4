import './survey.css';
import { ListTree } from 'lucide-react';
import { useDeferredValue, useMemo, useState } from 'react';
import type { Output } from '../../../shared/api/contract.ts';
import { MAX_PAGES_OPENED, MAX_SUGGESTIONS } from '../../../shared/api/survey.ts';
import { messageOf } from '../../../shared/problem.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { rank } from '../../../shared/survey/ranking.ts';
import { addressesOf } from '../../../shared/sheet/addresses.ts';
import { api } from '../../app/api.ts';
import { attempt, notify } from '../../app/notices.tsx';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { EmptyState, Message, ProgressBar } from '../../ui/feedback.tsx';
import { useLoaded } from '../../ui/queries.ts';
import { SuggestionList } from './suggestion-list.tsx';
import { TermListFields, useTerms } from './term-lists.tsx';

type Search = Output<'suggest.progress'>;

interface Props {
  home: string;
  onClose: () => void;
}

const NOTHING: Search = { isRunning: false, done: 0, total: 0, error: null, pages: [], isCut: false };
const LIMITS = `Up to ${formatCount(MAX_SUGGESTIONS, 'page')} are listed, and ${MAX_PAGES_OPENED} opened.`;

const askSheet = async () => new Set((await api.call('seeds.list')).flatMap(addressesOf));

function describe({ isRunning, done, total, pages, isCut }: Search): string {
  const found = `Found ${formatCount(pages.length, 'page')}`;
  if (isRunning) return `${found}, opened ${done} of ${total}…`;
  if (done < total) return `${found} before the stop.`;
  return isCut ? `${found}, but a limit was reached, so there may be more.` : `${found}.`;
}

export function SuggestDialog({ home: firstHome, onClose }: Props) {
  const [home, setHome] = useState(firstHome);
  const [start, setStart] = useState<{ at: number; error?: string }>();
  const progress = useLoaded('suggest.progress', start?.at, () => api.call('suggest.progress'), {
    isWanted: start !== undefined && start.error === undefined,
    isPolled: ({ isRunning }) => isRunning,
  });
  const failure = start?.error ?? progress.error ?? null;
  const awaited = start && { ...NOTHING, isRunning: failure === null, error: failure };
  const search = progress.isCurrent && failure === null ? progress.value : awaited;
  const [ticked, setTicked] = useState(new Set<string>());
  const inSheet = useLoaded('seeds.addresses', null, askSheet).value ?? new Set<string>();
  const terms = useDeferredValue(useTerms());
  const { isRunning, pages, error, done, total } = search ?? NOTHING;
  const ranked = useMemo(() => rank(pages, terms), [pages, terms]);
  const chosen = ranked.filter(({ url }) => ticked.has(url) && !inSheet.has(url));
  const wanted = ranked.filter(({ score }) => score > 0).map(({ url }) => url);

  function find() {
    setTicked(new Set());
    api.call('suggest.start', { home }).then(
      () => setStart({ at: Date.now() }),
      (thrown: unknown) => setStart({ at: Date.now(), error: messageOf(thrown) }),
    );
  }

  function tick(url: string, isTicked: boolean) {
    setTicked(new Set(isTicked ? [...ticked, url] : [...ticked].filter((other) => other !== url)));
  }

  function close() {
    attempt(api.call('suggest.stop'));
    onClose();
  }

  async function add() {
    const known = await askSheet();
    const fresh = chosen.filter(({ url }) => !known.has(url));
    const put = fresh.map(({ url, title, level }) => ({ url, columns: { title, level: String(level) } }));
    const added = await api.call('seeds.change', { remove: [], put });
    const undo = () => api.call('seeds.change', { remove: added.map(({ url }) => url), put: [] });
    notify({ message: `Added ${formatCount(added.length, 'seed')}.`, isProblem: false, undo });
    close();
  }

  return (
    <Dialog title="Suggest seeds" isWide onClose={close}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (isRunning) attempt(api.call('suggest.stop'));
          else find();
        }}
      >
        <div className="row suggest-home">
          <label className="field spacer">
            Home page
            <input
              autoFocus
              required
              spellCheck={false}
              placeholder="https://example.org/"
              value={home}
              onChange={(event) => setHome(event.target.value)}
            />
          </label>
          <Button isPrimary={!search} type="submit">
            {isRunning ? 'Stop' : 'Find pages'}
          </Button>
        </div>
      </form>
      {isRunning && <ProgressBar share={done / Math.max(1, total)} />}
      {error && <Message kind="problem">{error}</Message>}
      <div className="suggest-panes">
        <TermListFields />
        <div className="scroll-box scouted">
          <SuggestionList pages={ranked} ticked={ticked} inSheet={inSheet} onTick={tick} />
          {ranked.length === 0 && !isRunning && (
            <EmptyState
              icon={ListTree}
              title={search && !error ? 'No pages were found below it' : 'Start from a home page'}
            >
              <p>
                {search && !error
                  ? 'Its links may be made by scripts, or closed by robots.txt. Try a page further in, or add it as a seed as it is.'
                  : `The pages up to two links below it appear here, those with wanted terms first. ${LIMITS} Nothing is captured.`}
              </p>
            </EmptyState>
          )}
        </div>
      </div>
      <footer className="row">
        <span className="muted spacer" role="status">
          {search && !error && describe(search)}
        </span>
        <Button isDisabled={wanted.length === 0} onPress={() => setTicked(new Set([...ticked, ...wanted]))}>
          Tick all wanted
        </Button>
        <Button onPress={close}>Cancel</Button>
        <Button isPrimary isDisabled={chosen.length === 0} onPress={() => attempt(add())}>
          {chosen.length === 0 ? 'Add seeds' : `Add ${formatCount(chosen.length, 'seed')}`}
        </Button>
      </footer>
    </Dialog>
  );
}
