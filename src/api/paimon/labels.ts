export const labelHandlers = {};
