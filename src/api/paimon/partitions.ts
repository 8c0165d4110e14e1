export const partitionHandlers = {};
