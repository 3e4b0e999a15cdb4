export const sheetMethods = {};
