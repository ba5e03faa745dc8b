/** Input that cannot be used. The message is one line for the user, and names the cause. */
export class InputError extends Error {
  override readonly name = 'InputError';
}
