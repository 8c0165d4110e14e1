import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { promisify } from "node:util";
import { packageFile } from "../../src/runtime/package-files.ts";
import { installJavaProgram, startJavaProgram } from "./java-program.ts";
import type { Program } from "./program.ts";

const SPARK = "4.0.2";

const OPENED = ["lang", "lang.invoke", "lang.reflect", "io", "net", "nio", "util", "util.concurrent"]
  .map((name) => `java.${name}`)
  .concat("sun.nio.ch", "sun.nio.cs", "sun.security.action", "sun.util.calendar");

const JVM_OPTIONS = [
  "-XX:TieredStopAtLevel=1",
  "-XX:ReservedCodeCacheSize=256m",
  "-XX:+UseSerialGC",
  "-Xms1g",
  "-Xmx3g",
  ...OPENED.map((name) => `--add-opens=java.base/${name}=ALL-UNNAMED`),
];

const PROPERTIES = {
  "java.net.preferIPv4Stack": "true",
  "io.netty.tryReflectionSetAccessible": "true",
  "com.amazonaws.sdk.disableEc2Metadata": "true",
  "aws.disableEc2Metadata": "true",
  "spark.master": "local[4]",
  "spark.ui.enabled": "false",
  "spark.driver.host": "127.0.0.1",
  "spark.driver.bindAddress": "127.0.0.1",
  "spark.connect.grpc.binding.address": "127.0.0.1",
  "spark.connect.grpc.binding.port": "0",
  "spark.sql.shuffle.partitions": "2",
  "spark.sql.extensions": "org.apache.paimon.spark.extensions.PaimonSparkSessionExtensions",
};

/** The jars of Spark's own distribution, out of pyspark, which is installed under `.cache` on first use. */
export async function installSparkConnect(): Promise<string> {
  const target = packageFile(`.cache/engines/pyspark-${SPARK}`);
  if (!existsSync(`${target}/pyspark/jars`)) {
    const pip = ["-m", "pip", "install", "--quiet", "--no-deps", "--no-compile", "--target", target];
    await promisify(execFile)("python3", [...pip, `pyspark==${SPARK}`]);
  }
  await installJavaProgram("spark-connect");
  return `${target}/pyspark/jars/*`;
}

/** Starts Spark Connect on loopback, with Paimon's jar and extension and no catalog. Its `url` is `sc://…`. */
export async function startSparkConnect(properties: Record<string, string> = {}): Promise<Program> {
  const argsFor = (directory: string): string[] => {
    const all = { ...PROPERTIES, "java.io.tmpdir": directory, "spark.sql.warehouse.dir": directory, ...properties };
    const main = "org.apache.spark.sql.connect.service.SparkConnectServer";
    return [...JVM_OPTIONS, ...Object.entries(all).map(([name, value]) => `-D${name}=${value}`), main];
  };
  const program = await startJavaProgram("spark-connect", argsFor, [await installSparkConnect()]);
  return { ...program, url: program.url.replace("http:", "sc:") };
}
