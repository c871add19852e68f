import type { Http } from "../../src/sources/http/http";
import { robocoKind } from "../../src/sources/roboco/kind";
import { SampleApi } from "../../src/sources/sample/api";
import { World } from "./world";

/** A device whose source, named "shop", is the sample API behind the real RoboCo client. */
export function sampleWorld(api = new SampleApi(), http: Http = api.http) {
  const world = new World();
  const ports = { http, clock: world.ports.clock, files: {} as any };
  world.connection.source = robocoKind.open({ where: "http://sample.invalid" }, ports);
  return Object.assign(world, { api });
}
