export { default } from "lakeward/worker";
