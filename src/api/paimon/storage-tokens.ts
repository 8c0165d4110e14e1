export const storageTokenHandlers = {};
