export const viewHandlers = {};
