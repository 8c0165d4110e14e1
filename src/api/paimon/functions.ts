export const functionHandlers = {};
