import { create } from 'zustand';
import type { PageInView } from '../../shared/api/page-in-view.ts';
import { api } from './api.ts';

/** The page is null while the address in replay was not captured. */
export const useInView = create<{ page: PageInView | null }>(() => ({ page: null }));

api.on('replay.inView', (page) => useInView.setState({ page }));
