import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Transport } from '../../../shared/api/contract.ts';
import { CALL_CHANNEL, EVENT_CHANNEL, LEND_CHANNEL } from './channels.ts';

const transport: Transport = {
  call: (method, input) => ipcRenderer.invoke(CALL_CHANNEL, method, input),
  listen: (listener) =>
    void ipcRenderer.on(EVENT_CHANNEL, (_event, name: string, payload: unknown) => listener(name, payload)),
  // The page hands over a File and never a path, so it can lend only what the user has dropped or picked.
  lend: (file) => ipcRenderer.invoke(LEND_CHANNEL, webUtils.getPathForFile(file)),
};

contextBridge.exposeInMainWorld('stillweb', transport);
