// Each field has its default as its key, so that a new default resets that field and no other.
import { MAX_DELAY_MS, type OwnSettings, type SeedSettings, scopeKind } from '../../../shared/api/settings.ts';
import { SCOPE_WORDS } from '../../../shared/sheet/words.ts';
import { DEPTHS, depthWords } from './words.ts';

function readSettings(form: HTMLFormElement): OwnSettings {
  const data = new FormData(form);
  const text = (name: string) => (data.get(name) as string | null) ?? '';
  return {
    scope: scopeKind.parse(text('scope')),
    depth: text('depth') === '' ? null : Number(text('depth')),
    delayMs: Math.round(Number(text('delay')) * 1000),
    maxPages: text('maxPages') === '' ? null : Number(text('maxPages')),
    verifyCertificate: data.has('verifyCertificate'),
    searchTerms: text('searchTerms')
      .split(',')
      .map((term) => term.trim())
      .filter(Boolean),
  };
}

/** Returns only the changed settings, so that the rest keep following the archive's defaults. */
export function changedSettings(form: HTMLFormElement, defaults: SeedSettings): OwnSettings {
  const isChanged = ([name, value]: [string, unknown]) =>
    JSON.stringify(value) !== JSON.stringify(defaults[name as keyof SeedSettings]);
  return Object.fromEntries(Object.entries(readSettings(form)).filter(isChanged));
}

export function ScopeFields({ settings }: { settings: SeedSettings }) {
  return (
    <>
      <label className="field">
        What to capture
        <select key={settings.scope} name="scope" defaultValue={settings.scope}>
          {scopeKind.options.map((scope) => (
            <option key={scope} value={scope}>
              {SCOPE_WORDS[scope]}
            </option>
          ))}
        </select>
      </label>
      <label className="field">
        How far to follow links
        <select key={settings.depth} name="depth" defaultValue={settings.depth ?? ''}>
          {[...new Set([...DEPTHS, settings.depth])].map((depth) => (
            <option key={depth ?? 'all'} value={depth ?? ''}>
              {depthWords(depth)}
            </option>
          ))}
        </select>
      </label>
    </>
  );
}

export function MoreSettings({ settings }: { settings: SeedSettings }) {
  return (
    <details>
      <summary>More settings</summary>
      <div className="more-settings">
        <label className="field">
          Seconds between pages
          <input
            key={settings.delayMs}
            name="delay"
            type="number"
            required
            min={0}
            max={MAX_DELAY_MS / 1000}
            step="any"
            defaultValue={settings.delayMs / 1000}
          />
        </label>
        <label className="field">
          Page limit
          <input
            key={settings.maxPages}
            name="maxPages"
            type="number"
            min={1}
            placeholder="No limit"
            defaultValue={settings.maxPages ?? ''}
          />
        </label>
        <label className="field">
          Terms to try in the site’s search forms, with commas between
          <input key={settings.searchTerms.join()} name="searchTerms" defaultValue={settings.searchTerms.join(', ')} />
        </label>
        <label className="check">
          <input
            key={String(settings.verifyCertificate)}
            name="verifyCertificate"
            type="checkbox"
            defaultChecked={settings.verifyCertificate}
          />
          Check the site’s certificate
        </label>
      </div>
    </details>
  );
}
