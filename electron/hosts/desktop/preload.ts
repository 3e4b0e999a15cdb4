import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { Transport } from '../../../shared/api/contract.ts';
import { CALL_CHANNEL, EVENT_CHANNEL, LEND_CHANNEL } from './channels.ts';

const transport: Transport = {
  call: async (method, input) => JSON.parse(await ipcRenderer.invoke(CALL_CHANNEL, method, input)),
  listen: (listener) =>
    void ipcRenderer.on(EVENT_CHANNEL, (_event, name: string, json: string) => listener(name, JSON.parse(json))),
  // The page hands over a File and never a path, so it can lend only what the user has dropped or picked.
  lend: (file) => ipcRenderer.invoke(LEND_CHANNEL, webUtils.getPathForFile(file)),
};

contextBridge.exposeInMainWorld('stillweb', transport);
