interface Props {
  label: string;
  value: string;
  onChange: (name: string) => void;
  maxLength?: number;
  placeholder?: string;
}

/** Shows a dialog's name field, which takes the focus and refuses a blank name. */
export function NameField({ label, onChange, maxLength = 200, ...input }: Props) {
  return (
    <label className="field">
      {label}
      <input
        {...input}
        autoFocus
        required
        pattern=".*\S.*"
        maxLength={maxLength}
        onChange={({ target }) => onChange(target.value)}
      />
    </label>
  );
}
