import type { EngineDriver, EngineDrivers } from "../engines/driver.ts";
import { flinkDriver } from "../engines/flink/driver.ts";

/** gRPC is slow to load, and a server with no Spark engine never needs it. */
const spark = async (): Promise<EngineDriver> => (await import("./spark-connect/driver.ts")).sparkDriver;

export const engineDrivers: EngineDrivers = {
  flink: flinkDriver,
  spark: {
    open: async (...args) => (await spark()).open(...args),
    submit: async (...args) => (await spark()).submit(...args),
    poll: async (...args) => (await spark()).poll(...args),
    cancel: async (...args) => (await spark()).cancel(...args),
  },
};
