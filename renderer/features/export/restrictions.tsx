import './export.css';
import type { ExportChoice } from '../../../shared/api/exports.ts';
import { readableUrl } from '../../../shared/url/readable.ts';
import { useEngine } from '../../app/queries.ts';
import { Message } from '../../ui/feedback.tsx';

interface Props {
  choice: ExportChoice;
  include: string[];
  onChange: (include: string[]) => void;
}

/** The restricted seeds and records of a choice, each of which the user can let out. */
export function Restrictions({ choice, include, onChange }: Props) {
  const { value, error } = useEngine('exports.restrictions', choice);
  const echoes = useEngine('exports.echoes', { ...choice, include });
  if (error) return <Message kind="problem">{error}</Message>;
  if (!value || value.total === 0) return null;

  const toggle = (name: string) =>
    onChange(include.includes(name) ? include.filter((one) => one !== name) : [...include, name]);
  return (
    <fieldset className="export-restrictions">
      <legend>Restricted, and left out unless you tick it</legend>
      <div className="scroll-box">
        {value.first.map(({ name, title, kind, access }) => (
          <label key={name} className="check">
            <input type="checkbox" checked={include.includes(name)} onChange={() => toggle(name)} />
            <span className="clip spacer">{kind === 'seed' ? `Seed ${readableUrl(title)}` : title}</span>
            <span className="muted">{access}</span>
          </label>
        ))}
        {value.total > value.first.length && (
          <p className="muted">
            And {(value.total - value.first.length).toLocaleString('en')} more. To include those, export a smaller part.
          </p>
        )}
      </div>
      {echoes.value && <Message kind="warning">{echoes.value}</Message>}
    </fieldset>
  );
}
