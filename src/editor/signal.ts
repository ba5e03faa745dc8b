/** A typed event. */
export class Signal<Value = void> {
  private readonly listeners = new Set<(value: Value) => void>();

  /** Returns the function that stops listening. */
  on(listener: (value: Value) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  emit(value: Value): void {
    for (const listener of this.listeners) listener(value);
  }
}
