import { endpoint } from "@/lib/api/endpoint";
import { loadOverview } from "@/lib/overview/load-overview";
import { overviewSchema } from "@/lib/overview/overview";
import { searchRequestSchema } from "@/lib/search/search-request";

export const overviewEndpoints = [
  endpoint({
    method: "GET",
    path: "/overview",
    summary: "The overview's figures for the threads that match a query",
    role: "viewer",
    query: searchRequestSchema.pick({ q: true }),
    answer: overviewSchema,
    handle: ({ db, actor, query }) => loadOverview(db, actor, query.q),
  }),
];
