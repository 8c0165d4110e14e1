/** Stops at a body of more than `limit` bytes, and then gives how many it has at least. */
export async function bodyWithin(response: Response, limit: number): Promise<Uint8Array | number> {
  if (!response.body) return new Uint8Array();
  const stated = Number(response.headers.get("content-length"));
  if (stated > limit) return response.body.cancel().then(() => stated);
  // Whoever uploads a file chooses its encoding, and `fetch` inflates it past its stated length.
  if (stated > 0 && !response.headers.has("content-encoding")) return new Uint8Array(await response.arrayBuffer());

  const reader = response.body.getReader();
  const chunks: BlobPart[] = [];
  let length = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    length += next.value.length;
    if (length > limit) return reader.cancel().then(() => length);
    chunks.push(next.value);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
