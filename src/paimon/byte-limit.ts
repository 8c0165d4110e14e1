/** Passes a stream on, and fails it with this error once it has held more than so many bytes. */
export function byteLimit(most: number, tooLong: () => Error): TransformStream<Uint8Array, Uint8Array> {
  let length = 0;
  return new TransformStream({
    transform(chunk, controller) {
      length += chunk.length;
      if (length > most) throw tooLong();
      controller.enqueue(chunk);
    },
  });
}
