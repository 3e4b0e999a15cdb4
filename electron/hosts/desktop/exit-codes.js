/** `npm start` opens the installed browser when the desktop host ends with this code. */
export const DID_NOT_START = 70;
