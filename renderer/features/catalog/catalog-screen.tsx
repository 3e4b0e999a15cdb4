import './catalog.css';
import { useEffect, useState } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import type { CatalogSetup } from '../../../shared/api/catalog.ts';
import { mandatoryIn } from '../../../shared/metadata/template.ts';
import { formatCount } from '../../../shared/quantities.ts';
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
import { AwaitedRecord } from './record/awaited-record.tsx';
import { loadDrafts } from './record/draft.ts';
import { forgetRecords, useRecordAmong } from './record/loaded-records.ts';
import { RecordEditor } from './record/record-editor.tsx';
import { useSettledRecord } from './record/use-settled-record.ts';
import { loadSetup, openRecord, useCatalog } from './state.ts';

async function restoreDrafts(): Promise<void> {
  const place = notePlace();
  const left = await loadDrafts();
  if (!left[0]) return;
  if (place.isOnScreen()) openRecord(left[0].number);
  const numbers = left.map(({ number }) => number).join(', ');
  notify({ message: `What you had typed into no. ${numbers} is back, and not saved yet.`, isProblem: false });
}

function Catalog({ setup }: { setup: CatalogSetup }) {
  const { template, fault } = setup;
  const { current, ticked } = useCatalog();
  const { list, rows, order, matching, count, isFresh, error } = useQueue(template);
  const { record, error: recordError } = useRecordAmong(order, current);
  const [stopped, setStopped] = useState<{ number?: number; text?: string }>({});
  const lost = stopped.number === current ? stopped.text : undefined;
  const beside = useSettledRecord(record);
  const drop = useFileDrop((files) => attempt(addLocalFiles(files)));
  // A record that was withdrawn or erased gives way to the first in the list.
  const isGone = record === null && !order.includes(current ?? 0);
  const first = isFresh ? order[0] : undefined;
  useEffect(() => {
    if (isGone || (current === undefined && first !== undefined)) useCatalog.setState({ current: first });
  }, [current, first, isGone]);
  const at = order.indexOf(current ?? 0);
  const sites = list?.groups.filter(({ seed }) => seed !== '').length ?? 0;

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
      {[fault, error, recordError].map(
        (problem) =>
          problem && (
            <Message key={problem} kind="problem">
              {problem}
            </Message>
          ),
      )}
      {rows?.length === 0 && current === undefined && <NoRecords />}
      {rows && (rows.length > 0 || current !== undefined) && (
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
                    : `${sites > 1 ? `${formatCount(sites, 'site')}, ` : ''}${formatCount(count, 'record')}`}
                </span>
                {ticked.size > 0 && (
                  <button type="button" className="link" onClick={() => useCatalog.setState({ ticked: new Set() })}>
                    Untick
                  </button>
                )}
              </div>
              <QueueList
                rows={rows}
                order={order}
                suggested={list?.suggested ?? []}
                mandatory={mandatoryIn(template)}
              />
            </div>
          </Panel>
          <Separator className="separator" aria-label="Width of the list" />
          <Panel id="form" minSize={340}>
            {current !== undefined && (!record || lost !== undefined) && (
              <AwaitedRecord number={current} lost={lost} onLost={(text) => setStopped({ number: current, text })} />
            )}
            {record && lost === undefined && (
              <RecordEditor
                key={record.id}
                record={record}
                template={template}
                fault={fault}
                next={at < 0 ? undefined : order[at + 1]}
                previous={order[at - 1]}
              />
            )}
          </Panel>
          <Separator className="separator" aria-label="Width of the form" />
          <Panel id="object" minSize={200}>
            {beside && <RecordSidePanel record={beside} template={template} />}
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
  useEffect(() => forgetRecords, []);
  return setup && <Catalog setup={setup} />;
}
