export const objectHandlers = {};
