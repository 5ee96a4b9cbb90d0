import type { Endpoint } from "@/lib/api/endpoint";
import { healthEndpoints } from "@/lib/api/endpoints/health";

/** The whole API, one group a line. */
export const ENDPOINTS: Endpoint[] = [
  ...healthEndpoints, //
];
