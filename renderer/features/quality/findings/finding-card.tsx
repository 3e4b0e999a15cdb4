import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import type { Action, Assessment, Item } from '../../../../shared/api/quality.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import { readableUrl } from '../../../../shared/url/readable.ts';
import { toTimestamp } from '../../../../shared/url/timestamp.ts';
import { api } from '../../../app/api.ts';
import { useSiteNames } from '../../../app/scope.ts';
import { useApp } from '../../../app/store.ts';
import { Button } from '../../../ui/button.tsx';
import { change } from '../use-assessment.ts';
import { ItemList } from './item-list.tsx';

const SEVERITIES = {
  fault: { icon: CircleAlert, label: 'Fault' },
  gap: { icon: TriangleAlert, label: 'Gap' },
  note: { icon: Info, label: 'Note' },
};

const ACTIONS: Record<Action, { label: string; doing: string }> = {
  patch: { label: 'Patch this', doing: 'Patching' },
  retry: { label: 'Try again', doing: 'Trying again' },
  fetchAnyway: { label: 'Fetch anyway', doing: 'Patching' },
  takeAll: { label: 'Take them all', doing: 'Going on' },
  deeper: { label: 'Go deeper', doing: 'Going deeper' },
  double: { label: 'Double the limit', doing: 'Going on' },
  lift: { label: 'Lift the limit', doing: 'Going on' },
  resume: { label: 'Resume', doing: 'Going on' },
  exclude: { label: 'Add the rule', doing: 'Adding the rule' },
};

interface Props {
  capture: string;
  assessment: Assessment;
  finding: Assessment['findings'][number];
  isBusy: boolean;
}

export function FindingCard({ capture, assessment, finding, isBusy }: Props) {
  const [listed, setListed] = useState<'items' | 'pages'>();
  const { id, title, severity, count, pageCount, examples, isKnown } = finding;
  const { icon: Icon, label } = SEVERITIES[severity];
  const nameOf = useSiteNames();
  const named = { capture, finding: id };
  const replay = ({ page }: Item) => {
    if (page) useApp.setState({ replaying: { url: page, timestamp: toTimestamp(assessment.capturedAt) } });
  };

  return (
    <article className={`quality-finding ${severity}`} aria-label={title}>
      <Icon role="img" aria-label={label} />
      <div className="about">
        <h3>
          {title}
          {pageCount > 0 && (
            <button type="button" className="link" onClick={() => setListed('pages')}>
              on {formatCount(pageCount, 'page')}
            </button>
          )}
          {assessment.seeds.length > 1 && <span className="muted">{nameOf(finding.seed)}</span>}
        </h3>
        <p>{finding.remedy}</p>
        <ul>
          {examples.map((item) => (
            <li key={item.url + item.detail}>
              <button
                type="button"
                className="clip"
                disabled={!item.page}
                title={item.url}
                onClick={() => replay(item)}
              >
                {readableUrl(item.url)}
              </button>
              <span className="clip muted" title={item.detail}>
                {item.detail}
              </span>
            </li>
          ))}
        </ul>
        {count > examples.length && (
          <button type="button" className="link" onClick={() => setListed('items')}>
            Show all {count.toLocaleString('en')}
          </button>
        )}
      </div>
      <div className="row remedies">
        {finding.actions.map((action) => (
          <Button
            key={action}
            isDisabled={isBusy}
            onPress={() => change(api.call('quality.repair', { ...named, action }), ACTIONS[action].doing)}
          >
            {ACTIONS[action].label}
          </Button>
        ))}
        <button
          type="button"
          className="link"
          disabled={isBusy}
          onClick={() => change(api.call('quality.setKnown', { ...named, isKnown: !isKnown }))}
        >
          {isKnown ? 'Reopen' : 'Mark as known'}
        </button>
      </div>
      {listed && (
        <ItemList
          {...named}
          of={listed}
          title={listed === 'items' ? title : `On ${formatCount(pageCount, 'page')}: ${title}`}
          count={listed === 'items' ? count : pageCount}
          onChoose={replay}
          onClose={() => setListed(undefined)}
        />
      )}
    </article>
  );
}
