type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** Its message is fit to show. `status` is 0 where the server could not be reached. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
    readonly problem: Record<string, unknown> = {},
  ) {
    super(message);
  }
}

/** How pages call the API, which is the only way that they change anything. A `Blob` is sent as it is. */
export async function api<Answer>(
  method: Method,
  path: string,
  body?: unknown,
  signal?: AbortSignal,
): Promise<Answer> {
  const isJson = body !== undefined && !(body instanceof Blob);
  const response = await fetch(`/api/v1${path}`, {
    method,
    signal,
    headers: isJson ? { "content-type": "application/json" } : {},
    body: isJson ? JSON.stringify(body) : body,
  }).catch((error: unknown) => {
    throw signal?.aborted ? error : new ApiError("The server cannot be reached.", 0);
  });
  if (response.ok) return (await response.json()) as Answer;
  const problem = (await response.json().catch(() => ({}))) as Record<string, unknown>;
  const detail =
    typeof problem.detail === "string" ? problem.detail : `The server answered ${response.status}.`;
  throw new ApiError(detail, response.status, problem);
}
