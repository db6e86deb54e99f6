/** The words of a failure. What the book throws is already in the reader's language. */
export function reason(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
