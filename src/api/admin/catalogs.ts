export const catalogHandlers = {};
