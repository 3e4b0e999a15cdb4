import type { FullRecord } from '../../../../shared/api/catalog.ts';
import { ACCESS } from '../../../../shared/metadata/elements.ts';
import type { Template, TemplateElement } from '../../../../shared/metadata/template.ts';
import { FIELDS } from '../../../../shared/sheet/fields.ts';
import { attempt } from '../../../app/notices.tsx';
import { prefer, usePreferences } from '../../../app/preferences.ts';
import { Message } from '../../../ui/feedback.tsx';
import { AccessField } from './access-field.tsx';
import { save, textsIn, type, useDrafts } from './draft.ts';
import { ElementField } from './element-field.tsx';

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

interface Props {
  record: FullRecord;
  template: Template;
  /** The flag is set while the next record loads, so that keys meant for it do not go into this one. */
  isLeaving: boolean;
}

export function RecordForm({ record, template, isLeaving }: Props) {
  const draft = useDrafts((drafts) => drafts[record.id]);
  const showsAll = usePreferences((state) => state.showsAllElements);
  const inUse = new Set([...Object.keys(record.elements), ...record.edited, ...Object.keys(draft?.values ?? {})]);
  // A value is never hidden because the template has no place for it.
  const others = [...inUse]
    .filter((name) => !name.startsWith('admin.') && !template.elements.some((element) => element.name === name))
    .map((name): TemplateElement => ({ name, label: name, isMain: true, isMandatory: false, isLong: false }));
  const all = [...template.elements, ...others];
  const shown = all.filter(({ name, isMain, isMandatory }) => showsAll || isMain || isMandatory || inUse.has(name));

  return (
    <div className="record-form">
      {record.thin && <Message kind="warning">{record.thin}</Message>}
      <SeedNotes cells={record.seedRow} />
      {shown.map((element) => (
        <ElementField
          key={element.name}
          element={element}
          texts={textsIn(record, draft, element.name)}
          saved={record.elements[element.name] ?? []}
          onChange={(texts) => isLeaving || type(record, element.name, texts)}
          onRestore={
            record.edited.includes(element.name) ? () => attempt(save(record.id, { [element.name]: null })) : undefined
          }
        />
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
