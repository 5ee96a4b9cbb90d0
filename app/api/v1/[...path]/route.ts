import { ENDPOINTS } from "@/lib/api/endpoints";
import { answerRequest } from "@/lib/api/router";
import { database } from "@/lib/db/database";

async function answer(request: Request): Promise<Response> {
  return answerRequest(ENDPOINTS, await database(), request);
}

export { answer as DELETE, answer as GET, answer as PATCH, answer as POST, answer as PUT };
