import { useId } from 'react';
import { type Preset, preset } from '../../../shared/api/sheet.ts';
import { PRESETS } from '../../../shared/sheet/presets.ts';

export function PresetField({ value, onChange }: { value: Preset; onChange: (chosen: Preset) => void }) {
  const id = useId();
  return (
    <div className="field">
      <label className="muted" htmlFor={id}>
        Preset for the seeds’ columns and the catalog’s form
      </label>
      <select
        id={id}
        aria-describedby={`${id}-about`}
        value={value}
        onChange={({ target }) => onChange(preset.parse(target.value))}
      >
        {preset.options.map((name) => (
          <option key={name} value={name}>
            {PRESETS[name].label}
          </option>
        ))}
      </select>
      <p id={`${id}-about`} className="muted">
        {PRESETS[value].about}
      </p>
    </div>
  );
}
