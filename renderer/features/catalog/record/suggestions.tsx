import type { FullRecord } from '../../../../shared/api/catalog.ts';
import { textsOf } from '../../../../shared/metadata/elements.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import { api } from '../../../app/api.ts';
import { attempt } from '../../../app/notices.tsx';
import { Message } from '../../../ui/feedback.tsx';
import { registerEdit } from '../undo.ts';
import { save } from './draft.ts';

async function answer(id: string, elements: string[], isTaken: boolean): Promise<void> {
  await save(id);
  registerEdit(await api.call('catalog.answerSuggestions', { id, elements, isTaken }));
}

interface AnswersProps {
  id: string;
  elements: string[];
  take: string;
  keep: string;
  /** Tab goes from value to value, and must not come upon an answer between two. */
  tabIndex?: -1;
}

function Answers({ id, elements, take, keep, tabIndex }: AnswersProps) {
  return (
    <span className="answers">
      <button type="button" className="link" tabIndex={tabIndex} onClick={() => attempt(answer(id, elements, true))}>
        {take}
      </button>
      <button type="button" className="link" tabIndex={tabIndex} onClick={() => attempt(answer(id, elements, false))}>
        {keep}
      </button>
    </span>
  );
}

/** Shows what has been drafted for one element since the review. */
export function Suggestion({ record, element }: { record: FullRecord; element: string }) {
  const values = record.suggestions[element];
  if (!values) return null;
  return (
    <p className="suggestion">
      <span dir="auto">{values.length > 0 ? `Suggested: ${textsOf(values).join('; ')}` : 'Suggested: no value'}</span>{' '}
      <Answers id={record.id} elements={[element]} take="Take it" keep="Keep mine" tabIndex={-1} />
    </p>
  );
}

export function AllSuggestions({ record }: { record: FullRecord }) {
  const elements = Object.keys(record.suggestions);
  if (elements.length === 0) return null;
  return (
    <Message kind="warning">
      {formatCount(elements.length, 'element has', 'elements have')} been drafted differently since the review. The
      record is unchanged. <Answers id={record.id} elements={elements} take="Take all" keep="Keep all mine" />
    </Message>
  );
}
