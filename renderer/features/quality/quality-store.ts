import { createContext } from 'react';
import { create } from 'zustand';
import { resetWithArchive, useApp } from '../../app/store.ts';

export type QualityTab = 'findings' | 'review' | 'report' | 'compare';

/** With no capture chosen, or one that is gone, the screen shows the latest. */
export const useQuality = create<{ tab: QualityTab; capture: string | undefined }>(() => ({
  tab: 'findings',
  capture: undefined,
}));

resetWithArchive(useQuality);

export const ShownCapture = createContext<string | undefined>(undefined);

export function showQuality(tab: QualityTab, capture = useQuality.getState().capture): void {
  useQuality.setState({ tab, capture });
  useApp.setState({ screen: 'quality' });
}
