import { useEngine } from '../../app/queries.ts';
import { Message } from '../../ui/feedback.tsx';
import { goTo } from '../../app/navigation.ts';
import { AnalysisView } from './analysis-view.tsx';

function Analyses({ recordId }: { recordId: string }) {
  const { value, error } = useEngine('analysers.describe', { recordId });
  if (error) return <Message kind="problem">{error}</Message>;
  if (!value) return <p className="muted">Examining the file…</p>;
  const { uri, uuid, http, analyses } = value;
  if (analyses.length === 0)
    return <p className="muted">The file itself is not in this archive, so it cannot be examined.</p>;
  const head = http && [http.line, ...http.fields.map(([name, text]) => `${name}: ${text}`)].join('\n');
  return (
    <>
      {analyses.map((analysis, at) => (
        <AnalysisView key={at} {...analysis} />
      ))}
      {head && <AnalysisView label="HTTP headers" version="" data={head} />}
      <AnalysisView label="Identifiers" version="" data={`URI: ${uri}\nUUID: ${uuid}`} />
      <button type="button" className="link" onClick={() => goTo({ section: 'analysers' })}>
        Add your own programs
      </button>
    </>
  );
}

/** Shows what a crate of the record's object would hold. The object is examined again each time. */
export function TechnicalMetadata({ recordId }: { recordId: string }) {
  return (
    <div className="technical-metadata">
      <h3>Technical metadata</h3>
      <Analyses key={recordId} recordId={recordId} />
    </div>
  );
}
