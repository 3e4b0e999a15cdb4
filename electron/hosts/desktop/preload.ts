import { contextBridge, ipcRenderer } from 'electron';
import type { Transport } from '../../../shared/api/contract.ts';
import { CALL_CHANNEL, EVENT_CHANNEL } from './channels.ts';

const transport: Transport = {
  call: (method, input) => ipcRenderer.invoke(CALL_CHANNEL, method, input),
  listen: (listener) =>
    void ipcRenderer.on(EVENT_CHANNEL, (_event, name: string, payload: unknown) => listener(name, payload)),
};

contextBridge.exposeInMainWorld('stillweb', transport);
