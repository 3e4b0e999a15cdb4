import { useRef, useState } from 'react';
import type { Refusal } from '../../../shared/api/seeds.ts';
import { COLLECTION_HEADING, collectionFinder, inheritedSettings } from '../../../shared/sheet/collections.ts';
import { api } from '../../app/api.ts';
import { attempt, notify } from '../../app/notices.tsx';
import { notePlace } from '../../app/place.ts';
import { prefer, usePreferences } from '../../app/preferences.ts';
import { startCapture } from '../../app/start-capture.ts';
import { useApp, useRunningCrawl } from '../../app/store.ts';
import { Button } from '../../ui/button.tsx';
import { Message } from '../../ui/feedback.tsx';
import { remember } from './grid/history.ts';
import { findRow, afterPendingEdits, showChanges, useRows } from './grid/rows.ts';
import { changedSettings, MoreSettings, ScopeFields } from './settings-fields.tsx';

const REFUSALS_SHOWN = 5;

/** The screen's one Capture button submits this form while addresses are typed into it. */
export const ADD_SEEDS_FORM = 'add-seeds';

export function AddSeeds() {
  const collection = useApp((state) => state.scope.collection) ?? '';
  const collections = collectionFinder(useRows((state) => state.collections))({
    extra: { [COLLECTION_HEADING]: collection },
  });
  const defaults = inheritedSettings(
    useRows((state) => state.defaults),
    collections,
  );
  const text = usePreferences((state) => state.seedDraft);
  const [refused, setRefused] = useState<Refusal[]>([]);
  const isAdding = useRef(false);
  const isBusy = useRunningCrawl() !== undefined;

  async function add(form: HTMLFormElement, andCapture: boolean) {
    const place = notePlace();
    const input = { lines: text.split('\n'), settings: changedSettings(form, defaults), collection };
    const result = await afterPendingEdits(() => api.call('seeds.add', input));
    // What was refused stays in the box, to be corrected.
    prefer('seedDraft', result.refused.map((refusal) => refusal.text).join('\n'));
    setRefused(result.refused);
    if (result.notes.length > 0) notify({ message: result.notes.slice(0, REFUSALS_SHOWN).join(' '), isProblem: false });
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
      id={ADD_SEEDS_FORM}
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
        <ScopeFields settings={defaults} />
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
      <MoreSettings settings={defaults} />
    </form>
  );
}
