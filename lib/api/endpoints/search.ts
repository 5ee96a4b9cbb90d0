import { endpoint } from "@/lib/api/endpoint";
import { searchRequestSchema } from "@/lib/search/search-request";
import { searchResultSchema } from "@/lib/search/search-result";
import { searchThreads } from "@/lib/search/search-threads";

export const searchEndpoints = [
  endpoint({
    method: "GET",
    path: "/threads",
    summary: "Searches threads",
    role: "viewer",
    query: searchRequestSchema,
    answer: searchResultSchema,
    handle: ({ db, actor, query }) => searchThreads(db, actor, query),
  }),
];
