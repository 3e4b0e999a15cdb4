import './report.css';
import { ChartColumn, Download, FileUp, RefreshCw } from 'lucide-react';
import { useState } from 'react';
import { FileTrigger } from 'react-aria-components';
import { api } from '../../../app/api.ts';
import { attempt } from '../../../app/notices.tsx';
import { useScreenCommands } from '../../../app/screen-commands.ts';
import { isRunning, useApp } from '../../../app/store.ts';
import { useFileDrop } from '../../../app/use-file-drop.ts';
import { Button } from '../../../ui/button.tsx';
import { EmptyState, Message } from '../../../ui/feedback.tsx';
import { reload, useLoaded } from '../../../ui/queries.ts';
import { openLogs, useShownLog } from './opened-logs.ts';
import { ReportView } from './report-view.tsx';
import { SaveReport } from './save-report.tsx';

function OpenLogButton() {
  return (
    <FileTrigger allowsMultiple onSelect={(files) => attempt(openLogs([...(files ?? [])]))}>
      <Button icon={FileUp}>Open a crawl log…</Button>
    </FileTrigger>
  );
}

export function ReportTab({ capture }: { capture: string | undefined }) {
  const crawl = useApp((state) => state.crawls.find(({ id }) => id === capture));
  const shownLog = useShownLog((state) => state.id);

  const [isSaving, setSaving] = useState(false);
  const { handlers } = useFileDrop((files) => attempt(openLogs(files)));
  const { value, error } = useLoaded('report', { shownLog, capture, state: crawl?.state }, async () => {
    const logs = await api.call('reports.logs');
    const id = logs.find((log) => log.id === shownLog)?.id ?? capture ?? logs.at(-1)?.id;
    return { logs, report: id === undefined ? id : { id, overview: await api.call('reports.overview', { id }) } };
  });
  const report = error ? undefined : value?.report;
  useScreenCommands({ saveReport: value && report !== undefined && (() => setSaving(true)) });
  const isOwn = report !== undefined && report.id === capture;

  return (
    <div className="report" {...handlers}>
      <div className="row">
        {value && value.logs.length > 0 && (
          <select
            aria-label="Report of"
            value={report && !isOwn ? report.id : ''}
            onChange={({ target }) => useShownLog.setState({ id: target.value || undefined })}
          >
            {capture && <option value="">The capture chosen above</option>}
            {value.logs.map(({ id, name }) => (
              <option key={id} value={id}>
                Log: {name}
              </option>
            ))}
          </select>
        )}
        <span className="spacer" />
        {(error || (isOwn && crawl && isRunning(crawl))) && (
          <Button icon={RefreshCw} onPress={() => reload('report')}>
            Count again
          </Button>
        )}
        <OpenLogButton />
        <Button icon={Download} isDisabled={!report} onPress={() => setSaving(true)}>
          Save report…
        </Button>
      </div>
      {error && <Message kind="problem">{error}</Message>}
      {!value && !error && <p className="muted">Reading the log…</p>}
      {value && !value.report && (
        <EmptyState icon={ChartColumn} title="No report yet">
          <p>Drop a Heritrix crawl.log on the window, plain or gzipped. Each capture made here has a report too.</p>
        </EmptyState>
      )}
      {report && <ReportView key={report.id} {...report} isOwn={isOwn} />}
      {report && isSaving && (
        <SaveReport
          id={report.id}
          name={report.overview.name}
          seeds={isOwn ? crawl?.seeds.map(({ url }) => url) : undefined}
          onClose={() => setSaving(false)}
        />
      )}
    </div>
  );
}
