import { Play } from 'lucide-react';
import { useRef, useState } from 'react';
import type { Refusal } from '../../../shared/api/seeds.ts';
import type { SeedSettings } from '../../../shared/api/settings.ts';
import { api } from '../../app/api.ts';
import { attempt, notify } from '../../app/notices.tsx';
import { notePlace } from '../../app/place.ts';
import { prefer, usePreferences } from '../../app/preferences.ts';
import { startCapture } from '../../app/start-capture.ts';
import { useRunningCrawl } from '../../app/store.ts';
import { Button } from '../../ui/button.tsx';
import { Message } from '../../ui/feedback.tsx';
import { remember } from './grid/history.ts';
import { findRow, afterPendingEdits, showChanges } from './grid/rows.ts';
import { changedSettings, MoreSettings, ScopeFields } from './settings-fields.tsx';

const REFUSALS_SHOWN = 5;

export function AddSeeds({ defaults }: { defaults: SeedSettings }) {
  const text = usePreferences((state) => state.seedDraft);
  const [refused, setRefused] = useState<Refusal[]>([]);
  const isAdding = useRef(false);
  const isBusy = useRunningCrawl() !== undefined;
  // New defaults reset the fields.
  const defaultsKey = JSON.stringify(defaults);

  async function add(form: HTMLFormElement, andCapture: boolean) {
    const place = notePlace();
    const input = { lines: text.split('\n'), settings: changedSettings(form, defaults) };
    const result = await afterPendingEdits(() => api.call('seeds.add', input));
    // What was refused stays in the box, to be corrected.
    prefer('seedDraft', result.refused.map((refusal) => refusal.text).join('\n'));
    setRefused(result.refused);
    if (result.added.length === 0 || !place.isInArchive()) return;
    const step = result.added.map((after) => ({ before: findRow(after.url) ?? null, after }));
    showChanges(step);
    remember(step);
    if (!andCapture) return;
    await startCapture(
      result.added.map(({ url }) => url),
      'full',
      place,
    );
    const [first] = result.refused;
    if (first) notify({ message: `${first.reason} What was not added is waiting under Seeds.`, isProblem: true });
  }

  return (
    <form
      className="card add-seeds"
      onSubmit={(event) => {
        event.preventDefault();
        const submitter = (event.nativeEvent as SubmitEvent).submitter as HTMLButtonElement | null;
        // A double click submits twice.
        if (isAdding.current) return;
        isAdding.current = true;
        attempt(add(event.currentTarget, submitter?.name !== 'later').finally(() => (isAdding.current = false)));
      }}
    >
      <div className="first-line">
        <label className="field addresses">
          Addresses to capture, one on each line
          <textarea
            autoFocus
            required
            rows={1}
            spellCheck={false}
            value={text}
            placeholder="https://example.org/news/"
            onChange={(event) => prefer('seedDraft', event.target.value)}
            onKeyDown={(event) =>
              event.key === 'Enter' && (event.ctrlKey || event.metaKey) && event.currentTarget.form?.requestSubmit()
            }
          />
        </label>
        <ScopeFields key={defaultsKey} settings={defaults} />
        <Button isPrimary={text !== ''} icon={Play} type="submit">
          Capture
        </Button>
        <Button type="submit" name="later">
          Add for later
        </Button>
      </div>
      {isBusy && <p className="muted">A further capture waits until the running one has ended.</p>}
      {refused.length > 0 && (
        <Message kind="problem">
          {refused.slice(0, REFUSALS_SHOWN).map(({ reason }, at) => (
            <p key={at}>{reason}</p>
          ))}
          {refused.length > REFUSALS_SHOWN && (
            <p>And {refused.length - REFUSALS_SHOWN} more, which are still in the box.</p>
          )}
        </Message>
      )}
      <MoreSettings key={defaultsKey} settings={defaults} />
    </form>
  );
}
