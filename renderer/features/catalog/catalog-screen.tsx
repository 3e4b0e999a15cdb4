import './catalog.css';
import { useEffect, useState } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import type { CatalogSetup } from '../../../shared/api/catalog.ts';
import { mandatoryIn } from '../../../shared/metadata/template.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { api } from '../../app/api.ts';
import { attempt, notify } from '../../app/notices.tsx';
import { notePlace } from '../../app/place.ts';
import { prefer, usePreferences } from '../../app/preferences.ts';
import { useFileDrop } from '../../app/use-file-drop.ts';
import { Message } from '../../ui/feedback.tsx';
import { CatalogTools } from './catalog-tools.tsx';
import { addLocalFiles } from './files.ts';
import { ConflictDialog } from './hand-over/conflict-dialog.tsx';
import { NoRecords } from './queue/no-records.tsx';
import { QueueFilters } from './queue/queue-filters.tsx';
import { QueueList } from './queue/queue-list.tsx';
import { useQueue } from './queue/use-queue.ts';
import { RecordSidePanel } from './record/record-side-panel.tsx';
import { loadDrafts, useShown } from './record/draft.ts';
import { RecordEditor } from './record/record-editor.tsx';
import { discardHeldKeys, useTypeAhead } from './record/type-ahead.ts';
import { loadSetup, openRecord, useCatalog } from './state.ts';

async function restoreDrafts(): Promise<void> {
  const place = notePlace();
  const left = await loadDrafts();
  if (!left[0]) return;
  if (place.isOnScreen()) openRecord(left[0].number);
  const numbers = left.map(({ number }) => number).join(', ');
  notify({ message: `What you had typed into no. ${numbers} is back, and not saved yet.`, isProblem: false });
}

/** A record that was withdrawn or erased gives way to the first of the `listed` ones. */
function useCurrentRecord(listed: number[] | undefined) {
  const { current, version } = useCatalog();
  const [missing, setMissing] = useState<number>();
  const isGone = current !== undefined && current === missing && listed?.includes(current) === false;
  useEffect(() => {
    if (isGone) useCatalog.setState({ current: undefined });
  }, [isGone]);
  useEffect(() => {
    let isWanted = true;
    const before = useShown.getState().record;
    if (current === undefined) return undefined;
    // A response from before a save must not replace the saved record.
    const take = (record: typeof before) =>
      isWanted && useShown.getState().record === before && useShown.setState({ record });
    api.call('catalog.record', { number: current }).then(
      (record) => {
        if (isWanted) setMissing(undefined);
        take(record);
      },
      () => {
        if (!isWanted) return;
        discardHeldKeys();
        setMissing(current);
        take(undefined);
      },
    );
    return () => {
      isWanted = false;
    };
  }, [current, version]);
  return useShown((state) => state.record);
}

function Catalog({ setup }: { setup: CatalogSetup }) {
  const { template } = setup;
  const { current, ticked } = useCatalog();
  const { numbers, matching, isFresh, error } = useQueue(template);
  const record = useCurrentRecord(numbers);
  useTypeAhead();
  const drop = useFileDrop((files) => attempt(addLocalFiles(files)));
  const first = isFresh ? numbers?.[0] : undefined;
  useEffect(() => {
    if (current === undefined && first !== undefined) useCatalog.setState({ current: first });
  }, [current, first]);

  return (
    <div className={drop.isOver ? 'catalog dropping' : 'catalog'} {...drop.handlers}>
      <header className="toolbar">
        <h2>Catalog</h2>
        <QueueFilters />
        <span className="spacer" />
        <CatalogTools
          setup={setup}
          chosen={ticked.size > 0 ? [...ticked].sort((one, other) => one - other) : matching}
        />
      </header>
      <ConflictDialog template={template} />
      {error && <Message kind="problem">{error}</Message>}
      {numbers?.length === 0 && current === undefined && <NoRecords />}
      {numbers && (numbers.length > 0 || current !== undefined) && (
        <Group
          className="catalog-panes"
          defaultLayout={usePreferences.getState().catalogPanes}
          onLayoutChanged={(layout) => prefer('catalogPanes', layout)}
        >
          <Panel id="queue" minSize={150}>
            <div className="record-queue">
              <div className="toolbar">
                <span className="muted spacer clip" role="status">
                  {ticked.size > 0
                    ? `${ticked.size.toLocaleString('en')} ticked`
                    : formatCount(matching.length, 'record')}
                </span>
                {ticked.size > 0 && (
                  <button type="button" className="link" onClick={() => useCatalog.setState({ ticked: new Set() })}>
                    Untick
                  </button>
                )}
              </div>
              <QueueList numbers={numbers} mandatory={mandatoryIn(template)} />
            </div>
          </Panel>
          <Separator className="separator" aria-label="Width of the list" />
          <Panel id="form" minSize={340}>
            {record && (
              <RecordEditor
                key={record.id}
                record={record}
                template={template}
                next={numbers.find((number) => number > record.number)}
                previous={numbers.findLast((number) => number < record.number)}
              />
            )}
          </Panel>
          <Separator className="separator" aria-label="Width of the form" />
          <Panel id="object" minSize={200}>
            {record && <RecordSidePanel record={record} template={template} />}
          </Panel>
        </Group>
      )}
    </div>
  );
}

export function CatalogScreen() {
  const setup = useCatalog((state) => state.setup);
  useEffect(() => attempt(Promise.all([loadSetup(), restoreDrafts()])), []);
  useEffect(() => useCatalog.setState({ focusAt: 'title' }), []);
  return setup && <Catalog setup={setup} />;
}
