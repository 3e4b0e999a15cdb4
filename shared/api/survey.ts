export const surveyMethods = {};
