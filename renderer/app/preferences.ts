import { create } from 'zustand';
import { storage } from './window-storage.ts';

export interface Preferences {
  theme: 'system' | 'light' | 'dark';
  pageView: 'gallery' | 'table';
  /** The replay pane takes this share of the width, in percent. */
  replayWidth: number;
  /** These addresses were typed but not yet added. */
  seedDraft: string;
  /** Each archive's path has what the user has set for columns of its seed spreadsheet. */
  seedColumns: Record<string, Record<string, { width?: number; isShown?: boolean }>>;
  showsAllElements: boolean;
  /** The catalog's panes take these shares of the width, in percent. */
  catalogPanes: Record<string, number>;
  resultView: 'gallery' | 'table';
  resultColumns: string[];
  /** A file was last saved in this folder. */
  saveFolder: string | undefined;
}

export const usePreferences = create<Preferences>(() => ({
  theme: 'system',
  pageView: 'gallery',
  replayWidth: 58,
  seedDraft: '',
  seedColumns: {},
  showsAllElements: false,
  catalogPanes: { queue: 18, form: 42, object: 40 },
  resultView: 'table',
  resultColumns: ['subject', 'creator', 'creator.code'],
  saveFolder: undefined,
}));

usePreferences.subscribe(({ theme }) => {
  document.documentElement.dataset.theme = theme;
});

/** The app works without preferences, so a browser that refuses storage is no error. */
export async function loadPreferences(): Promise<void> {
  const stored = await storage.preferences.toArray().catch(() => []);
  usePreferences.setState(Object.fromEntries(stored.map(({ name, value }) => [name, value])));
}

export function prefer<Name extends keyof Preferences>(name: Name, value: Preferences[Name]): void {
  usePreferences.setState({ [name]: value });
  storage.preferences.put({ name, value }).catch(() => {});
}
