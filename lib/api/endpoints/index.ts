import type { Endpoint } from "@/lib/api/endpoint";
import { accountEndpoints } from "@/lib/api/endpoints/accounts";
import { healthEndpoints } from "@/lib/api/endpoints/health";
import { sampleEndpoints } from "@/lib/api/endpoints/samples";
import { searchEndpoints } from "@/lib/api/endpoints/search";
import { sessionEndpoints } from "@/lib/api/endpoints/session";

/** The whole API, one group a line. */
export const ENDPOINTS: Endpoint[] = [
  ...healthEndpoints, //
  ...searchEndpoints,
  ...sessionEndpoints,
  ...accountEndpoints,
  ...sampleEndpoints,
];
