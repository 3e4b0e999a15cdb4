import { Check, Merge, X } from 'lucide-react';
import { useState } from 'react';
import type { Verdict, Work } from '../../../shared/api/eprints.ts';
import { api } from '../../app/api.ts';
import { attempt } from '../../app/notices.tsx';
import { useEngine } from '../../app/queries.ts';
import { Button } from '../../ui/button.tsx';
import { MoreMenu } from '../../ui/menu.tsx';
import { openRecord } from '../catalog/state.ts';
import { AuthorLink } from './coauthors.tsx';
import { JoinDialog } from './join-dialog.tsx';
import { SourceList } from './source-list.tsx';
import { announce, useEprints } from './state.ts';

const VERDICT_WORDS: Record<Verdict, string> = { kept: 'Kept', doubtful: 'Waits for review', rejected: 'Rejected' };

function Reasons({ work: { verdict, judge, reasons } }: { work: Work }) {
  return (
    <details open={verdict !== 'kept'}>
      <summary>
        {judge ? `${VERDICT_WORDS[verdict]} by ${judge}: what the rules saw` : `${VERDICT_WORDS[verdict]}: the reasons`}
      </summary>
      <ul className="reasons">
        {reasons.map(({ says, weight }) => (
          <li key={says}>
            <span className={weight > 0 ? 'accent' : weight < 0 ? 'danger' : 'muted'}>
              {weight > 0 ? 'For' : weight < 0 ? 'Against' : 'Unread'}
            </span>
            {says}
          </li>
        ))}
        {reasons.length === 0 && <li>It shows no sign of a paper.</li>}
      </ul>
    </details>
  );
}

async function judge({ id, title }: Work, verdict: Verdict | null): Promise<void> {
  const message = verdict ? `${VERDICT_WORDS[verdict]} “${title}”.` : `“${title}” is left to the rules again.`;
  await announce(api.call('eprints.judge', { id, verdict }), message);
  // The next work moves up into its place.
  useEprints.setState({ chosen: undefined });
}

export function WorkInspector({ id }: { id: number }) {
  const work = useEngine('eprints.work', { id }).value;
  const [isJoining, setJoining] = useState(false);
  if (!work) return <section className="work-inspector" aria-label="Work" />;
  const { title, authors, year, doi, arxiv, abstract, verdict, sources } = work;
  const record = sources[0]?.record;

  return (
    <section className="work-inspector" aria-label="Work">
      <div className="row">
        {verdict !== 'kept' && (
          <Button icon={Check} onPress={() => attempt(judge(work, 'kept'))}>
            Keep
          </Button>
        )}
        {verdict !== 'rejected' && (
          <Button icon={X} onPress={() => attempt(judge(work, 'rejected'))}>
            Reject
          </Button>
        )}
        <Button icon={Merge} onPress={() => setJoining(true)}>
          Join…
        </Button>
        <span className="spacer" />
        <MoreMenu
          label="More to do with this work"
          commands={[
            {
              label: 'Correct its record in the catalog',
              isDisabled: !record,
              run: () => record && openRecord(record.number),
            },
            { label: 'Leave the verdict to the rules', isDisabled: !work.judge, run: () => attempt(judge(work, null)) },
          ]}
        />
      </div>
      <div key={work.id} className="work-details">
        <h3>{title}</h3>
        {authors.length > 0 && (
          <div className="names" role="group" aria-label="Authors">
            {authors.map((name) => (
              <AuthorLink key={name} name={name} />
            ))}
          </div>
        )}
        <p className="muted">{[year, doi && `DOI ${doi}`, arxiv && `arXiv:${arxiv}`].filter(Boolean).join(' · ')}</p>
        {abstract && <p>{abstract}</p>}
        <Reasons work={work} />
        <SourceList sources={sources} />
      </div>
      {isJoining && <JoinDialog work={work} onClose={() => setJoining(false)} />}
    </section>
  );
}
