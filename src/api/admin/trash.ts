export const trashHandlers = {};
