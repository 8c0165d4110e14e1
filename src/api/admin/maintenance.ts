export const maintenanceHandlers = {};
