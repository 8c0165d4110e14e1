export const permissionHandlers = {};
