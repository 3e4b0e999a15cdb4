import { createClient } from '../../shared/api/client.ts';
import { transport } from './transport.ts';

export const api = createClient(transport);
