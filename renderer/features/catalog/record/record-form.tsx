import { useState } from 'react';
import type { FullRecord } from '../../../../shared/api/catalog.ts';
import { ACCESS } from '../../../../shared/metadata/elements.ts';
import { holdsList, type Template, type TemplateElement } from '../../../../shared/metadata/template.ts';
import { FIELDS } from '../../../../shared/sheet/fields.ts';
import { attempt } from '../../../app/notices.tsx';
import { prefer, usePreferences } from '../../../app/preferences.ts';
import { Message } from '../../../ui/feedback.tsx';
import { AccessField } from './access-field.tsx';
import { save, textsIn, type, useDrafts } from './draft.ts';
import { ElementField } from './element-field.tsx';
import { AllSuggestions, Suggestion } from './suggestions.tsx';

function SeedNotes({ cells }: { cells: FullRecord['seedRow'] }) {
  const notes = cells.find(({ heading }) => heading === FIELDS.notes.heading);
  if (cells.length === 0) return null;
  return (
    <details className="seed-notes">
      <summary className="clip">Seed’s row{notes && `: ${notes.text}`}</summary>
      <dl className="facts">
        {cells.map(({ heading, text }, at) => (
          <div key={at}>
            <dt>{heading}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}

/** Words a name such as `format.medium` as “Format (medium)”. */
function labelFor(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replace(/\.(.+)/, ' ($1)');
}

interface Props {
  record: FullRecord;
  template: Template;
  /** This element takes the focus, and is shown even if it is empty. */
  focusAt: string | undefined;
  onFocus: (element: string) => void;
}

export function RecordForm({ record, template, focusAt, onFocus }: Props) {
  const draft = useDrafts((drafts) => drafts[record.id]);
  const showsAll = usePreferences((state) => state.showsAllElements);
  const [entered] = useState(focusAt === 'title' ? undefined : focusAt);
  const named = Object.keys({ ...record.elements, ...record.suggestions, ...draft?.values });
  const inUse = new Set([...named, ...record.edited, ...(entered ? [entered] : [])]);
  // A value is never hidden because the template has no place for it.
  const others = [...inUse]
    .filter((name) => !name.startsWith('admin.') && !template.elements.some((element) => element.name === name))
    .map((name): TemplateElement => ({ name, label: labelFor(name), isMain: true, isMandatory: false, isLong: false }));
  const all = [...template.elements, ...others];
  const shown = all.filter(({ name, isMain, isMandatory }) => showsAll || isMain || isMandatory || inUse.has(name));
  const focused = focusAt && (shown.find(({ name }) => name === focusAt) ?? shown[0]);

  return (
    <div className="record-form">
      {record.thin && <Message kind="warning">{record.thin}</Message>}
      <AllSuggestions record={record} />
      <SeedNotes cells={record.seedRow} />
      {shown.map((element) => (
        <ElementField
          key={element.name}
          element={element}
          texts={textsIn(record, draft, element.name)}
          saved={record.elements[element.name] ?? []}
          isList={holdsList(template, element.name)}
          takesFocus={element === focused}
          onFocus={() => onFocus(element.name)}
          onChange={(texts) => type(record, element.name, texts)}
          onRestore={
            record.edited.includes(element.name) ? () => attempt(save(record.id, { [element.name]: null })) : undefined
          }
        >
          <Suggestion record={record} element={element.name} />
        </ElementField>
      ))}
      <AccessField
        record={record}
        value={textsIn(record, draft, ACCESS)[0] ?? ''}
        onChange={(access) => type(record, ACCESS, [access])}
      />
      <div className="element">
        <div className="element-name">ID</div>
        <code className="element-value">{record.id}</code>
      </div>
      {(showsAll || shown.length < all.length) && (
        <button type="button" className="link" onClick={() => prefer('showsAllElements', !showsAll)}>
          {showsAll ? 'Hide the empty elements' : `Show all ${all.length} elements of ${template.name}`}
        </button>
      )}
    </div>
  );
}
