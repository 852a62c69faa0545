/**
 * What the app calls a file that it sends. It is empty for anything else.
 * @param {Response} response
 */
export function nameOf(response) {
  return decodeURIComponent(response.headers.get("content-disposition")?.split("''")[1] ?? "");
}
