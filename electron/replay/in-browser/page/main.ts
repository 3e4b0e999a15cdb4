// This script follows wombat in every replayed page, and mends it before it starts.
import { playSockets } from './websocket.ts';
import { patchWombat } from './wombat.ts';

// No policy covers WebRTC. The app's window blocks it itself; this is for a visitor's own browser.
Reflect.deleteProperty(self, 'RTCPeerConnection');
Reflect.deleteProperty(self, 'webkitRTCPeerConnection');

patchWombat('initWSOverride', (wombat) => playSockets(wombat.$wbwindow));
