import pLimit from 'p-limit';
import { type ServingSettings, type ServingState, servingSettings } from '../../shared/api/serving.ts';
import { messageOf } from '../../shared/problem.ts';
import type { SharedServer } from '../exchange/serving/server.ts';
import type { BrowserSource } from '../capture/browser/tab.ts';
import type { Workspace } from './workspace.ts';
import { publicAddressOf, savePublicAddress } from '../exchange/serving/public-address.ts';

/** Starts and stops the shared server of the archive that is open. */
export class Serving {
  private server: SharedServer | undefined;
  private readonly serially = pLimit(1);

  constructor(
    private readonly workspace: Workspace,
    private readonly browser: () => BrowserSource,
  ) {}

  get state(): ServingState {
    const { archive, profile } = this.workspace;
    const settings = servingSettings.parse({ ...this.remembered, publicUrl: publicAddressOf(archive, profile) });
    return { settings, addresses: this.server?.addresses ?? [], proxy: this.server?.proxy };
  }

  start(settings: ServingSettings): Promise<ServingState> {
    return this.switchTo(settings, true);
  }

  stop(): Promise<ServingState> {
    return this.switchTo(this.state.settings, false);
  }

  /** Harvesters come back by themselves, so what was served when it was closed is served again. */
  async resume(notify: (message: string) => void): Promise<void> {
    savePublicAddress(this.workspace.archive, this.state.settings.publicUrl);
    if (!this.remembered?.isOn) return;
    try {
      const { addresses } = await this.start(this.state.settings);
      notify(`This archive is being served at ${addresses[0]}/. You can stop that under Share.`);
    } catch (error) {
      notify(`This archive is not being served. ${messageOf(error)}`);
    }
  }

  close(): Promise<void> {
    return this.serially(() => this.server?.close());
  }

  private get remembered() {
    const { profile, archive } = this.workspace;
    return profile.settings.serving?.[archive.path];
  }

  private switchTo(settings: ServingSettings, isOn: boolean): Promise<ServingState> {
    return this.serially(async () => {
      const { profile, archive, catalog } = this.workspace;
      this.server?.close();
      this.server = undefined;
      if (isOn) {
        const { startSharedServer } = await import('../exchange/serving/server.ts');
        this.server = await startSharedServer({ catalog, profile, browser: this.browser() }, settings);
      }
      savePublicAddress(archive, settings.publicUrl);
      profile.update({ serving: { ...profile.settings.serving, [archive.path]: { ...settings, isOn } } });
      return this.state;
    });
  }
}
