// This script follows wombat in every replayed page, and mends it before it starts.
import { mendAddresses } from './addresses.ts';
import { mendWriting } from './document-write.ts';
import { watchDocuments } from './documents.ts';
import { keepEmbedded } from './embedded.ts';
import { mendLinks } from './links.ts';
import { mendReadings } from './readings.ts';
import { mendScripts } from './scripts.ts';
import { mendServiceWorkers } from './service-worker.ts';
import { playSockets } from './websocket.ts';
import { patchWombat } from './wombat.ts';

// No policy covers WebRTC. The app's window blocks it itself; this is for a visitor's own browser.
Reflect.deleteProperty(self, 'RTCPeerConnection');
Reflect.deleteProperty(self, 'webkitRTCPeerConnection');

mendScripts();
mendAddresses();
mendLinks();
mendReadings();
mendWriting();
keepEmbedded();
watchDocuments();
mendServiceWorkers();
patchWombat('initWSOverride', (wombat) => playSockets(wombat.$wbwindow));
